package srgb

import (
	"math"
	"testing"
)

func TestKnownGreysAndTheWayBack(t *testing.T) {
	for s, want := range map[float64]float64{0: 0, 10.0 / 255: 0.003035, 0.5: 0.214041, 1: 1} {
		if got := Decode(s); math.Abs(got-want) > 1e-6 {
			t.Errorf("Decode(%v) is %v, want %v", s, got, want)
		}
	}
	for b := range 256 {
		if s := float64(b) / 255; math.Abs(Encode(Decode(s))-s) > 1e-9 {
			t.Errorf("%v comes back as %v", s, Encode(Decode(s)))
		}
	}
}
