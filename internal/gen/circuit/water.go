package circuit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// The water of a new course takes its levels from what is built beside it. That of a local revision has them
// already, so there the holes that move keep above it.

// overWater returns a hole's stop with a price on lying too low for the water beside it, or under its two ways.
func (b builder) overWater(stop levels.Stop, s stand, in, out way) levels.Stop {
	const (
		beside               = 1.5      // m from a hole
		freeboard, underWays = 0.3, 0.4 // m
	)
	if !b.Local || stop.Fixed {
		return stop
	}
	own := math.Inf(-1)
	for _, t := range s.Tiles {
		own = max(own, b.highestWater([]geom.Polygon{geom.Plan(t.Vertices)}, beside)+freeboard-(t.Centre().Y-s.base))
	}
	entry := max(own, b.highestWater(footprint.Line(in.line), 0)+underWays-in.to)
	exit := max(own, b.highestWater(footprint.Line(out.line), 0)+underWays-out.from)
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

// highestWater returns the level of the base's highest water within a reach of some ground, or -Inf.
func (b builder) highestWater(ground []geom.Polygon, reach float64) float64 {
	highest, bounds := math.Inf(-1), footprint.Bounds(ground).Grow(reach)
	note := func(level float64, outline geom.Polygon) {
		if level > highest && bounds.Overlaps(geom.Bounds(outline...)) && footprint.Gap(ground, []geom.Polygon{outline}, reach+1) <= reach {
			highest = level
		}
	}
	if b.Base.Sea != nil {
		highest = b.Base.Sea.Level
	}
	for _, p := range b.Base.Ponds {
		if slices.ContainsFunc(b.stakes.Ponds, func(shore geom.Polygon) bool { return shore.Gap(p.Shore) == 0 }) {
			note(p.Level, p.Shore)
		}
	}
	for _, s := range b.stakes.Streams {
		for i := range len(s.Points) - 1 {
			note(s.Points[i].Y, geom.Plan(s.Quad(i)))
		}
	}
	return highest
}
