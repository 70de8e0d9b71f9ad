package main

import (
	"testing"

	"github.com/puttscape/puttscape/course"
)

// readFormat1Recipe reads a recipe, and has its values and its inputs checked.
func readFormat1Recipe(t *testing.T, name string) course.Recipe {
	t.Helper()
	recipe, err := course.ReadRecipe(format1 + "/" + name)
	if err == nil {
		_, err = recipe.Files(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return recipe
}

func TestFormat1RecipeOfNoiseIsRead(t *testing.T) {
	const holes = format1 + "/holes.golf"
	layer := func(rule string, generations int, density float64) course.LayerRecipe {
		return course.LayerRecipe{Rule: rule, Generations: &generations, Density: &density}
	}
	seed := func(n int64) *int64 { return &n }
	expect(t, "noise.toml", readFormat1Recipe(t, "noise.toml"), course.Recipe{
		Name: "Every Key", Seed: 7, Theme: "parkland", StepFree: 2,
		Holes: course.HolesRecipe{
			Files: []string{holes}, Count: 6, Difficulty: new(0.25), Families: []string{"dog-leg", "bridge"},
			Slots: []course.SlotRecipe{{Hole: 2, File: holes, Pick: 1, Name: "Again", Par: 4}, {Family: "spiral"}},
		},
		Site:    course.SiteRecipe{Size: []float64{50, 36}, Spacing: 2.5},
		Pins:    []course.PinRecipe{{Hole: 1, Tee: []float64{14, 18}, Heading: 90, Level: new(0.5)}},
		Terrain: course.TerrainRecipe{Relief: new(3.0), FeatureSize: 40, Erosion: new(1.5), Ponds: new(1)},
		Ponds:   []course.PondRecipe{{Outline: [][]float64{{20, 26}, {26, 25}, {27, 30}}}},
		Plants: course.PlantsRecipe{
			Trees: layer("B3/S23", 1, 0.1), Shrubs: layer("B36/S23", 2, 0.2),
			Flowers: layer("B5678/S45678", 3, 0.3), Reeds: layer("B5678/S345678", 4, 0.4),
			Stamps: []course.StampRecipe{{File: format1 + "/glider.rle", At: []float64{44, 30}, Species: "box", Spacing: 0.8, Heading: 45, Generations: 2}},
		},
		Camera: course.CameraRecipe{Pace: 1.5, Lens: 35},
		Seeds:  course.SeedsRecipe{Holes: seed(11), Land: seed(12), Layout: seed(13), Props: seed(14), Plants: seed(15), Camera: seed(16)},
	})
}

func TestFormat1RecipeOfACourseIsReadAndInherited(t *testing.T) {
	const inputs = format1Course + "/inputs/"
	want := course.Recipe{
		Name: "Format Öne", Seed: 4, Theme: "parkland", StepFree: 2,
		Holes: course.HolesRecipe{Files: []string{inputs + "21e1746ba38b/holes.golf"}, Slots: []course.SlotRecipe{{
			Hole: 3, Name: "Upstairs", Par: 3,
			Line: [][]float64{{0, 0}, {0, 1.2}, {0, 4}, {0, 5.2}}, Widths: []float64{1}, Heights: []float64{0, 0, 2.4, 2.4},
		}}},
		Site: course.SiteRecipe{
			Boundary:  [][]float64{{100, 200}, {122, 200}, {122, 216}, {118, 219}, {100, 219}},
			KeepClear: [][][]float64{{{101, 201}, {103, 201}, {103, 203}, {101, 203}}},
			Gate:      []float64{111, 200}, North: 15,
		},
		Terrain: course.TerrainRecipe{Heightmap: inputs + "6e35816bf0d5/land.r16", Extent: []float64{100, 199, 122, 221}, HeightRange: []float64{50, 54}},
		Ponds:   []course.PondRecipe{{Centre: []float64{111, 208}, Radius: 1.6}},
		Plants: course.PlantsRecipe{
			Trees: course.LayerRecipe{Density: new(0.1)}, Shrubs: course.LayerRecipe{Density: new(0.1)},
			Flowers: course.LayerRecipe{Density: new(0.05)}, Reeds: course.LayerRecipe{Density: new(0.3)},
			Stamps: []course.StampRecipe{{File: inputs + "168ae2bf3467/glider.rle", At: []float64{111, 225}, Layer: "shrubs"}},
		},
	}
	expect(t, "the recipe in course.json", readFormat1Recipe(t, "course"), want)
	expect(t, "the recipe beside it", readFormat1Recipe(t, "course/recipe.toml"), want)

	want.Holes = course.HolesRecipe{}
	want.Revise = course.ReviseRecipe{From: format1Course, Move: []int{2}, Replace: []course.ReplaceRecipe{{Hole: 3, File: format1 + "/holes.golf", Pick: 1}}}
	expect(t, "revision.toml", readFormat1Recipe(t, "revision.toml"), want)
}
