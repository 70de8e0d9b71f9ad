package camera

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/ease"
)

// peakOffset is how many steps before its own number a control point weighs most.
const peakOffset = (degree - 1) / 2

// A reel is the takes of a flight in order. The first and the last include their repeated ends.
type reel []*take

// assemble puts the chosen takes end to end, with each ball in time with its hole.
func (d *director) assemble() (*Flight, error) {
	var takes reel
	for i, b := range d.beats {
		t := *b.chosen.take
		switch {
		case i > 0:
			takes = append(takes, b.join)
		case b.sketches != nil:
			t.stations = slices.Concat(slices.Repeat(t.stations[:1], lead), t.stations)
		}
		if b.kind == Closing && b.sketches != nil {
			t.stations = slices.Concat(t.stations, slices.Repeat(t.stations[len(t.stations)-1:], lead))
		}
		takes = append(takes, &t)
	}
	f := &Flight{FieldOfView: d.options.FieldOfView, Step: d.step}
	f.Rolls = d.synchronise(takes)
	for _, t := range takes {
		for _, s := range t.stations {
			f.Positions, f.Targets = append(f.Positions, rounded(s.eye)), append(f.Targets, rounded(s.target))
		}
	}
	f.Shots = d.shots(takes, f.Duration())
	const rounding = 1.015 // a kept flight may be right on the limits
	if f.Validate() != nil || f.excess() > rounding {
		return nil, errNoWay
	}
	return f, nil
}

// shots cuts the flight at each end of each hole's take. Take 2i is that of beat i.
func (d *director) shots(takes reel, duration float64) []Shot {
	shots := []Shot{{Kind: Opening, Move: takes[0].move}}
	for i, b := range d.beats {
		open := &shots[len(shots)-1]
		switch b.kind {
		case Transition, Closing:
			open.Move = takes[2*i].move
		case Hole:
			if open.Move == "" {
				open.Move = takes[2*i-1].move
			}
			start, end := d.timeOf(takes, 2*i)+b.slip[0]*d.step, d.timeOf(takes, 2*i+1)+b.slip[1]*d.step
			open.End = start
			shots = append(shots, Shot{Hole, b.hole, start, end, takes[2*i].move}, Shot{Kind: Transition, Hole: b.hole, Start: end})
		}
	}
	last := &shots[len(shots)-1]
	last.Kind, last.Hole, last.End = Closing, 0, duration
	for i := range shots {
		if d.high {
			shots[i].Move = ""
		}
	}
	return shots
}

// timeOf returns the time at which the first station of a take weighs most.
func (d *director) timeOf(takes reel, i int) float64 {
	stations := -peakOffset
	for _, t := range takes[:i] {
		stations += len(t.stations)
	}
	return float64(stations) * d.step
}

// struck returns when the ball of a take should be struck if the take came some steps later, and when it can be.
func (d *director) struck(takes reel, i, delay int) (wanted, possible float64) {
	r := takes[i].roll
	wanted = d.timeOf(takes, i) + float64(ballLead+delay)*d.step
	if r.Period == 0 {
		return wanted, wanted
	}
	return wanted, r.Start + r.Period*math.Round((wanted-r.Start)/r.Period)
}

func (d *director) inTime(takes reel, i, delay int) bool {
	wanted, possible := d.struck(takes, i, delay)
	return math.Abs(wanted-possible) <= d.step/2+1e-9
}

// synchronise hurries or slows the takes before each ball that must meet something that moves, and returns the rolls.
func (d *director) synchronise(takes reel) (rolls []Roll) {
	free := 1 // the first take that may still be retimed
	for i, t := range takes {
		switch {
		case t.roll == nil || t.roll.Period == 0:
		case d.inTime(takes, i, 0) || slices.ContainsFunc(d.delays(takes, i), func(delay int) bool { return d.spread(takes, free, i, delay) }):
			free = i + 1
		default:
			t.move, t.roll = chaseMove, nil
		}
	}
	for i, t := range takes {
		if t.roll != nil {
			r := *t.roll
			_, r.Start = d.struck(takes, i, 0)
			rolls = append(rolls, r)
		}
	}
	return rolls
}

// delays returns the numbers of steps, more or fewer, that would put the ball of a take in time, with the best first.
// One is better if it puts later balls in time too, as those of an earlier flight may all be.
func (d *director) delays(takes reel, i int) (all []int) {
	const longest, haste, laterGain = 20.0, 1.5, 12.0 // s; what a step less costs, and a later ball gains, in steps more
	costs := map[int]float64{}
	for delay := -int(longest / d.step); float64(delay)*d.step < longest; delay++ {
		if !d.inTime(takes, i, delay) {
			continue
		}
		all, costs[delay] = append(all, delay), max(float64(delay), -haste*float64(delay))
		for k := i + 1; k < len(takes); k++ {
			if takes[k].roll != nil && takes[k].roll.Period > 0 && d.inTime(takes, k, delay) {
				costs[delay] -= laterGain
			}
		}
	}
	slices.SortStableFunc(all, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
	return all[:min(len(all), 4)]
}

// spread shares a delay among the takes from first up to end, a step at a time, and reports whether they could take it all.
// Takes that were kept from an earlier flight are the last to be changed.
func (d *director) spread(takes reel, first, end, delay int) bool {
	const mostHaste, mostDelay, keptCost = 0.25, 1.2, 0.8 // shares of a take's length
	way, trial := 1, slices.Clone(takes)
	most := mostDelay
	if delay < 0 {
		way, most = -1, mostHaste
	}
	changes, spent := make([]int, end), make([]bool, end)
	for delay != 0 {
		best, least := -1, math.Inf(1)
		for k := end - 1; k >= first; k-- {
			share := float64(way*changes[k]+1) / float64(len(takes[k].stations))
			cost := share
			if b := d.beats[(k+1)/2]; k%2 == 1 && b.kept || k%2 == 0 && b.sketches == nil {
				// What is modelled round a flight goes by its points, so one that passes near something is best left as it is.
				tight, _ := d.squeeze(takes[k].stations)
				cost += keptCost + min(2*tight, keptCost)
			}
			if takes[k].roll == nil && !spent[k] && share <= most && cost < least {
				best, least = k, cost
			}
		}
		if best < 0 {
			return false
		}
		if t := d.retimed(takes[best], trial[:best], trial[best+1:], changes[best]+way); t != nil {
			trial[best], changes[best], delay = t, changes[best]+way, delay-way
		} else {
			spent[best] = true
		}
	}
	copy(takes, trial)
	return true
}

// retimed returns a take with the same path and some stations more or fewer, or nil if that can't be flown between its neighbours.
func (d *director) retimed(t *take, before, after reel, more int) *take {
	var head, tail []station
	for i := len(before) - 1; len(head) < overlap; i-- {
		head = slices.Concat(before[i].stations, head)
	}
	for i := 0; len(tail) < overlap; i++ {
		tail = slices.Concat(tail, after[i].stations)
	}
	head, tail = head[len(head)-overlap:], tail[:overlap]
	path := Flight{Step: 1}
	for _, s := range slices.Concat(head, t.stations, tail) {
		path.Positions, path.Targets = append(path.Positions, s.eye), append(path.Targets, s.target)
	}
	// One more is sampled at each end, for the prefilter.
	count, out := len(t.stations)+more, *t
	out.stations = sampled(count+2, func(i int) Pose {
		return path.At(float64(overlap-1-peakOffset+i) - float64(more)*ease.InOut(float64(i)/float64(count+1)))
	})[1 : count+1]
	with := slices.Concat(head, out.stations, tail)
	if _, clear := d.squeeze(with); !clear || d.motion(with).over(flyable) > 1 {
		return nil
	}
	return &out
}
