package circuit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The water of a new course takes its levels from what is built beside it. That of a local revision has them
// already, so there the holes that move keep above it.

// keptWater returns the water that a local revision keeps, or nil for any other course.
func (b builder) keptWater() *site.Features {
	if !b.Local {
		return nil
	}
	ponds := slices.DeleteFunc(slices.Clone(b.Base.Ponds), func(p site.Pond) bool {
		return !slices.ContainsFunc(b.stakes.Ponds, func(shore geom.Polygon) bool {
			return footprint.Gap([]geom.Polygon{shore}, []geom.Polygon{p.Shore}, 1) == 0
		})
	})
	return (&site.Course{Ponds: ponds, Streams: b.stakes.Streams}).Waters()
}

// overWater returns a hole's stop with a price on lying too low for the water beside it, or under its two ways.
func (b builder) overWater(stop levels.Stop, s stand, in, out way) levels.Stop {
	const freeboard, underWays = 0.3, 0.4 // m
	if !b.Local || stop.Fixed {
		return stop
	}
	own := math.Inf(-1)
	for _, t := range s.Tiles {
		own = max(own, b.waterBeside(geom.Plan(t.Vertices))+freeboard-(t.Centre().Y-s.base))
	}
	entry := max(own, b.waterUnder(in)+underWays-in.to)
	exit := max(own, b.waterUnder(out)+underWays-out.from)
	if stop.Split == nil {
		return above(stop, max(entry, exit))
	}
	stop.Split.Exit = above(stop.Split.Exit, exit)
	return above(stop, entry)
}

func above(stop levels.Stop, floor float64) levels.Stop {
	const price = 80 // for each metre below
	cost := stop.Cost
	stop.Cost = func(level float64) float64 { return cost(level) + price*max(floor-level, 0) }
	return stop
}

// waterBeside returns the highest level of the water near some ground, less what a bank between them can fall, or -Inf.
func (b builder) waterBeside(ground geom.Polygon) float64 {
	const reach, crest = 3.0, 1.2 // m; beyond its crest a bank falls at 1:1
	highest := b.seaLevel()
	for f := range b.water.Near(geom.Bounds(ground...).Grow(reach), site.Water) {
		if f.Top > highest {
			highest = max(highest, f.Top-max(f.Outline.Gap(ground)-crest, 0))
		}
	}
	return highest
}

// waterUnder returns the level of the highest water that a way passes over, or -Inf.
func (b builder) waterUnder(w way) float64 {
	const reach = dimension.WalkwayWidth/2 + 0.2 // m from its line
	highest := b.seaLevel()
	for _, leg := range footprint.Line(w.line) {
		for f := range b.water.Near(geom.Bounds(leg...).Grow(reach), site.Water) {
			if f.Top > highest && f.Outline.Gap(leg) < reach {
				highest = f.Top
			}
		}
	}
	return highest
}

func (b builder) seaLevel() float64 {
	if b.Base.Sea == nil {
		return math.Inf(-1)
	}
	return b.Base.Sea.Level
}
