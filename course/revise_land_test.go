package course

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestARevisionKeepsItsLandInAnotherThemeAndWarnsOfAnotherLandform(t *testing.T) {
	revised := func(base *Course, change func(*Recipe)) *Course {
		r, err := Revision(saved(t, base))
		if err != nil {
			t.Fatal(err)
		}
		change(&r)
		return onLandform(t, r)
	}
	first := onLandform(t, Recipe{Seed: 4, Theme: "desert", Holes: HolesRecipe{Count: 2}, Terrain: TerrainRecipe{Landform: "canyon"}})
	alpine := revised(first, func(r *Recipe) { r.Theme = "alpine" })
	if !reflect.DeepEqual(alpine.Holes, first.Holes) || !slices.Equal(alpine.Ground.Heights, first.Ground.Heights) {
		t.Error("another theme has changed the holes or the ground")
	}
	island := revised(first, func(r *Recipe) { r.Terrain.Landform = "island" })
	if warnings := strings.Join(island.Audit.Warnings, "\n"); !strings.Contains(warnings, "the whole landform") {
		t.Errorf("another landform warns only %q", warnings)
	}
	for _, s := range island.Streams {
		if width := slices.Min(s.Widths); width > 1.5 {
			t.Errorf("the island has kept a river %v m wide", width)
		}
	}
}
