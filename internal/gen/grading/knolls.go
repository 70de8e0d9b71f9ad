package grading

import (
	"context"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

const (
	knollShare   = 0.55 // of the relief
	tallestKnoll = 1.8  // m
	knollWidth   = 11.0 // m
	knollSlope   = 0.36 // at which a knoll can rise from the edge of the works
	knollRange   = 16.0 // m from the works, by which the knolls have died away
	knollCell    = 1.5  // m; so coarse that it rounds the creases of the distance from the works
)

// raiseKnolls gives land made of noise its finest hills and dells, in the pockets between the works.
// They are what the eye reads as rolling ground, and under the holes they would only cost stairs.
func (g *grader) raiseKnolls(ctx context.Context) error {
	height := min(knollShare*g.options.Relief, tallestKnoll) * knollsOf(g.stakes.Landform)
	if height == 0 {
		return nil
	}
	works := g.works()
	near := footprint.Bounds(works.Outlines(site.Taken)).Grow(knollRange + knollCell)
	bumps, plot := noise.NewFractal(rng.Derive(g.options.Seed, "knolls"), 1, 0), geom.Bounds(g.stakes.Plot.Boundary...)
	knolls, err := terrain.Sample(ctx, landform.LevelFunc(func(p geom.Vec2) float64 {
		apart, outwards := works.Dist(p, site.Taken, knollRange), footprint.Beyond(plot, p)/(dimension.KnollOverrun-2*knollCell)
		fade := (1 - ease.Between(apart, knollRange/2, knollRange)) * (1 - ease.Between(outwards, 0, 1))
		fade *= g.openGround(p)
		// Mostly knolls: the ponds bring dells of their own.
		shape := 1.5*ease.Between(bumps.Eval2(p.X/knollWidth, p.Z/knollWidth), -0.75, 0.35) - 0.5
		return fade * shape * height * portable.Tanh(knollSlope*max(apart-0.5, 0)/height)
	}), near, knollCell)
	if err != nil {
		return err
	}
	g.trimKnolls(knolls)
	ground, smooth := g.Ground, knolls.Smooth()
	for i := range ground.Heights {
		if p := ground.Point(i%ground.Cols, i/ground.Cols); near.Contains(p) {
			ground.Heights[i] += float32(smooth.Eval2(p.X, p.Z))
		}
	}
	return nil
}

// knollsOf returns the height of a landform's knolls, against those of rolling land. Benches and tableland must still look level.
func knollsOf(form string) float64 {
	switch form {
	case formation.Island, formation.Mountain:
		return 0.6
	case formation.Canyon, formation.Terraces:
		return 0.25
	}
	return 1
}

// openGround is 1 where a knoll or a dell may lie, and falls to 0 on a beach and in the sea.
func (g *grader) openGround(p geom.Vec2) float64 {
	const beach, lawn = 0.7, 1.5 // m over the sea
	if g.stakes.Sea == nil {
		return 1
	}
	return ease.Between(g.Ground.At(p)-g.stakes.Sea.Level, beach, lawn)
}

// works returns what knolls keep away from: all that is built on the ground, the way in, the streams and the ponds placed by hand.
func (g *grader) works() *site.Features {
	var works []site.Feature
	for f := range g.features().All(site.Taken) {
		if f.Pads != nil {
			works = append(works, *f)
		}
	}
	streams := (&site.Course{Streams: g.stakes.Streams}).Features().Outlines(site.Water)
	for _, outline := range append(slices.Concat(g.stakes.Ponds, streams, g.stakes.Retained.Ground()), g.Gate.Approach(0, 2*knollRange, 0)) {
		works = append(works, site.Feature{Use: site.Reserved, Outline: outline})
	}
	return site.NewFeatures(works...)
}

// trimKnolls lowers each knoll that grading would only cut away again, or hold by a wall.
func (g *grader) trimKnolls(knolls *terrain.Field) {
	const (
		slope = 0.27 // from the middle of a pad
		reach = 7    // cells
	)
	for _, pad := range g.earthworks().Pads {
		centre := geom.Bounds(pad.Outline...).Centre()
		middle := centre.Sub(knolls.Min).Scale(1 / knolls.Cell)
		for row := max(int(middle.Z)-reach, 0); row <= min(int(middle.Z)+reach, knolls.Rows-1); row++ {
			for col := max(int(middle.X)-reach, 0); col <= min(int(middle.X)+reach, knolls.Cols-1); col++ {
				if height := &knolls.Heights[row*knolls.Cols+col]; *height > 0 {
					p := knolls.Point(col, row)
					*height = min(*height, float32(max(pad.Ceiling+slope*p.Dist(centre)-g.Ground.At(p), 0)))
				}
			}
		}
	}
}
