package packing

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestFocusesAreSpread(t *testing.T) {
	nearest := func(spread float64) float64 {
		all, focal := pieces(2, 8), []int{0, 2, 4, 6}
		for _, i := range focal {
			all[i].Focus = &geom.Vec2{X: 0.5, Z: 2}
		}
		l, least := pack(t, all, Options{Seed: 1, Boundary: box(0, 0, 30, 30), Spread: spread}), math.Inf(1)
		for n, i := range focal {
			for _, k := range focal[:n] {
				least = min(least, l.Places[i].Apply(*all[i].Focus).Dist(l.Places[k].Apply(*all[k].Focus)))
			}
		}
		return least
	}
	if free, spread := nearest(0), nearest(12); spread < free+2 {
		t.Errorf("the nearest two are %.1f m apart with a spread of 12, and %.1f m with none", spread, free)
	}
}
