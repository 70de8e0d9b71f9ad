package course

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// followWater brings the recipe that made a course up to date with what its revision did to the water, so
// that a pond or a stream which was removed or moved does not come back from it.
func (r *Recipe) followWater(c *site.Course) {
	made := r.settings()
	ponds, streams := made.WaterAfter(c)
	var water Recipe // in metres
	if len(ponds) > 0 {
		water.Ponds = lists.Map(ponds, func(p recipe.Pond) PondRecipe { return PondRecipe(p) })
	}
	if len(streams) > 0 {
		water.Streams = lists.Map(streams, func(s recipe.Stream) StreamRecipe { return StreamRecipe(s) })
	}
	if r.unit() != frame.Metre {
		water = water.converted(r.unit())
	}
	r.Ponds, r.Streams = water.Ponds, water.Streams
	removed := func(stem string) bool {
		return slices.ContainsFunc(r.Revise.Remove, func(id string) bool { return strings.HasPrefix(id, stem+"_") })
	}
	// The counts are of the water that is found. The theme's applies only while no pond is placed.
	found := max(len(c.Ponds)-len(ponds), 0)
	if asked := r.Terrain.Ponds; asked != nil && (removed(site.PondKind) || len(ponds) > len(made.Ponds)) {
		r.Terrain.Ponds = new(min(found, *asked))
	} else if removed(site.PondKind) && len(ponds) == 0 {
		r.Terrain.Ponds = &found
	}
	if removed(site.FoundStream) && r.Terrain.Streams != nil {
		brooks := slices.DeleteFunc(slices.Clone(c.Streams), func(s site.Stream) bool { return !s.Found() })
		r.Terrain.Streams = new(min(len(brooks), *r.Terrain.Streams))
	}
}
