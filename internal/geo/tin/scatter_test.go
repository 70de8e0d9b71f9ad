package tin

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

// insideCircle is the in-circle determinant in numbers of any size.
func insideCircle(a, b, c, p [2]int32) bool {
	sum := new(big.Int)
	for range 3 {
		dx, dy := int64(a[0]-p[0]), int64(a[1]-p[1])
		sum.Add(sum, new(big.Int).Mul(big.NewInt(dx*dx+dy*dy), big.NewInt(twiceArea(p, b, c))))
		a, b, c = b, c, a
	}
	return sum.Sign() > 0
}

func twiceArea(a, b, c [2]int32) int64 {
	return orient(node{a[0], a[1]}, node{b[0], b[1]}, node{c[0], c[1]})
}

func TestScatterFillsItsSquareWithEmptyCircles(t *testing.T) {
	const side, step = ScatterSide, ScatterSide / 8
	random := rand.New(rand.NewPCG(1, 2))
	sets := map[string][][2]int32{"random": {{0, 0}, {side, 0}, {0, side}, {side, side}}}
	for i := range int32(81) {
		sets["grid"] = append(sets["grid"], [2]int32{i % 9 * step, i / 9 * step})
		sets["random"] = append(sets["random"], [2]int32{step + random.Int32N(6*step), step + random.Int32N(6*step)})
	}
	for i := range int32(66) {
		sets["two rows"] = append(sets["two rows"], [2]int32{i / 2 * (side / 32), i % 2 * side})
	}
	for name, points := range sets {
		s, covered := NewScatter(points), int64(0)
		for e := 0; e < len(s.Starts); e += 3 {
			a, b, c := points[s.Starts[e]], points[s.Starts[e+1]], points[s.Starts[e+2]]
			if covered += twiceArea(a, b, c); twiceArea(a, b, c) <= 0 {
				t.Errorf("%s: %v %v %v is flat or turned over", name, a, b, c)
			}
			for _, p := range points {
				if insideCircle(a, b, c, p) {
					t.Errorf("%s: %v is in the circle of %v %v %v", name, p, a, b, c)
				}
			}
		}
		if covered != 2*side*side {
			t.Errorf("%s: the triangles cover %g of the square", name, float64(covered)/(2*side*side))
		}
		for e, twin := range s.Twins {
			if twin >= 0 && (s.Twins[twin] != int32(e) || s.Starts[Next(twin)] != s.Starts[e]) {
				t.Errorf("%s: half-edge %d and its twin disagree", name, e)
			}
		}
	}
	if s := NewScatter([][2]int32{{0, 0}, {5, 5}, {9, 9}, {side, side}}); len(s.Starts) > 0 {
		t.Errorf("points in a line have the triangles %v", s.Starts)
	}
}
