package geom

import "math"

// A Vec3 is a point or a direction in space. In JSON it is [x, y, z].
type Vec3 struct{ X, Y, Z float64 }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a multiplied by k.
func (a Vec3) Scale(k float64) Vec3 {
	return Vec3{float64(a.X * k), float64(a.Y * k), float64(a.Z * k)}
}

// Dot returns the dot product.
func (a Vec3) Dot(b Vec3) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns the cross product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{float64(a.Y*b.Z) - float64(a.Z*b.Y), float64(a.Z*b.X) - float64(a.X*b.Z), float64(a.X*b.Y) - float64(a.Y*b.X)}
}

// Len returns the length of a.
func (a Vec3) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Dist returns the distance from a to b.
func (a Vec3) Dist(b Vec3) float64 { return a.Sub(b).Len() }

// Unit returns a at length 1. The zero vector stays zero.
func (a Vec3) Unit() Vec3 {
	if l := a.Len(); l > 0 {
		return Vec3{a.X / l, a.Y / l, a.Z / l}
	}
	return Vec3{}
}

// Lerp returns the point a share t of the way from a to b.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 { return a.Add(b.Sub(a).Scale(t)) }

// Plan returns a without its height.
func (a Vec3) Plan() Vec2 { return Vec2{a.X, a.Z} }
