package noise

// A Fractal sums octaves of noise, each twice as fine as the one before. Its values lie from -1 to 1,
// and mostly within half of that.
type Fractal struct {
	octaves []Simplex
	weights []float64
}

// NewFractal returns noise whose largest bumps are about 1 across. Each octave is gain times as
// strong as the one before; 0.5 is usual.
func NewFractal(seed uint64, octaves int, gain float64) *Fractal {
	return stack(seed, octaves, gain, func(seed uint64, fineness int) Simplex {
		s := New(seed)
		s.scaleX *= float64(fineness)
		s.scaleY *= float64(fineness)
		return s
	})
}

// NewFractalTile returns noise that repeats over the unit square, with about so many of its largest
// bumps along x and y.
func NewFractalTile(seed uint64, across, down, octaves int, gain float64) *Fractal {
	return stack(seed, octaves, gain, func(seed uint64, fineness int) Simplex {
		return newRepeating(seed, across*fineness, down*fineness)
	})
}

func stack(seed uint64, octaves int, gain float64, octave func(seed uint64, fineness int) Simplex) *Fractal {
	f := &Fractal{}
	weight, total := 1.0, 0.0
	for i := range octaves {
		f.octaves = append(f.octaves, octave(mixSeed(seed)+uint64(i), 1<<i))
		f.weights = append(f.weights, weight)
		total += weight
		weight *= gain
	}
	for i := range f.weights {
		f.weights[i] /= total
	}
	return f
}

// Eval2 returns the noise at a point.
func (f *Fractal) Eval2(x, y float64) float64 {
	sum := 0.0
	for i := range f.octaves {
		sum += f.weights[i] * f.octaves[i].Eval2(x, y)
	}
	return sum
}

// Row sets each values[i] to Eval2(x + i×step, y), several times as fast. The step must be positive.
func (f *Fractal) Row(values []float64, x, step, y float64) {
	clear(values)
	for i := range f.octaves {
		f.octaves[i].addRow(values, x, step, y, f.weights[i])
	}
}
