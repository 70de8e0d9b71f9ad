package course

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/audit"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// reloaded returns a copy that shares nothing with the course.
func reloaded(t *testing.T, dir string) *Course {
	t.Helper()
	c, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func saved(t *testing.T, c *Course) string {
	t.Helper()
	dir := t.TempDir()
	if _, err := c.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestEachHardRuleCanFail(t *testing.T) {
	t.Parallel()
	recipe := sampleRecipe(5)
	recipe.Terrain.Relief = new(9.0)
	dir := saved(t, mustGenerate(t, recipe))
	round := func(p geom.Vec3) geom.Polygon { return geom.Bounds(p.Plan()).Grow(0.2).Polygon() }
	middle := func(w Walkway) geom.Vec3 { return w.Points[len(w.Points)/2] }
	lower := func(c *Course, by float32) {
		for i := range c.Ground.Heights {
			c.Ground.Heights[i] -= by
		}
	}
	for want, spoil := range map[string]func(*Course){
		"m apart, and need 1.5 m": func(c *Course) {
			c.Holes[1].Hole = c.Holes[1].Moved(geom.Motion{Shift: c.Holes[0].Cup.Sub(c.Holes[1].Tee).Plan()}, 0)
		},
		"hole 1 crosses the boundary":         func(c *Course) { c.Site.Boundary = round(c.Holes[0].Tee) },
		"hole 3 is in an area to keep clear":  func(c *Course) { c.Site.KeepClear = []geom.Polygon{round(c.Holes[2].Cup)} },
		"a pond lies over hole 2":             func(c *Course) { c.Ponds = []Pond{{Shore: round(c.Holes[1].Cup)}} },
		"has a stretch in the water":          func(c *Course) { c.Ponds = []Pond{{Shore: round(middle(c.Walkways[1]))}} },
		"runs into hole":                      func(c *Course) { c.Walkways[1].Left[len(c.Walkways[1].Left)/2] = c.Holes[3].Tee.Plan() },
		"runs into the walkway from the gate": func(c *Course) { c.Bypasses = append(c.Bypasses, c.Walkways[0]) },
		"doesn't end level":                   func(c *Course) { c.Holes[1].Hole = c.Holes[1].Moved(geom.Motion{}, 0.1) },
		"is under 1 m wide":                   func(c *Course) { c.Walkways[2].Left[3] = c.Walkways[2].Points[3].Plan() },
		"a slope of":                          func(c *Course) { c.Walkways[0].Points[c.Walkways[0].Spans[0].Last].Y += 0.1 },
		"uneven or illegal riser": func(c *Course) {
			for _, w := range c.Walkways {
				if i := slices.IndexFunc(w.Spans, func(s Span) bool { return s.Kind == "stairs" && s.Last > s.First+1 }); i >= 0 {
					w.Points[w.Spans[i].First+1].Y += 0.01
				}
			}
		},
		"the ground comes through hole": func(c *Course) { lower(c, -0.2) },
		"floats":                        func(c *Course) { lower(c, 0.5) },
		"a plant stands on the walkway from hole 2": func(c *Course) { c.Plants[0].Position = middle(c.Walkways[2]) },
		"has stairs, within the step-free run":      func(*Course) {},
		"a bench stands on hole 2":                  func(c *Course) { c.Props = []Prop{{Kind: "bench", Position: c.Holes[1].Cup, Height: 1, Radius: 0.7}} },
		"a rock stands across the walkway from hole 1": func(c *Course) {
			w := c.Walkways[1]
			k := len(w.Points) / 2
			c.Props = []Prop{{Kind: "rock", Position: w.Right[k].Lerp(w.Left[k], 1.1).At(w.Points[k].Y), Height: 1, Radius: 0.8}}
		},
		"a retaining wall stands across the gate": func(c *Course) {
			top, aside := c.Gate.Position.Add(c.Gate.Inward.Scale(-0.5).At(1)), c.Gate.Inward.Left().At(0)
			c.Walls = []Wall{{Top: []geom.Vec3{top.Sub(aside), top.Add(aside)}, Thickness: 0.2}}
		},
		"the fence stands across the gate": func(c *Course) { // the boundary is a little too far out to be opened
			c.Site.Boundary = footprint.Offset(c.Site.Boundary, 1.6)
		},
		"a graded bank is as steep as": func(c *Course) { c.Audit.SteepestBank = 0.4 },
	} {
		c := reloaded(t, dir)
		spoil(c)
		stepFree := 0
		if strings.Contains(want, "step-free") {
			stepFree = len(c.Holes)
		}
		if err := audit.Check(modelOf(t, c), 1.5, stepFree); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAuditMeasuresAMadeCourse(t *testing.T) {
	square := func(x float64) Hole {
		h := Hole{}
		h.Tee, h.Cup = geom.Vec3{X: x + 0.5, Z: 1}, geom.Vec3{X: x + 1.5, Z: 1}
		h.Tiles = slices.Grow(h.Tiles, 1)[:1]
		h.Tiles[0].Vertices = []geom.Vec3{{X: x}, {X: x, Z: 2}, {X: x + 2, Z: 2}, {X: x + 2}}
		return h
	}
	way := Walkway{From: 1,
		Points: []geom.Vec3{{X: 2}, {X: 4, Y: 0.1}, {X: 4.5, Y: 0.25}, {X: 5, Y: 0.4}},
		Spans:  []Span{{First: 0, Last: 1, Kind: "path"}, {First: 1, Last: 3, Kind: "stairs"}},
	}
	for _, p := range way.Points {
		way.Left, way.Right = append(way.Left, geom.Vec2{X: p.X, Z: -0.5}), append(way.Right, geom.Vec2{X: p.X, Z: 0.5})
	}
	c := Course{Holes: []Hole{square(0), square(5)}, Walkways: []Walkway{{}, way}}
	a := audit.Measure(modelOf(t, &c))
	got := []float64{a.LeastGap, a.MeanLink, a.LongestLink, a.TurfArea, a.PavedArea, a.WalkLength, a.SteepestPath, float64(a.Flights), float64(a.Risers), float64(a.StepFree)}
	want := []float64{3, 5, 6, 8, 3, 3, 0.05, 1, 2, 1}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}
