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
	surveys := make([]walkway.Access, len(faults))
	err := parallel.For(ctx, len(faults), func(i int) {
		if e := order[i]; e.Given == nil {
			faults[i] = r.checkFamily(i, e)
		} else {
			surveys[i] = walkway.SurveyAs(*e.Given, nil, true)
		}
	})
	if err != nil {
		return err
	}
	for i, a := range surveys {
		if a.Fault != nil {
			faults[i] = r.inaccessible(i, order[i], *order[i].Given, *a.Fault, lowerCount(surveys[:i]))
		}
	}
	return refusal.ForAnySeed(errors.Join(faults...))
}

// lowerCount returns the most of the first holes that could be accessible: none has a fault, and the last has a kerb
// for the way back too. The survey of a hole that is yet to be drawn is the zero one.
func lowerCount(surveys []walkway.Access) (count int) {
	for i, a := range surveys {
		if a.Fault != nil {
			break
		}
		if !a.Accessible || a.LeftByTwo() {
			count = i + 1
		}
	}
	return count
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
func (r Reader) inaccessible(i int, e Entry, h hole.Hole, fault access.Fault, count int) error {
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
	case fault.At == h.Cup.Plan():
		place = errors.New("at its cup")
	default:
		place = frame.Errorf("%.1f from its cup", frame.Length(fault.At.Dist(h.Cup.Plan())))
	}
	return r.Blame("accessible", "%s can't be accessible, %w and %.1f from its tee: %w; "+
		"change it there, put another hole in its place, or set accessible to %d", name, place, frame.Length(fromTee), fault, count)
}

// newlyAccessible reports whether a revision takes a hole that was not accessible, as it is, to a place that must be.
func (b *Brief) newlyAccessible(s layout.Slot) bool {
	return s.Accessible && b.Base != nil && s.Inherited() && s.Was > b.Base.Accessible
}

// checkSurveys refuses the accessible holes that have been found not to comply, with their landmarks or in a revision.
func (r Reader) checkSurveys(b *Brief) (err error) {
	surveys := lists.Map(b.Slots, func(s layout.Slot) walkway.Access { return s.Access })
	for i, s := range b.Slots {
		fault := s.Access.Fault
		if paths := s.Access.Bypasses; fault == nil && paths != nil && b.newlyAccessible(s) {
			fault = &access.Fault{Clause: access.GreenRouteClause, At: paths[0].Points[0].Plan(),
				Cause: errors.New("it needs paving beside it, which a revision gives only to a hole that it replaces")}
		}
		if _, apart := b.WayBack(); fault == nil && apart && i+1 == b.Accessible && len(s.Access.Piece.Exits) > 0 && !s.Access.LeftByTwo() {
			fault = &access.Fault{Clause: access.OrderClause, At: s.Hole.Cup.Plan(),
				Cause: errors.New("it is the last accessible hole, and has no room for two kerbs, one to the next hole and one to the gate, " +
					"as it needs unless all the holes are accessible")}
		}
		if fault != nil {
			err = errors.Join(err, r.inaccessible(i, Entry{}, s.Hole, *fault, lowerCount(surveys[:i])))
		}
	}
	return err
}
