package points

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/geo/tin"
)

// A triangle is over ground that was not surveyed if its longest side is past all three of these.
const (
	leastGap   = 15 // m; surveyors leave as much between shots on plain ground
	usualSides = 4  // times the longest side of the survey's usual triangle
	localSides = 3  // times the spacing at its loneliest corner, for a survey that is dense only in parts
)

// mostGap caps the last, so that a lone point far out doesn't bring in all the ground on the way to it.
const mostGap = 50 // m

// findLimit marks the triangles that span a big hole or a bay, and the long slivers along the hull.
func (f *Surface) findLimit() {
	count := len(f.net.Starts) / 3
	longest := make([]float64, count)
	for t := range longest {
		e := int32(3 * t)
		longest[t] = max(f.length(e), f.length(e+1), f.length(e+2))
	}
	usual, spacings := median(slices.Clone(longest)), f.spacings()
	gap := max(leastGap, usualSides*usual)
	f.beyond = make([]bool, count)
	for t, side := range longest {
		corners := f.net.Starts[3*t:]
		local := max(spacings[corners[0]], spacings[corners[1]], spacings[corners[2]])
		f.beyond[t] = side > max(gap, min(localSides*local, mostGap))
	}
	f.closeHoles(gap * gap)
	f.peelSlivers(2 * usual)
}

// closeHoles takes back each hole of less than some area that has surveyed ground all round it.
func (f *Surface) closeHoles(area float64) {
	seen := make([]bool, len(f.beyond))
	for first, beyond := range f.beyond {
		if !beyond || seen[first] {
			continue
		}
		hole, size, enclosed := []int32{int32(first)}, 0.0, true
		seen[first] = true
		for i := 0; i < len(hole); i++ {
			e := 3 * hole[i]
			a, b, c := f.start(e), f.start(e+1), f.start(e+2)
			size += math.Abs((b.X-a.X)*(c.Y-a.Y)-(c.X-a.X)*(b.Y-a.Y)) / 2
			for _, twin := range f.net.Twins[e : e+3] {
				if twin < 0 {
					enclosed = false
				} else if t := twin / 3; f.beyond[t] && !seen[t] {
					seen[t], hole = true, append(hole, t)
				}
			}
		}
		for _, t := range hole {
			f.beyond[t] = !enclosed || size >= area
		}
	}
}

// spacings returns the distance from each point to its third nearest neighbour, which along a line of points
// is still near, but is not for a pair such as the top and the foot of a kerb.
func (f *Surface) spacings() []float64 {
	around, spacings := f.neighbours(), make([]float64, len(f.points))
	var distances []float64
	for i, p := range f.points {
		distances = distances[:0]
		for _, k := range around(i) {
			distances = append(distances, apart(p, f.points[k]))
		}
		if slices.Sort(distances); len(distances) > 0 {
			spacings[i] = distances[min(2, len(distances)-1)]
		}
	}
	return spacings
}

// peelSlivers takes off, from the outside in, each flat triangle whose outer side is longer than some metres.
// Its levels come from the two far ends of that side, and not from the point beside it.
func (f *Surface) peelSlivers(long float64) {
	const flat = 0.97 // the outer side over the other two together, which is so for an angle of 152° or more
	var outer []int32
	for e, twin := range f.net.Twins {
		if twin < 0 || f.beyond[twin/3] {
			outer = append(outer, int32(e))
		}
	}
	for i := 0; i < len(outer); i++ {
		e := outer[i]
		next, last := tin.Next(e), tin.Next(tin.Next(e))
		if side := f.length(e); f.beyond[e/3] || side <= long || side < flat*(f.length(next)+f.length(last)) {
			continue
		}
		f.beyond[e/3] = true
		for _, twin := range []int32{f.net.Twins[next], f.net.Twins[last]} {
			if twin >= 0 {
				outer = append(outer, twin)
			}
		}
	}
}
