package props

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func TestStonesRingASpringAndFrameAFall(t *testing.T) {
	c := ring(t, 1)
	c.Ponds, c.Streams = nil, []site.Stream{{Points: []geom.Vec3{{X: -4}, {}, {X: 0.12, Y: -1}, {X: 4, Y: -1}}, Widths: []float64{1, 1, 1, 1}}}
	all := placed(t, c, 1)
	for _, want := range []geom.Vec2{{X: -4.3}, {X: -0.45, Z: 0.6}, {X: -0.45, Z: -0.6}} {
		if !slices.ContainsFunc(all, func(p site.Prop) bool { return p.Kind == prop.Rock && p.Position.Plan().Dist(want) < 0.2 }) {
			t.Errorf("there is no stone at %v", want)
		}
	}
}

func TestNothingStandsInTheSea(t *testing.T) {
	c, lowest := ring(t, 1), math.Inf(1)
	c.Sea = &site.Sea{Level: -0.3}
	all := placed(t, c, 1)
	for _, p := range all {
		lowest = min(lowest, p.Position.Y)
	}
	if len(all) == 0 || lowest < 0 {
		t.Errorf("the lowest of %d props stands at %v", len(all), lowest)
	}
}
