package pose

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A Quat is a rotation as a unit quaternion. W is the scalar part.
type Quat struct{ X, Y, Z, W float64 }

// AxisAngle returns a rotation in radians about an axis of any length but zero. It is
// counter-clockwise when the axis points at the viewer.
func AxisAngle(axis geom.Vec3, angle float64) Quat {
	sin, cos := math.Sincos(angle / 2)
	v := axis.Unit().Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// Yaw returns the rotation about Y by a heading in radians. It agrees with geom.Vec2.Rotate.
func Yaw(heading float64) Quat {
	sin, cos := math.Sincos(heading / 2)
	return Quat{Y: sin, W: cos}
}

// LookRotation returns the rotation that turns -Z to a direction and keeps X level, as a camera needs.
func LookRotation(direction geom.Vec3) Quat {
	sinYaw, cosYaw := math.Sincos(math.Atan2(-direction.X, -direction.Z) / 2)
	sinPitch, cosPitch := math.Sincos(math.Atan2(direction.Y, direction.Plan().Len()) / 2)
	return Quat{cosYaw * sinPitch, sinYaw * cosPitch, -sinYaw * sinPitch, cosYaw * cosPitch}
}

func (q Quat) vector() geom.Vec3 { return geom.Vec3{X: q.X, Y: q.Y, Z: q.Z} }

// Here and below, a conversion to float64 forbids a fused multiply-add, which only some processors have.
func (q Quat) dot(r Quat) float64 { return q.vector().Dot(r.vector()) + float64(q.W*r.W) }

// Rotate returns v rotated by q.
func (q Quat) Rotate(v geom.Vec3) geom.Vec3 {
	axis := q.vector()
	return v.Add(axis.Cross(axis.Cross(v).Add(v.Scale(q.W))).Scale(2))
}

// Mul returns the rotation by inner and then by q.
func (q Quat) Mul(inner Quat) Quat {
	a, b := q.vector(), inner.vector()
	v := b.Scale(q.W).Add(a.Scale(inner.W)).Add(a.Cross(b))
	return Quat{v.X, v.Y, v.Z, float64(q.W*inner.W) - a.Dot(b)}
}

// Near returns whichever of q and -q, which are the same rotation, is nearer to another quaternion.
func (q Quat) Near(other Quat) Quat {
	if q.dot(other) < 0 {
		return Quat{-q.X, -q.Y, -q.Z, -q.W}
	}
	return q
}

// AngleTo returns the angle of the shortest rotation from q to r, from 0 to π.
func (q Quat) AngleTo(r Quat) float64 { return 2 * math.Acos(min(math.Abs(q.dot(r)), 1)) }

// Slerp returns the rotation a share t of the way from q to r, at a steady rate along the shorter arc
// (Shoemake, "Animating rotation with quaternion curves", 1985).
func (q Quat) Slerp(r Quat, t float64) Quat {
	const leastSine = 1e-6 // below it the arc is as good as straight
	r = r.Near(q)
	a, b := 1-t, t
	if angle := q.AngleTo(r) / 2; math.Sin(angle) > leastSine {
		a, b = math.Sin(a*angle)/math.Sin(angle), math.Sin(b*angle)/math.Sin(angle)
	}
	v := q.vector().Scale(a).Add(r.vector().Scale(b))
	return Quat{v.X, v.Y, v.Z, float64(a*q.W) + float64(b*r.W)}
}
