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
	Bare    []int     // the indices of the beds that were to be planted, and in which nothing found room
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

	layers  map[string]Settings
	spared  map[string]*index  // by layer, the spots from which the designer removed plants
	cutoff  map[string]float64 // by layer, the rank past which its plants were too many
	later   *crowd             // in a revision, all the plants that stay, whatever their layer
	awaited int                // how many of those are shrubs that are not yet in the result
	planted map[int]int        // how many each bed has got
}

// Grow plants a course that is graded and furnished, round any plants that it has.
func Grow(ctx context.Context, c site.Course, options Options) (Result, error) {
	return siteOf(c).grow(ctx, options)
}

func newGarden(s Site, options Options, area geom.Rect) *garden {
	return &garden{
		land: survey(s, options.Stamps, area), theme: options.Theme, seed: options.Seed, layers: options.Layers,
		beds: noise.NewFractal(rng.Derive(options.Seed, "beds"), 2, 0.3), crowd: newCrowd(s.Ground.Bounds()),
		spared: sparedSpots(s.Removed, area), cutoff: map[string]float64{}, planted: map[int]int{},
	}
}

func (s Site) grow(ctx context.Context, options Options) (Result, error) {
	g := newGarden(s, options, s.Ground.Bounds())
	g.adopt(s.Placed...)
	for i, stamp := range options.Stamps {
		planted := g.plantStamp(stamp, rng.Derive(g.seed, "stamp", i), func(*sapling) bool { return true })
		g.result.Stamped = append(g.result.Stamped, Stamped{len(stamp.Cells), planted})
	}
	for _, l := range layers() {
		if err := g.growLayer(ctx, l, options.Record); err != nil {
			return Result{}, err
		}
		if err := g.growBeds(ctx, l, 0); err != nil {
			return Result{}, err
		}
	}
	g.result.Bare = g.bareBeds(0)
	return g.result, nil
}

// adopt takes in plants that have their places already.
func (g *garden) adopt(plants ...site.Plant) {
	for _, p := range plants {
		g.crowd.add(measured(g.theme, p))
	}
	g.result.Plants = append(g.result.Plants, plants...)
}

func measured(t *theme.Theme, p site.Plant) sapling {
	species, _ := t.Plant(p.Species)
	return saplingOf(new(t.Variant(species, p.Variant)), p)
}

func (g *garden) settings(l layer) Settings {
	if settings, ok := g.layers[l.name]; ok {
		return settings
	}
	return Defaults(l.name)
}

// growLayer plants a layer all over the site, but for the designer's beds.
func (g *garden) growLayer(ctx context.Context, l layer, record bool) error {
	settings, seed := g.settings(l), rng.Derive(g.seed, l.name)
	b := newBed(l.area(g.land), g.Ground.Bounds(), l.cell)
	if settings.Density == 0 || b == nil {
		return nil
	}
	seedlings, err := b.sow(ctx, g.habitat(l, settings.Density, seed), settings, seed, func(turn int) {
		if record && worthRecording(turn, settings.Generations) {
			g.result.Frames = append(g.result.Frames, Frame{l.name, turn, b.area(), b.picture()})
		}
	})
	if err != nil {
		return err
	}
	before := len(g.crowd.plants)
	if err := g.settle(ctx, l, g.inBed(l, noBed, seedlings), g.usualStands(l, settings.Density, seed)); err != nil {
		return err
	}
	g.cutoff[l.name] = g.keep(before, g.allowance(l, settings.Density, len(g.crowd.plants)-before))
	return nil
}

// worthRecording picks evenly spaced turns, the first and the last among them.
func worthRecording(turn, last int) bool {
	const mostFrames = 40 // of a layer
	return turn == last || turn%(last/mostFrames+1) == 0
}
