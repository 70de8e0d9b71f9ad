package gltf

import "github.com/puttscape/puttscape/geom"

// A transform is an affine map: where it takes each axis, and the origin.
type transform struct{ x, y, z, origin geom.Vec3 }

func identity() transform {
	return transform{x: geom.Vec3{X: 1}, y: geom.Vec3{Y: 1}, z: geom.Vec3{Z: 1}}
}

func vector(xyz []float64) geom.Vec3 { return geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]} }

func (n sourceNode) transform() transform {
	if m := n.Matrix; m != nil {
		return transform{vector(m[0:]), vector(m[4:]), vector(m[8:]), vector(m[12:])}
	}
	t := identity()
	if s := n.Scale; s != nil {
		t.x.X, t.y.Y, t.z.Z = s[0], s[1], s[2]
	}
	if q := n.Rotation; q != nil {
		axis := vector(q[:])
		rotate := func(v geom.Vec3) geom.Vec3 { return v.Add(axis.Cross(axis.Cross(v).Add(v.Scale(q[3]))).Scale(2)) }
		t.x, t.y, t.z = rotate(t.x), rotate(t.y), rotate(t.z)
	}
	if n.Translation != nil {
		t.origin = vector(n.Translation[:])
	}
	return t
}

func (t transform) direction(v geom.Vec3) geom.Vec3 {
	return t.x.Scale(v.X).Add(t.y.Scale(v.Y)).Add(t.z.Scale(v.Z))
}

func (t transform) point(p geom.Vec3) geom.Vec3 { return t.direction(p).Add(t.origin) }

// after returns the map that applies inner and then t.
func (t transform) after(inner transform) transform {
	return transform{t.direction(inner.x), t.direction(inner.y), t.direction(inner.z), t.point(inner.origin)}
}

// handedness is -1 for a map that mirrors, and otherwise 1.
func (t transform) handedness() float64 {
	if t.x.Cross(t.y).Dot(t.z) < 0 {
		return -1
	}
	return 1
}

// normal maps a normal, by the matrix of cofactors. The result is not of unit length.
func (t transform) normal(n geom.Vec3) geom.Vec3 {
	return transform{x: t.y.Cross(t.z), y: t.z.Cross(t.x), z: t.x.Cross(t.y)}.direction(n).Scale(t.handedness())
}
