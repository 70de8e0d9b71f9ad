// Package pose says where a thing is at a time: quaternions, transforms, and looping tracks of keys.
// The conventions are those of glTF 2.0, so that whatever draws, exports or simulates a moving thing
// finds it in the same place.
package pose

import "github.com/puttscape/puttscape/geom"

// A Transform scales along each axis, then rotates, then translates.
type Transform struct {
	Position geom.Vec3
	Rotation Quat
	Scale    geom.Vec3
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	return Transform{Rotation: Quat{W: 1}, Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}
}

// Matrix returns the transform in the form that can be nested.
func (t Transform) Matrix() Matrix {
	q, s := t.Rotation, t.Scale
	return Matrix{q.Rotate(geom.Vec3{X: s.X}), q.Rotate(geom.Vec3{Y: s.Y}), q.Rotate(geom.Vec3{Z: s.Z}), t.Position}
}

// A Matrix is an affine map, held as its columns: the images of the three axes and of the origin.
// Unlike a Transform it can shear, as a rotated child does under an unevenly scaled parent.
type Matrix struct{ X, Y, Z, Origin geom.Vec3 }

// Direction maps a direction, which is not translated.
func (m Matrix) Direction(v geom.Vec3) geom.Vec3 {
	return m.X.Scale(v.X).Add(m.Y.Scale(v.Y)).Add(m.Z.Scale(v.Z))
}

// Point maps a point.
func (m Matrix) Point(p geom.Vec3) geom.Vec3 { return m.Direction(p).Add(m.Origin) }

// Mul returns the map that applies inner and then m.
func (m Matrix) Mul(inner Matrix) Matrix {
	return Matrix{m.Direction(inner.X), m.Direction(inner.Y), m.Direction(inner.Z), m.Point(inner.Origin)}
}

// Handedness is -1 for a map that mirrors, and otherwise 1.
func (m Matrix) Handedness() float64 {
	if m.X.Cross(m.Y).Dot(m.Z) < 0 {
		return -1
	}
	return 1
}

// Normal maps a surface's normal by the matrix of cofactors, which keeps it at right angles to the
// surface and on the same side of it. The result is not of unit length.
func (m Matrix) Normal(n geom.Vec3) geom.Vec3 {
	return Matrix{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}.Direction(n).Scale(m.Handedness())
}
