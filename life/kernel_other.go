//go:build !amd64 || purego

package life

func sidewaysInner(out []tally, row []uint64) { plainSidewaysInner(out, row) }

func conwayTurn(next, cells []uint64, over, level, under []tally) {
	plainConwayTurn(next, cells, over, level, under)
}
