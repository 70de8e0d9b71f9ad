//go:build !amd64 || purego

package life

func sumInner(out []rowSum, row []uint64) { plainSumInner(out, row) }

func stepConway(next, cells []uint64, above, middle, below []rowSum) {
	plainStepConway(next, cells, above, middle, below)
}
