// Package parts is the kit that landmarks are modelled from: walls, openings, towers, columns, steps,
// roofs, beams and rock. A part draws with the pens that it is given, in metres, and knows nothing of a course.
//
// Most masonry is drawn on a [Face], the plane of a wall, as an architect draws an elevation.
package parts

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/earclip"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Point is a place on a face: to the right of its middle as seen from outside, and over the floor.
type Point struct{ U, Y float64 }

// An Outline is a figure on a face, counter-clockwise from outside. It may be concave.
type Outline []Point

// Symmetrical returns the outline whose right half rises through some pairs of U and height.
func Symmetrical(pairs ...float64) Outline {
	var half Outline
	for pair := range slices.Chunk(pairs, 2) {
		half = append(half, Point{U: pair[0], Y: pair[1]})
	}
	return append(half, slices.DeleteFunc(half.Mirrored(), func(p Point) bool { return p.U == 0 })...)
}

// Rect returns the outline of a rectangle between two values of U and two heights, each in either order.
func Rect(u0, u1, y0, y1 float64) Outline {
	left, right, bottom, top := min(u0, u1), max(u0, u1), min(y0, y1), max(y0, y1)
	return Outline{{left, bottom}, {right, bottom}, {right, top}, {left, top}}
}

// Figure returns the outline through some pairs of U and height, which may run either way round.
func Figure(pairs ...float64) (o Outline) {
	for pair := range slices.Chunk(pairs, 2) {
		o = append(o, Point{pair[0], pair[1]})
	}
	if o.plan().Area() < 0 {
		slices.Reverse(o)
	}
	return o
}

// Moved returns the outline scaled about U = 0 and the floor, and then moved.
func (o Outline) Moved(u, y, scale float64) Outline {
	moved := make(Outline, len(o))
	for i, p := range o {
		moved[i] = Point{u + scale*p.U, y + scale*p.Y}
	}
	return moved
}

// Mirrored returns the outline reflected in U = 0.
func (o Outline) Mirrored() Outline {
	mirrored := o.reversed()
	for i := range mirrored {
		mirrored[i].U = -mirrored[i].U
	}
	return mirrored
}

func (o Outline) reversed() Outline {
	o = slices.Clone(o)
	slices.Reverse(o)
	return o
}

// plan lays the outline on the ground, for the polygon algorithms.
func (o Outline) plan() geom.Polygon {
	flat := make(geom.Polygon, len(o))
	for i, p := range o {
		flat[i] = geom.Vec2{X: p.U, Z: -p.Y}
	}
	return flat
}

// A Face is the plane of a wall. Its methods measure depths outwards from it, so one in the wall is negative.
type Face struct {
	Middle geom.Vec2 // where U is 0, at the level of the floor
	Out    geom.Vec2 // the unit vector that it faces along
	Batter float64   // m that it leans back for each metre of height
	// Upright stands the texture on end, as the boards of a door are.
	Upright bool
	run     float64 // m along the texture at U = 0
}

// Facing returns the upright face that is some distance from the origin, towards a heading. 0 is the front.
func Facing(heading, distance float64) Face {
	out := geom.Vec2{Z: 1}.Rotate(heading)
	return Face{Middle: out.Scale(distance), Out: out}
}

// At returns the place in the model of a point of the face, at a depth.
func (f Face) At(u, y, out float64) geom.Vec3 {
	return f.Middle.Add(f.Out.Left().Scale(u)).Add(f.Out.Scale(out - f.Batter*y)).At(y)
}

// Moved returns the parallel face whose middle is at some U and depth.
func (f Face) Moved(u, out float64) Face {
	f.Middle = f.At(u, 0, out).Plan()
	f.run += u
	return f
}

// Section returns the upright face that is square to this one at its middle, with U running outwards.
// The side view of a buttress or a bracket is drawn on it.
func (f Face) Section() Face { return Face{Middle: f.Middle, Out: f.Out.Left().Scale(-1)} }

// Fill draws a flat figure at a depth, with holes for some openings. The openings must lie apart and
// within it, but one whose sill is no higher than the figure's level bottom edge is a gap in that edge.
func (f Face) Fill(pen mesh.Pen, o Outline, out float64, openings ...Opening) {
	f.fill(pen, bridged(pierced(o, openings)), out, 1)
}

func (f Face) fill(pen mesh.Pen, o Outline, out, facing float64) {
	normal := f.Out.At(f.Batter).Scale(facing)
	vertices := make([]uint32, len(o))
	for i, p := range o {
		uv := mesh.UV{U: facing * (f.run + p.U), V: -p.Y}
		if f.Upright {
			uv = mesh.UV{U: -uv.V, V: uv.U}
		}
		vertices[i] = pen.Vertex(f.At(p.U, p.Y, out), normal, uv)
	}
	for _, t := range earclip.Triangulate(o.plan()) {
		if facing < 0 {
			t[1], t[2] = t[2], t[1]
		}
		pen.Triangle(vertices[t[0]], vertices[t[1]], vertices[t[2]])
	}
}

// edges draws the sides of a figure between two depths.
func (f Face) edges(pen mesh.Pen, o Outline, back, front float64) {
	for i, a := range o {
		f.edge(pen, a, o[(i+1)%len(o)], back, front)
	}
}

func (f Face) edge(pen mesh.Pen, a, b Point, back, front float64) {
	pen.Polygon(f.At(a.U, a.Y, back), f.At(b.U, b.Y, back), f.At(b.U, b.Y, front), f.At(a.U, a.Y, front))
}

// Relief draws a figure that stands out between two depths. It has no back, so that must be in a wall.
func (f Face) Relief(pen mesh.Pen, o Outline, back, front float64, openings ...Opening) {
	rim, holes := pierced(o, openings)
	f.fill(pen, bridged(rim, holes), front, 1)
	f.edges(pen, rim, back, front)
	for _, hole := range holes {
		f.edges(pen, hole, back, front)
	}
}

// Wall draws a closed solid between two depths, with openings right through it. See [Face.Fill].
func (f Face) Wall(pen mesh.Pen, o Outline, back, front float64, openings ...Opening) {
	f.Relief(pen, o, back, front, openings...)
	f.fill(pen, bridged(pierced(o, openings)), back, -1)
}
