package packing

import (
	"context"
	"slices"
)

// repair anneals again the surroundings of whatever is infeasible or stretched, one at a time, and
// keeps each result that is better. So the effort grows linearly with the number of pieces, where
// starting afresh would grow exponentially.
func (c *circuit) repair(ctx context.Context) {
	if c.hopeless() {
		return
	}
	const patience = 3 // repairs in a row that mend little, after which a hasty search gives up
	idle := 0
	for effort := 6 + len(c.active)/2; effort > 0 && (idle < patience || !c.Hasty) && ctx.Err() == nil; effort-- {
		troubled := slices.DeleteFunc(slices.Clone(c.active), func(i int) bool { return c.at(i).penalty == 0 })
		if len(troubled) == 0 {
			troubled = slices.DeleteFunc(slices.Clone(c.active), func(i int) bool { return !c.stretched(i, tolerance) })
			effort--
		}
		if len(troubled) == 0 {
			break
		}
		window := c.around(troubled[c.random.IntN(len(troubled))])
		places, links, before := slices.Clone(c.places), slices.Clone(c.links), c.sum(window)
		schedule := repairSchedule
		if chord := len(c.stops); c.laysChordAt(0) && idle%2 == 1 && c.obstructed(chord) { // it may be too long to bend clear
			window = slices.Compact(slices.Sorted(slices.Values(append(window, 0, c.Accessible))))
			before, schedule = c.sum(window), polishSchedule
			c.reroute([]int{chord})
		}
		c.anneal(ctx, window, schedule)
		c.anneal(ctx, window, settleSchedule)
		after := c.sum(window)
		if after.compare(before) >= 0 {
			c.places, c.links = places, links
		}
		if idle++; after.penalty < before.penalty/2 {
			idle = 0
		}
	}
	c.total = c.sum(c.active)
}

// around picks the stops that are near stop i, on the circuit or on the ground.
func (c *circuit) around(i int) []int {
	along := 1 + c.random.IntN(3)
	reach := c.extent(i).Grow(c.Gap * c.random.Float64())
	return slices.DeleteFunc(slices.Clone(c.active), func(k int) bool {
		apart := max(i-k, k-i)
		return min(apart, len(c.stops)-apart) > along && !reach.Overlaps(c.extent(k))
	})
}

// How far beyond comfort a walk may be, in metres.
const (
	tolerance     = 1.5           // before the search works on it again
	lateTolerance = 2 * tolerance // before a repaired circuit is passed over, or a third round is begun
)

// stretched reports whether the walk on from stop i is more than a length beyond comfort, though the
// search could shorten it.
func (c *circuit) stretched(i int, by float64) bool {
	const fewest = 4 // stops; a smaller circuit can't close up
	k := max(c.next(i), 1)
	if c.accessible(i) {
		by += accessibleDetour
	}
	return i > 0 && len(c.stops) > fewest && (c.free(i) || c.free(k)) && c.span(i, k) > c.comfortable()+c.excuse(i)+by
}

// satisfies reports whether the circuit is feasible, with no walk stretched by more than a length.
func (c *circuit) satisfies(by float64) bool {
	return c.total.penalty == 0 && !slices.ContainsFunc(c.active, func(i int) bool { return c.stretched(i, by) })
}

// hopeless reports whether the pieces are so crowded that more effort would be wasted.
func (c *circuit) hopeless() bool {
	const perStop = 1.5 // m of penalty
	return !c.plot.own && c.total.penalty > perStop*float64(len(c.stops)+4)
}
