package planting

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/life"
)

// maxCells bounds a bed. On a larger area its cells grow.
const maxCells = 1_500_000

// A bed is the grid on which one layer's automaton runs.
type bed struct {
	min        geom.Vec2 // the corner of the first cell of the whole
	cell       float64   // m
	cols, rows int
	// A bed may be a window on a larger one, whose cells it shares. These give its first cell there, and that one's width.
	left, top, stride int
	sowing            []float32 // each cell's chance of starting alive; where it is 0, nothing ever lives
	ages              []uint8   // for how many turns on end each cell has been alive
}

// newBed returns the part of an area's bed that lies in a window, or nil if none does.
func newBed(area, window geom.Rect, cell float64) *bed {
	size := area.Size()
	if size.X <= 0 || size.Z <= 0 || !area.Overlaps(window) {
		return nil
	}
	b := &bed{min: area.Min, cell: max(cell, math.Sqrt(size.X*size.Z/maxCells))}
	span := func(from, to, whole float64) (first, count int) {
		first = int(max(from, 0)/b.cell) / b.grain() * b.grain()
		return first, max(int(math.Ceil(min(to, whole)/b.cell))-first, 1)
	}
	near, far := window.Min.Sub(area.Min), window.Max.Sub(area.Min)
	b.left, b.cols = span(near.X, far.X, size.X)
	b.top, b.rows = span(near.Z, far.Z, size.Z)
	b.stride = int(math.Ceil(size.X / b.cell))
	b.sowing, b.ages = make([]float32, b.cols*b.rows), make([]uint8, b.cols*b.rows)
	return b
}

// point returns a place given in cells.
func (b *bed) point(x, y float64) geom.Vec2 {
	return b.min.Add(geom.Vec2{X: x + float64(b.left), Z: y + float64(b.top)}.Scale(b.cell))
}

// grain returns how many cells along a side share a reading of the habitat, being much finer than its features.
func (b *bed) grain() int {
	const finest = 0.5 // m between readings, at most
	return max(int(finest/b.cell), 1)
}

func (b *bed) area() geom.Rect {
	return geom.Rect{Min: b.point(0, 0), Max: b.point(float64(b.cols), float64(b.rows))}
}

func (b *bed) picture() *image.Gray {
	return &image.Gray{Pix: slices.Clone(b.ages), Stride: b.cols, Rect: image.Rect(0, 0, b.cols, b.rows)}
}

// prepare reads the habitat.
func (b *bed) prepare(ctx context.Context, sowing func(geom.Vec2) float64) error {
	grain := b.grain()
	return parallel.For(ctx, (b.rows+grain-1)/grain, func(band int) {
		top, middle := band*grain, float64(grain)/2
		for left := 0; left < b.cols; left += grain {
			chance := float32(sowing(b.point(float64(left)+middle, float64(top)+middle)))
			for y := top; y < min(top+grain, b.rows); y++ {
				for x := left; x < min(left+grain, b.cols); x++ {
					b.sowing[y*b.cols+x] = chance
				}
			}
		}
	})
}

// sow reads a habitat, runs the automaton and returns the survivors. each, if set, is told of every turn.
func (b *bed) sow(ctx context.Context, habitat func(geom.Vec2) float64, settings Settings, seed uint64, each func(turn int)) ([]seedling, error) {
	if each == nil {
		each = func(int) {}
	}
	err := b.prepare(ctx, habitat)
	if err == nil {
		err = b.grow(ctx, settings, seed, each)
	}
	return b.survivors(seed), err
}

// grow sows the bed and runs the automaton. It calls each after the sowing and after every turn.
func (b *bed) grow(ctx context.Context, settings Settings, seed uint64, each func(turn int)) error {
	grid, err := life.NewGrid(b.cols, b.rows, life.Dead, settings.Rule)
	if err != nil {
		return err
	}
	for i, chance := range b.sowing {
		if x, y := i%b.cols, i/b.cols; chance > 0 && rng.At(seed, b.left+x, b.top+y) < float64(chance) {
			grid.Set(x, y, true)
		}
	}
	next := make([]uint8, len(b.ages))
	for turn := 0; ; turn++ {
		clear(next)
		for c := range grid.Cells() {
			if i := c.Y*b.cols + c.X; b.sowing[i] > 0 {
				next[i] = min(b.ages[i], math.MaxUint8-1) + 1
			} else {
				grid.Set(c.X, c.Y, false)
			}
		}
		b.ages, next = next, b.ages
		each(turn)
		if turn == settings.Generations || ctx.Err() != nil {
			return ctx.Err()
		}
		if err := grid.Step(); err != nil {
			return err
		}
	}
}

// A seedling is a live cell that may become a plant.
type seedling struct {
	at   geom.Vec2
	age  int
	seed uint64 // of its own chances
}

// chance returns the i-th of a seedling's own numbers from 0 up to 1.
func (s seedling) chance(i int) float64 { return rng.At(s.seed, i, 0) }

// survivors returns the live cells, each at a point of its own within its square so that no grid shows.
func (b *bed) survivors(seed uint64) []seedling {
	var live []seedling
	for i, age := range b.ages {
		if age > 0 {
			s := seedling{age: int(age), seed: rng.Derive(seed, "cell", (b.top+i/b.cols)*b.stride+b.left+i%b.cols)}
			s.at = b.point(float64(i%b.cols)+s.chance(chanceX), float64(i/b.cols)+s.chance(chanceZ))
			live = append(live, s)
		}
	}
	return live
}

// What each of a seedling's chances decides.
const (
	chanceX = iota
	chanceZ
	chanceOrder
	chanceHeight
	chanceSpread
	chanceHeading
	chanceVariant
	chanceStray
)
