package surveyed

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/terrain"
)

// splineReach is how many cells on each side of a place bear on its level.
const splineReach = 2

// fill gives a height to each cell that has none, and changes no other. There must be one that has.
func fill(heights []float32, cols int) {
	beside := nearData(heights, cols, splineReach)
	for range splineReach {
		continueSlopes(heights, cols, beside)
	}
	stretch(heights, cols)
}

// nearData returns the cells with no height that are within some rows and columns of one that has.
func nearData(heights []float32, cols, reach int) (cells []int) {
	for i, depth := range depths(heights, cols, 1, 1) {
		if depth > 0 && depth < 1.5*float32(reach) {
			cells = append(cells, i)
		}
	}
	return cells
}

// continueSlopes fills those of some cells that are beside the data, so that the land doesn't crease there. It takes the lesser of the last
// two rises, or none if they disagree (the minmod limiter), so that it carries on no cliff and no noise.
func continueSlopes(heights []float32, cols int, cells []int) {
	known, rows := slices.Clone(heights), len(heights)/cols
	for _, i := range cells {
		if !grid.Missing(known[i]) {
			continue
		}
		sum, count := 0.0, 0.0
		for _, way := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			col, row, step := i%cols+3*way[0], i/cols+3*way[1], way[0]+way[1]*cols
			if col < 0 || col >= cols || row < 0 || row >= rows || grid.Missing(known[i+step]+known[i+2*step]+known[i+3*step]) {
				continue
			}
			a, b, c := float64(known[i+step]), float64(known[i+2*step]), float64(known[i+3*step])
			if sum, count = sum+a, count+1; (a-b)*(b-c) > 0 {
				sum += math.Copysign(min(math.Abs(a-b), math.Abs(b-c)), a-b)
			}
		}
		if count > 0 {
			heights[i] = float32(sum / count)
		}
	}
}

// stretch spans the cells with no height as a membrane would. It solves Laplace's equation by cascadic multigrid:
// each grid starts from the answer on one half as fine, and relaxes that near the data, where alone it lacks detail.
func stretch(heights []float32, cols int) {
	const sweeps, relaxation, reach = 24, 1.5, 10
	free := nearData(heights, cols, reach)
	if len(free) == 0 {
		return
	}
	coarse := halved(heights, cols)
	if len(heights) > len(coarse.Heights) {
		stretch(coarse.Heights, coarse.Cols)
	} else { // it is as coarse as a field can be
		coarse.Heights = slices.Repeat([]float32{heights[slices.IndexFunc(heights, func(h float32) bool { return !grid.Missing(h) })]}, len(heights))
	}
	for row := range len(heights) / cols {
		for col, h := range heights[row*cols:][:cols] {
			if grid.Missing(h) {
				heights[row*cols+col] = float32(coarse.Eval2(float64(col), float64(row)))
			}
		}
	}
	around := lists.Map(free, func(i int) [4]int { return neighbours(i, cols, len(heights)) })
	for range sweeps {
		for k, i := range free {
			n, own := &around[k], float64(heights[i])
			mean := (float64(heights[n[0]]) + float64(heights[n[1]]) + float64(heights[n[2]]) + float64(heights[n[3]])) / 4
			heights[i] = float32(own + float64(relaxation*(mean-own)))
		}
	}
}

// halved returns the mean of the known heights in each block of four cells, as a field over the columns and rows of the finer grid.
func halved(heights []float32, cols int) *terrain.Field {
	rows := len(heights) / cols
	f := &terrain.Field{Min: geom.Vec2{X: 0.5, Z: 0.5}, Cell: 2, Cols: max((cols+1)/2, 2), Rows: max((rows+1)/2, 2)}
	f.Heights = make([]float32, f.Cols*f.Rows)
	for i := range f.Heights {
		col, row := i%f.Cols*2, i/f.Cols*2
		sum, count := 0.0, 0.0
		for k := range 4 {
			if h := heights[min(row+k/2, rows-1)*cols+min(col+k%2, cols-1)]; !grid.Missing(h) {
				sum, count = sum+float64(h), count+1
			}
		}
		f.Heights[i] = float32(sum / count)
	}
	return f
}
