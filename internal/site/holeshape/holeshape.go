// Package holeshape gives the measures of a whole hole that several stages need.
package holeshape

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// Outline returns the hole's tiles in plan, in their order.
func Outline(h hole.Hole) []geom.Polygon {
	parts := make([]geom.Polygon, len(h.Tiles))
	for i, t := range h.Tiles {
		parts[i] = geom.Plan(t.Vertices)
	}
	return parts
}

// Lowest returns the height of the hole's lowest corner.
func Lowest(h hole.Hole) float64 {
	y := math.Inf(1)
	for _, t := range h.Tiles {
		for _, v := range t.Vertices {
			y = min(y, v.Y)
		}
	}
	return y
}
