package brief

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
)

// takeFromBase fills a brief with the holes of the course that is revised, and with its site
// wherever the recipe is silent.
func (r Reader) takeFromBase(ctx context.Context, b *Brief, tighten int) error {
	base, err := r.Inputs.Base()
	if err != nil {
		return err
	}
	b.Base, b.Name, b.Scope = base, base.Name, r.Scope()
	b.Local = b.Scope.Ground
	origin := base.Site.Frame().OriginInLayout()
	out := geom.Motion{Shift: origin.Plan()}
	if b.Boundary == nil || b.Local {
		b.Boundary = base.Site.Boundary.Moved(out)
	}
	if b.KeepClear == nil || b.Local {
		b.KeepClear = lists.Map(base.Site.KeepClear, func(area geom.Polygon) geom.Polygon { return area.Moved(out) })
	}
	if b.North == 0 {
		b.North = base.Site.North
	}
	onBoundary := max(0.6, -base.Site.Boundary.Dist(base.Gate.Position.Plan())) + 0.1 // m
	gate := cmp.Or(r.restyle.gate, &base.Gate).Shifted(out.Shift)
	gate.Position.Y += origin.Y
	if at := gate.Position.Plan(); b.Local || math.Abs(b.Boundary.Dist(at)) < onBoundary && (b.GateAt == nil || b.GateAt.Dist(at) < recipe.MaxGateOffset+onBoundary &&
		math.Abs(b.GateAt.Sub(at).Cross(gate.Inward)) < 0.1) {
		b.Gate, b.rerouted = &gate, r.restyle.rerouted
		b.followOffice()
	}
	if err := r.reorder(b); err != nil {
		return err
	}
	return r.reviseHoles(ctx, b, tighten)
}

// keepUnchanged pins the holes that a revision leaves alone, with their heights and bypasses, and
// keeps the walkways between them.
func (b *Brief) keepUnchanged() {
	for i := range b.Slots {
		switch s := &b.Slots[i]; {
		case s.Kept:
			s.Access.Piece.Pin, s.Level = &geom.Motion{}, new(s.Access.Base)
			s.Access.KeepBypasses(s.BypassesIn(b.Base))
		case s.Draft != nil && b.Gate == nil: // with a gate that stays, the layout tells which need fitting again
			s.Redraft()
		case s.Inherited():
			s.Access.KeepBypasses(s.BypassesIn(b.Base))
		}
	}
	if b.Local { // a mill has its bank already
		b.Standing, b.mills, b.Banks = slices.Concat(b.Standing, b.mills), nil, nil
	}
	b.keepWays()
}

// keepsLandform reports whether a brief revises a course on the landform that it had.
func (b *Brief) keepsLandform() bool {
	return b.Base != nil && b.Landform == cmp.Or(b.Base.Landform, formation.Rolling)
}

// builtInBase returns the ground of the revised course's holes, landmarks and walkways, with some room round it,
// in the layout's coordinates.
func (b *Brief) builtInBase(room float64) (ground []geom.Polygon) {
	for _, h := range b.Base.Holes {
		ground = append(ground, h.Outline()...)
	}
	for _, l := range b.Base.Landmarks {
		ground = append(ground, l.Footprint(0))
	}
	for _, w := range b.Base.Ways() {
		ground = append(ground, footprint.Line(geom.Plan(w.Points))...)
	}
	ground = lists.Map(ground, func(part geom.Polygon) geom.Polygon { return geom.Bounds(part...).Grow(room).Polygon() })
	return footprint.Moved(ground, geom.Motion{Shift: b.Base.Site.Frame().OriginInLayout().Plan()})
}

// ReviewRevision warns of what a revision asked for, and the holes that it keeps did not allow.
func (r Reader) ReviewRevision(b *Brief, c site.Course) {
	if b.Base == nil {
		return
	}
	r.reviewHoleKeys(b, c)
	r.reviewRestyle(b, c)
	if !b.keepsLandform() && b.Landform != formation.Rolling {
		r.warn("terrain.landform", "a revision keeps its site and its holes, so the %s landform gives way round them; "+
			"a new layout would give the whole landform", b.Landform)
	}
}
