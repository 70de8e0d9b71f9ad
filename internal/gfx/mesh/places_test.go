package mesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFirstAtPlaceFindsWhatAScanFinds(t *testing.T) {
	random, values := rand.New(rand.NewPCG(1, 2)), []float32{0, float32(math.Copysign(0, -1)), 1, -1, 0.5, 1e-30, 7}
	var positions [][3]float32
	for len(positions) < 600 {
		for i, got := range firstAtPlace(positions) {
			if want := slices.Index(positions, positions[i]); int(got) != want {
				t.Fatalf("%v is first at %d, not %d", positions[i], want, got)
			}
		}
		for range 1 + len(positions)/2 {
			pick := func() float32 { return values[random.IntN(len(values))] }
			positions = append(positions, [3]float32{pick(), pick(), pick()})
		}
	}
}
