// Package planting decides what grows round a course.
//
// Each layer in turn is given a habitat, which is sown with cells and grown by its own Life
// automaton. The cells that survive become plants, oldest first: a cell's age sets its plant's size,
// and a plant with no room between the others and the course is left out.
package planting

import (
	"context"
	"image"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/life"
)

// Settings steer the growth of one layer.
type Settings struct {
	Rule        life.Rule
	Generations int
	Density     float64 // 0 for none, 1 for the usual amount
}

// Options say how to plant a site.
type Options struct {
	Seed   uint64
	Theme  *theme.Theme
	Layers map[string]Settings // by name; one that is missing has its [Defaults]
	Stamps []Stamp
	Record bool // whether to keep the automata's turns
}

// A Frame is one turn of a layer's automaton.
type Frame struct {
	Layer string
	Turn  int
	Area  geom.Rect   // that the picture covers, with its top row along the least Z
	Ages  *image.Gray // for how many turns each cell has lived, up to 255
}

// A Result is a finished planting.
type Result struct {
	Plants  []site.Plant
	Frames  []Frame   // if they were asked for
	Stamped []Stamped // one for each stamp
}

// Stamped says how many of a stamp's cells found room for a plant.
type Stamped struct{ Cells, Planted int }

// A garden is a site in the course of being planted.
type garden struct {
	*land
	theme  *theme.Theme
	seed   uint64
	beds   *noise.Fractal
	crowd  *crowd
	result Result
}

// Grow plants a course that is graded and furnished.
func Grow(ctx context.Context, c site.Course, options Options) (Result, error) {
	return siteOf(c).grow(ctx, options)
}

func (s Site) grow(ctx context.Context, options Options) (Result, error) {
	g := &garden{
		land: survey(s, options.Stamps), theme: options.Theme, seed: options.Seed,
		beds: noise.NewFractal(rng.Derive(options.Seed, "beds"), 2, 0.3), crowd: newCrowd(s.Ground.Bounds()),
	}
	for i, stamp := range options.Stamps {
		planted := g.plantStamp(stamp, rng.Derive(g.seed, "stamp", i))
		g.result.Stamped = append(g.result.Stamped, Stamped{len(stamp.Cells), planted})
	}
	for _, l := range layers() {
		settings, ok := options.Layers[l.name]
		if !ok {
			settings = Defaults(l.name)
		}
		if err := g.growLayer(ctx, l, settings, options.Record); err != nil {
			return Result{}, err
		}
	}
	return g.result, nil
}

func (g *garden) growLayer(ctx context.Context, l layer, settings Settings, record bool) error {
	area := l.area(g.land)
	if settings.Density == 0 || area.Size().X <= 0 || area.Size().Z <= 0 {
		return nil
	}
	seed := rng.Derive(g.seed, l.name)
	b := newBed(area, l.cell)
	if err := b.prepare(ctx, g.habitat(l, settings.Density, seed)); err != nil {
		return err
	}
	err := b.grow(ctx, settings, seed, func(turn int) {
		if record && worthRecording(turn, settings.Generations) {
			g.result.Frames = append(g.result.Frames, Frame{l.name, turn, b.area(), b.picture()})
		}
	})
	if err != nil {
		return err
	}
	return g.settle(ctx, l, b.survivors(seed), settings.Density, seed)
}

// worthRecording picks evenly spaced turns, the first and the last among them.
func worthRecording(turn, last int) bool {
	const mostFrames = 40 // of a layer
	return turn == last || turn%(last/mostFrames+1) == 0
}
