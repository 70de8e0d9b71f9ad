package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/folder"
	"github.com/puttscape/puttscape/internal/stream"
	"github.com/puttscape/puttscape/internal/theme"
)

// pickedSeeds bounds a seed that the program picks, so that it is easy to type again.
const pickedSeeds = 1_000_000_000

// generatingShare is about how much of the command's time goes before the files are made.
const generatingShare = 0.5

func stages() []string { return []string{"holes", "land", "layout", "props", "plants", "camera"} }

func generateCommand() command {
	return command{
		name:    "generate",
		args:    "[RECIPE.toml] [HOLES...]",
		summary: "Make a course, with its glTF scene, preview and plan",
		about: `Lays out holes on a site, shapes and plants the land round them, and writes a course folder:
course.glb, preview.png, plan.svg, scorecard.csv, and the saved course that other commands read.
The same inputs and seed always give the same course. A flag overrides the recipe.`,
		examples: []example{
			{"generate", "Make a course of 18 new holes in the folder out"},
			{"generate --seed random --theme desert --holes 9 -o dunes", "Try your luck"},
			{"generate my-holes.golf --size 40x30 --step-free 9", "Fit your own holes on your plot, half of them with no stairs"},
			{"generate park.toml", "Follow a recipe; puttscape init writes one to start from"},
			{"generate --from out --reroll plants -o out", "Keep a course but for its planting"},
			{"generate --from out --move 7,8 -o revised", "Find new places for two holes"},
		},
		flags: []cli.Flag{
			&cli.IntFlag{Name: "holes", Usage: "play `N` holes: the first N of those given, and new ones for any shortfall", DefaultText: "18, or all those given"},
			&cli.StringFlag{Name: "seed", Usage: "make course number `S`, or with random, pick one and print it", DefaultText: "1"},
			&cli.StringFlag{Name: "size", Usage: "fit a site of `WxD` metres, along X and then Z", DefaultText: "what the holes need"},
			&cli.Float64Flag{Name: "spacing", Usage: "keep holes `M` metres apart, 1.5 or more", DefaultText: "what looks best and fits"},
			&cli.StringFlag{Name: "theme", Usage: "landscape in the theme `NAME`: " + strings.Join(theme.Names(), ", "), DefaultText: theme.Default},
			&cli.Float64Flag{Name: "relief", Usage: "make the land `M` metres from valley to hilltop; 0 is flat", DefaultText: "the theme's"},
			&cli.IntFlag{Name: "step-free", Usage: "join the first `N` holes by paths and ramps alone"},
			&cli.StringFlag{Name: "name", Usage: "call the course `TEXT`"},
			&cli.StringFlag{Name: "from", Usage: "revise the course in `DIR`: its holes keep their shapes, places and heights"},
			&cli.IntSliceFlag{Name: "move", Usage: "in a revision, place the holes `N,...` afresh"},
			&cli.StringSliceFlag{Name: "reroll", Usage: "give new seeds to `STAGES`, such as land,plants or plants=7. They are " + strings.Join(stages(), ", ")},
			&cli.StringFlag{Name: "growth", Usage: "show the plants growing over the plan, in `FILE`.gif"},
			outputFlag("write the course to the folder `DIR`", "out"),
		},
		choices: map[string][]string{"theme": theme.Names(), "reroll": stages(), "seed": {"random"}},
		run:     generate,
	}
}

func generate(c *call) error {
	recipe, err := recipeOf(c)
	if err != nil {
		return err
	}
	growth, err := growthFilmOf(c)
	if err != nil {
		return err
	}
	dir := c.String("output")
	if err := folder.Check(dir); err != nil {
		return err
	}
	warnings := []string{}
	options := func(from, share float64) course.Options {
		return course.Options{
			Progress: func(stage string, done float64) { c.progress(stage, from+share*done) },
			Warn:     func(message string) { warnings = append(warnings, message); c.warn(message) },
		}
	}
	made, err := course.Generate(c.ctx, recipe, growth.recording(options(0, generatingShare)))
	if err != nil {
		return c.blameFlags(err)
	}
	files, err := export.Folder(c.ctx, made, dir, options(generatingShare, 1-generatingShare))
	if err != nil {
		return err
	}
	if err := growth.write(c, made); err != nil {
		return err
	}
	s := summarise(made, dir, files, warnings)
	s.Growth = growth.path
	return c.result(s, func() { s.print(c.console) })
}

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
	switch {
	case err != nil:
	case file != "":
		recipe, err = course.ReadRecipe(file)
	case c.IsSet("from"):
		recipe, err = course.Revision(c.String("from"))
	default:
		recipe.Seed = course.DefaultSeed
	}
	if err != nil {
		return recipe, err
	}
	const saved = "recipe.toml"
	if dir := cmp.Or(file, c.String("from")); dir != "" && folder.Foreign(dir, saved) {
		c.warn(filepath.Join(dir, saved) + " is yours or was edited; the recipe that made the course is used instead, unless you name that file")
	}
	if holes != nil {
		recipe.Holes.Files = holes
	}
	for _, override := range overrides {
		override(&recipe)
	}
	if c.IsSet("move") && recipe.Revise.From == "" {
		return recipe, usagef("--move needs a course to revise: add --from DIR")
	}
	return recipe, checkRerollTakes(c, recipe, file != "")
}

// checkRerollTakes refuses a new seed for a stage that a revision does not run.
func checkRerollTakes(c *call, r course.Recipe, hasRecipe bool) error {
	if r.Revise.From == "" {
		return nil
	}
	// Without a recipe, the only pins are those of holes that stay.
	places := len(r.Revise.Move)+len(r.Revise.Replace) > 0 || hasRecipe && len(r.Pins) > 0
	for _, item := range c.StringSlice("reroll") {
		word, _, _ := strings.Cut(item, "=")
		if stage, _ := oneOf("--reroll", word, stages()); stage == "holes" || stage == "layout" && !places {
			return usagef("--reroll %s: a revision keeps its holes and their places; to start afresh, give the first course's folder as the recipe, without --from", stage)
		}
	}
	return nil
}

// isRecipe reports whether an argument is a recipe file or a course folder, and so not a hole file.
func isRecipe(arg string) bool {
	_, err := os.Stat(filepath.Join(arg, folder.Index))
	return err == nil || namesRecipe(arg)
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
	themeName, themeErr := c.choice("theme", theme.Names()...)

	when("seed", seedErr, func(r *course.Recipe) { r.Seed = seed })
	when("holes", aboveZero("holes", float64(c.Int("holes"))), func(r *course.Recipe) { r.Holes.Count = c.Int("holes") })
	when("size", sizeErr, func(r *course.Recipe) { r.Site.Size, r.Site.Boundary = []float64{width, depth}, nil })
	when("spacing", aboveZero("spacing", c.Float64("spacing")), func(r *course.Recipe) { r.Site.Spacing = c.Float64("spacing") })
	when("theme", themeErr, func(r *course.Recipe) { r.Theme = themeName })
	when("relief", nil, func(r *course.Recipe) { r.Terrain.Relief = new(c.Float64("relief")) })
	when("step-free", nil, func(r *course.Recipe) { r.StepFree = c.Int("step-free") })
	when("name", nil, func(r *course.Recipe) { r.Name = c.String("name") })
	when("from", nil, func(r *course.Recipe) { r.Revise.From = c.String("from") })
	when("move", nil, func(r *course.Recipe) { r.Revise.Move = c.IntSlice("move") })
	return overrides, err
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
		stage, err := oneOf("--reroll", word, stages())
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
		s := &r.Seeds
		seeds := map[string]**int64{"holes": &s.Holes, "land": &s.Land, "layout": &s.Layout, "props": &s.Props, "plants": &s.Plants, "camera": &s.Camera}
		for stage, seed := range given {
			next := int64(stream.Derive(uint64(*cmp.Or(*seeds[stage], &r.Seed)), "reroll") % pickedSeeds)
			*seeds[stage] = cmp.Or(seed, &next)
		}
	}, nil
}

// A summary is the result of generate.
type summary struct {
	Name     string       `json:"name"`
	Seed     int64        `json:"seed"`
	Theme    string       `json:"theme"`
	Size     [2]float64   `json:"size"`
	Holes    int          `json:"holes"`
	Par      int          `json:"par"`
	Plants   int          `json:"plants"`
	Ponds    int          `json:"ponds"`
	Audit    course.Audit `json:"audit"`
	Folder   string       `json:"folder"`
	Files    []string     `json:"files"`
	Growth   string       `json:"growth,omitempty"`
	Warnings []string     `json:"warnings"`
}

func summarise(c *course.Course, dir string, files, warnings []string) summary {
	s := summary{
		Name: c.Name, Seed: c.Seed, Theme: c.Theme, Size: c.Size, Holes: len(c.Holes), Plants: len(c.Plants),
		Ponds: len(c.Ponds), Audit: c.Audit, Folder: dir, Files: files, Warnings: warnings,
	}
	for _, h := range c.Holes {
		s.Par += h.Par
	}
	return s
}

func (s summary) print(c *console) {
	a := s.Audit
	c.printf("%s: %s, par %d, on %.1f × %.1f m (%s, seed %d)\n", oneLine(s.Name), counted(s.Holes, "hole"), s.Par, s.Size[0], s.Size[1], s.Theme, s.Seed)
	gap := ""
	if s.Holes > 1 {
		gap = fmt.Sprintf("holes %.1f m apart or more; ", a.LeastGap)
	}
	c.printf("  layout    %scup to next tee %.1f m on average, %.1f m at most\n", gap, a.MeanLink, a.LongestLink)
	steepest, stairs := "level", "no stairs"
	if a.SteepestPath > 1e-3 {
		steepest = fmt.Sprintf("at most 1:%.0f", 1/a.SteepestPath)
	}
	if a.Flights > 0 {
		stairs = fmt.Sprintf("%s of stairs; %s step-free", counted(a.Flights, "flight"), counted(a.StepFree, "hole"))
	}
	c.printf("  walkways  %.0f m, paths %s; %s\n", a.WalkLength, steepest, stairs)
	c.printf("  ground    cut %.0f m³, fill %.0f m³; turf %.0f m², paving %.0f m²; %s, %s\n",
		a.Cut, a.Fill, a.TurfArea, a.PavedArea, counted(s.Ponds, "pond"), counted(s.Plants, "plant"))
	c.printf("  camera    clear of everything by %.1f m\n", a.CameraClearance)
	var names []string
	for _, file := range s.Files {
		names = append(names, filepath.Base(file))
	}
	c.printf("Wrote to %s: %s\n", oneLine(s.Folder), strings.Join(names, ", "))
	if s.Growth != "" {
		c.printf("Wrote %s\n", oneLine(s.Growth))
	}
}

// counted spells a number of things, as "1 hole" or "2 holes".
func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
