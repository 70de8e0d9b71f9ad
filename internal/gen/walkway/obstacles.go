package walkway

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// Obstacles are the lines that paving must not come near.
type Obstacles []obstacle

type obstacle struct {
	geom.Segment
	margin float64 // m from it to the edge of the paving
}

// With adds the outer edges of some polygons, as append does.
func (o Obstacles) With(parts []geom.Polygon, margin float64) Obstacles {
	for _, e := range footprint.Edges(parts) {
		o = append(o, obstacle{e.Segment, margin})
	}
	return o
}

// Within returns the obstacles that may lie in a rectangle.
func (o Obstacles) Within(r geom.Rect) (near Obstacles) {
	for _, b := range o {
		if r.Overlaps(geom.Bounds(b.A, b.B)) {
			near = append(near, b)
		}
	}
	return near
}

// allow reports whether there is room for paving out to a radius from p.
func (o Obstacles) allow(p geom.Vec2, radius float64) bool {
	return !slices.ContainsFunc(o, func(b obstacle) bool { return b.Dist(p) < b.margin+radius })
}

// Water is ground that a walkway crosses by the shortest way, and on which it has no stairs if it can help it.
type Water []geom.Polygon

// Within returns the water that may lie in a rectangle.
func (w Water) Within(r geom.Rect) Water {
	return slices.DeleteFunc(slices.Clone(w), func(p geom.Polygon) bool { return !r.Overlaps(geom.Bounds(p...)) })
}

// under returns how much of a stretch of a curve is over water.
func (w Water) under(c *Curve, s stretch) (length float64) {
	const stride = 0.2 // m
	for station := s.from + stride/2; station < s.to && len(w) > 0; station += stride {
		if p, _ := c.at(station); slices.ContainsFunc(w, func(area geom.Polygon) bool { return area.Contains(p) }) {
			length += stride
		}
	}
	return length
}
