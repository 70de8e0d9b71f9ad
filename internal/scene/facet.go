package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A facet is a flat, convex face, counter-clockwise from above.
type facet []geom.Vec3

// leftOf returns how far a point lies to the left of the line through a segment.
func leftOf(s geom.Segment) func(geom.Vec2) float64 {
	along := s.B.Sub(s.A).Unit()
	return func(p geom.Vec2) float64 { return along.Cross(p.Sub(s.A)) }
}

// cut parts a facet where a linear function is zero. Either part may be nil.
func (f facet) cut(side func(geom.Vec2) float64) (positive, negative facet) {
	const onLine = 1e-7 // m
	for i, a := range f {
		b := f[(i+1)%len(f)]
		da, db := side(a.Plan()), side(b.Plan())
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

// punched returns the part of a facet inside a convex outline, and the parts outside it.
func (f facet) punched(outline geom.Polygon) (inside facet, outside []facet) {
	inside = f
	for i := range outline {
		var off facet
		if inside, off = inside.cut(leftOf(outline.Edge(i))); inside == nil {
			return nil, []facet{f}
		}
		if off != nil {
			outside = append(outside, off)
		}
	}
	return inside, outside
}

// stitched returns a facet with a corner added at each of the points that lies on one of its edges.
// A corner of one face in the middle of another's edge would leave a crack when they are drawn.
func (f facet) stitched(points []geom.Vec3) facet {
	const near = 1e-6 // m
	var out facet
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

func (f facet) raised(by float64) facet {
	out := slices.Clone(f)
	for i := range out {
		out[i].Y += by
	}
	return out
}

func (f facet) reversed() facet {
	out := slices.Clone(f)
	slices.Reverse(out)
	return out
}

// bothSides draws a facet as a sheet of no thickness.
func (f facet) bothSides(pen mesh.Pen) {
	pen.Polygon(f...)
	pen.Polygon(f.reversed()...)
}

// slab draws a facet as the top of a solid of some thickness, with no underside.
func (f facet) slab(pen mesh.Pen, thickness float64) {
	pen.Polygon(f...)
	for i, a := range f {
		b := f[(i+1)%len(f)]
		pen.Wall(a, b, a.Y-thickness, b.Y-thickness, 0)
	}
}

// A stretch is a part of a line, from and to being shares of its length.
type stretch struct{ from, to float64 }

// keeping narrows a stretch to where a linear function, given at the line's ends, is not negative.
func (s stretch) keeping(atStart, atEnd float64) stretch {
	switch {
	case atStart < 0 && atEnd < 0:
		return stretch{1, 0}
	case atStart < 0:
		s.from = max(s.from, atStart/(atStart-atEnd))
	case atEnd < 0:
		s.to = min(s.to, atStart/(atStart-atEnd))
	}
	return s
}

// crossing returns the stretch of a segment that is inside a convex, counter-clockwise outline.
// If there is none, from is not less than to.
func crossing(s geom.Segment, outline geom.Polygon) stretch {
	in := stretch{0, 1}
	for i := range outline {
		side := leftOf(outline.Edge(i))
		in = in.keeping(side(s.A), side(s.B))
	}
	return in
}

// stretchesBetween parts a line of some length at the marks, ignoring those that would leave a sliver.
func stretchesBetween(marks []float64, length float64) []stretch {
	const sliver = 0.004 // m
	slices.Sort(marks)
	var parts []stretch
	from := 0.0
	for _, m := range marks {
		if (m-from)*length > sliver && (1-m)*length > sliver {
			parts, from = append(parts, stretch{from, m}), m
		}
	}
	return append(parts, stretch{from, 1})
}

// regular returns a regular polygon, counter-clockwise, with its first corner at an angle.
func regular(centre geom.Vec2, radius float64, sides int, angle float64) geom.Polygon {
	p := make(geom.Polygon, sides)
	for i := range p {
		p[i] = centre.Add(geom.Vec2{X: radius}.Rotate(angle + 2*math.Pi*float64(i)/float64(sides)))
	}
	return p
}

// oblong returns a rectangle, counter-clockwise, whose length lies along a unit vector.
func oblong(centre, along geom.Vec2, length, width float64) geom.Polygon {
	l, w := along.Scale(length/2), along.Left().Scale(width/2)
	return geom.Polygon{centre.Sub(l).Sub(w), centre.Add(l).Sub(w), centre.Add(l).Add(w), centre.Sub(l).Add(w)}
}

// draped returns the facet over an outline, at the heights that a function gives.
func draped(outline geom.Polygon, height func(geom.Vec2) float64) facet {
	f := make(facet, len(outline))
	for i, p := range outline {
		f[i] = p.At(height(p))
	}
	return f
}

// flat returns the level facet over an outline.
func flat(outline geom.Polygon, y float64) facet {
	return draped(outline, func(geom.Vec2) float64 { return y })
}

// facing returns the heading at which a model that looks along Z looks in a direction.
func facing(direction geom.Vec2) float64 { return math.Atan2(direction.X, direction.Z) }

// at is shorthand for a point of a model.
func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// ring is shorthand for a point of a lathe's profile.
func ring(radius, y float64) mesh.Ring { return mesh.Ring{Radius: radius, Y: y} }

// skirt draws upright sides from a facet's edges down to a height, with level courses.
func (f facet) skirt(pen mesh.Pen, bottom float64) {
	for i, a := range f {
		b := f[(i+1)%len(f)]
		pen.Wall(a, b, bottom, bottom, a.Plan().Dot(b.Sub(a).Plan().Unit()))
	}
}
