package texture

import "math"

// A Scatter is a tiling heap of pointed strokes, such as leaves, needles or blades of grass.
type Scatter struct {
	Seed          uint64
	Count         int
	Length, Width float64 // of a stroke, as shares of the texture's side
	Spread        float64 // how far a stroke may turn from pointing down, in radians
}

// A Stroke is what shows of a Scatter at one pixel. Between the strokes it is zero.
type Stroke struct {
	Depth  float64 // from just over 0 for the lowest stroke to 1 for the topmost
	Value  float64 // from 0 up to 1, the same all over the stroke
	Along  float64 // from 0 at its base to 1 at its tip
	Across float64 // from -1 at one edge to 1 at the other
}

// Draw lays the strokes on a square of pixels, and returns a function that looks them up.
func (s Scatter) Draw(side int) func(u, v float64) Stroke {
	pixels := make([]Stroke, side*side)
	for i := range s.Count {
		s.lay(pixels, side, i)
	}
	return func(u, v float64) Stroke {
		x, _ := cell(u, side)
		y, _ := cell(v, side)
		return pixels[y*side+x]
	}
}

func (s Scatter) lay(pixels []Stroke, side, i int) {
	// The R2 sequence (Roberts 2018) covers the square evenly, and the jitter hides its lattice.
	jitter := 1 / math.Sqrt(float64(s.Count))
	x := math.Mod(float64(i)*0.7548776662+jitter*Hash(s.Seed, i, 0), 1) * float64(side)
	y := math.Mod(float64(i)*0.5698402910+jitter*Hash(s.Seed, i, 1), 1) * float64(side)
	size := float64(side) * (0.75 + 0.5*Hash(s.Seed, i, 2))
	length, half := s.Length*size, s.Width*size/2
	sin, cos := math.Sincos(s.Spread * (2*Hash(s.Seed, i, 3) - 1))
	stroke := Stroke{Depth: float64(i+1) / float64(s.Count), Value: Hash(s.Seed, i, 4)}
	reachX, reachY := math.Abs(sin)*length/2+half, math.Abs(cos)*length/2+half
	// A slanting stroke crosses only a short run of each row of its box.
	slant, run := sin/cos, half/math.Abs(cos)
	for row := int(y - reachY - 1); row <= int(y+reachY); row++ {
		middle := (float64(row) + 0.5 - y) * slant
		left, right := max(-reachX, middle-run), min(reachX, middle+run)
		for col := int(x + left - 1); col <= int(x+right); col++ {
			dx, dy := float64(col)+0.5-x, float64(row)+0.5-y
			along := 0.5 + (dx*sin+dy*cos)/length
			across, width := dx*cos-dy*sin, half*4*along*(1-along)
			if math.Abs(across) < width {
				stroke.Along, stroke.Across = along, across/width
				pixels[wrap(row, side)*side+wrap(col, side)] = stroke
			}
		}
	}
}
