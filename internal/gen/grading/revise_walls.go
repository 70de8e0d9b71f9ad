package grading

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// breached returns what is left of some walls without the points that are to go. Scraps go too. The first
// piece of a wall keeps its id.
func breached(walls []site.Wall, goes func(w site.Wall, i int) bool) (left []site.Wall) {
	const shortest = 4 // points
	for _, wall := range walls {
		from, id := 0, wall.ID
		for i := 0; i <= len(wall.Top); i++ {
			if i < len(wall.Top) && !goes(wall, i) {
				continue
			}
			if i-from >= shortest || i-from == len(wall.Top) {
				left, id = append(left, site.Wall{Top: wall.Top[from:i], Thickness: wall.Thickness, ID: id}), ""
			}
			from = i + 1
		}
	}
	return left
}

// withoutOrphans takes out the stretches of wall that held the land back from pads that have gone.
func (r *reviser) withoutOrphans(walls []site.Wall) []site.Wall {
	if len(r.gone) == 0 {
		return walls
	}
	gone, stays := revision.Around(0, padOutlines(r.gone)...), revision.Around(0, append(padOutlines(r.kept), r.approach(0, dimension.JettyLength, 0))...)
	return breached(walls, func(w site.Wall, i int) bool {
		const verge, stray = 0.45, 0.9 // m from a pad to the face of its wall, as a rule and at most
		at, half := w.Top[i].Plan(), w.Thickness/2
		from := gone.Dist(at, half+2*stray)
		return from < half+2*stray && stays.Dist(at, half+2*stray) > max(from, half+verge)
	})
}

// renewWalls adds the walls of a grading, in place of any that stood on their lines or across its pads.
func (r *reviser) renewWalls(raised []terrain.Wall, added []terrain.Pad, within []geom.Polygon) {
	const headroom = 0.05 // m from the top of a wall to a pad that passes over it
	var lines []geom.Polygon
	for _, w := range raised {
		lines = append(lines, footprint.Line(geom.Plan(w.Top))...)
	}
	renewed := revision.Around(0, lines...)
	r.Walls = breached(r.Walls, func(w site.Wall, i int) bool {
		p, half := w.Top[i], w.Thickness/2
		return renewed.Dist(p.Plan(), half) < half || slices.ContainsFunc(added, func(pad terrain.Pad) bool {
			return p.Y > pad.Ceiling-headroom && geom.Bounds(pad.Outline...).Grow(half+pad.Margin).Contains(p.Plan()) && pad.Outline.Dist(p.Plan()) < half+pad.Margin
		})
	})
	for _, w := range raised {
		r.addWall(tuckedIn(w, within), w.Thickness)
	}
}

// reseated fits the base's walls to the ground where that has changed. A wall follows the land that it holds, and
// goes where there is no step left to hide.
func (r *reviser) reseated(walls []site.Wall) []site.Wall {
	const trace, leastStep = 0.03, 0.08 // m
	sides := func(ground *terrain.Field, w site.Wall, i int) (low, high float64) {
		across := w.Top[min(i+1, len(w.Top)-1)].Sub(w.Top[max(i-1, 0)]).Plan().Unit().Left().Scale(w.Thickness / 2)
		left, right := ground.At(w.Top[i].Plan().Add(across)), ground.At(w.Top[i].Plan().Sub(across))
		return min(left, right), max(left, right)
	}
	stood := map[geom.Vec3]bool{}
	for _, w := range r.base.Walls {
		for _, p := range w.Top {
			stood[p] = true
		}
	}
	walls = breached(walls, func(w site.Wall, i int) bool {
		wasLow, wasHigh := sides(r.base.Ground, w, i)
		low, high := sides(r.Ground, w, i)
		changed := math.Abs(low-wasLow) > trace || math.Abs(high-wasHigh) > trace
		return stood[w.Top[i]] && changed && high-low < leastStep+dimension.BankSlope*w.Thickness
	})
	for k, w := range walls {
		walls[k].Top = slices.Clone(w.Top)
		for i, p := range w.Top {
			_, was := sides(r.base.Ground, w, i)
			if _, now := sides(r.Ground, w, i); stood[p] && math.Abs(now-was) > trace {
				walls[k].Top[i].Y = site.Round(p.Y + now - was)
			}
		}
	}
	return walls
}
