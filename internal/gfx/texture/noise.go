package texture

import "math"

// Hash returns a number from 0 up to 1 that depends only on its arguments.
func Hash(seed uint64, x, y int) float64 { return float64(hash(seed, x, y)>>11) / (1 << 53) }

func hash(seed uint64, x, y int) uint64 { return mixed(columnTerm(seed, x) + rowTerm(y)) }

// A hash is a sum of two terms, mixed. Neighbours on a lattice share the terms.
func columnTerm(seed uint64, x int) uint64 {
	return (seed+1)*0x9e3779b97f4a7c15 + uint64(x)*0xc2b2ae3d27d4eb4f
}

func rowTerm(y int) uint64 { return uint64(y) * 0x165667b19e3779f9 }

func mixed(h uint64) uint64 {
	h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return h ^ h>>32
}

// Noise returns smooth noise from 0 to 1 that tiles, with cols features across and rows down.
func Noise(seed uint64, u, v float64, cols, rows int) float64 {
	x0, s := cell(u, cols)
	y0, t := cell(v, rows)
	left, right, upper, lower := columnTerm(seed, x0), columnTerm(seed, next(x0, cols)), rowTerm(y0), rowTerm(next(y0, rows))
	// Gradient noise (Perlin 2002): each corner holds a slope, whose parts run from -1 to 1 in 32 bits.
	corner := func(terms uint64, dx, dy float64) float64 {
		h := mixed(terms)
		return float64(int32(h))*dx + float64(int32(h>>32))*dy
	}
	a, b := corner(left+upper, s, t), corner(right+upper, s-1, t)
	c, d := corner(left+lower, s, t-1), corner(right+lower, s-1, t-1)
	s, t = fade(s), fade(t)
	top, bottom := a+(b-a)*s, c+(d-c)*s
	return Clamp(0.5 + 0.8/(1<<31)*(top+(bottom-top)*t))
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

// cell returns which of n repeating cells holds a coordinate, and how far through it that is.
func cell(u float64, n int) (int, float64) {
	if u < 0 || u >= 1 {
		u -= math.Floor(u)
	}
	x := u * float64(n)
	i := int(x)
	if i >= n { // a coordinate just under a whole number may round up
		return 0, 0
	}
	return i, x - float64(i)
}

// next returns the index after one, among n that repeat.
func next(i, n int) int {
	if i+1 == n {
		return 0
	}
	return i + 1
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
