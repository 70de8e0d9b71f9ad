package course

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/terrain"
)

const (
	knollShare   = 0.55 // of the relief
	tallestKnoll = 1.8  // m
	knollWidth   = 11.0 // m
	knollSlope   = 0.36 // at which a knoll can rise from the edge of the works
	knollRange   = 16.0 // m from the works, by which the knolls have died away
	knollOverrun = 9.0  // m beyond the site, past which they leave the land exactly as it was
	knollCell    = 1.5  // m; so coarse that it rounds the creases of the distance from the works
)

// raiseKnolls gives land made of noise its finest hills and dells, in the pockets between the works.
// They are what the eye reads as rolling ground, and under the holes they would only cost stairs.
func (j *job) raiseKnolls() error {
	height := min(knollShare*j.landSettings().Relief, tallestKnoll)
	if height == 0 || j.recipe.Terrain.Heightmap != "" {
		return nil
	}
	c := j.course
	works := append(c.holeAreas(), areaOf(c.Gate.Forecourt, c.Gate.Kiosk), areaOf(c.Gate.approach(0, 2*knollRange, 0)))
	for _, w := range c.allWays() {
		works = append(works, areaOf(w.ribbon().Outline()))
	}
	for _, shore := range j.handPonds() {
		works = append(works, areaOf(shore.Moved(c.Site.toWorld())))
	}
	near := geom.Bounds()
	for _, a := range works {
		near = near.Union(a.bounds.Grow(knollRange + knollCell))
	}
	bumps, site := noise.NewFractal(j.landSeed("knolls"), 1, 0), geom.Bounds(c.Site.Boundary...)
	around := surroundings{site: site, width: knollOverrun - 2*knollCell}
	knolls, err := terrain.Sample(j.ctx, levelFunc(func(p geom.Vec2) float64 {
		apart, here := knollRange, areaOf(geom.Polygon{p})
		for _, a := range works {
			apart = min(apart, a.gap(here, apart))
		}
		fade := (1 - ease.Between(apart, knollRange/2, knollRange)) * (1 - ease.Between(around.outwards(p), 0, 1))
		// Mostly knolls: the ponds bring dells of their own.
		shape := 1.5*ease.Between(bumps.Eval2(p.X/knollWidth, p.Z/knollWidth), -0.75, 0.35) - 0.5
		return fade * shape * height * portable.Tanh(knollSlope*max(apart-0.5, 0)/height)
	}), near, knollCell)
	if err != nil {
		return err
	}
	c.trimKnolls(knolls)
	g, smooth := c.Ground, knolls.Smooth()
	for i := range g.Heights {
		if p := g.Point(i%g.Cols, i/g.Cols); near.Contains(p) {
			g.Heights[i] += float32(smooth.Eval2(p.X, p.Z))
		}
	}
	return nil
}

// trimKnolls lowers each knoll that grading would only cut away again, or hold by a wall.
func (c *Course) trimKnolls(knolls *terrain.Field) {
	const (
		slope = 0.27 // from the middle of a pad
		reach = 7    // cells
	)
	for _, pad := range c.earthworks().Pads {
		centre := geom.Bounds(pad.Outline...).Centre()
		middle := centre.Sub(knolls.Min).Scale(1 / knolls.Cell)
		for row := max(int(middle.Z)-reach, 0); row <= min(int(middle.Z)+reach, knolls.Rows-1); row++ {
			for col := max(int(middle.X)-reach, 0); col <= min(int(middle.X)+reach, knolls.Cols-1); col++ {
				if height := &knolls.Heights[row*knolls.Cols+col]; *height > 0 {
					p := knolls.Point(col, row)
					*height = min(*height, float32(max(pad.Ceiling+slope*p.Dist(centre)-c.Ground.At(p), 0)))
				}
			}
		}
	}
}
