package course

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/refusal"
)

func roundPlot(radius float64, corners int) (boundary [][]float64) {
	for i := range corners {
		p := geom.Vec2{X: radius}.Rotate(2 * math.Pi * float64(i) / float64(corners))
		boundary = append(boundary, []float64{p.X, p.Z})
	}
	return boundary
}

func TestRoundPlotsHaveAGate(t *testing.T) {
	for _, site := range []SiteRecipe{
		{Boundary: roundPlot(7.5, 64)}, {Boundary: roundPlot(12, 32)}, {Boundary: roundPlot(15, 12)},
		{Boundary: roundPlot(9, 40), Gate: []float64{0, -9}},
	} {
		t.Run(fmt.Sprint(len(site.Boundary)), func(t *testing.T) {
			t.Parallel()
			recipe := sampleRecipe(1)
			recipe.Site = site
			c := mustGenerate(t, recipe)
			walk(t, c, 0)
			revision, err := Revision(saved(t, c))
			if err != nil {
				t.Fatal(err)
			}
			if moved := mustGenerate(t, revision).Gate.Position.Dist(c.Gate.Position); moved > 0.001 {
				t.Errorf("a revision moves the gate by %v m", moved)
			}
		})
	}
}

func TestAJaggedPlotHasAGate(t *testing.T) {
	t.Parallel()
	recipe := sampleRecipe(1)
	recipe.Site.Boundary = roundPlot(15, 60)
	for i := 0; i < len(recipe.Site.Boundary); i += 2 {
		p := recipe.Site.Boundary[i]
		p[0], p[1] = 0.8*p[0], 0.8*p[1]
	}
	walk(t, mustGenerate(t, recipe), 0)
}

func TestAreasThatShutOutTheGateAreBlamed(t *testing.T) {
	t.Parallel()
	recipe := sampleRecipe(1)
	recipe.Site.Size = []float64{20, 20}
	for _, r := range [][4]float64{{0, 0, 20, 1}, {0, 19, 20, 20}, {0, 0, 1, 20}, {19, 0, 20, 20}} {
		recipe.Site.KeepClear = append(recipe.Site.KeepClear, [][]float64{{r[0], r[1]}, {r[2], r[1]}, {r[2], r[3]}, {r[0], r[3]}})
	}
	_, err := Generate(t.Context(), recipe, Options{})
	if !refusal.Certain(err) || !strings.Contains(err.Error(), "site.keep_clear: these areas leave the gate no place") {
		t.Errorf("got %v", err)
	}
}

func TestTinyHolesAreLaidOut(t *testing.T) {
	text := "tile 1 3  0 0 0  0.45 0 0.8  0.9 0 0  0 0 0\ntee 1 0.45 0 0.15\ncup 1 0.45 0 0.45\n"
	files := []string{filepath.Join(t.TempDir(), "triangle.golf")}
	write := func() {
		if err := os.WriteFile(files[len(files)-1], []byte("par 2\n"+text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write()
	for _, size := range [][2]float64{{0.3, 0.5}, {0.9, 0.9}, {1.2, 1}, {2.5, 0.6}, {0.6, 1.25}, {1, 1.35}} {
		text = fmt.Sprintf("tile 1 4  0 0 %[2]v  %[1]v 0 %[2]v  %[1]v 0 0  0 0 0  0 0 0 0\ntee 1 %[3]v 0 0.1\ncup 1 %[3]v 0 %[4]v\n",
			size[0], size[1], size[0]/2, size[1]-0.15)
		files = append(files, filepath.Join(t.TempDir(), "mat.golf"))
		write()
	}
	for seed := range int64(2) {
		walk(t, mustGenerate(t, Recipe{Seed: seed, Holes: HolesRecipe{Files: files}}), 0)
	}
	walk(t, mustGenerate(t, Recipe{Holes: HolesRecipe{Files: files[2:3]}}), 0)
}

func TestAStripIsToldTheWidthThatWorks(t *testing.T) {
	t.Parallel()
	strip := func(out float64) [][]float64 {
		return [][]float64{{-out, -out}, {90 + out, -out}, {90 + out, 4 + out}, {-out, 4 + out}}
	}
	recipe := sampleRecipe(3)
	recipe.Site.Boundary = strip(0)
	_, err := Generate(t.Context(), recipe, Options{})
	advice := regexp.MustCompile(`4 m across at its widest, is too narrow .* a width of (\d+) m works`).FindStringSubmatch(fmt.Sprint(err))
	if advice == nil || strings.Contains(err.Error(), "m²") {
		t.Fatalf("got %v", err)
	}
	width, _ := strconv.ParseFloat(advice[1], 64)
	recipe.Site.Boundary = strip((width - 4) / 2)
	mustGenerate(t, recipe)
}

func TestARefusalSaysWhetherAnySeedCouldWork(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		change  func(*Recipe)
		certain bool
	}{
		"no ground": {func(r *Recipe) { r.Site.Size = []float64{6, 5} }, true},
		"no file":   {func(r *Recipe) { r.Holes.Files = []string{"absent.golf"} }, true},
		"pins collide": {func(r *Recipe) {
			r.Pins = []PinRecipe{{Hole: 1, Tee: []float64{5, 5}}, {Hole: 2, Tee: []float64{5, 5}}}
		}, true},
		"no room for the gate": {func(r *Recipe) { r.Site.Size = []float64{60, 2} }, true},
		"narrower than a hole": {func(r *Recipe) { r.Site.Size = []float64{60, 2.7} }, true},
		"tight": {func(r *Recipe) {
			r.Site.Boundary = [][]float64{{0, 0}, {25, 0}, {25, 4}, {4, 4}, {4, 20}, {0, 20}}
		}, false},
	} {
		recipe := sampleRecipe(2)
		c.change(&recipe)
		_, err := Generate(t.Context(), recipe, Options{})
		if err == nil || refusal.Certain(err) != c.certain || strings.Contains(err.Error(), "seed") {
			t.Errorf("%s: got %v, certain: %v", name, err, refusal.Certain(err))
		}
	}
}

func TestTheStairsOfABypassAreCounted(t *testing.T) {
	t.Parallel()
	recipe := Recipe{Seed: 1, StepFree: 2, Holes: HolesRecipe{Count: 2, Slots: []SlotRecipe{{Hole: 1, Family: "spiral"}}}}
	var warnings []string
	c, err := Generate(t.Context(), recipe, Options{Warn: func(message string) { warnings = append(warnings, message) }})
	if err != nil {
		t.Fatal(err)
	}
	risers := 0
	for _, w := range c.Bypasses {
		for i, p := range w.Points[1:] {
			if rise := math.Abs(p.Y - w.Points[i].Y); rise > 0.149 && rise > p.Plan().Dist(w.Points[i].Plan())/4 {
				risers++
			}
		}
	}
	if a := c.Audit; risers == 0 || a.Risers != risers || a.Flights == 0 || a.StepFree != 1 {
		t.Errorf("the bypass has %d risers, and the audit is %+v", risers, a)
	}
	if !strings.Contains(fmt.Sprint(warnings), "the way round hole 1 has stairs") {
		t.Errorf("the warnings are %q", warnings)
	}
}
