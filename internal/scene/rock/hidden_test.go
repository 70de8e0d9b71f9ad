package rock

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

func TestOnlyFacesInsideAnotherBlockAreLeftOut(t *testing.T) {
	b := scenetest.OnLand(t, scenetest.Scarp, site.Course{Theme: scenetest.Theme(t, "desert")}, kit.Options{Draft: true})
	foot := geom.Vec3{X: -6, Y: b.Terrain.HeightAt(geom.Vec2{X: -6})}
	// A half-buried cube shows five faces. The small one has none, four or five outside the large one.
	for along, want := range map[float64]int{0: 5, 1: 9, 2: 10} {
		q, small := &quarry{Builder: b, strata: newStrata(1, b.Theme), cover: lawn{}, limits: limits{blocks: math.Inf(1)}}, foot.Add(geom.Vec3{Z: along})
		pieces := append(q.show(piece{solid: shape.Cube(small, 0.4), anchor: small}), q.show(piece{solid: shape.Cube(foot, 1), anchor: foot})...)
		if got := mesh.Triangles(q.draw(pieces)) / 2; got != want {
			t.Errorf("with the small cube %g m along, %d faces are drawn, not %d", along, got, want)
		}
	}
}
