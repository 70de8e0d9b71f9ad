// Package polyline simplifies lines by the algorithm of Douglas and Peucker (1973).
package polyline

import "github.com/puttscape/puttscape/geom"

// Simplify drops points from a line in plan, so that none of them is more than a tolerance from what
// is left. The ends stay. The line is not changed, and is returned itself if it has under three points.
func Simplify(line []geom.Vec2, tolerance float64) []geom.Vec2 {
	return douglasPeucker(line, tolerance, func(a, b geom.Vec2) func(geom.Vec2) float64 {
		return geom.Segment{A: a, B: b}.Dist
	})
}

// Simplify3 is Simplify for a line in space.
func Simplify3(line []geom.Vec3, tolerance float64) []geom.Vec3 {
	return douglasPeucker(line, tolerance, func(a, b geom.Vec3) func(geom.Vec3) float64 {
		along, length := b.Sub(a).Unit(), b.Dist(a)
		return func(p geom.Vec3) float64 {
			return p.Dist(a.Add(along.Scale(min(max(p.Sub(a).Dot(along), 0), length))))
		}
	})
}

// douglasPeucker is given a function that returns the distance function of the chord from a to b.
func douglasPeucker[P any](line []P, tolerance float64, chord func(a, b P) func(P) float64) []P {
	if len(line) < 3 {
		return line
	}
	kept := []P{line[0]}
	// The stack holds the points that are known to stay and are not yet reached, with the next on top.
	for first, stack := 0, []int{len(line) - 1}; len(stack) > 0; {
		last := stack[len(stack)-1]
		distance, farthest, most := chord(line[first], line[last]), first, tolerance
		for i := first + 1; i < last; i++ {
			if d := distance(line[i]); d > most {
				farthest, most = i, d
			}
		}
		if farthest != first {
			stack = append(stack, farthest)
			continue
		}
		kept = append(kept, line[last])
		first, stack = last, stack[:len(stack)-1]
	}
	return kept
}
