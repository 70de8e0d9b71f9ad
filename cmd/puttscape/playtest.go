package main

import (
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/draw/holecheck"
	"github.com/puttscape/puttscape/internal/draw/holeplan"
	"github.com/puttscape/puttscape/internal/sim/golfer"
	"github.com/puttscape/puttscape/internal/sim/playtest"
)

func playtestCommand() command {
	return command{
		name:    "playtest",
		args:    "DIR|HOLES...",
		summary: "Have computer golfers play holes, to find their pars and their faults",
		about: `A beginner, an advanced golfer and an expert each play every hole of a saved course or of hole
files. The suggested par is the advanced golfer's mean score. A hole is flagged if the expert can't
finish it, if its par is off, or if beginners are so slow on it that it would hold up a queue. The
name sample stands for the sample course.`,
		examples: []example{
			{"playtest out", "Play a saved course"},
			{"playtest my-holes.golf -o shots.png", "Play a file's holes, and draw them with their shots traced"},
			{"playtest sample --hole 18 --rounds 1000 -o hole.png", "Look closely at one hole"},
		},
		flags: []cli.Flag{
			&cli.IntFlag{Name: "rounds", Usage: "play each hole `N` times at each level", Value: playtest.UsualRounds},
			&cli.IntFlag{Name: "hole", Usage: "play only hole `N`", DefaultText: "all"},
			&cli.Int64Flag{Name: "seed", Usage: "draw the golfers' errors and luck from seed `S`", Value: playtest.UsualSeed},
			outputFlag("draw the holes with their shots traced in `FILE.png`", ""),
		},
		run: runPlaytest,
	}
}

func runPlaytest(c *call) error {
	picture := c.String("output")
	switch {
	case c.NArg() == 0:
		return usagef("give a course folder, or one or more hole files")
	case c.Int("rounds") < 1:
		return usagef("--rounds: must be 1 or more, not %d", c.Int("rounds"))
	case c.IsSet("hole") && c.Int("hole") < 1:
		return usagef("--hole: holes count from 1, not %d", c.Int("hole"))
	case picture != "" && !strings.EqualFold(filepath.Ext(picture), ".png"):
		return usagef("-o: the drawing is a PNG, so its name must end in .png, not %q", picture)
	}
	holes, err := c.holesToPlay()
	if err != nil {
		return err
	}
	first := 1
	if c.IsSet("hole") {
		if first = c.Int("hole"); first > len(holes) {
			return fmt.Errorf("there is no hole %d; the last is %d", first, len(holes))
		}
		holes = holes[first-1 : first]
	}
	reports, err := playtest.Run(c.ctx, holes, playtest.Options{
		Rounds: c.Int("rounds"), Seed: uint64(c.Int64("seed")), Progress: func(done float64) { c.progress("playing", done) },
	})
	if err != nil {
		return err
	}
	result := newPlaytestResult(holes, reports, first, c.Int("rounds"))
	if picture != "" {
		err = c.drawShots(picture, holes, reports, result)
	}
	return errors.Join(c.result(result, func() { result.print(c.console) }), err)
}

// holesToPlay reads the holes of every argument, in order.
func (c *call) holesToPlay() (holes []hole.Hole, err error) {
	var faults []error
	for _, path := range c.Args().Slice() {
		if filepath.Base(path) == folder.Index {
			path = filepath.Dir(path)
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			saved, err := course.Load(path)
			if err != nil {
				faults = append(faults, err)
				continue
			}
			for _, h := range saved.Holes {
				holes = append(holes, h.Hole)
			}
			continue
		}
		file, err := holecheck.ReadFile(path)
		for _, w := range file.Warnings {
			c.warn(w.String())
		}
		holes, faults = append(holes, file.Holes...), append(faults, err)
	}
	return holes, errors.Join(faults...)
}

func (c *call) drawShots(path string, holes []hole.Hole, reports []playtest.Report, result playtestResult) error {
	const side, sideAlone = 520, 1200 // pixels
	var panels []holeplan.Panel
	for i, h := range result.Holes {
		title := fmt.Sprintf("%d. %s", h.Number, oneLine(h.Name))
		if holes[i].Par != 0 {
			title += fmt.Sprintf(" (par %d)", h.Par)
		}
		panels = append(panels, holeplan.Shots(holes[i], reports[i], title))
	}
	sheet, err := holeplan.Sheet(c.ctx, panels, max(side, sideAlone/len(panels)))
	if err != nil {
		return err
	}
	return safefile.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, sheet) })
}

// byLevel holds a figure for each level of golfer.
type byLevel struct {
	Beginner float64 `json:"beginner"`
	Advanced float64 `json:"advanced"`
	Expert   float64 `json:"expert"`
}

// perLevel gathers a figure, rounded to hide floating-point noise.
func perLevel(figure func(golfer.Level) float64) byLevel {
	rounded := func(l golfer.Level) float64 { return math.Round(figure(l)*1e6) / 1e6 }
	return byLevel{rounded(golfer.Beginner), rounded(golfer.Advanced), rounded(golfer.Expert)}
}

// A playedHole is one hole in the result of playtest.
type playedHole struct {
	Number       int             `json:"number"`
	Name         string          `json:"name"`
	Par          int             `json:"par"` // the suggested one, if the hole has none
	Estimated    bool            `json:"par_estimated"`
	SuggestedPar int             `json:"suggested_par"`
	Strokes      byLevel         `json:"strokes"`
	Aces         byLevel         `json:"aces"`
	Finished     float64         `json:"finished"` // by the expert
	FinishedBy   byLevel         `json:"finished_by"`
	LostBalls    byLevel         `json:"lost_balls"` // in a round
	Waiting      byLevel         `json:"waiting"`    // s in a round, for moving objects
	StrokeLimit  int             `json:"stroke_limit"`
	Flags        []playtest.Flag `json:"flags"`
}

// A playtestResult is the result of playtest. Its own figures are totals.
type playtestResult struct {
	Rounds       int          `json:"rounds"`
	Par          int          `json:"par"`
	SuggestedPar int          `json:"suggested_par"`
	Strokes      byLevel      `json:"strokes"`
	Holes        []playedHole `json:"holes"`
}

func newPlaytestResult(holes []hole.Hole, reports []playtest.Report, first, rounds int) playtestResult {
	result := playtestResult{Rounds: rounds}
	for i, r := range reports {
		h := playedHole{
			Number: first + i, Name: cmp.Or(holes[i].Name, fmt.Sprint("Hole ", first+i)),
			Par: cmp.Or(holes[i].Par, r.Par), Estimated: holes[i].Par == 0, SuggestedPar: r.Par,
			Strokes:     perLevel(func(l golfer.Level) float64 { return r.Levels[l].Strokes }),
			Aces:        perLevel(func(l golfer.Level) float64 { return r.Levels[l].Aces }),
			FinishedBy:  perLevel(func(l golfer.Level) float64 { return r.Levels[l].Finished }),
			LostBalls:   perLevel(func(l golfer.Level) float64 { return r.Levels[l].Lost }),
			Waiting:     perLevel(func(l golfer.Level) float64 { return r.Levels[l].Wait }),
			StrokeLimit: r.Limit, Flags: append([]playtest.Flag{}, r.Flags...),
		}
		h.Finished = h.FinishedBy.Expert
		result.Holes = append(result.Holes, h)
		result.Par, result.SuggestedPar = result.Par+h.Par, result.SuggestedPar+r.Par
	}
	result.Strokes = perLevel(func(l golfer.Level) (sum float64) {
		for _, r := range reports {
			sum += r.Levels[l].Strokes
		}
		return sum
	})
	return result
}

func (r playtestResult) print(c *console) {
	// A share is rounded down, so that 100% means all.
	percent := func(share float64) string { return fmt.Sprintf("%d%%", int(100*share+1e-6)) }
	c.printf("%22s%-28s%s\n", "", "--------- strokes --------", "--- expert ---")
	c.printf("hole  par  suggested  beginner  advanced  expert  aces  finished  name\n")
	for _, h := range r.Holes {
		par, mark := fmt.Sprint(h.Par), " "
		if h.Estimated {
			par = "~" + par
		}
		if len(h.Flags) > 0 {
			mark = "!"
		}
		c.printf("%4d %4s %10d%s%9.1f %9.1f %7.1f %5s %9s  %s\n", h.Number, par, h.SuggestedPar, mark,
			h.Strokes.Beginner, h.Strokes.Advanced, h.Strokes.Expert, percent(h.Aces.Expert), percent(h.Finished), oneLine(h.Name))
	}
	c.printf(" all %4d %10d %9.1f %9.1f %7.1f  in %s\n", r.Par, r.SuggestedPar,
		r.Strokes.Beginner, r.Strokes.Advanced, r.Strokes.Expert, spelling.Counted(r.Rounds, "round"))
	for _, h := range r.Holes {
		for _, f := range h.Flags {
			c.printf("! hole %d: %s\n", h.Number, f.Message)
		}
	}
}
