package terrain

// Droplets follow Beyer, "Implementation of a method for hydraulic erosion" (2015), and slumping
// follows Musgrave, Kolb and Mace, "The Synthesis and Rendering of Eroded Fractal Terrains" (1989).

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
)

const (
	rainPasses     = 16   // at an amount of 1; each lets one droplet fall in every block
	rainBlock      = 4    // cells a side
	dropletSteps   = 36   // each a cell long
	inertia        = 0.45 // the share of its heading that a droplet keeps at each step
	capacity       = 0.9  // what a droplet can carry, as a multiple of the height that it loses in a step
	erosionRate    = 0.25 // the share of its spare capacity that it takes in a step
	depositionRate = 0.15 // the share of its excess load that it leaves in a step
	talus          = 0.65 // the steepest slope at which loose earth rests, about 33°
	slumps         = 12   // at an amount of 1
)

// Erode wears the field by rain, which cuts gullies a few cells wide and silts up the hollows, and
// then lets slopes slump that are too steep for loose earth. An amount of 1 is usual. Earth is moved
// but none is made or lost.
func (f *Field) Erode(ctx context.Context, seed uint64, amount float64) error {
	if err := f.check(); err != nil {
		return err
	}
	before := slices.Clone(f.Heights)
	random := rng.New(seed, "rain")
	for range int(math.Ceil(rainPasses * amount)) {
		for row := 0; row < f.Rows; row += rainBlock {
			if err := ctx.Err(); err != nil {
				return err
			}
			for col := 0; col < f.Cols; col += rainBlock {
				f.runDroplet(geom.Vec2{X: float64(col) + rainBlock*random.Float64(), Z: float64(row) + rainBlock*random.Float64()})
			}
		}
	}
	// Single droplets leave noise finer than any gully, so the change is blurred.
	for i := range before {
		f.Heights[i] -= before[i]
	}
	blur(f.Heights, f.Cols, 1)
	for i := range before {
		f.Heights[i] += before[i]
	}
	for range int(math.Ceil(slumps * amount)) {
		if !f.slump() || ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

// runDroplet follows one droplet from a point given in cells.
func (f *Field) runDroplet(p geom.Vec2) {
	inner := geom.Rect{Min: geom.Vec2{X: 1, Z: 1}, Max: geom.Vec2{X: float64(f.Cols - 3), Z: float64(f.Rows - 3)}}
	if !inner.Contains(p) {
		return
	}
	var heading geom.Vec2
	load := 0.0
	height, rise := f.underDroplet(p)
	for step := range dropletSteps {
		heading = heading.Scale(inertia).Sub(rise.Unit().Scale(1 - inertia)).Unit()
		next := p.Add(heading)
		if heading == (geom.Vec2{}) || !inner.Contains(next) {
			break
		}
		nextHeight, nextRise := f.underDroplet(next)
		// Its flow fades in and out, so that it digs no pit at its start and leaves no heap at its end.
		age := (float64(step) + 0.5) / dropletSteps
		drop := height - nextHeight
		spare := max(drop, 0)*capacity*4*age*(1-age) - load
		taken := spare * depositionRate
		if spare > 0 {
			taken = spare * erosionRate
		}
		f.splat(p, -taken)
		load += taken
		p, height, rise = next, nextHeight, nextRise
	}
	f.splat(p, load)
}

// underDroplet returns the height, and the rise per cell, at a point given in cells.
func (f *Field) underDroplet(p geom.Vec2) (float64, geom.Vec2) {
	col, row := int(p.X), int(p.Z)
	u, v := p.X-float64(col), p.Z-float64(row)
	h := f.Heights[row*f.Cols+col:]
	a, b, c, d := float64(h[0]), float64(h[1]), float64(h[f.Cols]), float64(h[f.Cols+1])
	near, far := a+(b-a)*u, c+(d-c)*u
	return near + (far-near)*v, geom.Vec2{X: (b-a)*(1-v) + (d-c)*v, Z: far - near}
}

// splat shares earth among the nine samples round a point, by a quadratic B-spline.
func (f *Field) splat(p geom.Vec2, earth float64) {
	col, row := int(p.X+0.5), int(p.Z+0.5)
	shares := func(t float64) [3]float64 {
		return [3]float64{(0.5 - t) * (0.5 - t) / 2, 0.75 - t*t, (0.5 + t) * (0.5 + t) / 2}
	}
	across := shares(p.X - float64(col))
	for i, down := range shares(p.Z - float64(row)) {
		h := f.Heights[(row+i-1)*f.Cols+col-1:][:3]
		for k := range h {
			h[k] += float32(earth * down * across[k])
		}
	}
}

// slump is a step of thermal erosion. It moves earth between neighbours whose slope is past the talus
// angle, and reports whether any was.
func (f *Field) slump() (moved bool) {
	const share = 0.12 // of the excess: under an eighth, since a sample has eight neighbours
	straight := float32(talus * f.Cell)
	change := make([]float32, len(f.Heights))
	settle := func(i, k int, limit float32) {
		gap := f.Heights[i] - f.Heights[k]
		if gap < 0 {
			i, k, gap = k, i, -gap
		}
		if gap > limit {
			change[i] -= (gap - limit) * share
			change[k] += (gap - limit) * share
			moved = true
		}
	}
	for i := range f.Heights {
		right, below := (i+1)%f.Cols != 0, i+f.Cols < len(f.Heights)
		if right {
			settle(i, i+1, straight)
		}
		if below {
			settle(i, i+f.Cols, straight)
		}
		if right && below {
			settle(i, i+f.Cols+1, straight*math.Sqrt2)
			settle(i+1, i+f.Cols, straight*math.Sqrt2)
		}
	}
	for i, c := range change {
		f.Heights[i] += c
	}
	return moved
}
