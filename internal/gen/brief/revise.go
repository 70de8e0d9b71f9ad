package brief

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// takeFromBase fills a brief with the holes of the course that is revised, and with its site
// wherever the recipe is silent.
func (r Reader) takeFromBase(ctx context.Context, b *Brief) error {
	base, err := r.Inputs.Base()
	if err != nil {
		return err
	}
	if count := r.Recipe.Holes.Count; count != 0 && count != len(base.Holes) {
		return r.Blame("holes.count", "a revision keeps the %d holes of its course, so it can't have %d", len(base.Holes), count)
	}
	b.Base, b.Name, b.Scope = base, base.Name, r.Scope()
	origin := base.Site.Frame().OriginInLayout()
	out := geom.Motion{Shift: origin.Plan()}
	if b.Boundary == nil {
		b.Boundary = base.Site.Boundary.Moved(out)
	}
	if b.KeepClear == nil {
		b.KeepClear = lists.Map(base.Site.KeepClear, func(area geom.Polygon) geom.Polygon { return area.Moved(out) })
	}
	if b.North == 0 {
		b.North = base.Site.North
	}
	onBoundary := max(0.6, -base.Site.Boundary.Dist(base.Gate.Position.Plan())) + 0.1 // m
	gate := cmp.Or(r.restyle.gate, &base.Gate).Shifted(out.Shift)
	gate.Position.Y += origin.Y
	if at := gate.Position.Plan(); math.Abs(b.Boundary.Dist(at)) < onBoundary && (b.GateAt == nil || b.GateAt.Dist(at) < recipe.MaxGateOffset+onBoundary &&
		math.Abs(b.GateAt.Sub(at).Cross(gate.Inward)) < 0.1) {
		b.Gate, b.rerouted = &gate, r.restyle.rerouted
	}
	for _, h := range base.Holes {
		h = h.Closed() // the grading opens it again, if it and its stream stay
		line := lists.Map(h.Line, func(p geom.Vec3) geom.Vec3 { return p.Add(origin) })
		s := layout.Slot{Hole: h.Moved(out, origin.Y), Line: line, Kept: true, Was: h.Number}
		if draftMatches(h) {
			s.Draft = new(h.Draft.Moved(out, origin.Y))
		}
		b.Slots = append(b.Slots, s)
	}
	return r.applyRevision(ctx, b)
}

// draftMatches reports whether a hole has a draft, and has not been moved or reshaped by hand since.
func draftMatches(h site.Hole) bool {
	const sameSpot, sameArea = 0.002, 0.01 // m; m²
	area := func(h hole.Hole) (sum float64) {
		for _, part := range holeshape.Outline(h) {
			sum += part.Area()
		}
		return sum
	}
	return h.Draft != nil && h.Draft.Tee.Dist(h.Tee) < sameSpot && h.Draft.Cup.Plan().Dist(h.Cup.Plan()) < sameSpot &&
		len(h.Draft.Objects) == len(h.Objects) && math.Abs(area(*h.Draft)-area(h.Hole)) < sameArea
}

// redraft takes a hole that moves back to its draft, to be fitted to its new place. Its tee stays as it is.
func redraft(s *layout.Slot) {
	was := *s
	s.Hole, s.Draft, s.Line, s.Drafted, s.OwnPar = *was.Draft, nil, nil, true, was.Draft.Par == 0
	s.Hole.Name, s.Hole.Par = was.Hole.Name, cmp.Or(was.Draft.Par, was.Hole.Par)
	s.Access = walkway.SurveyWith(s.Hole, s.Landmark)
	if s.Access.Piece.Pin = was.Access.Piece.Pin; was.Level != nil {
		s.Level = new(*was.Level + s.Access.Base - was.Access.Base)
	}
}

func (r Reader) applyRevision(ctx context.Context, b *Brief) error {
	for i, number := range r.Recipe.Revise.Move {
		if number > len(b.Slots) {
			return r.Blame(tomlbind.Item("revise.move", i), noSuchHole, number, len(b.Slots))
		}
		b.Slots[number-1].Kept, b.Slots[number-1].Moves = false, true
	}
	for i, swap := range r.Recipe.Revise.Replace {
		key := tomlbind.Item("revise.replace", i)
		if swap.Hole > len(b.Slots) {
			return r.Blame(key+".hole", noSuchHole, swap.Hole, len(b.Slots))
		}
		h, err := r.replacement(i)
		if err != nil {
			return err
		}
		b.Slots[swap.Hole-1].Remake(h)
	}
	r.inherit(b)
	return r.completeHoles(ctx, b.Slots)
}

func (r Reader) replacement(i int) (hole.Hole, error) {
	swap, key := r.Recipe.Revise.Replace[i], tomlbind.Item("revise.replace", i)
	file, err := r.readHoles(swap.File)
	if err != nil {
		return hole.Hole{}, err
	}
	if swap.Pick > len(file.Holes) || swap.Pick == 0 && len(file.Holes) > 1 {
		return hole.Hole{}, r.Blame(key, "%s has %d holes: say which to take, with pick from 1 to %[2]d", swap.File, len(file.Holes))
	}
	return file.Holes[max(swap.Pick-1, 0)], nil
}

// keepUnchanged pins the holes that a revision leaves alone, with their heights and bypasses, and
// keeps the walkways between them. The holes that it moves go back to their drafts.
func (b *Brief) keepUnchanged() {
	out := b.Base.Site.Frame().OriginInLayout()
	for i := range b.Slots {
		if s := &b.Slots[i]; s.Kept {
			s.Access.Piece.Pin, s.Level = &geom.Motion{}, new(s.Access.Base)
			var bypass *site.Walkway
			if k := slices.IndexFunc(b.Base.Bypasses, func(w site.Walkway) bool { return w.From == i+1 }); k >= 0 {
				bypass = new(b.Base.Bypasses[k].Moved(geom.Motion{Shift: out.Plan()}, out.Y))
			}
			s.Access.KeepBypass(bypass)
		} else if s.Draft != nil {
			redraft(s)
		}
	}
	stays := func(stop int) bool {
		if stop == 0 {
			return b.Gate != nil && !b.rerouted
		}
		return b.Slots[stop-1].Kept
	}
	for i, w := range b.Base.Walkways {
		if stays(w.From) && stays(w.To) {
			b.Ways[i] = new(w.Moved(geom.Motion{Shift: out.Plan()}, out.Y))
		}
	}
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
	for _, w := range slices.Concat(b.Base.Walkways, b.Base.Bypasses) {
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
	r.reviewHoleKeys(c)
	r.reviewRestyle(b, c)
	if !b.keepsLandform() && b.Landform != formation.Rolling {
		r.warn("terrain.landform", "a revision keeps its site and its holes, so the %s landform gives way round them; "+
			"a new layout would give the whole landform", b.Landform)
	}
	const near = 0.5 // m
	shift := c.Site.Frame().OriginInLayout().Sub(b.Base.Site.Frame().OriginInLayout())
	stayed := func(now, was geom.Vec3) bool { return now.Add(shift).Plan().Dist(was.Plan()) < near }
	for i, number := range r.Recipe.Revise.Move {
		now, was := c.Holes[number-1], b.Base.Holes[number-1]
		if b.Slots[number-1].Access.Piece.Pin == nil && stayed(now.Tee, was.Tee) && stayed(now.Cup, was.Cup) {
			r.warn(tomlbind.Item("revise.move", i), "hole %d stays where it was, as no other place was found between its neighbours; "+
				"they can be moved too", number)
		}
	}
}
