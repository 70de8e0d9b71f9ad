package main

import (
	"cmp"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// pickedSeeds bounds a seed that the program picks, so that it is easy to type again.
const pickedSeeds = 1_000_000_000

// recipeOf returns the recipe that a command's arguments and flags amount to.
func recipeOf(c *call) (course.Recipe, error) {
	reroll, err := rerollOf(c.StringSlice("reroll"))
	if err != nil {
		return course.Recipe{}, err
	}
	recipe, err := recipeBeforeReroll(c)
	reroll(&recipe)
	return recipe, err
}

// recipeBeforeReroll leaves out --reroll, whose effect depends on the seed.
func recipeBeforeReroll(c *call) (recipe course.Recipe, err error) {
	var file string
	var holes []string
	for _, arg := range c.Args().Slice() {
		if filepath.Base(arg) == folder.Index {
			arg = filepath.Dir(arg)
		}
		switch {
		case !isRecipe(arg):
			holes = append(holes, arg)
		case file != "":
			return recipe, usagef("give one recipe, not both %s and %s", file, arg)
		default:
			file = arg
		}
	}
	// Flags are read first, so that a slip in one is not hidden by a fault in the file.
	overrides, err := recipeFlags(c)
	units, unitsErr := c.choice("units", frame.UnitNames()...)
	if c.IsSet("units") {
		err = cmp.Or(err, unitsErr)
	}
	switch {
	case err != nil:
	case file != "" && c.IsSet("from"):
		recipe, err = course.ReadRevision(file, c.String("from"))
	case file != "":
		if recipe, err = course.ReadRecipe(file); err == nil && recipe.Revise.From != "" && folder.Marked(file) && rerollsOnlyScenery(c) {
			recipe, err = course.Revision(file) // its recipe would start from the course before it, and give out its ids again
		}
	case c.IsSet("from"):
		recipe, err = course.Revision(c.String("from"))
	default:
		recipe.Seed = course.DefaultSeed
	}
	if err != nil {
		return recipe, err
	}
	if dir := cmp.Or(file, c.String("from")); dir != "" && folder.Foreign(dir, folder.Recipe) {
		c.warn(filepath.Join(dir, folder.Recipe) + " is yours or was edited; the recipe that made the course is used instead, unless you name that file")
	}
	if c.IsSet("units") { // before the flags that are in it
		if recipe, err = recipe.InUnits(units); err != nil {
			return recipe, err
		}
	}
	if holes != nil {
		recipe.Holes.Files = holes
	}
	for _, override := range overrides {
		override(&recipe)
	}
	for _, flag := range revisionFlags() {
		if c.IsSet(flag) && recipe.Revise.From == "" {
			return recipe, usagef("--%s needs a course to revise: add --from DIR", flag)
		}
	}
	return recipe, checkRerollTakes(c, recipe, file != "")
}

func revisionFlags() []string {
	return []string{"move", "swap", "easier", "harder", "drop", "add", "remove", "letter"}
}

// rerollsOnlyScenery reports whether a command gives new seeds, and none to the holes or their places, which it leaves alone.
func rerollsOnlyScenery(c *call) bool {
	items := c.StringSlice("reroll")
	return len(items) > 0 && !slices.ContainsFunc(revisionFlags(), c.IsSet) && !slices.ContainsFunc(items, func(item string) bool {
		stage := stageOf(item)
		return stage == "holes" || stage == "layout"
	})
}

// stageOf returns the stage that an item of --reroll names. rerollOf has reported any that names none.
func stageOf(item string) string {
	word, _, _ := strings.Cut(item, "=")
	stage, _ := oneOf("--reroll", word, recipe.Stages())
	return stage
}

// checkRerollTakes refuses a new seed for a stage that a revision does not run.
func checkRerollTakes(c *call, r course.Recipe, hasRecipe bool) error {
	if r.Revise.From == "" {
		return nil
	}
	// Without a recipe, the only pins are those of holes that stay.
	v := r.Revise
	draws := len(v.Add)+len(v.Easier)+len(v.Harder)+len(r.Holes.Slots) > 0
	places := draws || len(v.Move)+len(v.Replace)+len(v.Swap) > 0 || hasRecipe && len(r.Pins) > 0
	for _, item := range c.StringSlice("reroll") {
		if stage := stageOf(item); stage == "holes" && !draws || stage == "layout" && !places {
			return usagef("--reroll %s: a revision keeps its holes and their places; to start afresh, give the first course's folder as the recipe, without --from", stage)
		}
	}
	return nil
}

// isRecipe reports whether an argument is a recipe file or a course folder, and so not a hole file.
func isRecipe(arg string) bool {
	return folder.Marked(arg) || namesRecipe(arg)
}

func namesRecipe(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// An override is what one flag does to a recipe.
type override func(*course.Recipe)

func recipeFlags(c *call) (overrides []override, err error) {
	when := func(flag string, fault error, apply override) {
		if c.IsSet(flag) {
			overrides, err = append(overrides, apply), cmp.Or(err, fault)
		}
	}
	aboveZero := func(flag string, x float64) error {
		if x <= 0 { // which a recipe would take for its default
			return usagef("--%s: it must be above zero, not %g", flag, x)
		}
		return nil
	}
	seed, seedErr := seedOf(c)
	width, depth, sizeErr := c.sides("size")
	themeName, themeErr := c.theme()
	form, formErr := c.choice("landform", formation.Names()...)
	swaps, swapErr := pairsOf(c.IntSlice("swap"))

	when("seed", seedErr, func(r *course.Recipe) { r.Seed = seed })
	when("holes", aboveZero("holes", float64(c.Int("holes"))), func(r *course.Recipe) { r.Holes.Count = c.Int("holes") })
	when("hole-size", aboveZero("hole-size", c.Float64("hole-size")), func(r *course.Recipe) { r.Holes.Size = c.Float64("hole-size") })
	when("landmarks", nil, func(r *course.Recipe) { r.Landmarks.Count = new(c.Int("landmarks")) })
	when("moving", nil, func(r *course.Recipe) { r.Holes.Moving = new(c.Int("moving")) })
	when("unbuildable", nil, func(r *course.Recipe) { r.Holes.Unbuildable = new(c.Int("unbuildable")) })
	when("size", sizeErr, func(r *course.Recipe) {
		r.Site.Size, r.Site.Boundary, r.Site.BoundaryFile, r.Site.BoundaryLayer = []float64{width, depth}, nil, "", ""
	})
	when("spacing", aboveZero("spacing", c.Float64("spacing")), func(r *course.Recipe) { r.Site.Spacing = c.Float64("spacing") })
	when("theme", themeErr, func(r *course.Recipe) { r.Theme = themeName })
	when("landform", formErr, func(r *course.Recipe) { r.Terrain.Landform = form })
	when("relief", nil, func(r *course.Recipe) { r.Terrain.Relief = new(c.Float64("relief")) })
	when("step-free", nil, func(r *course.Recipe) { r.StepFree = c.Int("step-free") })
	when("accessible", nil, func(r *course.Recipe) { r.Accessible = c.Int("accessible") })
	when("name", nil, func(r *course.Recipe) { r.Name = c.String("name") })
	when("from", nil, func(r *course.Recipe) { r.Revise.From = c.String("from") })
	when("move", nil, func(r *course.Recipe) { r.Revise.Move = c.IntSlice("move") })
	when("swap", swapErr, func(r *course.Recipe) { r.Revise.Swap = swaps })
	when("easier", nil, func(r *course.Recipe) { r.Revise.Easier = c.IntSlice("easier") })
	when("harder", nil, func(r *course.Recipe) { r.Revise.Harder = c.IntSlice("harder") })
	when("drop", nil, func(r *course.Recipe) { r.Revise.Drop = c.IntSlice("drop") })
	when("add", nil, func(r *course.Recipe) { r.Revise.Add = c.IntSlice("add") })
	when("remove", nil, func(r *course.Recipe) { r.Revise.Remove = append(r.Revise.Remove, c.StringSlice("remove")...) })
	when("letter", nil, func(r *course.Recipe) { r.Revise.Letter = c.String("letter") })
	return overrides, err
}

// pairsOf reads the numbers that --swap gives.
func pairsOf(numbers []int) ([][]int, error) {
	if len(numbers)%2 != 0 {
		return nil, usagef("--swap: give pairs of holes, such as --swap 4,9")
	}
	return slices.Collect(slices.Chunk(numbers, 2)), nil
}

func seedOf(c *call) (int64, error) {
	if strings.EqualFold(c.String("seed"), "random") {
		seed := 1 + rand.Int64N(pickedSeeds-1)
		c.notef("seed %d", seed) // at once, since the run may fail
		return seed, nil
	}
	seed, err := parseWhole(c.String("seed"))
	if err != nil {
		return 0, usagef("--seed: %v; give a whole number, or random", err)
	}
	return seed, nil
}

// rerollOf reads stages such as "plants" and "land=7". A stage's next seed follows from its present
// one, so the same command gives the same course, and a reroll of that course gives another.
func rerollOf(items []string) (override, error) {
	given := map[string]*int64{}
	for _, item := range items {
		word, number, numbered := strings.Cut(item, "=")
		stage, err := oneOf("--reroll", word, recipe.Stages())
		if err != nil {
			return nil, err
		}
		if given[stage] = nil; numbered {
			seed, err := parseWhole(number)
			if err != nil {
				return nil, usagef("--reroll %s: %v", stage, err)
			}
			given[stage] = &seed
		}
	}
	return func(r *course.Recipe) {
		seeds := (*recipe.Seeds)(&r.Seeds)
		for stage, seed := range given {
			next := int64(rng.Derive(uint64(*cmp.Or(seeds.Get(stage), &r.Seed)), "reroll") % pickedSeeds)
			seeds.Set(stage, *cmp.Or(seed, &next))
		}
	}, nil
}
