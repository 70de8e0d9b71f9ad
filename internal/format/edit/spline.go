package edit

import "slices"

// A spline is the quintic that passes through some values with the least squared jerk, as the flight is
// quintic. It is continuous in acceleration, and holds its value outside its times.
type spline struct {
	times []float64
	knots [][3]float64 // each the value, the rate and the acceleration
}

// newSpline joins values at rising times. It is at rest at the knots that still picks, and has no acceleration at its ends.
func newSpline(times, values []float64, still func(i int) bool) spline {
	// The unknowns are each knot's rate and acceleration, and the matrix of their normal equations is banded.
	const band = 3
	n := 2 * len(times)
	rows, right := make([][2*band + 1]float64, n), make([]float64, n)
	fixed := func(u int) bool { return still(u/2) || u == 1 || u == n-1 || n == 2 }
	for i := range len(times) - 1 {
		// The jerk over a span is these three Legendre terms in its rise and the four unknowns at its ends.
		h := times[i+1] - times[i]
		for order, term := range [][5]float64{
			{0, 0, -1, 0, 1},
			{0, 2 / h, 1, -2 / h, 1},
			{12 / (h * h), -6 / h, -1, -6 / h, 1},
		} {
			weight := float64(2*order+1) / h
			for a := range 4 {
				right[2*i+a] -= weight * term[1+a] * term[0] * (values[i+1] - values[i])
				for b := range 4 {
					if !fixed(2*i + b) {
						rows[2*i+a][band+b-a] += weight * term[1+a] * term[1+b]
					}
				}
			}
		}
	}
	for u := range n {
		if fixed(u) {
			rows[u], right[u] = [2*band + 1]float64{band: 1}, 0
		}
	}
	// The matrix is positive definite, so elimination needs no pivoting.
	for u := range n {
		for d := 1; d <= band && u+d < n; d++ {
			factor := rows[u+d][band-d] / rows[u][band]
			for k := range band + 1 {
				rows[u+d][band-d+k] -= factor * rows[u][band+k]
			}
			right[u+d] -= factor * right[u]
		}
	}
	s := spline{times, make([][3]float64, len(times))}
	for u := n - 1; u >= 0; u-- {
		for d := 1; d <= band && u+d < n; d++ {
			right[u] -= rows[u][band+d] * right[u+d]
		}
		right[u] /= rows[u][band]
		s.knots[u/2][0], s.knots[u/2][1+u%2] = values[u/2], right[u]
	}
	return s
}

func (s spline) at(time float64) float64 {
	next, _ := slices.BinarySearch(s.times, time)
	if next == 0 || next == len(s.times) {
		return s.knots[max(next-1, 0)][0]
	}
	a, b, h := s.knots[next-1], s.knots[next], s.times[next]-s.times[next-1]
	t := (time - s.times[next-1]) / h
	u := 1 - t
	// This is the quintic Hermite basis.
	return a[0] + (b[0]-a[0])*t*t*t*(10+t*(6*t-15)) +
		h*(a[1]*t*u*u*u*(1+3*t)-b[1]*u*t*t*t*(1+3*u)) + h*h*(a[2]*t*t*u*u*u+b[2]*u*u*t*t*t)/2
}
