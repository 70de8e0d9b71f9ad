package terrain

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// Smooth returns the field as a source with no creases, for sampling more finely. It passes through
// every sample, by Catmull-Rom splines.
func (f *Field) Smooth() Source { return spline{f} }

type spline struct{ *Field }

func (s spline) Eval2(x, z float64) float64 {
	if !s.whole() {
		return math.NaN()
	}
	x, z = s.cells(geom.Vec2{X: x, Z: z})
	col, across := splineWeights(x, s.Cols)
	row, down := splineWeights(z, s.Rows)
	left, right := max(col-1, 0), min(col+2, s.Cols-1)
	sum := 0.0
	for i, weight := range down {
		h := s.Heights[min(max(row-1+i, 0), s.Rows-1)*s.Cols:]
		sum += weight * (across[0]*float64(h[left]) + across[1]*float64(h[col]) +
			across[2]*float64(h[col+1]) + across[3]*float64(h[right]))
	}
	return sum
}

// splineWeights returns the cell that holds x, and the weights of the four samples round it. A
// sample beyond the end is taken to lie in line with the last two.
func splineWeights(x float64, samples int) (cell int, w [4]float64) {
	cell = min(int(x), samples-2)
	t := x - float64(cell)
	u := 1 - t
	w = [4]float64{-t * u * u / 2, 1 + t*t*(1.5*t-2.5), 1 + u*u*(1.5*u-2.5), -u * t * t / 2}
	if cell == 0 {
		w[0], w[1], w[2] = 0, w[1]+2*w[0], w[2]-w[0]
	}
	if cell == samples-2 {
		w[3], w[2], w[1] = 0, w[2]+2*w[3], w[1]-w[3]
	}
	return cell, w
}

// blur replaces each value of a grid with the mean of those within a square round it. The grid's
// edge values are repeated beyond it.
func blur(values []float32, cols, radius int) {
	rows, share := len(values)/cols, 1/float64(2*radius+1)
	across := make([]float32, len(values))
	for row := range rows {
		in, out := values[row*cols:][:cols], across[row*cols:][:cols]
		sum := 0.0
		for i := -radius; i <= radius; i++ {
			sum += float64(in[min(max(i, 0), cols-1)])
		}
		for i := range out {
			out[i] = float32(sum * share)
			sum += float64(in[min(i+radius+1, cols-1)]) - float64(in[max(i-radius, 0)])
		}
	}
	line := func(row int) []float32 { return across[min(max(row, 0), rows-1)*cols:][:cols] }
	sums := make([]float64, cols)
	for row := -radius; row <= radius; row++ {
		for i, v := range line(row) {
			sums[i] += float64(v)
		}
	}
	for row := range rows {
		out, entering, leaving := values[row*cols:][:cols], line(row+radius+1), line(row-radius)
		for i := range out {
			out[i] = float32(sums[i] * share)
			sums[i] += float64(entering[i]) - float64(leaving[i])
		}
	}
}
