package water

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Run adds the stream that a long, narrow pond is if it lies down a slope, and reports whether it does.
// Level water there would be a trench.
func (p *Plan) Run(shore geom.Polygon) bool {
	const (
		slender   = 4    // its length over its width, at least
		widest    = 3.0  // m
		leastDrop = 0.4  // m from one end to the other
		snug      = 0.85 // of the pond's width, which leaves room for pools
	)
	length, width := likeRectangle(shore)
	if length < slender*width || width > widest {
		return false
	}
	line := middleLine(shore, width)
	if len(line) < 2 || perimeter(line)-line[0].Dist(line[len(line)-1]) < 0.7*length ||
		math.Abs(p.ground(line[0])-p.ground(line[len(line)-1])) < leastDrop {
		return false
	}
	s, err := p.shape(p.downhill(line), Character{Width: snug * width})
	if err == nil {
		p.Streams = append(p.Streams, s)
	}
	return err == nil
}

func perimeter(outline geom.Polygon) (length float64) {
	for i := range outline {
		length += outline.Edge(i).A.Dist(outline.Edge(i).B)
	}
	return length
}

// likeRectangle returns the sides of the rectangle that has an outline's area and perimeter.
func likeRectangle(outline geom.Polygon) (length, width float64) {
	around := perimeter(outline)
	spread := math.Sqrt(max(around*around-16*math.Abs(outline.Area()), 0))
	return (around + spread) / 4, (around - spread) / 4
}

// Evenly returns points round an outline, no more than half a stride apart.
func Evenly(outline geom.Polygon) (points geom.Polygon) {
	for i := range outline {
		edge := outline.Edge(i)
		for k, pieces := 0.0, math.Ceil(2*edge.A.Dist(edge.B)/stride); k < pieces; k++ {
			points = append(points, edge.A.Lerp(edge.B, k/pieces))
		}
	}
	return points
}

// middleLine returns the middles of the short chords across a narrow outline, from one end to the other.
func middleLine(outline geom.Polygon, width float64) (line geom.Polygon) {
	points := Evenly(outline)
	farthest := func(from geom.Vec2) int {
		return slices.Index(points, slices.MaxFunc(points, func(a, b geom.Vec2) int { return int(1000 * (a.Dist(from) - b.Dist(from))) }))
	}
	first := farthest(points[0])
	for i, last := first, farthest(points[first]); i != last; i = (i + 1) % len(points) {
		edge := points.Edge(i)
		from, inward := edge.A.Lerp(edge.B, 0.5), edge.B.Sub(edge.A).Unit().Left()
		const step = 0.05 // m
		if !outline.Contains(from.Add(inward.Scale(step))) {
			inward = inward.Scale(-1)
		}
		for chord := step; chord < 2*width; chord += step {
			if !outline.Contains(from.Add(inward.Scale(chord))) {
				// A chord across a corner does not reach the middle.
				if middle := from.Add(inward.Scale(chord / 2)); chord > width/2 && (line == nil || middle.Dist(line[len(line)-1]) > stride) {
					line = append(line, middle)
				}
				break
			}
		}
	}
	return line
}
