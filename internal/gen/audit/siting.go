package audit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// What makes a trench, and a perch.
const (
	trenchReach  = 1.8  // m out from a wall; a bank rises only 0.5 m in that
	trenchDepth  = 1.2  // m
	trenchShare  = 0.65 // of a hole's outer walls; a shelf in a hillside has about half
	perchReach   = 0.3  // m out from a wall
	perchHeight  = 1.5  // m
	perchedShare = 0.5
)

// A Misfit is a hole that does not lie on the land.
type Misfit struct {
	Hole   int
	Sunken bool    // it lies in a trench; otherwise it is perched on posts or masonry
	Height float64 // m: the mean depth of the trench, or height of the perch
}

func (m Misfit) Error() string { return m.In(frame.Metre) }

// In words it in a unit.
func (m Misfit) In(u frame.Unit) string {
	if m.Sunken {
		return u.Sprintf("hole %d lies in a trench %.1f deep", m.Hole, frame.Length(m.Height))
	}
	return u.Sprintf("hole %d stands %.1f over the ground, on posts or masonry", m.Hole, frame.Length(m.Height))
}

// Misfits returns the holes that lie in a trench, or high over the ground. Unlike the other hard rules,
// a recipe can force these, so the caller judges them.
func Misfits(c site.Course) (all []Misfit) {
	for _, h := range c.Holes {
		if share, depth := strayed(c, h, trenchReach, trenchDepth, 1); share > trenchShare {
			all = append(all, Misfit{h.Number, true, depth})
		} else if share, height := strayed(c, h, perchReach, perchHeight, -1); share > perchedShare {
			all = append(all, Misfit{h.Number, false, height})
		}
	}
	return all
}

// strayed returns the share of a hole's outer walls from which the ground, some way out, is farther than a
// limit above (1) or below (-1) the green, and how far it is there on average.
func strayed(c site.Course, h site.Hole, reach, limit, way float64) (share, mean float64) {
	var whole, off, sum float64
	outline := h.Outline()
	bounds := lists.Map(outline, func(tile geom.Polygon) geom.Rect { return geom.Bounds(tile...).Grow(ruleSlack) })
	for _, e := range wallsOf(h) {
		out := e.out().Scale(reach)
		swept := geom.Bounds(e.from.Plan().Add(out), e.to.Plan().Add(out))
		var near []geom.Polygon
		for i, tile := range outline {
			if bounds[i].Overlaps(swept) {
				near = append(near, tile)
			}
		}
		for p, length := range e.places {
			beside := p.Plan().Add(out)
			if slices.ContainsFunc(near, func(tile geom.Polygon) bool { return tile.Contains(beside) }) {
				continue
			}
			whole += length
			if gap := way * (c.Ground.At(beside) - p.Y); gap > limit {
				off, sum = off+length, sum+gap*length
			}
		}
	}
	return off / math.Max(whole, ruleSlack), sum / math.Max(off, ruleSlack)
}

// wallRule keeps the retaining walls inside the boundary, but for those of the gate's approach.
func (c *judged) wallRule() {
	const slack = 0.05 // m
	allowed := []geom.Polygon{c.Site.Boundary, c.Gate.ApproachWorks()}
	if c.Sea != nil {
		allowed = append(allowed, c.Gate.Approach(0, dimension.JettyLength+1, 1))
	}
	for _, w := range c.Walls {
		for i, p := range w.Top {
			along := w.Top[min(i+1, len(w.Top)-1)].Sub(w.Top[max(i-1, 0)]).Plan().Unit()
			for _, side := range []float64{-0.5, 0.5} {
				face := p.Plan().Add(along.Left().Scale(side * w.Thickness))
				if !slices.ContainsFunc(allowed, func(area geom.Polygon) bool { return area.Dist(face) <= slack }) {
					c.reportAt(face, "%s crosses the boundary", "a retaining wall")
				}
			}
		}
	}
}
