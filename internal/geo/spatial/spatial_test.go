package spatial

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestAnIndexFindsWhatAScanFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	box := func() geom.Rect { // on whole numbers, so that many only touch
		return geom.Bounds(geom.Vec2{X: float64(random.IntN(100)), Z: float64(random.IntN(100))}).Grow(float64(random.IntN(5)))
	}
	var x Index[int]
	var all []geom.Rect
	for i := range 600 {
		area := box()
		var want []int
		for k, r := range all {
			if r.Min.X <= area.Max.X && area.Min.X <= r.Max.X && r.Min.Z <= area.Max.Z && area.Min.Z <= r.Max.Z {
				want = append(want, k)
			}
		}
		if got := slices.Sorted(x.Overlapping(area)); !slices.Equal(got, want) {
			t.Fatalf("in %v: got %v, want %v", area, got, want)
		}
		all = append(all, box())
		x.Add(all[i], i)
	}
}
