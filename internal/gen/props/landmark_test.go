package props

import (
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
