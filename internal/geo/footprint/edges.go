// Package footprint measures the ground that a set of polygons covers: its outer edges, the distance
// to it, and the places where a path can come up to it.
package footprint

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// An Edge is side Side of polygon Part, turned so that the polygon lies to its left.
type Edge struct {
	geom.Segment
	Part, Side int
}

// Out is the unit direction that leads away from the edge's polygon.
func (e Edge) Out() geom.Vec2 { return e.A.Sub(e.B).Unit().Left() }

// Edges lists the sides of the polygons, less those along which two of them lie face to face.
func Edges(parts []geom.Polygon) []Edge {
	const weld = 0.001 // m; ends this near are the same
	type key [4]int64
	keyOf := func(a, b geom.Vec2) key {
		snap := func(v float64) int64 { return int64(math.Round(v / weld)) }
		return key{snap(a.X), snap(a.Z), snap(b.X), snap(b.Z)}
	}
	var all []Edge
	owner := map[key]int{}
	for i, part := range parts {
		clockwise := part.Area() < 0
		for side := range part {
			e := Edge{part.Edge(side), i, side}
			if clockwise {
				e.A, e.B = e.B, e.A
			}
			all = append(all, e)
			owner[keyOf(e.A, e.B)] = i
		}
	}
	outer := all[:0]
	for _, e := range all {
		if other, shared := owner[keyOf(e.B, e.A)]; !shared || other == e.Part {
			outer = append(outer, e)
		}
	}
	return outer
}

// Bounds is the least rectangle round the polygons.
func Bounds(parts []geom.Polygon) geom.Rect {
	bounds := geom.Bounds()
	for _, part := range parts {
		bounds = bounds.Union(geom.Bounds(part...))
	}
	return bounds
}

// Gap is the exact distance between two sets of polygons, or limit if they are farther apart.
func Gap(a, b []geom.Polygon, limit float64) float64 {
	whole := Bounds(b)
	for _, p := range a {
		bounds := geom.Bounds(p...)
		if !bounds.Grow(limit).Overlaps(whole) {
			continue
		}
		for _, q := range b {
			if bounds.Grow(limit).Overlaps(geom.Bounds(q...)) {
				limit = gapWithin(p, q, limit)
			}
		}
	}
	return limit
}

// gapWithin is the lesser of p.Gap(q) and a limit. It passes over the sides of p that are too far from q to count.
func gapWithin(p, q geom.Polygon, limit float64) float64 {
	const rounding = 1e-6 // m
	if len(p) > 0 && len(q) > 0 && (p.Contains(q[0]) || q.Contains(p[0])) {
		return min(limit, 0)
	}
	near := geom.Bounds(q...).Grow(max(limit, 0) + rounding)
	for i := range p {
		if side := p.Edge(i); near.Overlaps(geom.Bounds(side.A, side.B)) {
			for k := range q {
				limit = min(limit, side.Gap(q.Edge(k)))
			}
		}
	}
	return limit
}

// Line turns a polyline into polygons of two corners each.
func Line(points []geom.Vec2) []geom.Polygon {
	var parts []geom.Polygon
	for i := 1; i < len(points); i++ {
		parts = append(parts, geom.Polygon{points[i-1], points[i]})
	}
	return parts
}

// Moved returns a copy of the polygons, moved by m.
func Moved(parts []geom.Polygon, m geom.Motion) []geom.Polygon {
	moved := make([]geom.Polygon, len(parts))
	for i, part := range parts {
		moved[i] = part.Moved(m)
	}
	return moved
}

// Beyond returns the distance from a rectangle to p, which is 0 inside.
func Beyond(r geom.Rect, p geom.Vec2) float64 {
	return geom.Vec2{X: max(r.Min.X-p.X, p.X-r.Max.X, 0), Z: max(r.Min.Z-p.Z, p.Z-r.Max.Z, 0)}.Len()
}
