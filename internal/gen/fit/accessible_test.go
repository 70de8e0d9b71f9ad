package fit

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func TestAnAccessibleHoleFollowsTheGroundAsFarAsAWheelchairCan(t *testing.T) {
	const cell = 1.6 // m
	hillside := func(p geom.Vec2) float64 { return -0.2 * p.X }
	for name, rows := range map[string][]string{"straight": {"T....C"}, "bent": {"T...", "   .", "   C"}} {
		draft := holetest.Grid(cell, nil, rows...)
		in, out := geom.Vec3{Z: cell / 2}, draft.Cup.Add(geom.Vec3{X: cell / 2})
		draft.Cup = draft.Cup.Add(geom.Vec3{X: -0.4, Z: 0.55}) // out of a chair's way
		for _, accessible := range []bool{true, false} {
			p := Study(draft, Doors{Entrance: &in, Exit: &out, Accessible: accessible})
			f := p.Fit(hillside, -p.Fall, rng.New(1, "fit"))
			h := site.Hole{Hole: f.Hole}
			faults := access.Measure(h, nil, h.KerbAt(in, geom.Vec2{X: -1}, dimension.RouteWidth),
				h.KerbAt(out.Add(geom.Vec3{Y: f.Change}), geom.Vec2{X: 1}, dimension.RouteWidth)).Faults
			if (faults == nil) != accessible {
				t.Errorf("%s, accessible %v: after a fall of %.2f m its faults are %v", name, accessible, -f.Change, faults)
			}
			if accessible && (p.Fall < 0.1 || math.Abs(f.Change+p.Fall) > 0.002) {
				t.Errorf("%s: it may fall %.3f m, and falls %.3f", name, p.Fall, -f.Change)
			}
		}
	}
}
