package rng

import (
	"math"
	"testing"
)

// The values are those of the reference SplitMix64, seeded with 0.
func TestMixIsSplitMix64(t *testing.T) {
	if first, second := mix(0), mix(0x9e3779b97f4a7c15); first != 0xe220a8397b1dcdaf || second != 0x6e789e6aa1b965f4 {
		t.Errorf("got %#x and %#x", first, second)
	}
}

func TestStreamsDiffer(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(10) {
		for _, name := range []string{"land", "layout", "plants"} {
			for i := range 100 {
				seen[New(seed, name, i/10, i%10).Uint64()] = true
			}
		}
	}
	if len(seen) != 3000 {
		t.Errorf("3000 streams start in only %d ways", len(seen))
	}
}

func TestNeighboursAreUncorrelated(t *testing.T) {
	const side = 200
	var mean, across, down float64
	for y := range side {
		for x := range side {
			v := At(7, x, y) - 0.5
			mean, across, down = mean+v, across+v*(At(7, x+1, y)-0.5), down+v*(At(7, x, y+1)-0.5)
		}
	}
	// Four standard errors, for a variance of 1/12.
	if limit := 4.0 * side / 12; math.Abs(mean) > limit*math.Sqrt(12) || max(math.Abs(across), math.Abs(down)) > limit {
		t.Errorf("sums of %v, %v and %v are too far from 0", mean, across, down)
	}
}
