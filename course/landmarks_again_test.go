package course

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
)

func TestACourseWithLandmarksIsUsedAgain(t *testing.T) {
	t.Parallel()
	recipe := Recipe{Seed: 4, Terrain: TerrainRecipe{Relief: new(0.3), Ponds: new(0), Streams: new(0)}}
	recipe.Holes.Slots = []SlotRecipe{{Landmark: "windmill", Difficulty: new(0.2)}, {Landmark: "windmill", Obstacle: "none"}}
	base := mustGenerate(t, recipe)
	dir := saved(t, base)
	write := func(name string, data []byte) string {
		name = filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return name
	}
	warns := func(c *Course, wanted ...string) {
		t.Helper()
		got := strings.Join(c.Audit.Warnings, "\n")
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("no warning says %q: %s", want, got)
			}
		}
		if strings.Contains(got, "difficulty") {
			t.Errorf("a setting that is only repeated is warned of: %s", got)
		}
	}
	warns(base, "hole 2 is not played through the windmill", "leave out the slot's obstacle")

	revision, err := ReadRevision(write("revision.toml", []byte(`landmarks.count = 1
holes.moving = 0
holes.slot = [{landmark = "windmill", difficulty = 0.2}, {landmark = "chapel"}]`)), dir)
	if err != nil || revision.Seed != recipe.Seed || !reflect.DeepEqual(revision.Terrain, recipe.Terrain) {
		t.Fatalf("the revision is %+v: %v", revision, err)
	}
	revised := mustGenerate(t, revision)
	warns(revised)
	// Those that slots name are built whatever the count, and nothing moves.
	if l := revised.Landmarks; len(l) != 2 || l[0].ID != base.Landmarks[0].ID || !l[0].Through || !l[0].Still || l[1].Kind != "chapel" || l[1].Hole != 2 {
		t.Errorf("the revision's landmarks are %+v, with the warnings %q", l, revised.Audit.Warnings)
	}
	if slices.ContainsFunc(revised.Holes[0].Objects, func(o hole.Object) bool { return o.Movement != nil }) {
		t.Error("the sails of hole 1 still turn")
	}

	var text bytes.Buffer
	if err := hole.Write(&text, hole.File{Holes: []hole.Hole{base.Holes[0].Hole}}); err != nil {
		t.Fatal(err)
	}
	recipe.Holes.Slots = []SlotRecipe{{File: write("mill.golf", text.Bytes())}}
	again := mustGenerate(t, recipe)
	if len(again.Landmarks) != 1 || !again.Landmarks[0].Through || again.Landmarks[0].Kind != "windmill" || len(again.Holes[0].Objects) != len(base.Holes[0].Objects) {
		t.Errorf("the hole's landmarks are %+v", again.Landmarks)
	}
}

func TestTheLandSuitsAWaterMillThatASlotNames(t *testing.T) {
	for seed := range int64(20) {
		recipe, err := Recipe{Seed: seed, Holes: HolesRecipe{Slots: []SlotRecipe{{Landmark: "watermill"}}}}.resolved()
		if err != nil {
			t.Fatal(err)
		}
		if land, err := recipe.reader(nil).Land(); err != nil || land.Form == "canyon" || land.Form == "rolling" {
			t.Errorf("seed %d picks %s: %v", seed, land.Form, err)
		}
	}
}

func TestAWordUnderTheWrongKeyIsPointedToItsOwn(t *testing.T) {
	for want, slot := range map[string]SlotRecipe{
		`landmark = "windmill"`: {Obstacle: "Windmill"}, `family = "pipe"`: {Obstacle: "pipe"},
		`obstacle = "sails"`: {Landmark: "sails"}, `obstacle = "pendulum"`: {Family: "pendulum"},
	} {
		if _, err := (Recipe{Holes: HolesRecipe{Slots: []SlotRecipe{slot}}}).resolved(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v", slot, err)
		}
	}
}
