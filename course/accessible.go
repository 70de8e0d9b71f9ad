package course

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/gen/audit"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site"
)

var errTooSteep = errors.New("the land is too steep for a wheelchair's slopes")

// tooSteep returns an error if the accessible route has sunk one of its holes in a trench, or raised it on posts.
// That is how land that is too steep for it shows, since the levels can always be made to meet.
func tooSteep(misfits []audit.Misfit, slots []layout.Slot) error {
	accessible := slices.DeleteFunc(slices.Clone(misfits), func(m audit.Misfit) bool { return !slots[m.Hole-1].Accessible })
	if _, fault := avoidable(accessible, slots); fault != nil {
		return refusal.OfLayout(fmt.Errorf("%w: %w", errTooSteep, fault))
	}
	return nil
}

// adviseAccessible adds to the error of a new course how many of its holes can be accessible, if fewer would help.
func adviseAccessible(ctx context.Context, r brief.Reader, land landform.Land, b *brief.Brief, err error) error {
	sure := errors.Is(err, errTooSteep) || errors.Is(err, brief.ErrNoRoomForRoute)
	if b == nil || b.Accessible == 0 || b.Base != nil || !sure && !refusal.BlamesLayout(err) {
		return err
	}
	works, fails := 0, b.Accessible
	for fails-works > 1 && ctx.Err() == nil {
		if count := (works + fails) / 2; buildsWithAccessible(ctx, r, land, count) {
			works = count
		} else {
			fails = count
		}
	}
	switch {
	case works > 0:
		return r.Blame("accessible", "%w. %s could be accessible: accessible = %d works", err, spelling.Counted(works, "hole"), works)
	case sure:
		return r.Blame("accessible", "%w. No smaller count was found to work: try the gate on more level ground, or a larger site", err)
	}
	return err
}

// buildsWithAccessible reports whether the first layout of the recipe keeps every rule with some count of accessible holes.
// Generate falls back on such a layout, whatever else it tries, so the count is sure to work.
func buildsWithAccessible(ctx context.Context, r brief.Reader, land landform.Land, count int) bool {
	r.Recipe.Accessible, r.Warn = count, func(brief.Warning) {}
	b, l, err := r.LayOutQuickly(ctx, land)
	if err == nil {
		_, err = build(ctx, r, b.LaidOut(l), l, func(graded site.Course) error { return tooSteep(audit.Misfits(graded), l.Slots) }, Options{})
	}
	return err == nil
}
