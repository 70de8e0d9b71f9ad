package course

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/sim/playtest"
)

// revisedBy returns a revision of a saved course by a recipe's text.
func revisedBy(t *testing.T, dir, text string) (*Course, error) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "revision.toml")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := ReadRevision(name, dir)
	if err != nil {
		return nil, err
	}
	return Generate(t.Context(), r, Options{})
}

func TestWhatHolesBecomeInARevision(t *testing.T) {
	t.Parallel()
	const made = `holes = {count = 3, difficulty = 0.3, slot = [{family = "straight"}, {family = "hill", obstacle = "none"}, {family = "funnel", difficulty = 0.2}]}`
	base := mustGenerate(t, Recipe{
		Seed: 2, Site: SiteRecipe{Size: []float64{30, 24}, Spacing: 3}, Landmarks: LandmarksRecipe{Count: new(0)},
		Terrain: TerrainRecipe{Relief: new(0.5), Ponds: new(0), Streams: new(0)}, Camera: CameraRecipe{Style: "high"},
		Holes: HolesRecipe{Count: 3, Difficulty: new(0.3), Slots: []SlotRecipe{
			{Family: "straight"}, {Family: "hill", Obstacle: "none"}, {Family: "funnel", Difficulty: new(0.2)},
		}},
	})
	dir := saved(t, base)
	revised := func(t *testing.T, text string) *Course {
		t.Helper()
		c, err := revisedBy(t, dir, text)
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	t.Run("what the course has already changes nothing", func(t *testing.T) {
		own := fmt.Sprintf("revise.replace = [{hole = 2, pick = 2, file = '%s'}]\n", filepath.Join(dir, "holes.golf"))
		for _, text := range []string{made, own + `holes.slot = [{hole = 1, family = "Straight", landmark = "none", obstacle = "none"}]`} {
			c := revised(t, text)
			if !slices.Equal(c.Changes(), []string{"nothing changed"}) || c.Revisions != nil || len(c.Audit.Warnings) > 0 || !reflect.DeepEqual(c.Holes, base.Holes) {
				t.Errorf("%s\nchanges %q, and warns %q", text, c.Changes(), c.Audit.Warnings)
			}
		}
	})
	t.Run("a name and a par change nothing else, and idle keys are warned of", func(t *testing.T) {
		c := revised(t, `holes = {size = 1.5, slot = [{hole = 2, name = "The Hump", par = 7}, {hole = 9, par = 2}]}`)
		if h := c.Holes[1]; h.Name != "The Hump" || h.Par != 7 || !reflect.DeepEqual(h.Tiles, base.Holes[1].Tiles) || len(c.Changes()) != 1 {
			t.Errorf("hole 2 is %s, par %d, by %q", h.Name, h.Par, c.Changes())
		}
		if w := strings.Join(c.Audit.Warnings, "\n"); !strings.Contains(w, "holes.size") || !strings.Contains(w, "no hole 9 in a course of 3") {
			t.Errorf("the warnings are %s", w)
		}
	})
	t.Run("a family, a harder hole and a windmill", func(t *testing.T) {
		c := revised(t, "revise.harder = [2]\nholes.slot = [{hole = 1, family = 'dog-leg'}, {hole = 3, landmark = 'windmill'}]")
		walk(t, c, 0)
		if h := c.Holes[0]; !slices.Equal(h.Families, []string{"dog-leg"}) || h.Tee.Plan().Dist(base.Holes[0].Tee.Plan()) > 3 {
			t.Errorf("hole 1 is a %v from %v, and was from %v", h.Families, h.Tee, base.Holes[0].Tee)
		}
		if was, is := playtest.Mean(base.Holes[1].Hole, 300, 77), playtest.Mean(c.Holes[1].Hole, 300, 77); is < was+0.15 || c.Holes[1].Tee != base.Holes[1].Tee {
			t.Errorf("hole 2 took %.2f strokes, and takes %.2f from %v", was, is, c.Holes[1].Tee)
		}
		if l := c.Landmarks; len(l) != 1 || l[0].Kind != "windmill" || l[0].Hole != 3 || !l[0].Through {
			t.Errorf("the landmarks are %+v; %q", l, c.Audit.Warnings)
		}
		again, err := ReadRecipe(saved(t, c))
		if err != nil {
			t.Fatal(err)
		}
		want, _ := c.Files()
		if got, err := mustGenerate(t, again).Files(); err != nil || !maps.EqualFunc(got, want, bytes.Equal) {
			t.Errorf("its saved recipe makes other bytes: %v", err)
		}
	})
	t.Run("slots use the new numbers, and letters count on", func(t *testing.T) {
		c := revised(t, "revise = {drop = [1], add = [3], letter = 'P1'}\nholes.slot = [{hole = 1, par = 6}, {hole = 3, family = 'serpentine'}]")
		if h := c.Holes; len(h) != 3 || h[0].Name != base.Holes[1].Name || h[0].Par != 6 || !slices.Equal(h[2].Families, []string{"serpentine"}) {
			t.Fatalf("the changes are %q", c.Changes())
		}
		second := saved(t, c)
		for text, letters := range map[string]string{"name = 'Other'": "P1 P2", "name = 'Other'\nrevise.letter = 'P1'": "P1"} {
			next, err := revisedBy(t, second, text)
			if err != nil {
				t.Fatal(err)
			}
			last := next.Revisions[len(next.Revisions)-1]
			if got := strings.Join(lists.Map(next.Revisions, func(n RevisionNote) string { return n.Letter }), " "); got != letters ||
				!slices.Contains(last.Changes, "the course is now called Other") || (len(next.Revisions[0].Clouds) > 0) != (letters == "P1" && len(c.Revisions[0].Clouds) > 0) {
				t.Errorf("%s\ngives %+v", text, next.Revisions)
			}
		}
	})
	t.Run("faults", func(t *testing.T) {
		for text, want := range map[string]string{
			"revise.swap = [[1, 4]]":                "revise.swap: there is no hole 4 in a course of 3",
			"revise.swap = [[1, 2], [2, 3]]":        "hole 2 is in revise.swap twice",
			"revise.swap = [[1, 2, 3]]":             "must be a pair of holes",
			"revise = {easier = [1], harder = [1]}": "can't be both easier and harder",
			"revise = {easier = [1], drop = [1]}":   "hole 1 is dropped",
			"revise.drop = [1, 2, 3]":               "no hole",
			"revise.add = [5]":                      "has 4 holes, so none can be hole 5",
			"revise.letter = 'rev b'":               "capital letters and digits",
			"holes.count = 2":                       "say which go with revise.drop",
		} {
			if _, err := revisedBy(t, dir, text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s gives %v", text, err)
			}
		}
	})
}

func TestInheritedPinsFollowTheirHoles(t *testing.T) {
	pin := func(hole int, x float64) PinRecipe {
		return PinRecipe{Hole: hole, Tee: []float64{x, 0}, Level: new(1.0)}
	}
	held := []PinRecipe{pin(1, 10), pin(2, 20), pin(3, 30), pin(5, 50)}
	r := Recipe{Pins: append(slices.Clone(held), pin(5, 99)), held: &heldPins{held, 6}}
	r.Revise = ReviseRecipe{Drop: []int{1}, Swap: [][]int{{3, 4}}}
	if r.renumberPins(); !reflect.DeepEqual(r.Pins, []PinRecipe{pin(5, 99), pin(1, 20), pin(4, 50)}) {
		t.Errorf("the pins are %+v", r.Pins)
	}
}
