package brief

import (
	"cmp"
	"context"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/terrain"
)

// planWater adds to a brief the water that the holes are laid out round.
func (r Reader) planWater(ctx context.Context, b *Brief) error {
	b.Ponds = r.handPonds()
	for _, own := range r.Recipe.Streams {
		s, err := water.Along(b.Land, lists.Map(own.Line, recipe.InLayout), terrain.StreamShape{Width: cmp.Or(own.Width, 1.2), Meander: 0.25, Seed: r.Seed("land")})
		if err != nil {
			return err
		}
		b.Streams = append(b.Streams, s)
	}
	return ctx.Err()
}

// Grading returns the options for grading the land of a brief.
func (r Reader) Grading(b *Brief) grading.Options {
	land, holes := b.Terrain, len(b.Slots)
	o := grading.Options{Seed: r.Seed("land"), Relief: land.Settings.Relief, Blame: r.Blame}
	if count := r.Recipe.Terrain.Ponds; count != nil {
		o.Ponds = *count
	} else if len(r.Recipe.Ponds) == 0 {
		// A theme gives its number of ponds for a course of the usual size.
		o.Ponds = (r.Recipe.Theme.Land.Ponds*holes + recipe.DefaultHoleCount - 1) / recipe.DefaultHoleCount
	}
	return o
}

// handPonds returns the outlines of the ponds that are placed by hand, in the layout's coordinates.
func (r Reader) handPonds() []geom.Polygon { return lists.Map(r.Recipe.Ponds, recipe.Pond.Shore) }
