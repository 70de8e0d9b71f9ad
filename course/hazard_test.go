package course_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

func hasStreamInPlay(h course.Hole) bool { return len(h.StreamTiles) > 0 }

// checkStreamTiles wants running water a little way under each of a hole's stream tiles.
func checkStreamTiles(t *testing.T, c *course.Course, h course.Hole) {
	t.Helper()
	for _, tile := range h.Tiles {
		if !slices.Contains(h.StreamTiles, tile.ID) {
			continue
		}
		at, over := tile.Centre(), false
		for _, s := range c.Streams {
			for i, p := range s.Points[1:] {
				reach := geom.Segment{A: s.Points[i].Plan(), B: p.Plan()}
				over = over || reach.Dist(at.Plan()) < s.Widths[i]/2+0.2 && at.Y-p.Y > 0.15 && at.Y-p.Y < 1
			}
		}
		if tile.Surface != hole.Water || !over {
			t.Errorf("tile %d of hole %d is %s; over a stream: %t", tile.ID, h.Number, tile.Surface, over)
		}
	}
}

func TestAStreamStaysInPlayUntilItsHoleMoves(t *testing.T) {
	generate := func(r course.Recipe) *course.Course {
		c, err := course.Generate(t.Context(), r, course.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	var c *course.Course
	at := -1
	for seed := int64(1); seed <= 4 && at < 0; seed++ {
		c = generate(course.Recipe{Seed: seed, Holes: course.HolesRecipe{Count: 5}, Terrain: course.TerrainRecipe{Landform: "canyon"}})
		at = slices.IndexFunc(c.Holes, hasStreamInPlay)
	}
	if at < 0 {
		t.Fatal("no hole of four canyons has a stream in play")
	}
	checkStreamTiles(t, c, c.Holes[at])
	dir := t.TempDir()
	if _, err := c.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	r, err := course.Revision(dir)
	if err != nil {
		t.Fatal(err)
	}
	if again := generate(r); !reflect.DeepEqual(again.Holes[at], c.Holes[at]) || !reflect.DeepEqual(again.Streams, c.Streams) {
		t.Error("a revision that changes nothing has changed the hole or the streams")
	}
	r.Revise.Move = []int{at + 1}
	if moved := generate(r); slices.ContainsFunc(moved.Holes, hasStreamInPlay) {
		t.Error("the hole has moved, and is still open")
	}
}
