package course

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// plantedCourse returns a small course on a plot with room to spare, and the warnings that it drew.
func plantedCourse(t *testing.T, change func(*Recipe)) (c *Course, warnings []string) {
	t.Helper()
	r := Recipe{Seed: 3, Holes: HolesRecipe{Files: []string{"sample"}, Count: 3}, Site: SiteRecipe{Size: []float64{26, 22}}}
	change(&r)
	c, err := Generate(t.Context(), r, Options{Warn: func(message string) { warnings = append(warnings, message) }})
	if err != nil {
		t.Fatal(err)
	}
	return c, warnings
}

func TestARuleChangesThePlantingAndMovesNothingElse(t *testing.T) {
	usual, _ := plantedCourse(t, func(*Recipe) {})
	other, _ := plantedCourse(t, func(r *Recipe) { r.Plants.Trees.Rule = "B3678/S34678" })
	if !reflect.DeepEqual(usual.Holes, other.Holes) || !reflect.DeepEqual(usual.Walkways, other.Walkways) || !reflect.DeepEqual(usual.Props, other.Props) {
		t.Error("the rule moved a hole, a walkway or a prop")
	}
	trees, same := 0, 0
	for _, p := range usual.Plants {
		if p.Layer == theme.Trees {
			trees++
			if slices.ContainsFunc(other.Plants, func(q Plant) bool { return q.Position == p.Position }) {
				same++
			}
		}
	}
	if trees < 50 || same > trees/4 {
		t.Errorf("%d of %d trees stand where they did", same, trees)
	}
}

func TestNoPlantStandsOnWhatIsBuiltOrKeptClear(t *testing.T) {
	c, _ := plantedCourse(t, func(r *Recipe) {
		r.Site.KeepClear = [][][]float64{{{0, 0}, {6, 0}, {6, 5}, {0, 5}}}
		r.Plants.Shrubs.Density, r.Plants.Flowers.Density = new(3.0), new(3.0)
	})
	uncovered := slices.Concat(c.Site.KeepClear, []geom.Polygon{c.Gate.Forecourt})
	for _, h := range c.Holes {
		for _, tile := range h.Tiles {
			uncovered = append(uncovered, geom.Plan(tile.Vertices))
		}
	}
	untrodden := []geom.Polygon{c.Gate.Kiosk}
	for _, w := range slices.Concat(c.Walkways, c.Bypasses) {
		untrodden = append(untrodden, site.Walkway{Left: w.Left, Right: w.Right}.Outline())
	}
	for _, p := range c.Plants {
		at := p.Position.Plan()
		if slices.ContainsFunc(uncovered, func(o geom.Polygon) bool { return o.Dist(at) < p.Radius }) ||
			slices.ContainsFunc(untrodden, func(o geom.Polygon) bool { return o.Dist(at) < min(p.Radius, 0.1) }) ||
			slices.ContainsFunc(c.Props, func(prop Prop) bool { return prop.Position.Plan().Dist(at) < prop.Radius }) {
			t.Fatalf("%+v is in the way", p)
		}
	}
}

func TestAStampLiesWhereTheDesignerPutIt(t *testing.T) {
	file := filepath.Join(t.TempDir(), "ell.cells")
	if err := os.WriteFile(file, []byte("O.\nO.\nOO\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	c, warnings := plantedCourse(t, func(r *Recipe) {
		r.Site.Gate = []float64{13, 0}
		r.Plants.Stamps = []StampRecipe{
			{File: file, At: []float64{-10, 20}, Species: "box", Spacing: 2, Heading: 90},
			{File: file, At: []float64{900, 0}, Generations: 1},
		}
	})
	var got []geom.Vec2
	for _, p := range c.Plants {
		x, y := p.Position.X+c.Site.Origin[0], c.Site.Origin[1]-p.Position.Z
		if math.Abs(x+10) < 3 && math.Abs(y-20) < 2 && p.Species == "box" {
			got = append(got, geom.Vec2{X: math.Round(x*100) / 100, Z: math.Round(y*100) / 100})
		}
	}
	// Turned clockwise, the top of the L points along x and its foot against y.
	if want := []geom.Vec2{{X: -8, Z: 21}, {X: -10, Z: 21}, {X: -12, Z: 21}, {X: -12, Z: 19}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if want := "only 0 of the pattern's 4 cells"; len(warnings) != 1 || !strings.Contains(warnings[0], want) {
		t.Errorf("got %q, want %q", warnings, want)
	}
}

// BenchmarkPlanting times the planting of the sample course.
func BenchmarkPlanting(b *testing.B) {
	recipe := Recipe{Seed: 1, Holes: HolesRecipe{Files: []string{"sample"}}}
	c, err := Generate(b.Context(), recipe, Options{})
	if err != nil {
		b.Fatal(err)
	}
	model, _ := c.toSite()
	model.Plants = nil
	for b.Loop() {
		if _, err := planting.Grow(b.Context(), *model, planting.Options{Theme: model.Theme}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestFaultsOfThePlantingRecipe(t *testing.T) {
	const stamp = "[[plants.stamp]]\nfile = 'a.rle'\nat = [0, 0]\n"
	for text, want := range map[string]string{
		"[plants.trees]\nrule = 'B2-a/S12'":        "plants.trees.rule: the rule \"B2-a/S12\" is non-totalistic",
		"[plants.reeds]\nrule = 'B3/S23:T9,9'":     "names a grid",
		"[plants.shrubs]\ngenerations = 1001":      "from 0 to 1000",
		"[plants.flowers]\ndensity = -1":           "from 0 to 3",
		"[[plants.stamp]]\nfile = 'a.rle'":         "as [x, y]",
		stamp + "spacing = 0.01":                   "from 0.1 to 50 m",
		stamp + "layer = 'moss'":                   "must be trees, shrubs, flowers or reeds",
		stamp + "layer = 'reeds'\nspecies = 'oak'": "choose one of bulrush",
	} {
		if got := faultsOf(text); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
