// Package geom holds the vectors, polygons and rigid motions that the other packages share.
//
// Space is right-handed with Y up, in metres. The plan is the XZ plane seen from above: X runs to
// the right and Z down the page. Angles are in radians, counter-clockwise from above, which is a
// positive turn about Y.
//
// Every product of vectors is rounded by a conversion to float64, which forbids the compiler to fuse
// it with an addition. So a.Cross(a) is 0, and a.Cross(b) is -b.Cross(a), on every processor.
package geom

import "math"

// A Vec2 is a point or a direction in plan. In JSON it is [x, z].
type Vec2 struct{ X, Z float64 }

// Add returns a + b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Z - b.Z} }

// Scale returns a multiplied by k.
func (a Vec2) Scale(k float64) Vec2 { return Vec2{float64(a.X * k), float64(a.Z * k)} }

// Dot returns the dot product.
func (a Vec2) Dot(b Vec2) float64 { return float64(a.X*b.X) + float64(a.Z*b.Z) }

// Cross returns the Y part of the cross product, which is positive when b points to the left of a.
func (a Vec2) Cross(b Vec2) float64 { return float64(a.Z*b.X) - float64(a.X*b.Z) }

// Len returns the length of a.
func (a Vec2) Len() float64 { return math.Sqrt(float64(a.X*a.X) + float64(a.Z*a.Z)) }

// taxicab returns the L1 norm, a cheap bound on the length.
func (a Vec2) taxicab() float64 { return math.Abs(a.X) + math.Abs(a.Z) }

// Dist returns the distance from a to b.
func (a Vec2) Dist(b Vec2) float64 { return a.Sub(b).Len() }

// Unit returns a at length 1. The zero vector stays zero.
func (a Vec2) Unit() Vec2 {
	if l := a.Len(); l > 0 {
		return Vec2{a.X / l, a.Z / l}
	}
	return Vec2{}
}

// Lerp returns the point a share t of the way from a to b.
func (a Vec2) Lerp(b Vec2, t float64) Vec2 {
	return Vec2{a.X + float64((b.X-a.X)*t), a.Z + float64((b.Z-a.Z)*t)}
}

// Left returns a turned a quarter turn counter-clockwise.
func (a Vec2) Left() Vec2 { return Vec2{a.Z, -a.X} }

// Rotate returns a turned counter-clockwise by an angle.
func (a Vec2) Rotate(angle float64) Vec2 {
	sin, cos := math.Sincos(angle)
	return Vec2{float64(a.X*cos) + float64(a.Z*sin), float64(a.Z*cos) - float64(a.X*sin)}
}

// Angle returns the turn, from -π to π, that takes the X axis to a.
func (a Vec2) Angle() float64 { return math.Atan2(-a.Z, a.X) }

// At returns the point at height y over a.
func (a Vec2) At(y float64) Vec3 { return Vec3{a.X, y, a.Z} }
