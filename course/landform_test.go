package course

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func onLandform(t *testing.T, r Recipe) *Course {
	t.Helper()
	c, err := Generate(t.Context(), r, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAnIslandHasAJettyAndKeepsItsLandWhenRevised(t *testing.T) {
	first := onLandform(t, Recipe{Seed: 2, Holes: HolesRecipe{Files: []string{"sample"}, Count: 2}})
	if first.Landform != "island" || first.Sea == nil {
		t.Fatalf("the seed picked %q, with the sea %v", first.Landform, first.Sea)
	}
	across := first.Gate.Inward.Left()
	for d := 0.0; d < 16.6; d += 0.2 {
		for _, aside := range []float64{-0.6, 0, 0.6} {
			p := first.Gate.Position.Plan().Sub(first.Gate.Inward.Scale(d)).Add(across.Scale(aside))
			if dry := first.Ground.At(p) - first.Sea.Level; dry < 0.5 {
				t.Fatalf("%.1f m from the gate, the way in is %.2f m over the sea", d, dry)
			}
		}
	}
	dir := filepath.Join(t.TempDir(), "isle")
	if _, err := first.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	revision, err := Revision(dir)
	if err != nil {
		t.Fatal(err)
	}
	revision.Seeds.Plants = new(int64(9))
	if again := onLandform(t, revision); again.Landform != "island" || !slices.Equal(again.Ground.Heights, first.Ground.Heights) {
		t.Errorf("new plants gave %q, with other ground", again.Landform)
	}
}

func TestALandformMustBeKnownAndHaveNoHeightmap(t *testing.T) {
	for want, land := range map[string]TerrainRecipe{
		`did you mean "canyon"?`: {Landform: "canion"},
		"choose one of rolling":  {Landform: "fjord"},
		"leave one of them out":  {Landform: "island", Heightmap: "x.png", Extent: []float64{0, 0, 9, 9}, HeightRange: []float64{0, 1}},
	} {
		if _, err := (Recipe{Terrain: land}).resolved(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", land.Landform, err, want)
		}
	}
}
