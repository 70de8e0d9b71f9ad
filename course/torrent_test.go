package course

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestACrowdedMountainHasItsFallAndARevisionKeepsIt(t *testing.T) {
	first := onLandform(t, Recipe{
		Seed: 1, Holes: HolesRecipe{Count: 1}, Site: SiteRecipe{Size: []float64{11, 11}}, Terrain: TerrainRecipe{Landform: "mountain"},
	})
	if !slices.ContainsFunc(first.Streams, func(s Stream) bool { return s.Points[0].Y-s.Points[len(s.Points)-1].Y >= 2 }) {
		t.Fatalf("none of %d streams falls 2 m", len(first.Streams))
	}
	dir := filepath.Join(t.TempDir(), "peak")
	if _, err := first.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	revision, err := Revision(dir)
	if err != nil {
		t.Fatal(err)
	}
	if again := onLandform(t, revision); len(again.Streams) != len(first.Streams) || !slices.Equal(again.Ground.Heights, first.Ground.Heights) {
		t.Errorf("the revision has %d streams for %d, or other ground", len(again.Streams), len(first.Streams))
	}
}
