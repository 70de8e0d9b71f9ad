package brief

import (
	"context"
	"errors"
	"fmt"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/access"
)

// checkAccessible refuses a running order whose accessible places have holes, or ask for families, that can't comply.
// It does so before any hole is drawn.
func (r Reader) checkAccessible(ctx context.Context, order []Entry) error {
	faults := make([]error, min(r.Recipe.Accessible, len(order)))
	err := parallel.For(ctx, len(faults), func(i int) {
		if e := order[i]; e.Given == nil {
			faults[i] = r.checkFamily(i, e)
		} else if fault := walkway.SurveyAs(*e.Given, nil, true).Fault; fault != nil {
			faults[i] = r.inaccessible(i, e, *e.Given, *fault)
		}
	})
	if err != nil {
		return err
	}
	return refusal.ForAnySeed(errors.Join(faults...))
}

// checkFamily returns an error if the new hole of an accessible place can be of no family that the recipe allows.
func (r Reader) checkFamily(i int, e Entry) error {
	if e.slot.Family != "" {
		return r.checkFamilies(i, recipe.SlotKey(e.index, "family"), e.slot.Family)
	}
	return r.checkFamilies(i, "holes.families", r.Recipe.Holes.Families...)
}

// checkFamilies returns an error, about a key of the recipe, unless an accessible hole can be of one of some families.
func (r Reader) checkFamilies(i int, key string, names ...string) error {
	if err := holegen.CheckAccessible(lists.Map(names, recipe.FamilyName)...); err != nil {
		return r.Blame(key, "hole %d: %w; choose another family, or set accessible to %d", i+1, err, i)
	}
	return nil
}

// inaccessible words the fault of a hole that keeps its shape. The place is in the coordinates that it was given in.
func (r Reader) inaccessible(i int, e Entry, h hole.Hole, fault access.Fault) error {
	name, fromTee := fmt.Sprint("hole ", i+1), fault.At.Dist(h.Tee.Plan())
	if h.Name != "" && h.Name != plainName(i+1) {
		name += fmt.Sprintf(" (%q)", h.Name)
	}
	var place error
	switch line := e.slot.Line; {
	case line != nil:
		place = frame.Errorf("near [%#.1f, %#.1f] by its line", frame.Length(line[0][0]+fault.At.X), frame.Length(line[0][1]-fault.At.Z))
	case e.Given != nil:
		place = fmt.Errorf("near x = %.1f, z = %.1f in its file", fault.At.X, fault.At.Z)
	default:
		place = frame.Errorf("%.1f from its cup", frame.Length(fault.At.Dist(h.Cup.Plan())))
	}
	return r.Blame("accessible", "%s can't be accessible, %w and %.1f from its tee: %w; "+
		"change it there, put another hole in its place, or set accessible to %d", name, place, frame.Length(fromTee), fault, i)
}

// newlyAccessible reports whether a revision takes a hole that was not accessible, as it is, to a place that must be.
func (b *Brief) newlyAccessible(s layout.Slot) bool {
	return s.Accessible && b.Base != nil && s.Inherited() && s.Was > b.Base.Accessible
}

// checkSurveys refuses the accessible holes that have been found not to comply, with their landmarks or in a revision.
func (r Reader) checkSurveys(b *Brief) (err error) {
	for i, s := range b.Slots {
		fault := s.Access.Fault
		if path := s.Access.Bypass; fault == nil && path != nil && b.newlyAccessible(s) {
			fault = &access.Fault{Clause: access.GreenRouteClause, At: path.Points[0].Plan(),
				Cause: errors.New("it needs paving beside it, which a revision gives only to a hole that it replaces")}
		}
		if _, apart := b.WayBack(); fault == nil && apart && i+1 == b.Accessible && len(s.Access.Piece.Exits) > 0 && !s.Access.LeftByTwo() {
			fault = &access.Fault{Clause: access.OrderClause, At: s.Hole.Cup.Plan(),
				Cause: errors.New("it is the last accessible hole, and has no room for two kerbs, one to the next hole and one to the gate")}
		}
		if fault != nil {
			err = errors.Join(err, r.inaccessible(i, Entry{}, s.Hole, *fault))
		}
	}
	return err
}
