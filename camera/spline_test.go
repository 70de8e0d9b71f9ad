package camera

import (
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// coxDeBoor is the textbook recursion for the uniform B-spline that starts at 0.
func coxDeBoor(p int, x float64) float64 {
	if p == 0 {
		if x >= 0 && x < 1 {
			return 1
		}
		return 0
	}
	return (x*coxDeBoor(p-1, x) + (float64(p+1)-x)*coxDeBoor(p-1, x-1)) / float64(p)
}

func TestSplineMatchesTheRecursion(t *testing.T) {
	random := rng.New(1, "spline")
	f := Flight{Step: 0.5}
	for range 10 {
		f.Positions = append(f.Positions, geom.Vec3{X: random.Float64(), Y: random.Float64()})
	}
	f.Targets = f.Positions
	for at := 0.0; at <= f.Duration(); at += 0.0625 {
		var want geom.Vec3
		for i, p := range f.Positions {
			want = want.Add(p.Scale(coxDeBoor(degree, at/f.Step-float64(i)+degree)))
		}
		if got := f.At(at).Position; got.Dist(want) > 1e-12 {
			t.Errorf("at %g s the spline is at %v, want %v", at, got, want)
		}
	}
	if f.At(-3) != f.At(0) || f.At(math.NaN()) != f.At(0) || f.At(math.Inf(1)) != f.At(f.Duration()) {
		t.Error("the camera doesn't hold still outside the flight")
	}
}

func TestFairFindsTheLeastOfItsSum(t *testing.T) {
	const n, stiffness = 20, 3
	random := rng.New(1, "fair")
	values, weights, drag := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range n {
		values[i], weights[i], drag[i] = random.NormFloat64(), 0.1+random.Float64(), random.Float64()
	}
	x := whittakerSmooth(values, weights, drag, stiffness)
	square := func(v float64) float64 { return v * v }
	sum := func() (total float64) {
		for i := range n {
			total += weights[i] * square(x[i]-values[i])
			if i >= 1 {
				total += drag[i] * square(x[i]-x[i-1])
			}
			if i >= 2 {
				total += stiffness * square(x[i]-2*x[i-1]+x[i-2])
			}
			if i >= 3 {
				total += stiffness * square(x[i]-3*x[i-1]+3*x[i-2]-x[i-3])
			}
		}
		return total
	}
	for i, least := 0, sum(); i < n; i++ {
		for _, nudge := range []float64{-1e-5, 1e-5} {
			if x[i] += nudge; sum() < least {
				t.Errorf("moving value %d by %g lowers the sum", i, nudge)
			}
			x[i] -= nudge
		}
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	site := forest(1, 1, 0)
	for want, damage := range map[string]func(*Flight){
		"field of view": func(f *Flight) { f.FieldOfView = 0 },
		"at least 6":    func(f *Flight) { f.Positions = nil },
		"targets":       func(f *Flight) { f.Targets = f.Targets[1:] },
		"lasts":         func(f *Flight) { f.Step = 1e9 },
		"point 7":       func(f *Flight) { f.Targets[7] = f.Positions[7] },
		"hole_01":       func(f *Flight) { f.Shots[1].Start++ },
		"longer":        func(f *Flight) { f.Shots[2].End++ },
	} {
		f := plan(t, site, Options{})
		damage(f)
		if err := f.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
