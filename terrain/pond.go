package terrain

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Pond is a sheet of level water.
type Pond struct {
	Shore geom.Polygon
	Level float64
}

const (
	freeboard = 0.09 // m from the water up to the lowest of the land round it
	pondShelf = 3.0  // m from the shore to where the bed is level
	pondRim   = 0.5  // m outside the shore that the water must not pass
)

// PondIn returns the pond that an outline would hold if it were dug out: its water stands a little
// under the lowest of the land round it, so it needs no dam.
func (f *Field) PondIn(shore geom.Polygon) Pond {
	if f.checkGrid() != nil || checkOutlines(shore) != nil {
		return Pond{shore, math.NaN()}
	}
	lowest := float32(infinity)
	f.near(shore, pondRim+f.Cell, func(i int, d float32) {
		if d > -float32(f.Cell) {
			lowest = min(lowest, f.Heights[i])
		}
	})
	return Pond{shore, float64(lowest) - freeboard}
}

// pondProfile returns the height of a pond's bed or bank over its water, for a slope of 1 at the
// shore, at a distance outside the shore.
func pondProfile(d float32) float32 {
	if d >= 0 {
		return d
	}
	d = max(d, -pondShelf)
	return d + d*d/(2*pondShelf)
}

// reconcile lowers each pond that would drain into a lower one beside it.
func (g *grader) reconcile(ponds []Pond) []Pond {
	ponds = slices.Clone(ponds)
	for changed := true; changed; {
		changed = false
		for i := range ponds {
			for _, lower := range ponds {
				drop := ponds[i].Level - lower.Level
				apart := (drop+freeboard)/float64(g.slope) + pondRim
				if drop <= 0 || !geom.Bounds(lower.Shore...).Grow(apart).Overlaps(geom.Bounds(ponds[i].Shore...)) {
					continue
				}
				head := max((ponds[i].Shore.Gap(lower.Shore)-pondRim)*float64(g.slope)-freeboard, 0)
				if level := lower.Level + head; level < ponds[i].Level {
					ponds[i].Level, changed = level, true
				}
			}
		}
	}
	return ponds
}

// settle pours each pond into the finished ground, and returns the water as it lies.
func (g *grader) settle(ponds []Pond) (settled []Pond) {
	const leastDepth = 0.02 // m
	basin, wet := make([]bool, len(g.Heights)), make([]bool, len(g.Heights))
	for _, pond := range ponds {
		g.near(pond.Shore, pondRim+g.Cell, func(i int, _ float32) { basin[i] = !g.onRim(i, 2) })
	}
	for _, pond := range ponds {
		deepest := none
		g.inside(pond.Shore, func(i int) {
			if basin[i] && (deepest == none || g.Heights[i] < g.Heights[deepest]) {
				deepest = i
			}
		})
		if deepest == none || wet[deepest] {
			continue
		}
		// Half a millimetre keeps the shore off the samples, which are whole millimetres.
		level := (math.Floor(pond.Level/millimetre) + 0.5) * millimetre
		samples, spill := g.pour(deepest, float32(level), basin)
		if spill < float32(level) {
			level = (math.Round(float64(spill-leastDepth)/millimetre) - 0.5) * millimetre
			samples, _ = g.pour(deepest, float32(level), basin)
		}
		if float64(g.Heights[deepest]) > level-leastDepth {
			continue
		}
		for _, i := range samples {
			wet[i] = true
		}
		settled = append(settled, Pond{g.waterline(samples, level), level})
	}
	return settled
}

// pour raises water from a sample up to a level, and returns the samples that it covers. If it
// leaves the basin first, spill is the level at which it does.
func (f *Field) pour(start int, level float32, basin []bool) (covered []int, spill float32) {
	steps, seen := f.steps(), map[int]bool{start: true}
	var waiting minHeap
	for waiting.push(start, f.Heights[start]); len(waiting) > 0; {
		i, water := waiting.pop()
		if water >= level {
			break
		}
		if !basin[i] {
			return covered, water
		}
		covered = append(covered, i)
		for _, step := range steps {
			if next := i + step.offset; !seen[next] {
				seen[next] = true
				waiting.push(next, max(water, f.Heights[next]))
			}
		}
	}
	return covered, level
}

// waterline returns the outer shore of the water over some samples, counter-clockwise.
func (f *Field) waterline(samples []int, level float64) geom.Polygon {
	box := geom.Bounds()
	for _, i := range samples {
		box = box.Union(geom.Bounds(f.point(i)))
	}
	depths := f.Crop(box.Grow(1.5 * f.Cell))
	for i, h := range depths.Heights {
		depths.Heights[i] = -float32(math.Abs(float64(h) - level))
	}
	for _, i := range samples {
		depths.Heights[depths.nearest(f.point(i))] *= -1
	}
	return depths.outline()
}

// nearest returns the sample that is nearest to p.
func (f *Field) nearest(p geom.Vec2) int {
	col, row := f.cells(p)
	return f.index(node{int32(col + 0.5), int32(row + 0.5)})
}

// outline returns the largest closed contour round values above 0, or nil if there is none.
func (f *Field) outline() geom.Polygon {
	const stride = 0.25 // m
	var largest geom.Polygon
	for _, line := range f.Contours(0) {
		if line[0] == line[len(line)-1] && geom.Polygon(line).Area() > largest.Area() {
			largest = line
		}
	}
	if largest == nil {
		return nil
	}
	return resample(largest, stride)[1:]
}
