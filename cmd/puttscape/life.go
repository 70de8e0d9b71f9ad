package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/draw/lifeview"
	"github.com/puttscape/puttscape/life"
)

const mostLifeSteps = 1 << 60

func lifeEdges() []string { return []string{string(life.Dead), string(life.Border), string(life.Wrap)} }

func biosphereNames() (names []string) {
	for _, b := range lifeview.Biospheres() {
		names = append(names, b.Name)
	}
	return names
}

func lifeCommand() command {
	return command{
		name: "life", args: "[PATTERN]", summary: "Run the Life automaton that grows the plants",
		about: `PATTERN is a built-in biosphere (` + strings.Join(biosphereNames(), ", ") + `), or a file:
RLE, .cells, Life 1.05 or 1.06, Macrocell, or a plain grid of * and spaces, gzipped or not. The name
- reads it from standard input. With no pattern, the biospheres are offered.

A file runs unbounded unless --grid or its rule bounds it. Without --steps it goes turn by turn:
y or Enter takes the next turn, and n stops.`,
		examples: []example{
			{"life", "Choose a biosphere, and go turn by turn"},
			{"life births --debug", "See why each cell lives or dies"},
			{"life gun.rle --steps 1000 -o later.rle", "Save a pattern's thousandth turn"},
			{"life settles --grid 16x12 --edges wrap --rule B36/S23 --steps 60 -o run.gif", "Animate another rule on a torus"},
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "grid", Usage: "bound the world to `WxH` cells"},
			&cli.StringFlag{Name: "edges", Usage: "the grid's `KIND` of edge: dead (nothing lives outside), border (the outermost ring stays empty) or wrap"},
			&cli.StringFlag{Name: "rule", Usage: "run `RULE`, such as B36/S23, in place of the file's or Conway's"},
			&cli.IntFlag{Name: "steps", Usage: "take `N` turns at once, and show only the last"},
			&cli.BoolFlag{Name: "debug", Usage: "show each cell's neighbours, and who is born, lives on or dies"},
			outputFlag("write the last turn to `FILE` (.rle, .cells or .png), or every turn to a .gif", ""),
		},
		choices: map[string][]string{"edges": lifeEdges(), "": biosphereNames()},
		run:     runLife,
	}
}

func runLife(c *call) error {
	if err := checkLifeFlags(c); err != nil {
		return err
	}
	talk := newDialogue(c)
	name := c.Args().First()
	if c.NArg() == 0 {
		var err error
		if name, err = talk.chooseBiosphere(); err != nil || name == "" {
			return err
		}
	}
	pattern, world, err := startLife(c, name)
	if err != nil {
		return err
	}
	var fate life.Fate
	if steps := c.Int("steps"); c.IsSet("steps") {
		fate, err = life.Advance(c.ctx, world, steps, func(done int) { c.progress("running", float64(done)/float64(steps)) })
	} else {
		fate, err = talk.goTurnByTurn(world)
	}
	if err != nil {
		return err
	}
	output := c.String("output")
	if output != "" {
		if err := safefile.WriteFunc(output, func(w io.Writer) error { return lifeWriter(output)(c, w, pattern, world) }); err != nil {
			return err
		}
	}
	return c.result(newLifeResult(world, fate, output), func() {
		if output != "" {
			c.printf("%sWrote %s\n", turnHeading(world, fate), oneLine(output))
		} else if c.IsSet("steps") {
			c.printf("%s%s", turnHeading(world, fate), lifeview.Text(world, c.Bool("debug")))
		}
	})
}

// checkLifeFlags reports the mistakes that can be found before a pattern is read.
func checkLifeFlags(c *call) error {
	name, output := c.Args().First(), c.String("output")
	switch steps := c.Int("steps"); {
	case c.NArg() > 1:
		return usagef("give one pattern, not also %q", c.Args().Get(1))
	case steps < 0 || steps > mostLifeSteps:
		return usagef("--steps: %d is not from 0 to %d", steps, mostLifeSteps)
	case name == "-" && !c.IsSet("steps"):
		return usagef("a pattern on standard input leaves no way to answer turn by turn; give --steps")
	case output != "" && lifeWriter(output) == nil:
		return usagef("-o: %q must end in .rle, .cells, .png or .gif", output)
	}
	in, errIn := os.Stat(name)
	out, errOut := os.Stat(output)
	if errIn == nil && errOut == nil && os.SameFile(in, out) {
		return usagef("-o: %q is the pattern itself, which would be lost; name another file", output)
	}
	return applyLifeFlags(c, &life.Pattern{})
}

// applyLifeFlags overrides a pattern file's settings with the flags.
func applyLifeFlags(c *call, p *life.Pattern) (err error) {
	if c.IsSet("rule") {
		if err := p.SetRule(c.String("rule")); err != nil {
			return fmt.Errorf("--rule: %w", err)
		}
	}
	if c.IsSet("grid") {
		if p.Grid.X, p.Grid.Y, err = c.wholeSides("grid", life.MaxSide); err != nil {
			return err
		}
	}
	if c.IsSet("edges") {
		edges, err := c.choice("edges", lifeEdges()...)
		p.Edges = life.Edges(edges)
		return err
	}
	return nil
}

// startLife reads a pattern, and sets up its world.
func startLife(c *call, name string) (*life.Pattern, life.World, error) {
	p, err := readPattern(c, name)
	if err != nil {
		return nil, nil, err
	}
	for _, warning := range p.Warnings {
		c.warn(warning)
	}
	if err := applyLifeFlags(c, p); err != nil {
		return nil, nil, err
	}
	switch unbounded := p.Grid == (image.Point{}); {
	case unbounded && c.IsSet("edges"):
		return nil, nil, usagef("--edges: %s runs unbounded, so it has no edges; give --grid too", name)
	case unbounded && c.Bool("debug") && p.Rule.Next(false, 0):
		return nil, nil, usagef("--debug: %s gives birth to endless cells when unbounded; give --grid too", p.Rule)
	}
	world, err := p.World()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	if p.Edges == life.Border {
		lost := -world.Population()
		for range p.Cells() {
			lost++
		}
		if lost > 0 {
			c.warn(fmt.Sprintf("%s: the border stays empty, which drops %d of the pattern's cells", name, lost))
		}
	}
	return p, world, nil
}

func readPattern(c *call, name string) (*life.Pattern, error) {
	for _, b := range lifeview.Biospheres() {
		if b.Name == name {
			return life.Parse(name, b.File)
		}
	}
	if name == "-" {
		data, err := textfile.ReadAll(c.stdin, life.MaxFileSize)
		if err != nil {
			return nil, fmt.Errorf("standard input: %w", err)
		}
		return life.Parse("standard input", data)
	}
	p, err := life.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return nil, fmt.Errorf("%w; the built-in biospheres are %s", err, strings.Join(biosphereNames(), ", "))
	}
	return p, err
}

// lifeWriter returns the function that writes the kind of file that a path ends in, or nil.
func lifeWriter(path string) func(*call, io.Writer, *life.Pattern, life.World) error {
	still := map[string]func(io.Writer, life.World) error{".rle": life.WriteRLE, ".cells": life.WriteCells, ".png": lifeview.WritePNG}
	switch kind := strings.ToLower(filepath.Ext(path)); {
	case kind == ".gif":
		return func(c *call, w io.Writer, p *life.Pattern, world life.World) error {
			return lifeview.WriteGIF(c.ctx, w, p, world.Generation()-p.Generation, func(done float64) { c.progress("animating", done) })
		}
	case still[kind] != nil:
		return func(_ *call, w io.Writer, _ *life.Pattern, world life.World) error { return still[kind](w, world) }
	}
	return nil
}

func turnHeading(world life.World, fate life.Fate) string {
	heading := fmt.Sprintf("Turn %d: %d alive", world.Generation(), world.Population())
	if fate.Period > 0 {
		heading += ", " + fate.String()
	}
	return heading + "\n"
}

type lifeResult struct {
	Generation int    `json:"generation"`
	Population int    `json:"population"`
	Rule       string `json:"rule"`
	Fate       string `json:"fate"`
	Period     int    `json:"period,omitempty"`
	Since      *int   `json:"since,omitempty"`
	Output     string `json:"output,omitempty"`
}

func newLifeResult(world life.World, fate life.Fate, output string) lifeResult {
	r := lifeResult{world.Generation(), world.Population(), world.Rule().String(), "oscillating", fate.Period, &fate.Since, output}
	switch {
	case fate.Period == 0:
		r.Fate, r.Since = "changing", nil
	case fate.Extinct:
		r.Fate = "extinct"
	case fate.Period == 1:
		r.Fate = "still"
	}
	return r
}
