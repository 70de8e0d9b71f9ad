package land

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
)

func TestGrassIsTriedAllRoundTheFootOfARockAndNotUnderALedge(t *testing.T) {
	s := &sward{Land: besidePath(t, site.Course{Theme: scenetest.Theme(t, "parkland")}, kit.Options{}), density: 1}
	round := func(bottom float64) []tuftPlace {
		var b mesh.Builder
		b.Pen(&mesh.Material{}).Box(geom.Vec3{X: 2, Y: bottom, Z: -1}, geom.Vec3{X: 4, Y: 1, Z: 1})
		return s.placesAgainst(kit.NodeOf("rock", &b)[0])
	}
	places := round(-1)
	for _, p := range places {
		if out := max(math.Abs(p.at.X-3), math.Abs(p.at.Z)) - 1; out <= 0 || out > 0.1 {
			t.Errorf("%v is %.2f m from the rock", p.at, out)
		}
	}
	if ledge := round(0.3); len(places) < 16 || len(ledge) > 0 {
		t.Errorf("%d places round 8 m of rock, and %d under a ledge", len(places), len(ledge))
	}
}
