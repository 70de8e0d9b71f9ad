package course

import (
	"math"
	"testing"
)

func TestNewLandFitsGeneratedHolesAgainFromTheirDrafts(t *testing.T) {
	t.Parallel()
	recipe := Recipe{Seed: 3, Landmarks: LandmarksRecipe{Count: new(0)}} // a passage stays level
	recipe.Holes.Count, recipe.Holes.Families = 2, []string{"dog-leg", "serpentine"}
	recipe.Terrain.Landform, recipe.Terrain.Relief = "rolling", new(5.0)
	base := mustGenerate(t, recipe)
	revision, err := Revision(saved(t, base))
	if err != nil {
		t.Fatal(err)
	}
	revision.Terrain.Relief = new(0.0)
	flat := mustGenerate(t, revision)
	changed := 0.0
	for i, h := range flat.Holes {
		was := base.Holes[i]
		if h.Tee.Plan() != was.Tee.Plan() || h.Cup.Plan() != was.Cup.Plan() || len(h.Draft.Tiles) != len(was.Draft.Tiles) {
			t.Errorf("hole %d has lost its plan", h.Number)
		}
		if h.Draft.Tee.Dist(h.Tee) > 0.001 {
			t.Errorf("hole %d has left its draft behind", h.Number)
		}
		changed += math.Abs(h.Cup.Y - h.Tee.Y - was.Cup.Y + was.Tee.Y)
	}
	if changed < 0.05 {
		t.Errorf("on level land the holes' falls have changed by only %v m", changed)
	}
}
