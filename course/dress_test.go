package course

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/placing"
	"github.com/puttscape/puttscape/internal/site"
)

// feetOf returns where each prop, plant and landmark stands, in the designer's x and y.
func feetOf(c *Course) map[string]geom.Vec2 {
	feet := map[string]geom.Vec2{}
	add := func(id string, p geom.Vec3) {
		x, y, _ := c.designers(p)
		feet[id] = geom.Vec2{X: x, Z: y}
	}
	for _, p := range c.Props {
		add(p.ID, p.Position)
	}
	for _, p := range c.Plants {
		add(p.ID, p.Position)
	}
	for _, l := range c.Landmarks {
		add(l.ID, l.Position)
	}
	return feet
}

func expectAt(t *testing.T, c *Course, id string, want geom.Vec2) {
	t.Helper()
	if at, ok := feetOf(c)[id]; !ok || at.Dist(want) > 0.002 {
		t.Errorf("%s is at %v (there: %v), and should be at %v", id, at, ok, want)
	}
}

// reviseSaved revises a saved course.
func reviseSaved(t *testing.T, dir string, change func(*Recipe)) (*Course, error) {
	t.Helper()
	r, err := Revision(dir)
	if err != nil {
		t.Fatal(err)
	}
	change(&r)
	return Generate(t.Context(), r, Options{})
}

// byHand is a course with one of each sort of thing placed on it. The file of its model is gone.
func byHand(t *testing.T) (c *Course, places map[string]geom.Vec2) {
	t.Helper()
	ship, err := os.ReadFile("../cmd/puttscape/testdata/format-2-theme/course/data/a1c769359354/galleon.glb")
	name := filepath.Join(t.TempDir(), "My Ship.glb")
	if err != nil || os.WriteFile(name, ship, 0o600) != nil {
		t.Fatal(err)
	}
	r := sampleRecipe(2)
	r.Site.Size, r.Terrain.Relief, r.Camera.Style = []float64{30, 26}, new(1.0), "high"
	r.Places = []PlaceRecipe{
		{Kind: "bench", At: []float64{14, 9}, Heading: 90}, {Kind: "Oak", At: []float64{24, 21}},
		{Kind: "lighthouse", At: []float64{5, 21}}, {Model: name, At: []float64{15, 22}, Height: 2},
	}
	c = mustGenerate(t, r)
	if err := os.Remove(name); err != nil {
		t.Fatal(err)
	}
	return c, map[string]geom.Vec2{"bench_01": {X: 14, Z: 9}, "oak_0001": {X: 24, Z: 21}, "lighthouse_01": {X: 5, Z: 21}, "my_ship_01": {X: 15, Z: 22}}
}

func TestWhatIsSettledByHand(t *testing.T) {
	base, places := byHand(t)
	dir, before := saved(t, base), feetOf(base)
	expectPlaces := func(t *testing.T, c *Course) {
		t.Helper()
		for id, at := range places {
			expectAt(t, c, id, at)
		}
		if n := len(c.ledger.Placed); n != len(places) {
			t.Errorf("%v are placed, and should be %d things", c.ledger.Placed, len(places))
		}
	}
	t.Run("a new course is laid out round it", func(t *testing.T) {
		expectPlaces(t, reloaded(t, dir))
		if bench := base.Props[0]; math.Abs(math.Sin(bench.Heading)-1) > 1e-3 {
			t.Errorf("a heading of 90° faces along %v", geom.Vec2{Z: 1}.Rotate(bench.Heading))
		}
		for _, p := range base.Plants {
			if at := before[p.ID]; at.Dist(places["bench_01"]) < 0.7 {
				t.Errorf("%s grows through the bench", p.ID)
			}
		}
	})
	t.Run("its own recipe adds nothing to it", func(t *testing.T) {
		c := got(reviseSaved(t, dir, func(r *Recipe) { r.Places = got(ReadRecipe(dir))(t).Places }))(t)
		if diff := cmp.Diff(base.Plants, c.Plants) + cmp.Diff(base.Props, c.Props) + cmp.Diff(base.Landmarks, c.Landmarks); diff != "" {
			t.Error(diff)
		}
	})
	t.Run("it lasts through a new theme, as do removals and beds", func(t *testing.T) {
		felled := slices.MaxFunc(base.Plants[1:], func(a, b Plant) int { return int(1000 * (a.Radius - b.Radius)) })
		clearing, bed := geom.Vec2{X: -6, Z: 13}, geom.Vec2{X: 35, Z: 13}
		first := got(reviseSaved(t, dir, func(r *Recipe) {
			r.Revise.Remove = []string{felled.ID, "sign_02"}
			r.Revise.Clear = []ClearRecipe{{Centre: []float64{clearing.X, clearing.Z}, Radius: 4}}
			r.Revise.Replant = []ReplantRecipe{{Centre: []float64{bed.X, bed.Z}, Radius: 3, Species: []string{"daisy"}}}
		}))(t)
		feet, daisies := feetOf(first), 0
		for id, at := range before {
			if _, stays := feet[id]; stays == (id == felled.ID || id == "sign_02" || at.Dist(clearing) < 3.9) && at.Dist(bed) > 3 && math.Abs(at.Dist(clearing)-3.95) > 0.1 {
				t.Errorf("%s at %v stays: %v", id, at, stays)
			}
		}
		for _, p := range first.Plants {
			if _, old := before[p.ID]; !old {
				if daisies++; p.Species != "daisy" || feet[p.ID].Dist(bed) > 3 {
					t.Errorf("%s is new, at %v", p.ID, feet[p.ID])
				}
			}
		}
		if daisies < 20 {
			t.Errorf("a bed of 28 m² got %d daisies", daisies)
		}
		second := got(reviseSaved(t, saved(t, first), func(r *Recipe) { r.Theme = "tropical" }))(t)
		expectPlaces(t, reloaded(t, saved(t, second)))
		feet = feetOf(second)
		for _, p := range second.Plants {
			if at := feet[p.ID]; at.Dist(clearing) < 3.9 || p.Layer == felled.Layer && at.Dist(before[felled.ID]) < felled.Radius-0.01 {
				t.Errorf("%s grows at %v, which was cleared", p.ID, at)
			}
		}
		if slices.ContainsFunc(second.Props, func(p Prop) bool { return p.Hole == 2 }) {
			t.Error("hole 2 has its sign again")
		}
	})
	t.Run("no id is used twice", func(t *testing.T) {
		last := base.Props[slices.IndexFunc(base.Props, func(p Prop) bool { return p.Kind == "my_ship" })].ID
		benches := slices.DeleteFunc(slices.Clone(base.Props), func(p Prop) bool { return p.Kind != "bench" })
		first := got(reviseSaved(t, dir, func(r *Recipe) {
			r.Revise.Remove = []string{last, "lighthouse_01"}
			for _, p := range benches {
				r.Revise.Remove = append(r.Revise.Remove, p.ID)
			}
			r.Revise.Shifts = []ShiftRecipe{{ID: "oak_0001", By: []float64{0.5, 0}}}
		}))(t)
		expectAt(t, first, "oak_0001", geom.Vec2{X: 24.5, Z: 21})
		if len(first.ledger.Models) > 0 {
			t.Error("the course keeps a model that nothing uses")
		}
		second := got(reviseSaved(t, saved(t, first), func(r *Recipe) {
			r.Seeds.Plants, r.Seeds.Props = new(int64(9)), new(int64(9))
			r.Places = []PlaceRecipe{{Kind: "bench", At: []float64{14, 9}}, {Kind: "lighthouse", At: []float64{5, 21}}}
		}))(t)
		expectAt(t, second, "lighthouse_02", places["lighthouse_01"])
		expectAt(t, second, "oak_0001", geom.Vec2{X: 24.5, Z: 21})
		between := feetOf(first)
		for id, at := range feetOf(second) {
			_, once := before[id]
			if was, living := between[id]; once && !living || living && was != at && !strings.HasPrefix(id, "sign") {
				t.Errorf("%s at %v has the id of something else", id, at)
			}
		}
	})
	t.Run("the plants give way to props that are rerolled", func(t *testing.T) {
		c := got(reviseSaved(t, dir, func(r *Recipe) { r.Seeds.Props = new(int64(4)) }))(t)
		expectPlaces(t, c)
		feet := feetOf(c)
		for _, p := range c.Plants {
			if before[p.ID] != feet[p.ID] {
				t.Errorf("%s is new, or has moved", p.ID)
			}
			for _, q := range c.Props {
				if q.Kind != "my_ship" && q.Position.Plan().Dist(p.Position.Plan()) < q.Radius {
					t.Errorf("%s grows through %s", p.ID, q.ID)
				}
			}
		}
		if slices.Equal(c.Props, base.Props) {
			t.Error("no prop has changed")
		}
	})
	t.Run("what is in the way is named", func(t *testing.T) {
		model := modelOf(t, base)
		x, y, _ := base.designers(base.Holes[1].Tee)
		lamp := got(placing.New(model.Theme, "lamp", 0))(t)
		if _, err := placing.NewRoom(&model).Stand(lamp.At(base.Holes[1].Tee.Plan(), 0)); err == nil || err.Error() != "it would stand on hole 2" {
			t.Errorf("the quick check of a lamp on a tee says %v", err)
		}
		for want, change := range map[string]func(*Recipe){
			"it would stand on hole 2":     func(r *Recipe) { r.Places = []PlaceRecipe{{Kind: "lamp", At: []float64{x, y}}} },
			"it would run into my_ship_01": func(r *Recipe) { r.Revise.Shifts = []ShiftRecipe{{ID: "bench_01", To: []float64{15, 22}}} },
			"did you mean bench_01?":       func(r *Recipe) { r.Revise.Remove = []string{"bnech_01"} },
			"did you mean bench?":          func(r *Recipe) { r.Places = []PlaceRecipe{{Kind: "benhc", At: []float64{1, 1}}} },
			"off the edge of the land":     func(r *Recipe) { r.Places = []PlaceRecipe{{Kind: "oak", At: []float64{900, 1}}} },
			"for the lamp, not 40":         func(r *Recipe) { r.Places = []PlaceRecipe{{Kind: "lamp", At: []float64{1, 1}, Height: 40}} },
			"bench_01": func(r *Recipe) {
				r.Revise.Shifts = []ShiftRecipe{{ID: site.HoleID(1), To: []float64{14, 9}}}
			},
		} {
			if _, err := reviseSaved(t, dir, change); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the error should say %q, and is %v", want, err)
			}
		}
	})
}
