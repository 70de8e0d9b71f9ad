package footprint

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// Offset returns a counter-clockwise polygon with every side moved out by a distance. Corners are
// mitred, or bevelled if they are sharp, and bays that would close up are filled.
func Offset(p geom.Polygon, distance float64) (grown geom.Polygon) {
	const sharp, slack = -0.1, 1e-6 // the cosine of a turn; m
	add := func(q geom.Vec2) {
		if p.Dist(q) >= distance-slack {
			grown = append(grown, q)
		}
	}
	for i, corner := range p {
		before, after := Edge{Segment: p.Edge((i + len(p) - 1) % len(p))}.Out(), Edge{Segment: p.Edge(i)}.Out()
		if cos := before.Dot(after); cos > sharp {
			add(corner.Add(before.Add(after).Scale(distance / (1 + cos))))
		} else {
			add(corner.Add(before.Scale(distance)))
			add(corner.Add(after.Scale(distance)))
		}
	}
	return grown
}

// Width returns the diameter of the largest circle inside a polygon, to within a cell of its map.
func Width(p geom.Polygon) float64 {
	deepest := float32(0)
	for _, d := range NewMap([]geom.Polygon{p}, 0).dist {
		deepest = min(deepest, d)
	}
	return 2 * math.Abs(float64(deepest))
}
