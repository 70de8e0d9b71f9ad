package landform

import (
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

func raised(t *testing.T, settings theme.Landform) (*terrain.Field, geom.Rect) {
	t.Helper()
	stakes := layout.Stakeout{
		Size: [2]float64{44, 32}, Plot: site.Plot{Origin: [3]float64{22, 16, 0}},
		Gate: site.Gate{Position: geom.Vec3{Z: 16}, Inward: geom.Vec2{Z: -1}},
	}
	ground, err := FromNoise(settings, rng.Derive(3, "land")).Raise(t.Context(), stakes)
	if err != nil {
		t.Fatal(err)
	}
	return ground, stakes.Bounds()
}

func TestEveryThemesLandHasItsReliefAndALevelEdge(t *testing.T) {
	for _, th := range theme.All() {
		ground, plot := raised(t, th.Land)
		heights := ground.Crop(plot).Heights
		if share := float64(slices.Max(heights)-slices.Min(heights)) / th.Land.Relief; share < 0.5 || share > 1.5 {
			t.Errorf("%s: the site spans %.2f of the relief", th.Name, share)
		}
		for i, h := range ground.Heights {
			if col, row := i%ground.Cols, i/ground.Cols; min(col, row, ground.Cols-1-col, ground.Rows-1-row) == 0 && h != ground.Heights[0] {
				t.Fatalf("%s: the edge is at %v and at %v", th.Name, h, ground.Heights[0])
			}
		}
	}
}

func TestTheGroundCoarsensOnlyForBigSites(t *testing.T) {
	for size, want := range map[geom.Vec2]float64{{X: 96, Z: 84}: 0.2, {X: 400, Z: 400}: 0.2, {X: 2120, Z: 125}: 0.3, {X: 2120, Z: 2120}: 0.5} {
		if got := groundCell(size); got != want {
			t.Errorf("%v: got %v, want %v", size, got, want)
		}
	}
}
