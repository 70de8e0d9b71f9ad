package main

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene"
)

// options returns the sections of the page, in order.
func options() []option {
	return slices.Concat(layoutOptions(), landOptions(), plantOptions(), pictureOptions())
}

// lawn keeps the land out of the way in pictures from a fixed place.
const lawn = `terrain.landform = "rolling"`

// each returns a variant for each value of one key.
func each(key string, view export.PictureOptions, values ...string) (variants []variant) {
	for _, value := range values {
		variants = append(variants, variant{recipe: []string{key + " = " + value}, view: view})
	}
	return variants
}

// from looks at the middle of the site from a fixed place, so that a row of pictures shares a scale.
func from(x, y, z float64) export.PictureOptions {
	const lens = 30 * math.Pi / 180
	return export.PictureOptions{View: "free", Eye: geom.Vec3{X: x, Y: y, Z: z}, FieldOfView: lens}
}

func at(hour float64, view export.PictureOptions) export.PictureOptions {
	view.Hour = hour
	return view
}

func layoutOptions() []option {
	const desert = `theme = "desert"` // on whose sand small greens show
	var overview export.PictureOptions
	top := export.PictureOptions{View: "top"}
	corner := "site.boundary = [[0, 0], [44, 0], [44, 13], [16, 13], [16, 26], [0, 26]]"
	return []option{{
		name: "seed", title: "Seed",
		text:     "`--seed` gives other holes, land, layout and plants. To change only one of these, [reroll](revising.md#rerolling) it.",
		recipe:   []string{"holes.count = 6"},
		variants: each("seed", overview, "1", "2", "3"),
	}, {
		name: "holes", title: "Number of holes",
		text:     "The site grows with `--holes`, unless it has a size.",
		recipe:   []string{desert, lawn},
		variants: each("holes.count", from(0, 60, 44), "3", "9", "18"),
	}, {
		name: "size", title: "Size",
		text:     "`--size` is the site, in metres. [New holes](holes.md#size) shrink to fit a tight one.",
		recipe:   []string{desert, "holes.count = 6"},
		variants: each("site.size", from(0, 48, 30), "[18, 14]", "[32, 24]", "[50, 12]"),
	}, {
		name: "greens", title: "Size of the holes",
		text:     "`--hole-size` makes [new holes](holes.md#size) longer and wider.",
		recipe:   []string{desert, lawn, "holes.count = 3"},
		variants: each("holes.size", from(0, 44, 28), "0.7", "1", "2"),
	}, {
		name: "spacing", title: "Spacing",
		text:     "`--spacing` is the least gap between holes, in metres.",
		recipe:   []string{desert, lawn, "holes.count = 6"},
		variants: each("site.spacing", from(0, 52, 32), "1.5", "4", "7"),
	}, {
		name: "site", title: "Boundary and pins",
		text:   "A [site](site.md) may have any shape. A pin fixes a hole, and the rest are packed round it.",
		recipe: []string{"holes.count = 6", "site.gate = [22, 0]", "plants.trees.density = 0"},
		variants: []variant{
			{recipe: []string{"site.size = [44, 26]"}, view: top},
			{recipe: []string{corner}, view: top},
			{recipe: []string{corner, "pin = [{hole = 4, tee = [4, 23], heading = 90}]"}, view: top},
		},
	}, {
		name: "theme", title: "Theme",
		text:     "`--theme` sets a new course's land, the materials and the plants. See [themes](themes.md).",
		recipe:   []string{"holes.count = 4", "seed = 5"},
		variants: each("theme", overview, `"parkland"`, `"alpine"`, `"desert"`, `"tropical"`, `"winter"`, `"neon"`),
	}}
}

func landOptions() []option {
	bare := []string{"holes.count = 3", "terrain.ponds = 0", "plants.trees.density = 0", "plants.shrubs.density = 0"}
	return []option{{
		name: "landform", title: "Landform",
		text:     "`--landform` chooses the [kind of place](terrain.md#landforms). Unset, the seed picks one.",
		recipe:   []string{"holes.count = 9"},
		variants: each("terrain.landform", export.PictureOptions{}, `"island"`, `"mountain"`, `"canyon"`, `"terraces"`),
	}, {
		name: "relief", title: "Relief",
		text:     "`--relief` is the height from valley to hilltop, in metres. Steeper [land](terrain.md) needs more stairs and walls.",
		recipe:   []string{"holes.count = 6", "site.size = [32, 24]", "plants.trees.density = 0"},
		variants: each("terrain.relief", at(16.5, from(0, 20, 42)), "0", "4", "9"),
	}, {
		name: "features", title: "Feature size",
		text:     "The distance from one hill to the next, in metres.",
		recipe:   append([]string{"site.size = [70, 50]", "terrain.relief = 5"}, bare...),
		variants: each("terrain.feature_size", at(17.5, from(0, 42, 78)), "15", "35", "100"),
	}, {
		name: "erosion", title: "Erosion",
		text:     "Rain sharpens the ridges and silts up the hollows.",
		recipe:   append([]string{"site.size = [70, 50]", "terrain.relief = 9"}, bare...),
		variants: each("terrain.erosion", at(17, from(4, 34, 40)), "0", "4"),
	}, {
		name: "ponds", title: "Ponds",
		text:   "[Ponds](water.md#ponds) go in the land's hollows, or where you place them.",
		recipe: []string{"holes.count = 6", "site.size = [38, 26]", "site.gate = [19, 0]", "plants.trees.density = 0"},
		variants: append(each("terrain.ponds", from(0, 46, 32), "0", "3"),
			each("pond", from(0, 46, 32), "[{centre = [19, 14], radius = 6}]")...),
	}}
}

func plantOptions() []option {
	var densities []variant
	for _, d := range []string{"0.2", "1", "3"} {
		densities = append(densities, variant{recipe: []string{"plants.trees.density = " + d, "plants.shrubs.density = " + d}, view: from(0, 34, 44)})
	}
	return []option{{
		name: "density", title: "Plant density",
		text:     "Each [layer of plants](planting.md) has its own. No hole moves.",
		recipe:   []string{lawn, "holes.count = 6"},
		variants: densities,
	}, {
		name: "rule", title: "Plant rule",
		text:     "A [Life rule](planting.md#settings) decides where a layer survives, and how old it grows.",
		recipe:   []string{lawn, "holes.count = 6", "plants.trees.generations = 200", "plants.shrubs.density = 0"},
		variants: each("plants.trees.rule", from(0, 50, 40), `"B3/S23"`, `"B3/S12345"`, `"B2/S"`),
	}}
}

func pictureOptions() []option {
	recipe := []string{"holes.count = 4", "seed = 5"}
	woods := from(0, 11, -4)
	woods.Target = geom.Vec3{Y: 2, Z: -22}
	return []option{{
		name: "hour", title: "Time of day",
		text:   "`render` and `film` take an [hour](light.md#time-of-day).",
		recipe: append([]string{`theme = "desert"`}, recipe...),
		variants: []variant{
			{flags: "--hour 12", view: export.PictureOptions{Hour: 12}},
			{flags: "--hour 18", view: export.PictureOptions{Hour: 18}},
			{flags: "--hour 22", view: export.PictureOptions{Hour: 22}},
		},
	}, {
		name: "view", title: "Views",
		text:   "`render` has other [views](pictures.md#pictures) than the overview.",
		recipe: recipe,
		variants: []variant{
			{flags: "--view top", view: export.PictureOptions{View: "top"}},
			{flags: "--view hole:4", view: export.PictureOptions{View: "hole:4"}},
			{flags: "--view holes", view: export.PictureOptions{View: "holes"}},
			{flags: "--time 30", view: export.PictureOptions{View: "flight", Time: 30}},
		},
	}, {
		name: "detail", title: "Detail",
		text:   "`export` spends [more or fewer triangles](engines.md#options) on the plants and the land.",
		recipe: []string{lawn, `holes.files = ["sample"]`},
		variants: []variant{
			{flags: "--detail low", view: woods, detail: new(scene.Low)},
			{flags: "--detail medium", view: woods, detail: new(scene.Medium)},
			{flags: "--detail high", view: woods, detail: new(scene.High)},
		},
	}}
}
