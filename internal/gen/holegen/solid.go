package holegen

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
)

// Closed convex solids, of which moving obstacles and their frames are made. They are drawn in a lane's
// coordinates: X is ahead, Y is over the felt, and Z is to the right.

// loft returns the solid between two flat rings with matching corners: its two caps, and then its sides.
// The rings may run either way round.
func loft(from, to []geom.Vec3, c colour) []hole.Face {
	from, to = slices.Clone(from), slices.Clone(to)
	if (hole.Tile{Vertices: from}).Normal().Dot(to[0].Sub(from[0])) < 0 {
		slices.Reverse(from)
		slices.Reverse(to)
	}
	faces := []hole.Face{{Vertices: from, Colour: c}, {Vertices: to, Colour: c}}
	for i := range from {
		j := (i + 1) % len(from)
		faces = append(faces, hole.Face{Vertices: []geom.Vec3{from[i], from[j], to[j], to[i]}, Colour: c})
	}
	slices.Reverse(from)
	return faces
}

func ring(outline geom.Polygon, y float64) []geom.Vec3 {
	return lists.Map(outline, func(p geom.Vec2) geom.Vec3 { return p.At(y) })
}

// shrunk returns an outline at a share of its size, about a centre.
func shrunk(outline geom.Polygon, centre geom.Vec2, share float64) geom.Polygon {
	return lists.Map(outline, func(p geom.Vec2) geom.Vec2 { return centre.Lerp(p, share) })
}

// upright returns the solid over an outline between two heights. Its top is a share of its base's size.
func upright(base geom.Polygon, bottom, top, share float64, c colour) []hole.Face {
	return loft(ring(base, bottom), ring(shrunk(base, geom.Bounds(base...).Centre(), share), top), c)
}

// span returns the rectangle between two distances ahead and two to the right, each in either order.
func span(x0, x1, z0, z1 float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
}

// plate returns a solid that stands across the lane, with its middle at a point. In its profile X is
// to the right and Z is up.
func plate(profile geom.Polygon, at geom.Vec3, thickness float64, c colour) []hole.Face {
	side := func(ahead float64) []geom.Vec3 {
		return lists.Map(profile, func(p geom.Vec2) geom.Vec3 { return at.Add(geom.Vec3{X: ahead, Y: p.Z, Z: p.X}) })
	}
	return loft(side(-thickness/2), side(thickness/2), c)
}

// roller returns a solid that lies across the lane, with its middle at a point. In its profile X is
// ahead and Z is up.
func roller(profile geom.Polygon, at geom.Vec3, width float64, c colour) []hole.Face {
	end := func(right float64) []geom.Vec3 {
		return lists.Map(profile, func(p geom.Vec2) geom.Vec3 { return at.Add(geom.Vec3{X: p.X, Y: p.Z, Z: right}) })
	}
	return loft(end(-width/2), end(width/2), c)
}

// standing returns a still object, which the ball meets at an outline.
func standing(kind string, outline geom.Polygon, solids ...[]hole.Face) hole.Object {
	return hole.Object{Kind: kind, Outline: ring(outline, 0), Faces: slices.Concat(solids...)}
}

// moving returns an object that moves. Its outline is the plan of all that it sweeps.
func moving(kind string, m hole.Movement, sweep geom.Polygon, solids ...[]hole.Face) hole.Object {
	o := standing(kind, sweep, solids...)
	o.Movement = &m
	return o
}

// placed returns an object that was drawn in a lane's coordinates, in those of the hole.
func placed(o hole.Object, frame geom.Motion, y float64) hole.Object {
	return hole.Hole{Objects: []hole.Object{o}}.Moved(frame, y).Objects[0]
}

// set places objects that were drawn in a lane's coordinates.
func (d *design) set(frame geom.Motion, y float64, objects ...hole.Object) {
	for _, o := range objects {
		d.sketch.Place(placed(o, frame, y))
	}
}
