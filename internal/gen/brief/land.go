package brief

import (
	"cmp"
	"context"

	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Land returns the natural land: the designer's own, or noise.
func (r Reader) Land() (landform.Land, error) {
	if r.Recipe.Terrain.Heightmap == "" {
		land := landform.FromNoise(r.landSettings(), r.Seed("land"))
		land.Form, land.Relief, land.Sited = cmp.Or(r.Recipe.Terrain.Landform, land.Form), r.Recipe.Terrain.Relief, r.Recipe.Boundary() != nil
		return land, nil
	}
	levels, err := r.heightmap()
	return landform.Land{Source: levels, Surveyed: true, Form: formation.Rolling}, refusal.ForAnySeed(err)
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

// shapeLand gives a brief its land, and its site too if the landform chooses that.
func (r Reader) shapeLand(ctx context.Context, b *Brief) error {
	land := b.Terrain
	if b.Landform = land.Form; land.Form == formation.Rolling {
		return nil
	}
	const gap, fit = 2.4, 1.5 // m between holes, and the ground that they take over their own
	plan, err := land.Plan(ctx, landform.Want{
		Ground: b.Need(len(b.Slots), cmp.Or(b.Spacing, gap), fit), Boundary: b.Boundary, Gate: b.GateAt,
	})
	if err != nil {
		return err
	}
	if b.Boundary == nil {
		b.Boundary = plan.Outline
	}
	if b.GateAt == nil && b.Gate == nil && !land.Yielding() {
		b.GateAt = &plan.Gate
	}
	shaped, err := land.Shape(ctx, plan, b.Boundary)
	if err != nil {
		return err
	}
	b.Terrain, b.Land, b.Setting = shaped.Land, shaped.Source, shaped.Setting
	if b.Area > 0 {
		b.Area = max(b.Area-shaped.Lost, 1)
	}
	return nil
}
