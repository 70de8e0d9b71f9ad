package brief

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/packing"
)

// fitLocally lays out a revision whose land stays as it is. If new holes don't fit, smaller ones are drawn. Then
// their neighbours make room, and last the landmarks of the holes that move are left out: first those beside them.
func (r Reader) fitLocally(ctx context.Context, land landform.Land) (*Brief, *layout.Layout, error) {
	for restraint := r.restraint; ; {
		draft, err := r.gather(ctx, land, r.tighten)
		if err != nil {
			return nil, nil, err
		}
		b, err := r.site(ctx, *draft, land)
		if err != nil {
			return nil, nil, err
		}
		if err := b.barCliffs(ctx); err != nil {
			return nil, nil, err
		}
		b.tighten, b.Yields = r.tighten, b.Generated && r.tighten < tightest
		l, err := layout.Pack(ctx, &b.Brief, 0)
		switch {
		case !layout.Misfit(err):
			return b, l, err
		case b.Yields:
			r.tighten++
		case b.optional && r.restraint < noLandmarks:
			r.restraint = noLandmarks
		case b.housedMover(err) > 0 && !slices.Contains(r.opened, b.housedMover(err)):
			r.opened, r.restraint = append(slices.Clip(r.opened), b.housedMover(err)), restraint
		default:
			return b, l, err
		}
	}
}

// housedMover returns the number of the hole nearest in the round to a misfit, among those that a revision finds a place for
// with a landmark that they are played through. It is 0 if there is none.
func (b *Brief) housedMover(err error) (number int) {
	misfit, ok := errors.AsType[*packing.FitError](err)
	if !ok {
		return 0
	}
	apart := func(slot int) int { return max(slot-misfit.Piece, misfit.Piece-slot) }
	for i, s := range b.Slots {
		housed := s.Inherited() && s.Access.Piece.Pin == nil && s.Landmark != nil && s.Landmark.Through
		if housed && (number == 0 || apart(i) < apart(number-1)) {
			number = i + 1
		}
	}
	return number
}

// openHoles wishes away the landmarks of the holes that have found no room with them, unless their slots name them.
func (r Reader) openHoles(b *Brief, wishes []holeWish) {
	for _, number := range r.opened {
		if l, w := b.Slots[number-1].Landmark, &wishes[number-1]; l != nil && w.landmark == "" {
			w.landmark = recipe.NoLandmark
			b.lacks("", "%s, %s, is left out, as hole %d finds no room with it in its new place", l.Name(), l.ID, number)
		}
	}
}

// WithSmallerHoles returns a reader that draws the new holes of a local revision smaller than a brief has them.
// It reports false if there are none, or they are as small as they get.
func (r Reader) WithSmallerHoles(b *Brief) (Reader, bool) {
	r.tighten = b.tighten + 1
	return r, b.Local && b.Generated && b.tighten < tightest
}

// WithFewerSlots returns a reader that leaves out some of the slots that gave other holes to a revision which failed: at
// first that of the largest hole, and then the rest. It reports false if there are none.
func (r Reader) WithFewerSlots(b *Brief) (Reader, bool) {
	if b == nil || len(b.recast) == 0 {
		return r, false
	}
	more := b.recast
	if span := func(i int) float64 { return footprint.Bounds(b.Slots[i].Access.Piece.Outline).Size().Len() }; r.spurned == nil {
		more = []int{slices.MaxFunc(more, func(i, j int) int { return cmp.Compare(span(i), span(j)) })}
	}
	r.spurned = slices.Concat(r.spurned, more)
	return r, true
}

// barCliffs keeps what a local revision lays out off the cliffs, the gorge and the sea of its landform.
func (b *Brief) barCliffs(ctx context.Context) error {
	if b.Settled() || b.Terrain.Planned == nil {
		return nil
	}
	unbuildable, crossings, err := b.Terrain.Barred(ctx, b.Boundary)
	b.Unbuildable, b.Crossings = unbuildable, slices.Concat(b.Crossings, crossings)
	return err
}

// LaidOut returns a brief with the slots and the walkways of a layout of it, for which some may have given way.
func (b *Brief) LaidOut(l *layout.Layout) *Brief {
	own := *b
	own.Brief = *l.Brief
	return &own
}

// blameObstruction gives a layout's *Obstruction the key that put its hole there. It passes any other error on.
func (r Reader) blameObstruction(b *Brief, err error) error {
	o, ok := errors.AsType[*layout.Obstruction](err)
	if !ok {
		return err
	}
	return refusal.ForAnySeed(r.Blame(r.placingKey(b, o.Hole), "%w", o))
}

// placingKey returns the key that gives a hole of a revision its place.
func (r Reader) placingKey(b *Brief, number int) string {
	revise, was := r.Recipe.Revise, b.Was(number)
	for _, list := range []struct {
		key   string
		index int
	}{
		{"pin", slices.IndexFunc(r.Recipe.Pins, func(pin recipe.Pin) bool { return pin.Hole == number })},
		{"revise.shift", slices.IndexFunc(revise.Shifts, func(s recipe.Shift) bool { return s.ID == site.HoleID(was) })},
		{"revise.add", slices.Index(revise.Add, number)},
		{"revise.move", slices.Index(revise.Move, was)},
		{"revise.swap", slices.IndexFunc(revise.Swap, func(pair []int) bool { return slices.Contains(pair, was) })},
		{"revise.replace", slices.IndexFunc(revise.Replace, func(swap recipe.Replace) bool { return swap.Hole == was })},
	} {
		if list.index >= 0 {
			return tomlbind.Item(list.key, list.index)
		}
	}
	return "revise"
}

// ReviewLayout warns of the holes that a revision could not put where they were wanted, or leave where they were.
func (r Reader) ReviewLayout(b *Brief, l *layout.Layout) {
	const (
		noticed = 0.5 // m
		drawn   = 3.0 // m; a hole that is drawn for a place has no exact one
	)
	if b.Base == nil {
		return
	}
	for i, s := range l.Slots {
		switch strayed := s.Strayed(l.Packed.Places[i]); {
		case s.Nudged:
			r.warn("", "hole %d has moved by up to %.1f, to make room; no layout was found that leaves it where it was", i+1, frame.Length(strayed))
		case s.Moves && s.Access.Piece.Pin == nil && strayed < noticed:
			r.warn(r.placingKey(b, i+1), "hole %d stays where it was, as no other place was found between its neighbours; they can be moved too", s.Was)
		case s.Remade && !s.Moves && s.Takes == s.Was && s.Was > 0 && (strayed > drawn || strayed > noticed && !s.Drafted):
			r.warn(r.placingKey(b, i+1), "the new hole %d doesn't fit where the old one stood, so it is %.1f from there", i+1, frame.Length(strayed))
		}
	}
}
