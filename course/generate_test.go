package course

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/audit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/samples"
)

func sampleRecipe(holes int) Recipe {
	return Recipe{Seed: 1, Holes: HolesRecipe{Files: []string{samples.CourseName}, Count: holes}}
}

func mustGenerate(t *testing.T, r Recipe) *Course {
	t.Helper()
	c, err := Generate(t.Context(), r, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func modelOf(t *testing.T, c *Course) site.Course {
	t.Helper()
	model, err := c.toSite()
	if err != nil {
		t.Fatal(err)
	}
	return *model
}

// designers returns a point of the world in the designer's coordinates.
func (c *Course) designers(p geom.Vec3) (x, y, level float64) {
	return p.X + c.Site.Origin[0], c.Site.Origin[1] - p.Z, p.Y + c.Site.Origin[2]
}

// walk goes round the course in short steps as a visitor would, sharing no code with the audit.
func walk(t *testing.T, c *Course, stepFree int) {
	t.Helper()
	if len(c.Walkways) != len(c.Holes)+1 {
		t.Fatalf("%d holes have %d walkways", len(c.Holes), len(c.Walkways))
	}
	for i, w := range c.Walkways {
		if w.From != i || w.To != (i+1)%len(c.Walkways) {
			t.Fatalf("walkway %d runs from %d to %d", i, w.From, w.To)
		}
		if i > 0 && w.Points[0].Dist(c.Holes[i-1].Cup) > 3.5 || w.To > 0 && w.Points[len(w.Points)-1].Dist(c.Holes[i].Tee) > 3.5 {
			t.Errorf("walkway %d ends far from its cup or its tee", i)
		}
		for k, p := range w.Points[1:] {
			rise, run := math.Abs(p.Y-w.Points[k].Y), p.Plan().Dist(w.Points[k].Plan())
			if step := rise > 0.149 && rise < 0.181 && run > 0.275; rise > run/12+0.0002 && (!step || i < stepFree) {
				t.Errorf("walkway %d rises %.3f m in %.3f m", i, rise, run)
			}
			if !c.Site.Boundary.Contains(p.Plan()) || c.Ground.At(p.Plan()) > p.Y {
				t.Errorf("walkway %d is off the site or underground at %v", i, p)
			}
			for _, h := range c.Holes {
				if slices.ContainsFunc(site.Hole(h).Outline(), func(tile geom.Polygon) bool { return tile.Contains(p.Plan()) }) {
					t.Errorf("walkway %d is on hole %d", i, h.Number)
				}
			}
		}
	}
}

func randomRecipe(r *rand.Rand) Recipe {
	recipe := sampleRecipe(1 + r.IntN(7))
	const wholeThemes = 4 // the rest extend these
	recipe.Seed, recipe.Theme = r.Int64N(1e6), theme.Names()[r.IntN(wholeThemes)]
	if r.IntN(3) == 0 {
		recipe.Holes.Files = nil
	}
	if r.IntN(2) == 0 {
		recipe.Terrain.Relief = new(10 * r.Float64() * float64(r.IntN(2)))
	} else {
		recipe.StepFree = r.IntN(recipe.Holes.Count + 1)
	}
	if r.IntN(2) == 0 {
		recipe.Site.Spacing = 1.5 + 2*r.Float64()
	}
	if r.IntN(2) == 0 {
		x, y, corners := 1e5*r.Float64(), 1e6*r.Float64(), 4+r.IntN(6)
		for i := range corners {
			p := geom.Vec2{X: 20 + 6*r.Float64()}.Rotate(2 * math.Pi * float64(i) / float64(corners))
			recipe.Site.Boundary = append(recipe.Site.Boundary, []float64{x + p.X, y + p.Z})
		}
		recipe.Site.KeepClear = [][][]float64{{{x + 8, y}, {x + 12, y}, {x + 10, y + 3}}}
		if recipe.Holes.Count > 3 {
			recipe.Pins = []PinRecipe{{Hole: 3, Tee: []float64{x - 3, y}, Heading: 360 * r.Float64()}}
		}
	}
	return recipe
}

func TestRandomRecipesKeepTheHardRules(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			recipe := randomRecipe(rand.New(rand.NewPCG(seed, 3)))
			c := mustGenerate(t, recipe)
			if err := audit.Check(modelOf(t, c), max(recipe.Site.Spacing, 1.5), recipe.StepFree); err != nil {
				t.Error(err)
			}
			walk(t, c, recipe.StepFree)
			for _, h := range c.Holes {
				if err := h.Validate(); err != nil {
					t.Errorf("hole %d is no longer valid once placed: %v", h.Number, err)
				}
			}
		})
	}
}

func TestSampleRecipes(t *testing.T) {
	checks := map[string]func(*testing.T, *Course){
		"recipes/l-shaped.toml": func(t *testing.T, c *Course) {
			x, y, _ := c.designers(c.Holes[8].Tee)
			cupX, cupY, _ := c.designers(c.Holes[8].Cup)
			gateX, gateY, _ := c.designers(c.Gate.Position)
			if math.Hypot(x-509, y-247) > 0.001 || cupX < x || math.Abs(cupY-y) > 0.001 || math.Hypot(gateX-534, gateY-200) > 0.001 {
				t.Errorf("hole 9 runs from (%v, %v) to (%v, %v), and the gate is at (%v, %v)", x, y, cupX, cupY, gateX, gateY)
			}
			if c.Audit.SiteArea != 56*26+26*26 || len(c.Ponds) != 1 || c.Site.North != 15 {
				t.Errorf("%v m², %d ponds, north at %v", c.Audit.SiteArea, len(c.Ponds), c.Site.North)
			}
		},
		"recipes/heightmap.toml": func(t *testing.T, c *Course) {
			for _, h := range c.Holes {
				if _, _, level := c.designers(h.Tee); level < 211.5 || level > 217.5 {
					t.Errorf("tee %d is at level %v", h.Number, level)
				}
			}
		},
		"recipes/step-free.toml": func(t *testing.T, c *Course) {
			if c.Audit.StepFree < 6 || !slices.ContainsFunc(c.Walkways[0].Spans, func(s Span) bool { return s.Support == "bridge" }) {
				t.Errorf("%d holes are step-free, and the way in is %v", c.Audit.StepFree, c.Walkways[0].Spans)
			}
		},
	}
	names, err := fs.Glob(samples.FS(), "recipes/*.toml")
	if err != nil || len(names) < len(checks) {
		t.Fatalf("found %v: %v", names, err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			recipe, err := ReadRecipeFS(samples.FS(), name)
			if err != nil {
				t.Fatal(err)
			}
			c := mustGenerate(t, recipe)
			walk(t, c, recipe.StepFree)
			if check := checks[name]; check != nil {
				check(t, c)
			}
		})
	}
}

func TestTooSmallASizeGetsAdviceThatWorks(t *testing.T) {
	t.Parallel()
	recipe := sampleRecipe(6)
	recipe.Site.Size = []float64{14, 12}
	_, err := Generate(t.Context(), recipe, Options{})
	advice := regexp.MustCompile(`a size of (\d+)x(\d+) works, and (\d+) holes? would fit`).FindStringSubmatch(fmt.Sprint(err))
	if advice == nil {
		t.Fatalf("got %v", err)
	}
	number := func(i int) float64 { n, _ := strconv.Atoi(advice[i]); return float64(n) }
	fewer, larger := recipe, recipe
	fewer.Holes.Count, larger.Site.Size = int(number(3)), []float64{number(1), number(2)}
	mustGenerate(t, fewer)
	if c := mustGenerate(t, larger); c.Size != [2]float64{number(1), number(2)} {
		t.Errorf("the size is %v", c.Size)
	}
}

func TestUnmetWishesAreNamed(t *testing.T) {
	square := [][]float64{{0, 0}, {40, 0}, {40, 40}, {0, 40}}
	for want, change := range map[string]func(*Recipe){
		"hole 2 is not 0.5 m inside the boundary": func(r *Recipe) { r.Pins = []PinRecipe{{Hole: 2, Tee: []float64{39, 20}, Heading: 90}} },
		"hole 3 is 0.00 m from hole 1": func(r *Recipe) {
			r.Pins = []PinRecipe{{Hole: 1, Tee: []float64{20, 20}}, {Hole: 3, Tee: []float64{20, 20}}}
		},
		"there is no hole 4 in a course of 3": func(r *Recipe) { r.Pins = []PinRecipe{{Hole: 4, Tee: []float64{20, 20}}} },
		"the gate is too near a corner":       func(r *Recipe) { r.Site.Gate = []float64{0.5, 0} },
		"is 20.0 m from the boundary":         func(r *Recipe) { r.Site.Gate = []float64{20, 20} },
		"crosses itself after corners 2 and 4": func(r *Recipe) {
			r.Site.Boundary = [][]float64{{0, 0}, {40, 0}, {0, 40}, {40, 40}}
		},
		"101 is too far from the land": func(r *Recipe) { r.Pins = []PinRecipe{{Hole: 1, Tee: []float64{20, 20}, Level: new(101.0)}} },
		"step_free: no layout meets this": func(r *Recipe) {
			r.StepFree, r.Terrain.Relief = 2, new(0.0)
			r.Pins = []PinRecipe{{Hole: 1, Tee: []float64{12, 8}, Level: new(0.0)}, {Hole: 2, Tee: []float64{20, 16}, Level: new(3.0)}}
		},
		"that site.keep_clear and the ponds take": func(r *Recipe) { r.Site.KeepClear = [][][]float64{square} },
		"past the limit of 2000 m":                func(r *Recipe) { r.Site.Boundary, r.Site.Size = nil, []float64{2001, 50} },
	} {
		recipe := sampleRecipe(3)
		recipe.Site.Boundary = square
		change(&recipe)
		if _, err := Generate(t.Context(), recipe, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPinnedLevelIsKeptUntilTheHoleIsMoved(t *testing.T) {
	t.Parallel()
	recipe := sampleRecipe(4)
	recipe.Terrain.Relief = new(0.0)
	recipe.Pins = []PinRecipe{{Hole: 2, Tee: []float64{10, 10}, Heading: 200, Level: new(1.5)}}
	first := mustGenerate(t, recipe)
	rerolled, err := Revision(saved(t, first))
	if err != nil {
		t.Fatal(err)
	}
	moved := rerolled
	rerolled.Terrain.Relief, moved.Revise.Move = new(3.0), []int{2}
	for i, c := range []*Course{first, mustGenerate(t, rerolled), mustGenerate(t, moved)} {
		walk(t, c, 0)
		x, y, level := c.designers(c.Holes[1].Tee)
		if pinned := math.Abs(x-10)+math.Abs(y-10)+math.Abs(level-1.5) < 0.001; pinned != (i < 2) {
			t.Errorf("in course %d the tee is at (%v, %v), level %v", i, x, y, level)
		}
	}
}

func TestProgressRisesAndCancellingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	last := -1.0
	_, err := Generate(ctx, sampleRecipe(2), Options{Progress: func(stage string, done float64) {
		if done < last {
			t.Errorf("progress falls from %v to %v", last, done)
		}
		if last = done; stage == "plants" {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
