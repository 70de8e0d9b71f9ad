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
		var sums [3][]rowSum
		for y := range rows {
			for range n + 2 {
				rows[y] = append(rows[y], rng.Uint64())
			}
			// One more than is asked for shows any write past the end.
			fast, plain := make([]rowSum, n+1), make([]rowSum, n+1)
			sumInner(fast[:n], rows[y])
			plainSumInner(plain[:n], rows[y])
			if sums[y] = plain; !slices.Equal(fast, plain) {
				t.Fatalf("the sums of %d words differ", n)
			}
		}
		var results [3][]uint64
		for i, turn := range []func(_, _ []uint64, _, _, _ []rowSum){stepConway, plainStepConway, Rule{}.stepAnyRule} {
			results[i] = make([]uint64, n+1)
			turn(results[i][:n], rows[1][1:], sums[0], sums[1], sums[2])
			if !slices.Equal(results[i], results[0]) {
				t.Fatalf("kernel %d differs on %d words", i, n)
			}
		}
	}
}
