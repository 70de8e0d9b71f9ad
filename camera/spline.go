package camera

import "github.com/puttscape/puttscape/geom"

// degree is that of the splines. Each moment of a flight depends on degree+1 control points.
const degree = 5

// basis returns the first of the control points that bear on parameter u, and their weights, for a
// uniform B-spline of n control points. u runs from 0 to n-degree, and is held to that range.
func basis(u float64, n int) (first int, weights [degree + 1]float64) {
	if !(u > 0) {
		u = 0
	}
	u = min(u, float64(n-degree))
	first = min(int(u), n-degree-1)
	t := u - float64(first)
	s := 1 - t
	// The basis is symmetric: the last three weights are the first three, seen from the other end.
	outer := func(t float64) float64 { return t * t * t * t * t / 120 }
	middle := func(t float64) float64 { return (1 + t*(5+t*(10+t*(10+t*(5-5*t))))) / 120 }
	inner := func(t float64) float64 { return (26 + t*(50+t*(20+t*(-20+t*(-20+10*t))))) / 120 }
	return first, [...]float64{outer(s), middle(s), inner(s), inner(t), middle(t), outer(t)}
}

// blend returns the weighted sum of the first control points.
func blend(points []geom.Vec3, weights [degree + 1]float64) (sum geom.Vec3) {
	for i, w := range weights {
		sum = sum.Add(points[i].Scale(w))
	}
	return sum
}
