package course

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/samples"
)

func TestRevisions(t *testing.T) {
	recipe := sampleRecipe(7)
	recipe.Seed, recipe.Site.Size = 5, []float64{36.3, 30}
	base := mustGenerate(t, recipe)
	dir := saved(t, base)
	revised := func(t *testing.T, change func(*Recipe)) (*Course, error) {
		t.Helper()
		t.Parallel()
		r, err := Revision(dir)
		if err != nil {
			t.Fatal(err)
		}
		change(&r)
		return Generate(t.Context(), r, Options{})
	}
	// allBut holds a revision to keeping every other hole, and every walkway between them.
	allBut := func(t *testing.T, number int, change func(*Recipe)) *Course {
		t.Helper()
		c, err := revised(t, change)
		if err != nil {
			t.Fatal(err)
		}
		walk(t, c, 0)
		for i, h := range c.Holes {
			if diff := cmp.Diff(base.Holes[i], h); (diff != "") != (h.Number == number) {
				t.Errorf("hole %d, changed or not:\n%s", h.Number, diff)
			}
		}
		if len(c.Landmarks) != len(base.Landmarks) || len(c.Landmarks) == 0 {
			t.Fatalf("the landmarks were %v, and are %v", base.Landmarks, c.Landmarks)
		}
		for i, l := range c.Landmarks {
			if was := base.Landmarks[i]; l.ID != was.ID || l.Hole != was.Hole || l.Hole != number && l != was {
				t.Errorf("a landmark was %+v, and is %+v", was, l)
			}
		}
		for i, w := range c.Walkways {
			if w.From != number && w.To != number && !reflect.DeepEqual(w.Points, base.Walkways[i].Points) {
				t.Errorf("walkway %d has changed", i)
			}
		}
		return c
	}
	t.Run("new plants move nothing else", func(t *testing.T) {
		c := allBut(t, -1, func(r *Recipe) { r.Seeds.Plants = new(int64(9)) })
		if reflect.DeepEqual(c.Plants, base.Plants) {
			t.Error("the plants are the same")
		}
		rest := func(c *Course) []any { return []any{c.Site, c.Gate, c.Walkways, c.Bypasses, c.Ponds, c.Walls, c.Props} }
		if diff := cmp.Diff(rest(base), rest(c)); diff != "" || !reflect.DeepEqual(base.Ground, c.Ground) {
			t.Errorf("the ground or something on it has changed:\n%s", diff)
		}
	})
	t.Run("new land keeps the plan", func(t *testing.T) {
		c, err := revised(t, func(r *Recipe) { r.Seeds.Land = new(int64(9)) })
		if err != nil {
			t.Fatal(err)
		}
		walk(t, c, 0)
		settled := 0.0
		for i, h := range c.Holes {
			if settled += math.Abs(h.Tee.Y - base.Holes[i].Tee.Y); !reflect.DeepEqual(site.Hole(h).Outline(), site.Hole(base.Holes[i]).Outline()) {
				t.Errorf("hole %d has moved", h.Number)
			}
		}
		if settled < 0.5 {
			t.Errorf("the holes have settled by only %v m in all", settled)
		}
	})
	t.Run("move", func(t *testing.T) { allBut(t, 4, func(r *Recipe) { r.Revise.Move = []int{4} }) })
	t.Run("replace", func(t *testing.T) {
		c := allBut(t, 3, func(r *Recipe) { r.Revise.Replace = []ReplaceRecipe{{Hole: 3, File: samples.CourseName, Pick: 1}} })
		if c.Holes[2].Name != base.Holes[0].Name {
			t.Errorf("hole 3 is %q", c.Holes[2].Name)
		}
	})
	t.Run("pin", func(t *testing.T) {
		h := base.Holes[4]
		x, y, _ := base.designers(h.Tee.Add(h.Cup.Sub(h.Tee).Unit().Plan().Left().At(0).Scale(0.2)))
		heading := math.Mod(90-h.Cup.Sub(h.Tee).Plan().Angle()*180/math.Pi, 360)
		c := allBut(t, 5, func(r *Recipe) { r.Pins = []PinRecipe{{Hole: 5, Tee: []float64{x, y}, Heading: heading}} })
		if moved := c.Holes[4].Cup.Plan().Dist(h.Cup.Plan()); math.Abs(moved-0.2) > 0.01 {
			t.Errorf("the cup has moved %v m", moved)
		}
	})
	t.Run("a kept hole in the way", func(t *testing.T) {
		x, y, _ := base.designers(base.Holes[1].Cup)
		_, err := revised(t, func(r *Recipe) { r.Site.KeepClear = [][][]float64{{{x, y}, {x + 0.3, y}, {x, y + 0.3}}} })
		if err == nil || !strings.Contains(err.Error(), "hole 2 is in an area to keep clear: add it to revise.move") {
			t.Errorf("got %v", err)
		}
	})
}
