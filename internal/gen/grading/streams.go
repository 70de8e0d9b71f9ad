package grading

import (
	"context"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// carve gives the streams their levels on the graded ground, and cuts their beds.
func (g *grader) carve(ctx context.Context) error {
	works := terrain.Waterworks{Pads: g.earthworks().Pads, KeepClear: g.stakes.Plot.KeepClear}
	for i, planned := range g.stakes.Streams {
		profile := terrain.StreamProfile{Seed: rng.Derive(g.options.Seed, "stream", i)}
		for k, p := range planned.Points {
			left, right := planned.Banks(k)
			profile.Ceilings = append(profile.Ceilings, g.lowestWayOver(geom.Polygon{left.Plan(), p.Plan(), right.Plan()})-underBridge)
		}
		s, err := g.Ground.Profile(terrain.Stream{Points: planned.Points, Widths: planned.Widths}, profile)
		if err != nil {
			return err
		}
		works.Streams = append(works.Streams, s)
		g.Streams = append(g.Streams, site.Stream{Points: site.RoundLine(s.Points), Widths: lists.Map(s.Widths, site.Round)})
	}
	return g.Ground.Carve(ctx, works)
}
