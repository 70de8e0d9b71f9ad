package plan

import (
	"github.com/puttscape/puttscape/geom"
)

// simplified drops the points of a line that lie within a tolerance of it without them (Douglas and
// Peucker 1973).
func simplified(line []point, tolerance float64) []point {
	if len(line) < 3 {
		return line
	}
	kept := []point{line[0]}
	for ends := []int{len(line) - 1, 0}; len(ends) > 1; {
		first, last := ends[len(ends)-1], ends[len(ends)-2]
		chord, farthest, most := geom.Segment{A: line[first], B: line[last]}, 0, tolerance
		for i := first + 1; i < last; i++ {
			if d := chord.Dist(line[i]); d > most {
				farthest, most = i, d
			}
		}
		if ends = ends[:len(ends)-1]; farthest == 0 {
			kept = append(kept, line[last])
		} else {
			ends = append(ends, farthest, first)
		}
	}
	return kept
}

func lengthOf(line []point) (length float64) {
	for i := 1; i < len(line); i++ {
		length += line[i].Dist(line[i-1])
	}
	return length
}

// along returns the point at a distance along a line, and the line's direction there.
func along(line []point, distance float64) (at, direction point) {
	at, direction = line[0], xy(1, 0)
	for _, next := range line[1:] {
		step := next.Dist(at)
		if step == 0 {
			continue
		}
		if direction = next.Sub(at).Unit(); distance <= step {
			return at.Add(direction.Scale(distance)), direction
		}
		at, distance = next, distance-step
	}
	return at, direction
}
