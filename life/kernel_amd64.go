//go:build !purego

package life

import "golang.org/x/sys/cpu"

// lanes is how many words an AVX2 register holds.
const lanes = 4

// sidewaysInner is plainSidewaysInner, four words at a time where the processor can.
func sidewaysInner(out []tally, row []uint64) {
	if len(out) < lanes || !cpu.X86.HasAVX2 {
		plainSidewaysInner(out, row)
		return
	}
	sidewaysAVX2(&out[0], &row[:len(out)+2][0], len(out))
}

// conwayTurn is plainConwayTurn, four words at a time where the processor can.
func conwayTurn(next, cells []uint64, over, level, under []tally) {
	n := len(next)
	if n < lanes || !cpu.X86.HasAVX2 {
		plainConwayTurn(next, cells, over, level, under)
		return
	}
	conwayAVX2(&next[0], &cells[:n][0], &over[:n][0], &level[:n][0], &under[:n][0], n)
}

//go:noescape
func sidewaysAVX2(out *tally, row *uint64, n int)

//go:noescape
func conwayAVX2(next, cells *uint64, over, level, under *tally, n int)
