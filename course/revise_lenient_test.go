package course

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

// flatCourse returns two holes, a windmill and a pond on a small, bare site.
func flatCourse(t *testing.T) *Course {
	t.Helper()
	bare := LayerRecipe{Density: new(0.02)}
	r := Recipe{
		Seed: 3, Site: SiteRecipe{Size: []float64{28, 24}}, Landmarks: LandmarksRecipe{Count: new(1)},
		Holes:   HolesRecipe{Count: 2, Slots: []SlotRecipe{{Landmark: "windmill"}, {Line: [][]float64{{0, 0}, {3, 0}}}}},
		Terrain: TerrainRecipe{Landform: "rolling", Relief: new(0.6), Erosion: new(0.0), Ponds: new(1), Streams: new(0)},
		Plants:  PlantsRecipe{Trees: bare, Shrubs: bare, Flowers: bare},
	}
	r.Camera.Style = "high"
	return mustGenerate(t, r)
}

func TestARevisionDoesWhatItCanAndWarnsOfTheRest(t *testing.T) {
	t.Parallel()
	base := flatCourse(t)
	dir := saved(t, base)
	if len(base.Ponds) != 1 || len(base.Landmarks) != 1 || !base.Landmarks[0].Through {
		t.Fatalf("the course has %d ponds, and the landmarks %v", len(base.Ponds), base.Landmarks)
	}
	warned := func(t *testing.T, text, warning string) *Course {
		t.Helper()
		c := mustRevise(t, dir, text)
		if all := strings.Join(c.Audit.Warnings, "\n"); !strings.Contains(all, warning) {
			t.Errorf("the warnings are %q", all)
		}
		return c
	}
	t.Run("a found pond gives way to a pin", func(t *testing.T) {
		x, y, _ := base.designers(geom.Bounds(base.Ponds[0].Shore...).Centre().At(0))
		cupX, cupY, _ := base.designers(base.Holes[0].Cup)
		away := math.Atan2(x-cupX, y-cupY) * 180 / math.Pi
		c := warned(t, fmt.Sprintf("[[pin]]\nhole = 2\ntee = [%f, %f]\nheading = %f", x, y, away+90), "pond_01 is taken away")
		if teeX, teeY, _ := c.designers(c.Holes[1].Tee); len(c.Ponds) > 0 || math.Hypot(teeX-x, teeY-y) > 0.01 {
			t.Errorf("there are %d ponds, and the tee is at [%.2f, %.2f]", len(c.Ponds), teeX, teeY)
		}
	})
	t.Run("a slot with no room is left out, and the others are followed", func(t *testing.T) {
		c := warned(t, "[[holes.slot]]\nname = 'Kept'\n[[holes.slot]]\nline = [[0, 0], [60, 0]]\n[[pin]]\nhole = 2\n"+pinOf(base, 2), "no layout was found with the hole")
		if c.Holes[1].Cup != base.Holes[1].Cup || c.Holes[0].Name != "Kept" {
			t.Errorf("the changes are %q", c.Changes())
		}
	})
	t.Run("a replacement overrides a slot", func(t *testing.T) {
		c := warned(t, fmt.Sprintf("[[revise.replace]]\nhole = 2\nfile = '%s/holes.golf'\npick = 2\n[[holes.slot]]\nhole = 2\nfamily = 'spiral'", dir), "[[revise.replace]] gives hole 2")
		if !slices.Equal(c.Changes(), []string{"nothing changed"}) {
			t.Errorf("the changes are %q", c.Changes())
		}
	})
	t.Run("a landmark that is played through is removed by its id", func(t *testing.T) {
		c := mustRevise(t, dir, "remove = ['windmill_01']")
		if len(c.Landmarks) > 0 || c.Holes[0].Cup != base.Holes[0].Cup || len(c.Holes[0].Objects) >= len(base.Holes[0].Objects) {
			t.Errorf("the changes are %q", c.Changes())
		}
	})
	t.Run("a hole that is called by its number follows it", func(t *testing.T) {
		if c := mustRevise(t, dir, "drop = [1]"); c.Holes[0].Name != "Hole 1" {
			t.Errorf("it is called %s", c.Holes[0].Name)
		}
	})
	t.Run("an id that lacks its zeros", func(t *testing.T) {
		id := base.Plants[0].ID
		_, err := revisedBy(t, dir, fmt.Sprintf("revise.remove = ['%s']", strings.Replace(id, "_000", "_", 1)))
		if err == nil || !strings.Contains(err.Error(), "did you mean "+id) {
			t.Errorf("it gets %v", err)
		}
	})
}

// pinOf returns the keys that pin a hole where it is.
func pinOf(c *Course, number int) string {
	x, y, _ := c.designers(c.Holes[number-1].Tee)
	cupX, cupY, _ := c.designers(c.Holes[number-1].Cup)
	return fmt.Sprintf("tee = [%f, %f]\nheading = %f", x, y, math.Atan2(cupX-x, cupY-y)*180/math.Pi)
}
