package course

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEveryKeyWithFractionsSaysWhetherItIsALength(t *testing.T) {
	for key, tag := range unitTags() {
		if tag != "length" && tag != "none" {
			t.Errorf(`the twin of %s in gen/recipe needs the tag unit:"length" or unit:"none"`, key)
		}
	}
	if unitTags()["revise.shift.by"] != "length" || unitTags()["holes.size"] != "none" {
		t.Errorf("the tags are %v", unitTags())
	}
}

func TestFaultsAreInTheRecipesUnit(t *testing.T) {
	for text, want := range map[string]string{
		"site.spacing = 4":                                     "2:16: site.spacing: must be from 4.93 to 98.4 ft, not 4",
		"site.size = [7000, 90]":                               "site.size: 7000 by 90 ft is past the limit of 6561 ft a side",
		"site.size = [100, 90]\nsite.gate = [30.5, 20]":        "is 20.0 ft from the boundary, and must be on it; the nearest point is [30.5, 0]",
		"place = [{kind = 'bench', at = [1, 1], height = 99}]": " ft for the bench, not 99",
		"camera.style = '3 m'":                                 `"3 m"`,
	} {
		if got := faultsOf("units = 'ft'\n" + text); !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
	if got := faultsOf("units = 'feet'"); !strings.HasPrefix(got, `1:9: units: must be "m", "ft"`) {
		t.Error(got)
	}
}

func TestInUnitsConvertsUnlessTheFileNamesNoUnit(t *testing.T) {
	for text, want := range map[string]float64{"": 30.48, "units = 'm'\n": 100} {
		r := got(got(recipeFrom(text + "site.spacing = 30.48\nterrain.relief = 400"))(t).InUnits("ft"))(t)
		if _, err := r.resolved(); r.Site.Spacing != want || err == nil || !strings.Contains(err.Error(), ":18: terrain.relief: must be from 0 to 328 ft") {
			t.Errorf("after %q the spacing is %v, with %v", text, r.Site.Spacing, err)
		}
	}
}

func TestAChangeOfUnitKeepsTheCost(t *testing.T) {
	metric := Recipe{Rates: map[string]float64{"turf": 100, "cut": 100, "trees": 100}}
	want := map[string]float64{"turf": 9.290304, "cut": 76.455486, "trees": 100} // a square foot, a cubic yard, a tree
	if diff := cmp.Diff(want, got(metric.InUnits("ft"))(t).Rates); diff != "" || metric.Rates["turf"] != 100 {
		t.Error(diff, metric.Rates)
	}
}

func TestTheSamePlotInFeetAndInMetres(t *testing.T) {
	t.Parallel()
	const shared = "holes = {files = ['sample'], count = 2}\nlandmarks.count = 0\n"
	inFeet := mustGenerate(t, got(recipeFrom(shared+`units = "ft"
site = {boundary = [[1000, 500], [1075, 500], [1075, 560], [1000, 560]], gate = [1030, 500], spacing = 6}
terrain.relief = 2.5
pond = [{centre = [1060, 545], radius = 6}]
place = [{kind = "bench", at = [1006, 554]}]`))(t))
	inMetres := mustGenerate(t, got(recipeFrom(shared+`
site = {boundary = [[304.8, 152.4], [327.66, 152.4], [327.66, 170.688], [304.8, 170.688]], gate = [313.944, 152.4], spacing = 1.8288}
terrain.relief = 0.762
pond = [{centre = [323.088, 166.116], radius = 1.8288}]
place = [{kind = "bench", at = [306.6288, 168.8592]}]`))(t))
	same := func(what string, a, b *Course) {
		t.Helper()
		built := func(c *Course) []any {
			return []any{c.Size, c.Site.Origin, c.Gate, c.Holes, c.Walkways, c.Ponds, c.Props, c.Plants, c.Ground, c.Audit.TurfArea, c.Audit.Cut}
		}
		if !reflect.DeepEqual(built(a), built(b)) {
			t.Errorf("%s differs:\n%.2000s", what, cmp.Diff(built(a), built(b)))
		}
	}
	same("the course in feet", inMetres, inFeet)
	dir := saved(t, inFeet)
	if again := mustGenerate(t, got(ReadRecipe(dir))(t)); !maps.EqualFunc(got(again.Files())(t), got(inFeet.Files())(t), func(a, b []byte) bool { return string(a) == string(b) }) {
		t.Error("the saved recipe makes other files")
	}

	restated := got(revisedBy(t, dir, "units = 'm'"))(t)
	same("a revision in metres", inFeet, restated)
	if inFeet.Site.Units != "ft" || restated.Site.Units != "" || !strings.Contains(restated.source.Recipe, "327.66") {
		t.Errorf("the units are %q and then %q, with the recipe\n%s", inFeet.Site.Units, restated.Site.Units, restated.source.Recipe)
	}
	shifted := got(revisedBy(t, dir, "[[revise.shift]]\nid = 'pond_01'\nby = [2, 0]"))(t)
	if changes := strings.Join(shifted.Changes(), "\n"); !strings.Contains(changes, "pond_01 has moved 2.0 ft") {
		t.Errorf("a revision that inherits feet says:\n%s", changes)
	}
	if pond := got(Revision(saved(t, shifted)))(t).Ponds[0].Outline[0]; pond[0] < 1055 || pond[0] > 1069 {
		t.Errorf("the next revision has the pond's shore at %v", pond)
	}
}
