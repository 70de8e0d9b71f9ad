package water

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
)

func TestACurtainRunsDownFromItsLipWhicheverWayThatIsListed(t *testing.T) {
	b := scenetest.Hillside(t, 0, 0)
	f := Fall{Source: geom.Vec3{Y: 3}, Lip: []geom.Vec2{{X: -0.6, Z: 0.8}, {Z: 1}, {X: 0.6, Z: 0.8}}, Throw: 0.3, Level: 0.5}
	for range 2 {
		slices.Reverse(f.Lip)
		var model mesh.Builder
		NewCascade(b, "test", &model).Fall(f)
		sheet := model.Mesh("fall").Parts[0]
		if sheet.Material.Flow[1] <= 0 {
			t.Fatalf("%s flows at %v", sheet.Material.Name, sheet.Material.Flow)
		}
		lowest := math.Inf(1)
		for corners := range slices.Chunk(sheet.Indices, 3) {
			a, b, c := mesh.Widen(sheet.Positions[corners[0]]), mesh.Widen(sheet.Positions[corners[1]]), mesh.Widen(sheet.Positions[corners[2]])
			if normal := mesh.Normal([]geom.Vec3{a, b, c}); normal.Y <= 0 {
				t.Fatalf("the sheet faces %.2f at %.2f", normal, a)
			}
			if later := sheet.UVs[corners[2]][1] > sheet.UVs[corners[0]][1]; !later || c.Y > a.Y {
				t.Fatalf("from %.2f to %.2f the water does not run on and down", a, c)
			}
			lowest = min(lowest, c.Y)
		}
		if math.Abs(lowest-f.Level) > 1e-6 {
			t.Errorf("it lands at %g", lowest)
		}
	}
}
