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

// Breadth returns bounds on the least distance between two parallel lines that have some points between them.
func Breadth(points []geom.Vec2) (atLeast, atMost float64) {
	const directions = 720
	atMost = math.Inf(1)
	for i := range directions {
		across := geom.Vec2{X: 1}.Rotate(math.Pi * float64(i) / directions)
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range points {
			low, high = min(low, p.Dot(across)), max(high, p.Dot(across))
		}
		atMost = min(atMost, high-low)
	}
	// The best direction is within half a step of one that was tried.
	return atMost - geom.Bounds(points...).Size().Len()*math.Pi/(2*directions), atMost
}
