package render

import (
	"math"

	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// An object is a shape in its place in the world.
type object struct {
	*shape
	node        *mesh.Node
	place       affine
	world       box  // its bounds there
	transformed bool // place is not the identity
	zone        zone
	mirrored    bool // place turns the triangles inside out
	// These repeat place in the form that shading uses.
	axes, normals basis
	origin        vec

	// level is the level of detail that the shape belongs to. Only the camera sees any but 0.
	level int
	lod   *lodSphere // nil if its mesh has one level
}

func newObject(s *shape, m pose.Matrix) object {
	place := affine{{m.X.X, m.Y.X, m.Z.X, m.Origin.X}, {m.X.Y, m.Y.Y, m.Z.Y, m.Origin.Y}, {m.X.Z, m.Y.Z, m.Z.Z, m.Origin.Z}}
	x, y, z := narrow(m.X), narrow(m.Y), narrow(m.Z)
	// Normals go by the matrix of cofactors, scaled so that an even scale keeps their length.
	determinant, k := x.dot(y.cross(z)), float32(1)
	if determinant != 0 {
		k = float32(math.Cbrt(math.Abs(float64(determinant)))) / determinant
	}
	return object{
		shape: s, place: place, world: s.bounds.mapped(&place), transformed: place != identity(), mirrored: determinant < 0,
		axes: basis{x, y, z}, origin: narrow(m.Origin),
		normals: basis{y.cross(z).scale(k), z.cross(x).scale(k), x.cross(y).scale(k)},
	}
}

// normal returns a vertex's normal in the world. An uneven scale changes its length, which would
// weaken or strengthen the normal map and the shadow's offset, so the length is kept near 1.
func (o *object) normal(n vec) vec {
	const slack = 1.5 // the factor by which the length may be off
	n = o.normals.apply(n)
	switch squared := n.dot(n); {
	case squared > slack*slack:
		return n.unit().scale(slack)
	case squared < 1.0/(slack*slack):
		return n.unit().scale(1.0 / slack)
	}
	return n
}

// An lodSphere is the sphere whose size on screen picks a placed mesh's level of detail.
type lodSphere struct {
	mesh     *mesh.Mesh
	centre   vec
	diameter float32
}

func newLODSphere(m *mesh.Mesh, bounds box, place pose.Matrix) *lodSphere {
	s := &lodSphere{mesh: m, centre: narrow(place.Point(bounds.centre().wide()))}
	for i := range 4 { // a sheared box has diagonals of different lengths
		diagonal := bounds.corner(7 - i).sub(bounds.corner(i))
		s.diameter = max(s.diameter, float32(place.Direction(diagonal.wide()).Len()))
	}
	return s
}

// seenThrough reports whether the object belongs to the level of detail that a lens picks.
func (o *object) seenThrough(l *lens) bool {
	if o.lod == nil {
		return true
	}
	away := o.lod.centre.sub(l.eye)
	return o.level == o.lod.mesh.Level(float64(o.lod.diameter*l.focal/sqrt(away.dot(away))))
}
