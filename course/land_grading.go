package course

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/terrain"
)

const (
	baseMargin = 0.06 // m from a tile to the face of the masonry under its rail
	baseHeight = 0.3  // m over a hole's lowest point; this much of it always stands on masonry
	underDeck  = 0.3  // m kept open under a raised lane or a deck, for its beams
	padStride  = 0.25 // m; a sloping walkway has a level pad for each stretch this long
	stoneRise  = 0.2  // m: the most that a stepping stone stands over the ground
)

// shapeLand digs the ponds, and grades the ground for all that is built on it.
func (j *job) shapeLand() error {
	c := j.course
	if err := j.raiseKnolls(); err != nil {
		return err
	}
	for i, h := range c.Ground.Heights {
		c.Ground.Heights[i] = float32(math.Round(float64(h)*1000)/1000 + 0) // whole millimetres store small
	}
	ponds, err := j.choosePonds()
	if err != nil {
		return err
	}
	works, approach := c.earthworks(), c.approachLevels()
	works.Ponds = ponds
	graded, err := c.Ground.Grade(j.ctx, works)
	if err != nil {
		return err
	}
	c.Walls = nil
	c.Audit.Cut, c.Audit.Fill, c.Audit.SteepestBank, c.Audit.WallLength = graded.Cut, graded.Fill, graded.SteepestBank, 0
	for _, w := range graded.Walls {
		c.Walls = append(c.Walls, Wall{Top: each(w.Top, tidy3), Thickness: tidy(w.Thickness)})
	}
	c.wallApproach(approach)
	for _, h := range c.Holes {
		c.propUp(h, works.Pads)
	}
	for _, w := range c.Walls {
		for i, p := range w.Top[1:] {
			c.Audit.WallLength += p.Plan().Dist(w.Top[i].Plan())
		}
	}
	c.setPonds(graded.Ponds)
	c.deckStrandedStones()
	return j.checkPondsHeld()
}

// earthworks lists what the ground must carry.
func (c *Course) earthworks() terrain.Earthworks {
	works := terrain.Earthworks{Slope: dimension.BankSlope, KeepClear: c.Site.KeepClear}
	for _, h := range c.Holes {
		works.Pads = append(works.Pads, h.pads()...)
	}
	for _, w := range c.allWays() {
		for _, span := range w.Spans {
			works.Pads = append(works.Pads, w.pads(span)...)
		}
	}
	level := c.Gate.Position.Y - dimension.PavingDepth
	works.Pads = append(works.Pads,
		terrain.Pad{Outline: c.Gate.Forecourt, Floor: level, Ceiling: level, Solid: true},
		terrain.Pad{Outline: c.Gate.Kiosk, Floor: level, Ceiling: level})
	works.Pads = append(works.Pads, c.approachPads()...)
	works.Within = []geom.Polygon{c.Site.Boundary, c.Gate.approach(-1, approachLength+approachBanks/2, approachBanks)}
	return works
}

// pads returns a level pad under the hole's lowest point. Under a raised tile the land may stay
// higher than that, which spares a cut where a hole climbs with the hill.
func (h Hole) pads() (pads []terrain.Pad) {
	lowest := holeshape.Lowest(h.Hole)
	level := lowest - dimension.PadDepth
	for _, t := range h.Tiles {
		pad := terrain.Pad{Outline: geom.Plan(t.Vertices), Margin: baseMargin, Floor: level}
		pad.Ceiling = max(level, lowestOf(t.Vertices)-underDeck)
		base, whole := partBelow(t.Vertices, lowest+baseHeight)
		pad.Solid = whole
		pads = append(pads, pad)
		if !whole && len(base) > 0 {
			pad.Outline, pad.Solid = base, true
			pads = append(pads, pad)
		}
	}
	return pads
}

func lowestOf(points []geom.Vec3) float64 {
	lowest := math.Inf(1)
	for _, p := range points {
		lowest = min(lowest, p.Y)
	}
	return lowest
}

// partBelow returns the plan of the part of a convex face that lies below a height.
func partBelow(face []geom.Vec3, height float64) (part geom.Polygon, whole bool) {
	whole = true
	for i, a := range face {
		if a.Y < height {
			part = append(part, a.Plan())
		}
		whole = whole && a.Y < height
		if b := face[(i+1)%len(face)]; (a.Y < height) != (b.Y < height) {
			part = append(part, a.Lerp(b, (height-a.Y)/(b.Y-a.Y)).Plan())
		}
	}
	return part, whole
}

// pads returns the pads under one span.
func (w Walkway) pads(span Span) (pads []terrain.Pad) {
	for i := span.First; i < span.Last; i++ {
		a, b := w.Points[i], w.Points[i+1]
		pieces := 1.0
		if span.Kind != site.Stairs && a.Y != b.Y {
			pieces = max(math.Ceil(a.Plan().Dist(b.Plan())/padStride), 1)
		}
		for k := 0.0; k < pieces; k++ {
			from, to := k/pieces, (k+1)/pieces
			level := min(a.Lerp(b, from).Y, a.Lerp(b, to).Y) - dimension.PavingDepth
			pad := terrain.Pad{Outline: w.stretch(i, from, to), Floor: math.Inf(-1), Ceiling: level}
			if span.Support == site.OnGround {
				pad.Floor, pad.Solid = level, span.Kind != site.Stones
			}
			pads = append(pads, pad)
		}
	}
	return pads
}

// stretch returns the outline of part of the walkway between point i and the next.
func (w Walkway) stretch(i int, from, to float64) geom.Polygon {
	left := func(t float64) geom.Vec2 { return w.Left[i].Lerp(w.Left[i+1], t) }
	right := func(t float64) geom.Vec2 { return w.Right[i].Lerp(w.Right[i+1], t) }
	return geom.Polygon{left(from), right(from), right(to), left(to)}
}

// deckStrandedStones lays a boardwalk in place of stepping stones that the ground could not come up to.
func (c *Course) deckStrandedStones() {
	for _, w := range c.Bypasses {
		for k, span := range w.Spans {
			for i := span.First; i <= span.Last && span.Kind == site.Stones; i++ {
				if p := w.Points[i]; p.Y-c.Ground.At(p.Plan()) > stoneRise {
					w.Spans[k].Kind, w.Spans[k].Support = site.Path, site.OnPosts
				}
			}
		}
	}
}
