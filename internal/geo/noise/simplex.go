// Package noise is two-dimensional OpenSimplex noise, in the form that Kurt Spencer published as
// OpenSimplex2: each vertex of a triangular lattice holds one of 24 gradients, picked by a hash, and
// spreads it by a quartic kernel that just reaches the far sides of the triangles round it.
//
// Here the lattice has edges of length 1 and rows that run along x, so that a row of samples meets
// only two rows of vertices, and so that the noise can be made to tile.
package noise

import "math"

const (
	rowHeight = 0.8660254037844386 // √3/2
	reach2    = 0.75               // the kernel's radius, squared
	// unitScale brings the greatest possible sum, 1/16 at the middle of an edge, to 1.
	unitScale = 16
)

type gradient struct{ x, y float64 }

// gradients are turned half a step off the lattice's axes, which would otherwise show as stripes.
var gradients = func() (g [24]gradient) {
	for i := range g {
		sin, cos := math.Sincos((float64(i) + 0.5) * 2 * math.Pi / float64(len(g)))
		g[i] = gradient{cos * unitScale, sin * unitScale}
	}
	return g
}()

// A Simplex is one octave of noise. Its values lie from -1 to 1, and its bumps are about 1 across.
type Simplex struct {
	seed           uint64
	scaleX, scaleY float64 // from the caller's coordinates to edges and rows of the lattice
	shiftX, shiftY float64 // keeps the lattice's vertices, where the noise is 0, off round numbers
	cols, rows     int     // the lattice repeats after this many, or never if 0
}

// New returns noise that never repeats.
func New(seed uint64) Simplex {
	seed = mixSeed(seed)
	const unit = 1 << 16
	return Simplex{
		seed: seed, scaleX: 1, scaleY: 1 / rowHeight,
		shiftX: float64(seed%unit) / unit, shiftY: float64(seed/unit%unit) / unit,
	}
}

// newRepeating returns noise that repeats over the unit square, with about so many bumps along x and y.
func newRepeating(seed uint64, across, down int) Simplex {
	s := New(seed)
	s.cols = max(across, 1)
	s.rows = 2 * max(int(math.Round(float64(down)/rowHeight/2)), 1) // odd rows are offset, so they come in pairs
	s.scaleX, s.scaleY = float64(s.cols), float64(s.rows)
	return s
}

// Eval2 returns the noise at a point.
func (s *Simplex) Eval2(x, y float64) float64 {
	x, y = x*s.scaleX+s.shiftX, y*s.scaleY+s.shiftY
	floorY := math.Floor(y)
	row, v := int(floorY), y-floorY
	x -= 0.5 * float64(row&1)
	floorX := math.Floor(x - 0.5*v)
	col, dx, dy := int(floorX), x-floorX, v*rowHeight
	above := col + row&1 // the vertex of the next row that is half an edge to the right of col

	sum := s.contribution(col+1, row, dx-1, dy) + s.contribution(above, row+1, dx-0.5, dy-rowHeight)
	if dx+0.5*v < 1 {
		return sum + s.contribution(col, row, dx, dy)
	}
	return sum + s.contribution(above+1, row+1, dx-1.5, dy-rowHeight)
}

// contribution returns what a vertex adds at an offset from it.
func (s *Simplex) contribution(col, row int, dx, dy float64) float64 {
	a := reach2 - dx*dx - dy*dy
	if a <= 0 {
		return 0
	}
	g := s.gradient(col, row)
	a *= a
	return a * a * (g.x*dx + g.y*dy)
}

// addRow adds weight × Eval2(x + i×step, y) to each sums[i]. The step must be positive.
//
// It works from the vertices to the samples, so each gradient is hashed once and no sample has to
// find its triangle.
func (s *Simplex) addRow(sums []float64, x, step, y, weight float64) {
	x, step, y = x*s.scaleX+s.shiftX, step*s.scaleX, y*s.scaleY+s.shiftY
	floorY := math.Floor(y)
	perStep, last := 1/step, float64(len(sums))
	for k := range 2 {
		row, dy := int(floorY)+k, (y-floorY-float64(k))*rowHeight
		room := reach2 - dy*dy
		if room <= 0 {
			continue
		}
		half, start := math.Sqrt(room), x-0.5*float64(row&1)
		for col := int(math.Ceil(start - half)); float64(col)-half < start+last*step; col++ {
			centre := float64(col) - start
			from := min(max(math.Ceil((centre-half)*perStep), 0), last)
			to := min(max(math.Ceil((centre+half)*perStep), from), last)
			g := s.gradient(col, row)
			addBump(sums[int(from):int(to)], from*step-centre, step, room, g.x*weight, g.y*dy*weight)
		}
	}
}

func addBump(sums []float64, dx, step, room, slope, offset float64) {
	for i := range sums {
		a := room - dx*dx
		a *= a
		sums[i] += a * a * (slope*dx + offset)
		dx += step
	}
}

func (s *Simplex) gradient(col, row int) gradient {
	if s.cols != 0 {
		col, row = wrap(col, s.cols), wrap(row, s.rows)
	}
	h := s.seed ^ uint64(col)*0x9e3779b97f4a7c15 ^ uint64(row)*0xc2b2ae3d27d4eb4f
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return gradients[(h>>32)*uint64(len(gradients))>>32]
}

func wrap(i, n int) int {
	if uint(i) < uint(n) {
		return i
	}
	if i %= n; i < 0 {
		i += n
	}
	return i
}

// mixSeed makes neighbouring seeds unlike each other.
func mixSeed(seed uint64) uint64 {
	for range 2 {
		seed = (seed ^ seed>>31 + 1) * 0xd6e8feb86659fd93
	}
	return seed ^ seed>>32
}
