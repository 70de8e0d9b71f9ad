package brief

import (
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// reorder gives a revision its slots in their new order, and marks those that leave their places. One that is added is empty.
func (r Reader) reorder(b *Brief) error {
	revise, old := r.Recipe.Revise, layout.SlotsOf(b.Base)
	for i, number := range revise.Move {
		if number > len(old) {
			return r.Blame(tomlbind.Item("revise.move", i), noSuchHole, number, len(old))
		}
		old[number-1].Kept, old[number-1].Moves = false, true
	}
	for place, number := range (recipe.Revise{Swap: revise.Swap}).Order(len(old)) {
		s := &old[number-1]
		s.Takes, s.Kept = place+1, s.Kept && place+1 == number
	}
	if err := r.shiftHoles(b.Base, old); err != nil {
		return refusal.ForAnySeed(err)
	}
	b.Slots = lists.Map(revise.Order(len(old)), func(number int) layout.Slot {
		if number == 0 {
			return layout.Slot{}
		}
		return old[number-1]
	})
	return nil
}

// Middle returns the point of a hole about which a shift turns it.
func Middle(h site.Hole) geom.Vec2 { return footprint.Bounds(h.Outline()).Centre() }

// shiftedHole returns the number in the id of a hole, and whether it is one.
func shiftedHole(s recipe.Shift) (int, bool) {
	digits, named := strings.CutPrefix(s.ID, "hole_")
	number, err := strconv.Atoi(digits)
	return number, named && err == nil
}

// shiftHoles gives the slots of a base the motions that the recipe asks for.
func (r Reader) shiftHoles(base *site.Course, slots []layout.Slot) error {
	const still = 0.0005 // m
	origin := base.Site.Frame().OriginInLayout().Plan()
	for i, shift := range r.Recipe.Revise.Shifts {
		number, ok := shiftedHole(shift)
		key := tomlbind.Item("revise.shift", i) + ".id"
		switch {
		case !ok:
			continue
		case number < 1 || number > len(slots):
			return r.Blame(key, noSuchHole, number, len(slots))
		case shift.ID != site.HoleID(number):
			return r.Blame(key, "the id of hole %d is %q", number, site.HoleID(number))
		case slots[number-1].Moves:
			return r.Blame(key, "hole %d is in revise.move too, which places it afresh; give one or the other", number)
		}
		s, m := &slots[number-1], shift.Motion(Middle(base.Holes[number-1]).Add(origin))
		if !s.Kept || slices.ContainsFunc([]geom.Vec2{s.Hole.Tee.Plan(), s.Hole.Cup.Plan()}, func(p geom.Vec2) bool { return m.Apply(p).Dist(p) > still }) {
			s.Kept, s.Shift = false, &m
		}
	}
	return nil
}
