package noise

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// everyVertex sums the kernels of all the vertices near a point, with no search for its triangle.
func everyVertex(s *Simplex, x, y float64) float64 {
	x, y = x*s.scaleX+s.shiftX, y*s.scaleY+s.shiftY
	sum := 0.0
	for row := int(y) - 3; row <= int(y)+3; row++ {
		for col := int(x) - 3; col <= int(x)+3; col++ {
			dx, dy := x-float64(col)-0.5*float64(row&1), (y-float64(row))*math.Sqrt(3)/2
			g := s.gradient(col, row)
			sum += math.Pow(max(0, 0.75-dx*dx-dy*dy), 4) * (g.x*dx + g.y*dy)
		}
	}
	return sum
}

func TestEvalSumsEveryVertexInReach(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range []Simplex{New(0), New(7), newRepeating(3, 5, 9)} {
		for range 5000 {
			x, y := random.NormFloat64()*20, random.NormFloat64()*20
			if got, want := s.Eval2(x, y), everyVertex(&s, x, y); math.Abs(got-want) > 1e-11 {
				t.Fatalf("at %v, %v: got %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestRowEqualsEval(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, f := range []*Fractal{NewFractal(1, 5, 0.5), NewFractalTile(2, 3, 7, 3, 0.7)} {
		for range 300 {
			values := make([]float64, random.IntN(200))
			x, y, step := random.NormFloat64()*9, random.NormFloat64()*9, math.Exp(-6*random.Float64())
			f.Row(values, x, step, y)
			for i, got := range values {
				if want := f.Eval2(x+float64(i)*step, y); math.Abs(got-want) > 1e-9 {
					t.Fatalf("sample %d from %v, %v by %v: got %v, want %v", i, x, y, step, got, want)
				}
			}
		}
	}
}

func TestNoiseFillsItsRangeAndSeedsAreUnrelated(t *testing.T) {
	const samples = 100000
	a, b := New(1), New(2)
	random := rand.New(rand.NewPCG(3, 3))
	var most, mean, product float64
	for range samples {
		x, y := random.Float64()*500, random.Float64()*500
		v := a.Eval2(x, y)
		most = max(most, math.Abs(v))
		mean += v / samples
		product += v * b.Eval2(x, y) / samples
	}
	if most > 1 || most < 0.95 || math.Abs(mean) > 0.01 || math.Abs(product) > 0.01 {
		t.Errorf("greatest %v, mean %v, covariance with the next seed %v", most, mean, product)
	}
}

func TestTilesRepeat(t *testing.T) {
	f := NewFractalTile(4, 3, 5, 4, 0.5)
	random := rand.New(rand.NewPCG(4, 4))
	for range 1000 {
		x, y := random.Float64(), random.Float64()
		if v := f.Eval2(x, y); math.Abs(v-f.Eval2(x-1, y)) > 1e-9 || math.Abs(v-f.Eval2(x, y+1)) > 1e-9 {
			t.Fatalf("no repeat at %v, %v", x, y)
		}
	}
}

// BenchmarkGrid fills 1025² samples with 6 octaves by rows, and again point by point.
func BenchmarkGrid(b *testing.B) {
	const side, step = 1025, 1.0 / 256
	f, values := NewFractal(1, 6, 0.5), make([]float64, side)
	var byRow, byPoint time.Duration
	for b.Loop() {
		start := time.Now()
		for row := range side {
			f.Row(values, 0, step, float64(row)*step)
		}
		middle := time.Now()
		for row := range side {
			for col := range values {
				values[col] = f.Eval2(float64(col)*step, float64(row)*step)
			}
		}
		byRow, byPoint = byRow+middle.Sub(start), byPoint+time.Since(middle)
	}
	b.ReportMetric(byRow.Seconds()*1000/float64(b.N), "ms/grid")
	b.ReportMetric(byPoint.Seconds()/byRow.Seconds(), "x-pointwise")
}
