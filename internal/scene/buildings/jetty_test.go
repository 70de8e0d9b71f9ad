package buildings

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

func TestAJettyIsDeckedFromTheGateToItsHead(t *testing.T) {
	s := scenetest.Hillside(t, -3, 0)
	c := s.Course
	c.Gate = site.Gate{Inward: geom.Vec2{Z: -1}, Forecourt: geom.Bounds(geom.Vec2{X: -2}, geom.Vec2{X: 2, Z: -3}).Polygon()}
	for i := range c.Ground.Heights {
		if p := c.Ground.Point(i%c.Ground.Cols, i/c.Ground.Cols); math.Abs(p.X) < 2 && p.Z <= dimension.JettyLength {
			c.Ground.Heights[i] = -dimension.PavingDepth
		}
	}
	if n := len(scenetest.Drawn((&entrance{s}).drawJetty).Triangles); n > 0 {
		t.Errorf("with no sea there is a jetty of %d triangles", n)
	}
	c.Sea = &site.Sea{Level: -1}
	deck := scenetest.Drawn((&entrance{s}).drawJetty)
	for z := 0.6; z < 15; z += 0.7 {
		if hit, y := deck.Under(geom.Vec3{X: 1, Y: 1, Z: z}); hit == nil || hit.Material.Name != "planks" || hit.Normal.Y < 0.99 || math.Abs(y) > 0.05 {
			t.Fatalf("%v m out there is %v at %v", z, hit, y)
		}
	}
}
