package tin

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestTwoTilesMeetWithNoCrackAndKeepToTheirTolerance(t *testing.T) {
	const side, tolerance = 33, 0.05
	height := func(col, row int) float64 {
		h := 3 * math.Sin(float64(col)/9) * math.Cos(float64(row)/5)
		return float64(float32(h + math.Floor(h)/2))
	}
	var seams [2][]int
	for k := range seams {
		left, g := k*(side-1), Grid{Cols: side, Rows: side}
		for i := range side * side {
			g.Heights = append(g.Heights, float32(height(left+i%side, i/side)))
		}
		net, err := NewTile(t.Context(), g, slices.Repeat([]float32{Weight(tolerance)}, side*side))
		if err != nil {
			t.Fatal(err)
		}
		vertices := make([]geom.Vec3, net.Nodes())
		for i := range vertices {
			col, row := net.Node(i)
			if vertices[i].Y = height(left+col, row); left+col == side-1 {
				seams[k] = append(seams[k], row)
			}
		}
		slices.Sort(seams[k])
		for i := range side * side {
			if miss := net.At(float64(i%side), float64(i/side), vertices) - height(left+i%side, i/side); !(math.Abs(miss) < tolerance+1e-6) {
				t.Fatalf("tile %d misses sample %d by %v m", k, i, miss)
			}
		}
	}
	if !slices.Equal(seams[0], seams[1]) || len(seams[0]) < 3 || len(seams[0]) == side {
		t.Errorf("along their seam the tiles have the nodes %v and %v", seams[0], seams[1])
	}
}
