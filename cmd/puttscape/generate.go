package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/bill"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// generatingShare is about how much of the command's time goes before the files are made.
const generatingShare = 0.5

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
			{"generate --from out --theme my.toml -o restyled", "Keep its layout, in a theme of your own"},
			{"generate --from out --move 7,8 -o revised", "Find new places for two holes"},
			{"generate --from out --swap 4,9 --easier 12 -o revised", "Do as a client asks, and keep the rest"},
		},
		flags: []cli.Flag{
			&cli.IntFlag{Name: "holes", Usage: "play `N` holes: the first N of those given, and new ones for any shortfall", DefaultText: "18, or all those given"},
			&cli.Float64Flag{Name: "hole-size", Usage: "make new holes `K` times as long and wide, from 0.7 to 2", DefaultText: "1"},
			&cli.IntFlag{Name: "landmarks", Usage: "build at most `N` landmarks, unless slots name more", DefaultText: "five to 18 holes"},
			&cli.IntFlag{Name: "moving", Usage: "give at most `N` new holes moving parts", DefaultText: "about one in four"},
			&cli.IntFlag{Name: "unbuildable", Usage: "give at most `N` new holes ice, or a transporter with no pipe", DefaultText: "no limit"},
			&cli.StringFlag{Name: "seed", Usage: "make course number `S`, or with random, pick one and print it", DefaultText: "1"},
			&cli.StringFlag{Name: "units", Usage: "give and report lengths in `UNIT`: " + strings.Join(frame.UnitNames(), ", "), DefaultText: "the recipe's, or m"},
			&cli.StringFlag{Name: "size", Usage: "fit a site of `WxD` metres or feet, along X and then Z", DefaultText: "what the holes need"},
			&cli.Float64Flag{Name: "spacing", Usage: "keep holes `M` metres or feet apart, 1.5 m or more", DefaultText: "what looks best and fits"},
			themeFlag(theme.Default),
			&cli.StringFlag{Name: "landform", Usage: "shape the land as `FORM`: " + strings.Join(formation.Names(), ", "), DefaultText: "the seed picks"},
			&cli.Float64Flag{Name: "relief", Usage: "make the land `M` metres or feet from valley to hilltop; 0 is flat", DefaultText: "the theme's, or the landform's"},
			&cli.IntFlag{Name: "step-free", Usage: "join the first `N` holes by paths and ramps alone"},
			&cli.IntFlag{Name: "accessible", Usage: "make the first `N` holes playable from a wheelchair"},
			&cli.StringFlag{Name: "name", Usage: "call the course `TEXT`"},
			&cli.StringFlag{Name: "from", Usage: "revise the course in `DIR`: its holes keep their shapes, places and heights"},
			&cli.IntSliceFlag{Name: "move", Usage: "in a revision, place the holes `N,...` afresh"},
			&cli.IntSliceFlag{Name: "swap", Usage: "in a revision, let the holes `A,B` change places; give it again for another pair"},
			&cli.IntSliceFlag{Name: "easier", Usage: "in a revision, make the holes `N,...` easier"},
			&cli.IntSliceFlag{Name: "harder", Usage: "in a revision, make the holes `N,...` harder"},
			&cli.IntSliceFlag{Name: "drop", Usage: "in a revision, take out the holes `N,...`"},
			&cli.IntSliceFlag{Name: "add", Usage: "in a revision, put in new holes that take the numbers `N,...`"},
			&cli.StringSliceFlag{Name: "remove", Usage: "in a revision, take out the things with the ids `ID,...`, such as oak_0012"},
			&cli.StringFlag{Name: "letter", Usage: "mark a revision with `TEXT` on the plan", DefaultText: "the next letter"},
			&cli.StringSliceFlag{Name: "reroll", Usage: "give new seeds to `STAGES`, such as land,plants or plants=7. They are " + strings.Join(recipe.Stages(), ", ")},
			&cli.StringFlag{Name: "growth", Usage: "show the plants growing over the plan, in `FILE`.gif"},
			outputFlag("write the course to the folder `DIR`", "out"),
		},
		choices: map[string][]string{"theme": theme.Names(), "landform": formation.Names(), "reroll": recipe.Stages(), "seed": {"random"}, "units": frame.UnitNames()},
		run:     generate,
	}
}

func generate(c *call) error {
	// The folder is held before the recipe is read, so that a revision starts from the last one's result.
	dir := c.String("output")
	held, release, err := folder.Hold(c.ctx, dir, func() { c.warn("waiting for another run that is writing to " + dir) })
	if err != nil {
		return err
	}
	defer release()
	recipe, err := recipeOf(c)
	if err != nil {
		return err
	}
	growth, err := growthFilmOf(c)
	if err != nil {
		return err
	}
	if err := folder.Check(dir); err != nil {
		return err
	}
	warnings := []string{}
	warn := func(message string) { warnings = append(warnings, message); c.warn(message) }
	progress := func(from, share float64) func(string, float64) {
		return func(stage string, done float64) { c.progress(stage, from+share*done) }
	}
	made, err := course.Generate(c.ctx, recipe, growth.recording(course.Options{Progress: progress(0, generatingShare), Warn: warn}))
	if err != nil {
		return c.blameFlags(err)
	}
	files, err := export.Folder(held, made, dir, export.FolderOptions{Progress: progress(generatingShare, 1-generatingShare), Warn: warn})
	if err != nil {
		return err
	}
	if err := growth.write(c, made); err != nil {
		return err
	}
	model, err := site.Of(made)
	if err != nil {
		return err
	}
	s := newGenerateResult(made, dir, files, warnings)
	s.Growth, s.Estimate, s.surveyed = growth.path, bill.EstimateOf(model), model.Survey != nil
	return c.result(s, func() { s.print(c.console) })
}
