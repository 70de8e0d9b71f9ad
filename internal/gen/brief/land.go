package brief

import (
	"cmp"

	"github.com/puttscape/puttscape/internal/gen/landform"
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
