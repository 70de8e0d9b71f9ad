package course

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/internal/gen/audit"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site"
)

// How many layouts Generate builds before it tries gentler land, and on the gentlest before it gives up.
const attemptsBeforeYielding, mostAttempts = 3, 6

// mostViewless is how many layouts are set aside because no landmark is seen from the gate.
const mostViewless = 2

var (
	errNoView = errors.New("no landmark can be seen from the gate")
	errNoBank = errors.New("no bank is free for a water mill")
)

func hasView(graded site.Course) bool {
	_, seen := graded.SeenFromGate(graded.Features())
	return seen
}

// A buildFunc makes the course of a layout. It stops as soon as the land is graded, if vet objects to that.
type buildFunc func(l *layout.Layout, vet func(graded site.Course) error) (site.Course, error)

// A reserve is a layout that was set aside for holes that don't lie on the land.
type reserve struct {
	*layout.Layout
	misfit float64 // m, summed over those holes
}

// bestCourse builds layouts until one keeps every rule. If none has all its holes on the land, the
// recipe is to blame, so the nearest is taken, with warnings. But land that can give way should do that instead.
func bestCourse(ctx context.Context, b *brief.Brief, first *layout.Layout, build buildFunc, warn func(brief.Warning)) (c site.Course, err error) {
	var reserves []reserve
	var viewless, bankless []*layout.Layout
	try := func(l *layout.Layout) {
		c, err = build(l, func(graded site.Course) error {
			misfits := audit.Misfits(graded)
			if err := tooSteep(misfits, l.Slots); err != nil {
				return err
			}
			if misfit, fault := avoidable(misfits, l.Slots); fault != nil && !b.Settled() {
				reserves = append(reserves, reserve{l, misfit})
				return refusal.OfLayout(fault)
			}
			if b.LacksMill(graded) {
				bankless = append(bankless, l)
				return refusal.OfLayout(errNoBank)
			}
			if len(viewless) < mostViewless && b.WantsView(graded) && !hasView(graded) {
				viewless = append(viewless, l)
				return refusal.OfLayout(errNoView)
			}
			return nil
		})
	}
	attempts := mostAttempts
	_, yields := b.Terrain.Gentler()
	if yields {
		attempts = attemptsBeforeYielding
	}
	try(first)
	steep := errors.Is(err, errTooSteep)
	for attempt := 1; attempt < attempts && refusal.BlamesLayout(err) && !b.Settled(); attempt++ {
		last := err.Error()
		if next, misfit := layout.Pack(ctx, &b.Brief, attempt); misfit == nil {
			try(next)
		}
		// Most of a revision is the same in each layout, and so is the slope of the land.
		if steep = steep && errors.Is(err, errTooSteep); (steep || b.Local && err != nil && err.Error() == last) && attempt+1 >= attemptsBeforeYielding {
			attempts = attempt + 1
		}
	}
	lacking := slices.Concat(viewless, bankless)
	for i := 0; i < len(lacking) && err != nil && ctx.Err() == nil; i++ {
		c, err = build(lacking[i], func(site.Course) error { return nil })
	}
	slices.SortStableFunc(reserves, func(a, b reserve) int { return cmp.Compare(a.misfit, b.misfit) })
	for i := 0; i < len(reserves) && !yields && err != nil && ctx.Err() == nil; i++ {
		c, err = build(reserves[i].Layout, func(site.Course) error { return nil })
	}
	if refusal.BlamesLayout(err) && !b.Settled() {
		return c, fmt.Errorf("%w (%d layouts were tried)", err, attempts)
	}
	if err == nil {
		warnOfMisfits(c, first, warn)
	}
	return c, err
}

func warnOfMisfits(c site.Course, l *layout.Layout, warn func(brief.Warning)) {
	for _, m := range audit.Misfits(c) {
		warn(brief.Warning{Message: m.In(c.Site.Frame().Unit) + ": " + cmp.Or(excuse(m, l.Slots[m.Hole-1]), noBetterLayout)})
	}
}

const noBetterLayout = "no layout was found that keeps it on the land. Gentler land, fewer pins, a shorter step-free run or a larger site would help"

// avoidable sums the misfits that another layout might mend, and returns the last of them.
func avoidable(misfits []audit.Misfit, slots []layout.Slot) (sum float64, last error) {
	for _, m := range misfits {
		if excuse(m, slots[m.Hole-1]) == "" {
			sum, last = sum+m.Height, m
		}
	}
	return sum, last
}

// excuse says how the designer's own choice forces a misfit on any layout. It is empty if none does.
func excuse(m audit.Misfit, s layout.Slot) string {
	switch {
	case s.LevelPinned:
		return "it is pinned at that level"
	case s.Kept:
		return "a revision keeps it where it stood"
	case s.Shift != nil:
		return "the recipe puts it there"
	case !m.Sunken && !s.Drafted && (site.Hole{Hole: s.Hole}).Rise() > site.TallestBase:
		return "the hole itself is that tall"
	}
	return ""
}
