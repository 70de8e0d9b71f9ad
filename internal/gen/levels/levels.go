// Package levels chooses the heights of the stops on a circuit together, since the links between
// them can climb only so much, and only by certain amounts.
//
// With the first stop's level fixed the circuit is a chain, and dynamic programming over levels a
// centimetre apart finds the cheapest choice exactly, however uneven the costs.
package levels

import (
	"context"
	"fmt"
	"math"
)

// A Stop is something to be given a level.
type Stop struct {
	Natural float64               // the level that the ground suggests
	Cost    func(float64) float64 // of a level; it is not asked if the stop is fixed
	Fixed   bool                  // the level must be Natural
	Home    *Link                 // a further link, from it to stop 0
	Split   *Split                // only for SolveSplit
}

// A Link leads from a stop to the next.
type Link struct {
	// Cost is the cost of the next stop's level less this one's. It is +Inf where that can't be built.
	Cost func(difference float64) float64
	// Least and Most bound the differences that can be built.
	Least, Most float64
}

// An Error says that no levels exist for the stops up to one link. A Home link comes after all the others.
type Error struct{ Link int }

func (e *Error) Error() string { return fmt.Sprintf("link %d can't climb far enough", e.Link) }

// Step is the spacing of the levels that are tried, in metres.
const Step = 0.01

// Solve gives a level to each stop. Link i leads from stop i to the next, and the last to stop 0.
// The first stop's level is the best of a dozen or so round its natural one.
func Solve(ctx context.Context, stops []Stop, links []Link) (best []float64, err error) {
	// Nearly every circuit is solved within the first range, which is the quickest.
	for _, reach := range []float64{2.5, 10, 40} {
		least := math.Inf(1)
		for _, share := range []float64{0, 0.04, -0.04, 0.08, -0.08, 0.16, -0.16, 0.32, -0.32, 0.64, -0.64} {
			first, cost := stops[0].Natural+share*reach, 0.0
			if !stops[0].Fixed {
				cost = stops[0].Cost(first)
			} else if share != 0 {
				break
			}
			var levels []float64
			var rest float64
			if levels, rest, err = solveFrom(ctx, stops, links, first, int(reach/Step)); err == nil && cost+rest < least {
				best, least = levels, cost+rest
			}
		}
		if best != nil || ctx.Err() != nil {
			return best, ctx.Err()
		}
	}
	return nil, err
}

// A column of the dynamic programme holds the levels open to a stop, lowest first, and the cheapest way to each.
type column struct {
	lowest float64
	cost   []float64
	from   []int32 // an index into the column before
}

func solveFrom(ctx context.Context, stops []Stop, links []Link, first float64, reach int) ([]float64, float64, error) {
	stages := []column{{lowest: first, cost: []float64{0}}}
	for i, link := range links {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		stop := Stop{Natural: first, Fixed: true}
		if i+1 < len(stops) {
			stop = stops[i+1]
		}
		next, ok := stages[i].advance(link, stop, reach)
		if !ok {
			return nil, 0, &Error{i}
		}
		if stop.Home != nil && !next.returnTo(first, *stop.Home) {
			return nil, 0, &Error{len(links)}
		}
		stages = append(stages, next)
	}
	levels := make([]float64, len(stops))
	for i, k := len(stops), int32(0); i > 0; i-- {
		k = stages[i].from[k]
		levels[i-1] = stages[i-1].lowest + float64(k)*Step
	}
	return levels, stages[len(stops)].cost[0], nil
}

func (s column) advance(link Link, stop Stop, reach int) (next column, ok bool) {
	if stop.Fixed {
		reach = 0
	}
	next = column{stop.Natural - float64(reach)*Step, make([]float64, 2*reach+1), make([]int32, 2*reach+1)}
	// Level k of the next column is k-i steps, plus an offset, above level i of this one.
	offset := next.lowest - s.lowest
	least := max(int(math.Floor((link.Least-offset)/Step)), 1-len(s.cost))
	most := min(int(math.Ceil((link.Most-offset)/Step)), len(next.cost)-1)
	climbs := make([]float64, max(most-least+1, 0))
	for d := range climbs {
		climbs[d] = link.Cost(offset + float64(least+d)*Step)
	}
	for k := range next.cost {
		best := math.Inf(1)
		for i := max(k-most, 0); i <= min(k-least, len(s.cost)-1); i++ {
			if cost := s.cost[i] + climbs[k-i-least]; cost < best {
				best, next.from[k] = cost, int32(i)
			}
		}
		if !math.IsInf(best, 1) {
			if ok = true; !stop.Fixed {
				best += stop.Cost(next.lowest + float64(k)*Step)
			}
		}
		next.cost[k] = best
	}
	return next, ok
}

// returnTo adds the cost of a link from each of the column's levels to another, and reports whether any is still open.
func (s column) returnTo(level float64, home Link) (ok bool) {
	for k := range s.cost {
		if difference := level - s.lowest - float64(k)*Step; difference < home.Least || difference > home.Most {
			s.cost[k] = math.Inf(1)
		} else {
			s.cost[k] += home.Cost(difference)
		}
		ok = ok || !math.IsInf(s.cost[k], 1)
	}
	return ok
}
