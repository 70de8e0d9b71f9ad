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
	key, names := "holes.families", r.Recipe.Holes.Families
	if e.slot.Family != "" {
		key, names = recipe.SlotKey(e.index, "family"), []string{e.slot.Family}
	}
	if err := holegen.CheckAccessible(lists.Map(names, recipe.FamilyName)...); err != nil {
		return r.Blame(key, "hole %d is to be accessible, and %w; choose another family for it, or lower accessible", i+1, err)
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
	return r.Blame("accessible", "%s can't be played from a wheelchair as it is: %w. That is %w, %.1f from the tee. "+
		"Change it there, put another hole in its place, or set accessible to %d or less", name, fault, place, frame.Length(fromTee), i)
}

// checkSurveys refuses the accessible holes that have been found not to comply, with their landmarks or in a revision.
func (r Reader) checkSurveys(slots []layout.Slot) (err error) {
	for i, s := range slots {
		if s.Access.Fault != nil {
			err = errors.Join(err, r.inaccessible(i, Entry{}, s.Hole, *s.Access.Fault))
		}
	}
	return err
}
