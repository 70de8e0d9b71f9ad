package texture

import "math"

// Hash returns a number from 0 up to 1 that depends only on its arguments.
func Hash(seed uint64, x, y int) float64 { return float64(hash(seed, x, y)>>11) / (1 << 53) }

func hash(seed uint64, x, y int) uint64 {
	h := (seed+1)*0x9e3779b97f4a7c15 + uint64(x)*0xc2b2ae3d27d4eb4f + uint64(y)*0x165667b19e3779f9
	h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return h ^ h>>32
}

// Noise returns smooth noise from 0 to 1 that tiles, with cols features across and rows down.
func Noise(seed uint64, u, v float64, cols, rows int) float64 {
	x0, s := cell(u, cols)
	y0, t := cell(v, rows)
	x1, y1 := wrap(x0+1, cols), wrap(y0+1, rows)
	// Gradient noise (Perlin 2002): each corner holds a slope, whose parts run from -1 to 1.
	corner := func(x, y int, dx, dy float64) float64 {
		h := hash(seed, x, y)
		return (float64(int32(h))*dx + float64(int32(h>>32))*dy) / (1 << 31)
	}
	a, b := corner(x0, y0, s, t), corner(x1, y0, s-1, t)
	c, d := corner(x0, y1, s, t-1), corner(x1, y1, s-1, t-1)
	s, t = fade(s), fade(t)
	top, bottom := a+(b-a)*s, c+(d-c)*s
	return Clamp(0.5 + 0.8*(top+(bottom-top)*t))
}

// Fractal sums octaves of Noise, each twice as fine and half as strong as the last. It runs from 0 to 1.
func Fractal(seed uint64, u, v float64, cols, rows, octaves int) float64 {
	sum, weight := 0.0, 1.0
	for i := range octaves {
		// The shift keeps the octaves' lattices, where the noise is flat, from lining up.
		shift := 0.137 * float64(i)
		sum += weight * (Noise(seed+uint64(i)*101, u+shift, v+shift, cols<<i, rows<<i) - 0.5)
		weight /= 2
	}
	return Clamp(0.5 + 0.85*sum)
}

// A Cell is the part of a texture that is nearest to one of a scattering of points (Worley 1996).
// Its distances are in cell widths.
type Cell struct {
	Value  float64 // from 0 up to 1, the same all over the cell
	DX, DY float64 // from the cell's point
	Dist   float64 // from the cell's point
	Edge   float64 // from the nearest border with another cell
}

// Cells returns the cell at a place in a tiling pattern of cols by rows. With a jitter of 0 the cells
// are a square grid, and with 1 they are as irregular as can be.
func Cells(seed uint64, u, v float64, cols, rows int, jitter float64) Cell {
	col, s := cell(u, cols)
	row, t := cell(v, rows)
	var from [9][2]float64
	var own Cell
	nearest, least := 0, math.Inf(1)
	for i := range from {
		dx, dy := i%3-1, i/3-1
		h := hash(seed, wrap(col+dx, cols), wrap(row+dy, rows))
		x := s - float64(dx) - 0.5 - jitter*float64(int16(h))/(1<<16)
		y := t - float64(dy) - 0.5 - jitter*float64(int16(h>>16))/(1<<16)
		from[i] = [2]float64{x, y}
		if d := x*x + y*y; d < least {
			nearest, least = i, d
			own = Cell{Value: float64(h>>32) / (1 << 32), DX: x, DY: y}
		}
	}
	edge := math.Inf(1) // squared
	for i, p := range from {
		if i != nearest {
			apartX, apartY, lead := p[0]-own.DX, p[1]-own.DY, p[0]*p[0]+p[1]*p[1]-least
			if d := lead * lead / (4 * (apartX*apartX + apartY*apartY)); d < edge {
				edge = d
			}
		}
	}
	own.Dist, own.Edge = math.Sqrt(least), math.Sqrt(edge)
	return own
}

// cell returns which of n repeating cells holds a coordinate, and how far through it that is.
func cell(u float64, n int) (int, float64) {
	x := (u - math.Floor(u)) * float64(n)
	i := int(x)
	return wrap(i, n), x - float64(i)
}

// wrap brings an index that is at most n outside the range from 0 to n-1 into it.
func wrap(i, n int) int {
	switch {
	case i < 0:
		return i + n
	case i >= n:
		return i - n
	}
	return i
}

func fade(t float64) float64 { return t * t * t * (t*(t*6-15) + 10) }
