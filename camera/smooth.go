package camera

// whittakerSmooth returns the values that come closest to the given ones, each as much as its weight says,
// for the least bending. It is Whittaker's smoother, and minimises
//
//	Σ weight·(x - value)² + Σ drag·(Δx)² + stiffness·Σ (Δ²x)² + stiffness·Σ (Δ³x)²
//
// where drag[i] is for the step that ends at i. The system is banded, so the time is linear.
func whittakerSmooth(values, weights, drag []float64, stiffness float64) []float64 {
	const band = 4
	n := len(values)
	a := make([][band]float64, n) // a[i][j] is the entry of row i and column i+j
	x := make([]float64, n)
	add := func(first int, weight float64, stencil ...float64) {
		for i := 0; first+len(stencil) <= n && i < len(stencil); i++ {
			for j, c := range stencil[i:] {
				a[first+i][j] += weight * stencil[i] * c
			}
		}
	}
	for i := range n {
		x[i] = weights[i] * values[i]
		add(i, weights[i], 1)
		add(i, drag[min(i+1, n-1)], 1, -1)
		add(i, stiffness, 1, -2, 1)
		add(i, stiffness, 1, -3, 3, -1)
	}
	// The matrix is symmetric and positive definite, so elimination needs no pivots.
	for i := range n {
		for j := 1; j < min(band, n-i); j++ {
			factor := a[i][j] / a[i][0]
			x[i+j] -= factor * x[i]
			for k := j; k < band; k++ {
				a[i+j][k-j] -= factor * a[i][k]
			}
		}
	}
	for i := n - 1; i >= 0; i-- {
		for j := 1; j < min(band, n-i); j++ {
			x[i] -= a[i][j] * x[i+j]
		}
		x[i] /= a[i][0]
	}
	return x
}

// envelope returns a smooth curve that is nowhere below the values: each peak is widened by reach
// entries to each side, and then blurred by no more than that.
func envelope(values []float64, reach int) []float64 {
	at := func(list []float64, i int) float64 { return list[min(max(i, 0), len(list)-1)] }
	wide, smooth := make([]float64, len(values)), make([]float64, len(values))
	for i := range values {
		wide[i] = values[i]
		for j := -reach; j <= reach; j++ {
			wide[i] = max(wide[i], at(values, i+j))
		}
	}
	for i := range values {
		sum := 0.0
		for j := -reach; j <= reach; j++ {
			weight := arch(0.5 + float64(j)/float64(2*reach+2))
			smooth[i] += weight * at(wide, i+j)
			sum += weight
		}
		smooth[i] /= sum
	}
	return smooth
}
