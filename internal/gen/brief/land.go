package brief

import (
	"cmp"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Land returns the natural land: the designer's own, or noise.
func (r Reader) Land() (landform.Land, error) {
	if r.Recipe.Terrain.Heightmap == "" {
		return landform.FromNoise(r.landSettings(), r.Seed("land")), nil
	}
	levels, err := r.heightmap()
	return landform.Land{Source: levels, Surveyed: true}, refusal.ForAnySeed(err)
}

// landSettings returns the theme's land, with the recipe's own settings laid over it.
func (r Reader) landSettings() theme.Landform {
	land, own := r.Recipe.Theme.Land, r.Recipe.Terrain
	if own.Relief != nil {
		// Whoever asks for flat land wants no hills behind it either.
		land.Backdrop *= min(*own.Relief/land.Relief, 1)
		land.Relief = *own.Relief
	}
	land.FeatureSize = cmp.Or(own.FeatureSize, land.FeatureSize)
	land.Erosion = *cmp.Or(own.Erosion, &land.Erosion)
	return land
}

// Grading returns the options for grading some land for so many holes.
func (r Reader) Grading(land landform.Land, holes int) grading.Options {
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
