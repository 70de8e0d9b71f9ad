//go:build !purego

package life

import "golang.org/x/sys/cpu"

// lanes is how many words an AVX2 register holds.
const lanes = 4

// sumInner is plainSumInner, four words at a time where the processor can.
func sumInner(out []rowSum, row []uint64) {
	if len(out) < lanes || !cpu.X86.HasAVX2 {
		plainSumInner(out, row)
		return
	}
	sumAVX2(&out[0], &row[:len(out)+2][0], len(out))
}

// stepConway is plainStepConway, four words at a time where the processor can.
func stepConway(next, cells []uint64, above, middle, below []rowSum) {
	n := len(next)
	if n < lanes || !cpu.X86.HasAVX2 {
		plainStepConway(next, cells, above, middle, below)
		return
	}
	conwayAVX2(&next[0], &cells[:n][0], &above[:n][0], &middle[:n][0], &below[:n][0], n)
}

//go:noescape
func sumAVX2(out *rowSum, row *uint64, n int)

//go:noescape
func conwayAVX2(next, cells *uint64, above, middle, below *rowSum, n int)
