package grading

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// The approach is the way up to the gate. It is kept free of walls, and its banks may lie outside
// the boundary.
const (
	approachLength  = dimension.ApproachLength
	approachBanks   = 6.0 // m on each side
	approachLanding = dimension.ApproachLanding
	approachSlope   = 0.22                      // the steepest that it climbs or falls to meet the land
	accessibleSlope = 0.9 * dimension.PathSlope // the same, for a wheelchair
	approachStride  = 0.05                      // m between its levels
	approachKerb    = 0.06                      // m from it to the top of its walls
)

// approachLevels returns the level of the approach at each stride, from the gate to where it meets
// the ungraded land. It stops short of any part of the site that lies across the way.
func (g *grader) approachLevels() []float64 {
	if levels := g.accessibleLevels(); levels != nil {
		return levels
	}
	levels := []float64{g.Gate.Position.Y - dimension.PavingDepth}
	for d := approachStride; d < approachLength; d += approachStride {
		level := levels[len(levels)-1]
		if d > approachLanding && g.hasJetty() {
			break // banks would silt up the sea beside it
		}
		if d > approachLanding {
			const most = approachSlope * approachStride
			gap := g.Ground.At(g.Gate.Outside(d)) - level
			if math.Abs(gap) < most || g.stakes.Plot.Boundary.Contains(g.Gate.Outside(d+approachLanding)) {
				break
			}
			level += math.Copysign(most, gap)
		}
		levels = append(levels, level)
	}
	return levels
}

// accessibleLevels is approachLevels for a wheelchair. They run evenly to the land at the far end. They are nil
// if that is too steep, or the course needs none.
func (g *grader) accessibleLevels() (levels []float64) {
	const unnoticed = 0.06 // m by which they may miss the land
	if g.Accessible == 0 || g.hasJetty() {
		return nil
	}
	run, level := g.Gate.ApproachRun(g.stakes.Plot.Boundary), g.Gate.Position.Y-dimension.PavingDepth
	sloping := run - 2*approachLanding
	rise := g.Ground.At(g.Gate.Outside(run)) - level
	if math.Abs(rise) > accessibleSlope*sloping+unnoticed {
		return nil
	}
	slope := min(max(rise/max(sloping, approachStride), -accessibleSlope), accessibleSlope)
	for d := 0.0; d < run+g.approachWall(); d += approachStride {
		levels = append(levels, level+slope*min(max(d-approachLanding, 0), sloping))
	}
	return levels
}

// approach returns the way itself between two distances from the gate, widened on each side.
func (g *grader) approach(from, to, widened float64) geom.Polygon {
	return g.Gate.Approach(from, to, widened-g.Gate.Narrowing(g.stakes.Sea))
}

func (g *grader) approachPads() []terrain.Pad {
	pads := []terrain.Pad{{Outline: g.Gate.Approach(0, approachLength, 0), Floor: math.Inf(-1), Ceiling: math.Inf(1)}}
	for i, level := range g.approachLevels() {
		d := float64(i) * approachStride
		pads = append(pads, terrain.Pad{Outline: g.approach(d-approachStride, d+approachStride, 0), Floor: level, Ceiling: level, Solid: true})
	}
	return pads
}

// officePads cuts down to an even slope what rises across the way to a ticket office, as far as the ground that is spared round the building.
func (g *grader) officePads() (pads []terrain.Pad) {
	const spared, stride = site.RetainedBerth + 0.5, 0.1 // m
	way, found := g.stakes.Retained.WayToOffice(g.Gate)
	if !found {
		return nil
	}
	office, _ := g.stakes.Retained.Office()
	from, to, step := g.Gate.Position.Y-dimension.PavingDepth, g.Ground.At(way.Middle(1)), stride/way.Length()
	crossed := footprint.Gap([]geom.Polygon{way.Part(step, 1)}, g.features().Outlines(site.Played|site.Paved|site.Solid), stride) == 0
	if crossed || math.Abs(to-from) > approachSlope*way.Length() {
		return nil
	}
	for t := 0.0; t < 1 && office.Outline.Gap(way.Part(t, t+step)) > spared; t += step {
		pads = append(pads, terrain.Pad{Outline: way.Part(t, t+step), Floor: math.Inf(-1), Ceiling: from + (to-from)*t})
	}
	return pads
}

// approachWall returns a thickness of wall that hides the step inside a solid pad.
func (g *grader) approachWall() float64 { return 2 * math.Sqrt2 * g.Ground.Cell }

// wallApproach makes the approach a causeway, on each side where the graded land falls short of it.
func (g *grader) wallApproach(levels []float64) {
	const leastDrop, every = 0.2, 5 // m, strides
	thickness := g.approachWall()
	if g.hasJetty() {
		levels = g.buildJetty(levels)
	}
	for _, side := range []int{0, 3} {
		var top []geom.Vec3
		needed := 0
		for i := 0; i < len(levels); i += every {
			d := float64(i) * approachStride
			top = append(top, g.approach(d, d, -thickness/2)[side].At(levels[i]+approachKerb))
			if levels[i]-g.Ground.At(g.approach(d, d, g.Ground.Cell/2)[side]) > leastDrop {
				needed = len(top)
			}
		}
		if needed > 0 {
			const tail = 4 // points
			g.addWall(top[:min(needed+tail, len(top))], thickness)
		}
	}
}
