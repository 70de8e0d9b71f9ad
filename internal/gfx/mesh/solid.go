package mesh

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Box adds a box with its sides along the axes, between two opposite corners. Its texture stands
// upright on each side.
func (p Pen) Box(a, b geom.Vec3) {
	p.Prism(geom.Bounds(a.Plan(), b.Plan()).Polygon(), min(a.Y, b.Y), max(a.Y, b.Y))
}

// Prism adds a closed, upright solid on any outline. Its texture runs round the sides unbroken.
func (p Pen) Prism(outline geom.Polygon, bottom, top float64) {
	if outline.Area() < 0 {
		outline = slices.Clone(outline)
		slices.Reverse(outline)
	}
	p.fill(outline, top, 1)
	p.Ceiling(outline, bottom)
	round := 0.0
	for i := range outline {
		e := outline.Edge(i)
		p.Wall(e.A.At(top), e.B.At(top), bottom, bottom, round)
		round += e.A.Dist(e.B)
	}
}

// Wall adds an upright face below the edge from a to b, down to a height under each. It faces to
// the right of that edge. Its texture has level courses, and starts at a from a distance along U.
func (p Pen) Wall(a, b geom.Vec3, underA, underB, start float64) {
	p.Mapped(func(c geom.Vec3) UV { return UV{start + c.Plan().Dist(a.Plan()), -c.Y} },
		a, a.Plan().At(min(underA, a.Y)), b.Plan().At(min(underB, b.Y)), b)
}

// Beam adds a closed bar of rectangular section whose axis runs from a to b, with the grain along
// it. Its width is level; an upright beam has its width along X.
func (p Pen) Beam(a, b geom.Vec3, width, depth float64) {
	side, up := frame(b.Sub(a).Unit())
	side, up = side.Scale(width/2), up.Scale(depth/2)
	section := func(at geom.Vec3) []geom.Vec3 {
		return []geom.Vec3{at.Sub(side).Sub(up), at.Add(side).Sub(up), at.Add(side).Add(up), at.Sub(side).Add(up)}
	}
	p.Loft(section(a), section(b))
}

// Loft adds a closed solid between two flat, convex sections with the same number of corners, both
// counter-clockwise when seen from beyond the second. The grain runs from one to the other.
func (p Pen) Loft(from, to []geom.Vec3) {
	p.Sleeve(from, to)
	back := slices.Clone(from)
	slices.Reverse(back)
	p.Polygon(back...)
	p.Polygon(to...)
}

// Sleeve is Loft with open ends.
func (p Pen) Sleeve(from, to []geom.Vec3) {
	for i := range from {
		next := (i + 1) % len(from)
		p.Grained(to[i].Sub(from[i]), from[i], from[next], to[next], to[i])
	}
}

// frame returns two unit vectors that make a right-handed set with a unit axis. The first is level.
func frame(axis geom.Vec3) (side, up geom.Vec3) {
	if side = (geom.Vec3{Y: 1}).Cross(axis); side.Len() < 1e-6 {
		side = geom.Vec3{X: 1}
	}
	side = side.Unit()
	return side, axis.Cross(side)
}
