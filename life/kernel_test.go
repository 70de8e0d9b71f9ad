package life

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFastKernelsMatchThePlainOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for n := range 20 {
		var rows [3][]uint64
		var tallies [3][]tally
		for y := range rows {
			for range n + 2 {
				rows[y] = append(rows[y], rng.Uint64())
			}
			// One more than is asked for shows any write past the end.
			fast, plain := make([]tally, n+1), make([]tally, n+1)
			sidewaysInner(fast[:n], rows[y])
			plainSidewaysInner(plain[:n], rows[y])
			if tallies[y] = plain; !slices.Equal(fast, plain) {
				t.Fatalf("the tallies of %d words differ", n)
			}
		}
		var results [3][]uint64
		for i, turn := range []func(_, _ []uint64, _, _, _ []tally){conwayTurn, plainConwayTurn, Rule{}.anyTurn} {
			results[i] = make([]uint64, n+1)
			turn(results[i][:n], rows[1][1:], tallies[0], tallies[1], tallies[2])
			if !slices.Equal(results[i], results[0]) {
				t.Fatalf("kernel %d differs on %d words", i, n)
			}
		}
	}
}
