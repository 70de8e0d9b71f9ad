package brief

import (
	"cmp"
	"context"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// Land returns the natural land: the designer's own, or one of the landforms.
func (r Reader) Land() (landform.Land, error) {
	own := r.Recipe.Terrain
	if own.Surveyed() {
		land, err := r.ownLand()
		return land, refusal.ForAnySeed(err)
	}
	land := landform.FromNoise(r.landSettings(), r.Seed("land"))
	land.Variant = uint32(r.Recipe.Seed)
	land.Form, land.Relief, land.Sited = cmp.Or(own.Landform, land.Form), own.Relief, r.Recipe.Boundary() != nil
	switch {
	case r.Recipe.Revise.From != "":
		base, err := r.Inputs.Base()
		if err != nil {
			return land, err
		}
		if land.Form, land.Sited = cmp.Or(own.Landform, base.Landform, land.Form), true; land.Form == base.Landform {
			land.Kept = base.Formation
		}
	case r.Recipe.LeavesLandOpen():
		land.Form, land.Picked = landform.Pick(r.Recipe.Seed, land.Settings.Landforms), true
		if r.namesMill() && (own.Streams == nil || *own.Streams > 0) {
			land = land.WithBanks()
		}
	}
	return land, nil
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

// benchGap is the spacing of holes on terraces, whose benches are seldom deep enough for a generous one.
const benchGap = 1.7 // m

// shapeLand gives a brief its land, and its site too if the landform chooses that.
func (r Reader) shapeLand(ctx context.Context, b *Brief, land landform.Land) error {
	if b.Local {
		b.keepLand(land)
		return nil
	}
	if land.Picked && !landform.Suits(len(b.Slots), b.StepFree) {
		land = land.Rolling()
	}
	if b.Terrain, b.Land, b.Surveyed, b.Landform = land, land.Source, land.Surveyed, land.Form; land.Form == formation.Rolling {
		return nil
	}
	plan, err := land.Plan(ctx, r.want(b))
	if err != nil {
		return err
	}
	switch {
	case b.Boundary == nil:
		b.Boundary, b.GateAt = plan.Outline, &plan.Gate
		if land.Form == formation.Terraces {
			b.Spacing = cmp.Or(b.Spacing, benchGap)
		}
	case b.GateAt == nil && b.Base == nil && !plan.Smooth:
		b.GateAt = &plan.Gate
	}
	shaped, err := land.Shape(ctx, plan, b.Boundary)
	if err != nil {
		return err
	}
	b.Terrain, b.Land, b.Setting = shaped.Land, shaped.Source, shaped.Setting
	if b.Area > 0 && b.Base == nil {
		b.Area = max(b.Area-shaped.Lost, 1)
	}
	return nil
}

// keepLand gives a local revision the finished ground of its base to lay holes out on.
func (b *Brief) keepLand(land landform.Land) {
	ground, origin := b.Base.Ground, b.Base.Site.Frame().OriginInLayout()
	b.Terrain, b.Surveyed, b.Landform = land.Settled(b.Base.Formation), land.Surveyed, land.Form
	b.Land = landform.LevelFunc(func(p geom.Vec2) float64 { return ground.At(p.Sub(origin.Plan())) + origin.Y })
	if sea := b.Base.Sea; sea != nil {
		b.Sea = &site.Sea{Level: sea.Level + origin.Y}
	}
}

// want returns what a brief asks of its landform.
func (r Reader) want(b *Brief) landform.Want {
	const gap, fit = 2.4, 1.7 // m between holes, and the ground that they take over their own
	w := landform.Want{
		Ground: b.Need(len(b.Slots), cmp.Or(b.Spacing, gap), fit), Boundary: b.Boundary, Gate: b.GateAt,
		Held: slices.Concat(r.handPonds(), b.FixtureGround(), b.Retained.Ground()), Spared: b.KeepClear,
	}
	if b.Gate != nil {
		w.Gate = new(b.Gate.Position.Plan())
	}
	for _, s := range b.Slots {
		w.Longest = max(w.Longest, footprint.Bounds(s.Access.Piece.Outline).Size().Len())
		if s.Kept {
			w.Held = append(w.Held, plotOf(s))
		}
	}
	for _, pin := range r.Recipe.Pins {
		if pin.Hole <= len(b.Slots) {
			s := b.Slots[pin.Hole-1]
			place, _ := pin.Place(s.Hole)
			w.Held = append(w.Held, plotOf(s).Moved(place))
		}
	}
	for _, stream := range r.Recipe.Streams {
		// There and back, the line is an outline that encloses nothing.
		line := lists.Map(stream.Line, recipe.InLayout)
		back := slices.Clone(line)
		slices.Reverse(back)
		w.Held = append(w.Held, geom.Polygon(append(line, back...)))
	}
	return w
}

// plotOf returns a rectangle round a hole and its landmark.
func plotOf(s layout.Slot) geom.Polygon {
	return footprint.Bounds(slices.Concat(s.Access.Piece.Outline, s.Access.Works)).Polygon()
}

// ReviewLand warns of a landform that was asked for, and had to give way to the holes.
func (r Reader) ReviewLand(b *Brief) {
	plan := b.Terrain.Planned
	if plan == nil || b.Terrain.Picked || !b.Terrain.Softened() {
		return
	}
	cleared := ""
	if plan.Smooth {
		cleared = ", and has no cliffs inside the site"
	}
	r.warn("terrain.landform", "so that the holes fit, the %s landform keeps %.0f%% of its relief%s; a larger site, fewer holes "+
		"or a lower step_free would leave it more", b.Landform, 100*plan.Share, cleared)
}

// Natural returns the ground that a brief's circuit is built on. A local revision has that of its base.
func (b *Brief) Natural(ctx context.Context, stakes layout.Stakeout) (*terrain.Field, error) {
	if b.Local {
		return b.Regrade.Ground, nil
	}
	return b.Terrain.Raise(ctx, stakes)
}
