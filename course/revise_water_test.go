package course

import (
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestEditsOfWaterAndGroundLastThroughLaterRevisions(t *testing.T) {
	t.Parallel()
	none, thin := 0, LayerRecipe{Density: new(0.02)}
	c := mustGenerate(t, Recipe{
		Seed: 3, Holes: HolesRecipe{Count: 1, Moving: &none}, Landmarks: LandmarksRecipe{Count: &none}, Site: SiteRecipe{Size: []float64{34, 30}, Gate: []float64{17, 0}},
		Terrain: TerrainRecipe{Relief: new(1.0), Erosion: new(0.0)}, Plants: PlantsRecipe{Trees: thin, Shrubs: thin, Flowers: thin},
		Ponds: []PondRecipe{{Centre: []float64{5, 25}, Radius: 2}, {Centre: []float64{29, 25}, Radius: 2}},
	})
	revise := func(change func(*Recipe)) (*Course, error) {
		r, err := Revision(saved(t, c))
		if err != nil {
			t.Fatal(err)
		}
		change(&r)
		return Generate(t.Context(), r, Options{})
	}
	hasPondsAt := func(change func(*Recipe), xs ...float64) {
		t.Helper()
		var err error
		if c, err = revise(change); err != nil {
			t.Fatal(err)
		}
		var got []float64
		for _, p := range c.Ponds {
			x, _, _ := c.designers(geom.Bounds(p.Shore...).Centre().At(0))
			got = append(got, float64(int(x+0.5)))
		}
		if slices.Sort(got); !slices.Equal(got, xs) {
			t.Fatalf("the ponds are at x = %v, not %v", got, xs)
		}
	}
	if _, err := revise(func(r *Recipe) { r.Revise.Remove = []string{"pond_1"} }); err == nil || !strings.Contains(err.Error(), `did you mean "pond_01"`) {
		t.Errorf("a mistyped id gets %v", err)
	}
	hill := geom.Vec2{X: 12, Z: 10} // (29, 5) on the plan
	level := c.Ground.At(hill)
	hasPondsAt(func(r *Recipe) {
		r.Revise.Remove, r.Revise.Shifts = []string{"pond_01"}, []ShiftRecipe{{ID: "pond_02", By: []float64{-3, 0}}}
		r.Revise.Ground = []GroundRecipe{{Centre: []float64{29, 5}, Radius: 1, Raise: 0.5}}
	}, 26)
	if summary := c.Revisions[0].Summary; !slices.Contains(summary, "ground reshaped") {
		t.Errorf("the plan says only %q", summary)
	}
	hasPondsAt(func(r *Recipe) { r.Ponds = append(r.Ponds, PondRecipe{Centre: []float64{9, 25}, Radius: 1.5}) }, 9, 26)
	if ids := []string{c.Ponds[0].ID, c.Ponds[1].ID}; !slices.Equal(ids, []string{"pond_02", "pond_03"}) {
		t.Errorf("the ponds are %v", ids)
	}
	if rise := c.Ground.At(hill) - level; rise < 0.49 || rise > 0.51 {
		t.Errorf("the raised ground is %.2f m up", rise)
	}
	hasPondsAt(func(r *Recipe) { r.Terrain.Relief = new(0.0) }, 9, 26)
	if ids := []string{c.Ponds[0].ID, c.Ponds[1].ID}; !slices.Equal(ids, []string{"pond_02", "pond_03"}) {
		t.Errorf("on new land the ponds are %v", ids)
	}
	if rise := c.Ground.At(hill) - c.Ground.At(geom.Vec2{X: -hill.X, Z: hill.Z}); rise < 0.45 || rise > 0.55 {
		t.Errorf("on new, flat land the raised ground is %.2f m up", rise)
	}
	hasPondsAt(func(r *Recipe) { r.Seeds.Land = new(int64(9)) }, 9, 26)
	hasPondsAt(func(r *Recipe) { r.Ponds = r.Ponds[1:] }, 9)
}
