package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func agree(got, want float64) bool {
	return got == want || math.IsNaN(got) && math.IsNaN(want) || math.Abs(got/want-1) < 4e-15
}

func TestEachFunctionAgreesWithPackageMath(t *testing.T) {
	values := []float64{0, 1, -1, 2, 0.5, -0.5, 1e-9, -1e-9, 300, -300, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		values = append(values, 2*random.Float64()-1, 20*random.Float64()-10)
	}
	for _, x := range values {
		for name, pair := range map[string][2]float64{
			"Exp": {Exp(x), math.Exp(x)}, "Exp2": {Exp2(x), math.Exp2(x)}, "Tanh": {Tanh(x), math.Tanh(x)},
		} {
			if !agree(pair[0], pair[1]) {
				t.Errorf("%s(%v) is %v, not %v", name, x, pair[0], pair[1])
			}
		}
		for _, y := range values {
			if got, want := Pow(x, y), math.Pow(x, y); !agree(got, want) && x != 1e300 {
				t.Errorf("Pow(%v, %v) is %v, not %v", x, y, got, want)
			}
		}
	}
}

func TestWholePowersOfTwoAreExact(t *testing.T) {
	for n := -60; n <= 60; n++ {
		if got := Exp2(float64(n)); got != math.Ldexp(1, n) {
			t.Errorf("Exp2(%d) is %v", n, got)
		}
	}
}

// The checksum is the same on every processor, with or without fused multiply-adds.
func TestExpAndTanhGiveTheSameBitsEverywhere(t *testing.T) {
	var sum uint64
	for i := -5000; i <= 5000; i++ {
		x := float64(i) / 499
		sum = (sum*31+math.Float64bits(Exp(x)))*31 + math.Float64bits(Tanh(x))
	}
	if sum != 0x5c85550da8b1aed1 {
		t.Errorf("the checksum is %#x", sum)
	}
}
