package props

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestNoLampStandsBeforeALandmark(t *testing.T) {
	c := ring(t, 1)
	c.Theme = theme.All()[0]
	lampNear := func(p geom.Vec2, reach float64) (geom.Vec3, bool) {
		props, err := Place(t.Context(), c, 1)
		if err != nil {
			t.Fatal(err)
		}
		i := slices.IndexFunc(props, func(q site.Prop) bool { return q.Kind == "lamp" && q.Position.Plan().Dist(p) < reach })
		return props[max(i, 0)].Position, i >= 0
	}
	lamp, found := lampNear(geom.Vec2{}, 99)
	if !found {
		t.Fatal("there is no lamp")
	}
	c.Landmarks = []site.Landmark{{Kind: "cave", Position: lamp.Add(geom.Vec3{Z: -3.6}), Height: 5, Size: [2]float64{5.2, 3.2}}}
	if at, found := lampNear(lamp.Plan(), 1.5); found {
		t.Errorf("a lamp stands at %v, before the cave", at)
	}
}

func TestNoLampStandsBehindAFlag(t *testing.T) {
	const distance, aside = 3.5, 0.8 // m past the cup, and off the line
	for seed := range uint64(4) {
		c := ring(t, seed)
		for _, p := range placed(t, c, seed) {
			for _, h := range c.Holes {
				cup, ahead := h.Line[1].Plan(), h.Line[1].Sub(h.Line[0]).Plan().Unit()
				from := p.Position.Plan().Sub(cup)
				if past := from.Dot(ahead); p.Kind == "lamp" && past > 0 && past < distance && math.Abs(from.Cross(ahead)) < aside {
					t.Errorf("seed %d: a lamp stands %.1f m behind the flag of hole %d", seed, past, h.Number)
				}
			}
		}
	}
}
