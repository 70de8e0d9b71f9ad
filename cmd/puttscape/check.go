package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/draw/holecheck"
	"github.com/puttscape/puttscape/internal/format/edit"
)

func checkCommand() command {
	return command{
		name:    "check",
		args:    "FILE...",
		summary: "List all that is wrong with hole files, surveys, themes, recipes and shots files",
		about: `Reads hole files as generate does. What has only one meaning is mended, with a warning; anything
else is an error, and the exit status is then 1. A hole with no par is playtested for one.
The name sample stands for the sample course. A .toml file is read as a theme, with its textures and
models, as a recipe, or as a list of shots. A survey is told by its content, and its system, extent,
heights, gaps and layers are listed.`,
		examples: []example{
			{"check my-holes.golf", "List the holes and their faults"},
			{"check my-holes.golf -o faults.png", "Draw them too, with tile ids, walls and faults"},
			{"check sample --hole 18 -o hole.png", "Look closely at one hole"},
			{"check lidar.tif", "Say what a survey holds"},
			{"check my.toml", "Check a theme, and list its models with their sizes"},
			{"check shots.toml --course out", "Check shots, and what they would pass through"},
		},
		flags: []cli.Flag{
			&cli.IntFlag{Name: "hole", Usage: "draw only hole `N` of the list", DefaultText: "all"},
			&cli.StringFlag{Name: "theme", Usage: "check the theme `FILE.toml` too"},
			&cli.StringFlag{Name: "course", Usage: "try shots files on the course in `DIR`"},
			&cli.StringFlag{Name: "columns", Usage: "read files of points in the order `LETTERS`, such as PNEZD"},
			&cli.StringFlag{Name: "units", Usage: "judge the levels of points in `UNIT`: m, ft or us-ft", DefaultText: "m"},
			outputFlag("draw the holes in `FILE.png`", ""),
		},
		run: check,
	}
}

// A checkedHole is one hole in the result of check.
type checkedHole struct {
	Name      string `json:"name"`
	Par       int    `json:"par"` // 0 if the file gives none and errors prevent a playtest
	Estimated bool   `json:"par_estimated"`
	Tiles     int    `json:"tiles"`
	File      string `json:"file"`
}

// A checkResult is the result of check.
type checkResult struct {
	Holes    []checkedHole   `json:"holes"`
	Themes   []checkedTheme  `json:"themes,omitempty"`
	Shots    []checkedShots  `json:"shots,omitempty"`
	Surveys  []checkedSurvey `json:"surveys,omitempty"`
	Warnings []string        `json:"warnings"`
	Errors   []string        `json:"errors"`
}

func check(c *call) error {
	picture := c.String("output")
	holeFiles := slices.DeleteFunc(c.Args().Slice(), func(name string) bool { return namesRecipe(name) || surveyReaderOf(name) != nil })
	if err := cmp.Or(refuseHiddenTOML(holeFiles), checkPointFlags(c)); err != nil {
		return err
	}
	switch {
	case c.NArg() == 0 && !c.IsSet("theme"):
		return usagef("name one or more hole files, themes or recipes")
	case picture != "" && len(holeFiles) == 0:
		return usagef("-o draws holes, so name a hole file; to see a theme, use puttscape view --theme")
	case picture != "" && !strings.EqualFold(filepath.Ext(picture), ".png"):
		return usagef("-o: the drawing is a PNG, so its name must end in .png, not %q", picture)
	case c.IsSet("course") && !slices.ContainsFunc(c.Args().Slice(), edit.Resembles):
		return usagef("--course is for shots files, and none is named; each shot in one starts with [[shot]]")
	case c.IsSet("hole") && picture == "":
		return usagef("--hole picks a hole to draw: add -o FILE.png")
	case c.IsSet("hole") && c.Int("hole") < 1:
		return usagef("--hole: holes count from 1, not %d", c.Int("hole"))
	}
	report, err := holecheck.Files(c.ctx, holeFiles)
	if err != nil {
		return err
	}
	result := checkResult{Holes: []checkedHole{}, Warnings: append([]string{}, report.Warnings...), Errors: append([]string{}, report.Errors...)}
	if err := result.addSettings(c); err != nil {
		return err
	}
	if err := result.addSurveys(c); err != nil {
		return err
	}
	for _, h := range report.Holes {
		result.Holes = append(result.Holes, checkedHole{h.Name, h.Par, h.Estimated, len(h.Tiles), h.File})
	}
	for _, w := range result.Warnings {
		c.warn(w)
	}
	for _, e := range result.Errors {
		c.notef("%s", e)
	}
	if picture != "" {
		err = report.Draw(c.ctx, picture, c.Int("hole"))
	}
	if err := errors.Join(err, c.result(result, func() { result.print(c.console, len(holeFiles) > 0) })); err != nil {
		return err
	}
	if len(result.Errors) > 0 {
		return errReported
	}
	return nil
}

func (r checkResult) print(c *console, hasHoleFiles bool) {
	for _, t := range r.Themes {
		t.print(c)
	}
	for _, s := range r.Shots {
		s.print(c)
	}
	for _, s := range r.Surveys {
		s.print(c)
	}
	faults := spelling.Counted(len(r.Errors), "error") + ", " + spelling.Counted(len(r.Warnings), "warning")
	if !hasHoleFiles {
		c.printf("%s\n", faults)
		return
	}
	par := 0
	for i, h := range r.Holes {
		if i == 0 || h.File != r.Holes[i-1].File {
			c.printf("%s\n hole  par  tiles  name\n", oneLine(h.File))
		}
		strokes := fmt.Sprint(h.Par)
		if h.Estimated {
			strokes = "~" + strokes
		} else if h.Par == 0 {
			strokes = "-"
		}
		c.printf("%5d %4s %6d  %s\n", i+1, strokes, h.Tiles, oneLine(h.Name))
		par += h.Par
	}
	total := spelling.Counted(len(r.Holes), "hole")
	if par > 0 && !slices.ContainsFunc(r.Holes, func(h checkedHole) bool { return h.Par == 0 }) {
		total += fmt.Sprintf(", par %d", par)
	}
	c.printf("%s; %s\n", total, faults)
}
