package texture

import (
	"math"
	"testing"
)

// plainCell tries each of the nine points round a place, and the border between each and the nearest.
func plainCell(seed uint64, u, v float64, cols, rows int, jitter float64) Cell {
	x, y := u*float64(cols), v*float64(rows)
	var all []Cell
	own := Cell{Dist: math.Inf(1)}
	for i := range 9 {
		col, row := int(x)+i%3-1, int(y)+i/3-1
		h := hash(seed, (col+cols)%cols, (row+rows)%rows)
		dx, dy := x-float64(col)-0.5-jitter*float64(int16(h))/65536, y-float64(row)-0.5-jitter*float64(int16(h>>16))/65536
		all = append(all, Cell{Value: float64(h>>32) / (1 << 32), DX: dx, DY: dy, Dist: math.Hypot(dx, dy)})
		if all[i].Dist < own.Dist {
			own = all[i]
		}
	}
	edge := math.Inf(1)
	for _, c := range all {
		if c != own {
			edge = min(edge, (c.Dist*c.Dist-own.Dist*own.Dist)/(2*math.Hypot(c.DX-own.DX, c.DY-own.DY)))
		}
	}
	own.Edge = edge
	return own
}

func TestCellsAndNearestAgreeWithThePlainSearch(t *testing.T) {
	differ := func(a, b Cell) bool {
		return a.Value != b.Value || max(math.Abs(a.DX-b.DX), math.Abs(a.DY-b.DY), math.Abs(a.Dist-b.Dist), math.Abs(a.Edge-b.Edge)) > 1e-9
	}
	for i := range 5000 {
		u, v, jitter, cols, rows := Hash(1, i, 0), Hash(1, i, 1), Hash(1, i, 2), 1+i%7, 1+i%11
		if got, want := Cells(5, u, v, cols, rows, jitter), plainCell(5, u, v, cols, rows, jitter); differ(got, want) {
			t.Fatalf("the cell at %g, %g is %v, not %v", u, v, got, want)
		}
		want := plainCell(5, u, v, cols, rows, 1)
		want.Edge = 0
		if got := Nearest(5, u, v, cols, rows); differ(got, want) {
			t.Fatalf("the nearest to %g, %g is %v, not %v", u, v, got, want)
		}
	}
}
