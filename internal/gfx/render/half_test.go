package render

import (
	"math"
	"testing"
)

func TestAHalfIsNearItsNumberAndHoldsToItsRange(t *testing.T) {
	for x := 1e-11; x < 1e7; x *= 1.0137 {
		if got := float64(toHalf(float32(x)).float()); math.Abs(got/x-1) > 1.001/2048 {
			t.Fatalf("%g comes back as %g", x, got)
		}
	}
	for x, want := range map[float32]halfFloat{0: 0, -3: 0, 1e-30: 0, 1e30: math.MaxUint16, float32(math.Inf(1)): math.MaxUint16} {
		if got := toHalf(x); got != want {
			t.Errorf("%g is the half %d, not %d", x, got, want)
		}
	}
}
