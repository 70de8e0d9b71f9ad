// Package shape is the geometry that the parts of a scene are modelled from: convex faces that can be
// clipped, outlines, cross-sections of bands, sweeps and primitives. It knows nothing of a course.
package shape

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Facet is a flat, convex face, counter-clockwise from above.
type Facet []geom.Vec3

// LeftOf returns the signed distance from the line through a segment, which is positive on its left.
func LeftOf(s geom.Segment) func(geom.Vec2) float64 {
	along := s.B.Sub(s.A).Unit()
	return func(p geom.Vec2) float64 { return along.Cross(p.Sub(s.A)) }
}

// Split parts a facet where a linear function is zero. Either part may be nil.
func (f Facet) Split(side func(geom.Vec2) float64) (positive, negative Facet) {
	return f.splitBy(func(p geom.Vec3) float64 { return side(p.Plan()) })
}

func (f Facet) splitBy(side func(geom.Vec3) float64) (positive, negative Facet) {
	const onLine = 1e-7 // m
	for i, a := range f {
		b := f[(i+1)%len(f)]
		da, db := side(a), side(b)
		if da >= -onLine {
			positive = append(positive, a)
		}
		if da <= onLine {
			negative = append(negative, a)
		}
		if min(da, db) < -onLine && max(da, db) > onLine {
			on := a.Lerp(b, da/(da-db))
			positive, negative = append(positive, on), append(negative, on)
		}
	}
	if len(positive) < 3 {
		return nil, f
	}
	if len(negative) < 3 {
		return f, nil
	}
	return positive, negative
}

// Clip returns the part of a facet inside a convex outline, and the parts outside it.
func (f Facet) Clip(outline geom.Polygon) (inside Facet, outside []Facet) {
	inside = f
	for i := range outline {
		var off Facet
		if inside, off = inside.Split(LeftOf(outline.Edge(i))); inside == nil {
			return nil, []Facet{f}
		}
		if off != nil {
			outside = append(outside, off)
		}
	}
	return inside, outside
}

// Stitched returns a facet with a corner added at each of the points that lies on one of its edges.
// That removes T-junctions, which would leave cracks when the faces are drawn.
func (f Facet) Stitched(points []geom.Vec3) Facet {
	const near = 1e-6 // m
	var out Facet
	for i, a := range f {
		b := f[(i+1)%len(f)]
		var on []geom.Vec3
		for _, p := range points {
			if da, db := p.Dist(a), p.Dist(b); da > near && db > near && da+db-a.Dist(b) < near*near {
				on = append(on, p)
			}
		}
		slices.SortFunc(on, func(p, q geom.Vec3) int { return cmp.Compare(p.Dist(a), q.Dist(a)) })
		out = append(append(out, a), slices.CompactFunc(on, func(p, q geom.Vec3) bool { return p.Dist(q) < near })...)
	}
	return out
}

// Raised returns a copy of the facet that is higher by some distance.
func (f Facet) Raised(by float64) Facet {
	out := slices.Clone(f)
	for i := range out {
		out[i].Y += by
	}
	return out
}

// Reversed returns a copy of the facet that faces the other way.
func (f Facet) Reversed() Facet {
	out := slices.Clone(f)
	slices.Reverse(out)
	return out
}

// DrawBothSides draws a facet as a sheet of no thickness.
func (f Facet) DrawBothSides(pen mesh.Pen) {
	pen.Polygon(f...)
	pen.Polygon(f.Reversed()...)
}

// DrawSlab draws a facet as the top of a solid of some thickness, with no underside.
func (f Facet) DrawSlab(pen mesh.Pen, thickness float64) {
	pen.Polygon(f...)
	for i, a := range f {
		b := f[(i+1)%len(f)]
		pen.Wall(a, b, a.Y-thickness, b.Y-thickness, 0)
	}
}

// DrawSkirt draws upright sides from a facet's edges down to a height, with level courses.
func (f Facet) DrawSkirt(pen mesh.Pen, bottom float64) {
	for i, a := range f {
		b := f[(i+1)%len(f)]
		pen.Wall(a, b, bottom, bottom, a.Plan().Dot(b.Sub(a).Plan().Unit()))
	}
}

// CentreFan returns the corners of a triangle fan that spreads from the facet's middle. A stitched facet
// needs it, since a fan from a corner would skip the corners that are in line with that one.
func (f Facet) CentreFan() Facet {
	return append(append(Facet{hole.Tile{Vertices: f}.Centre()}, f...), f[0])
}
