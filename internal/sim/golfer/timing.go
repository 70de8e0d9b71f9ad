package golfer

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/internal/sim/ball"
)

const (
	// A golfer thinks of putting at moments that are a share of the shortest period apart, and at most longestBeat.
	beatsInPeriod = 16
	longestBeat   = 0.25 // s
	mostBeats     = 96   // in the longest period; they are farther apart in a very long one
	// waitCost makes the sooner of two moments that are as good the better.
	waitCost = 0.005 // strokes for each second
)

// A rhythm is how a golfer watches what moves on a hole. It is zero if nothing does.
type rhythm struct {
	period float64 // s: the longest
	beat   float64 // s between the moments that it thinks of
	beats  int     // in the period
	margin int     // beats to each side of a moment that its errors may reach
}

func newRhythm(green *ball.Green, timeError float64) rhythm {
	shortest, longest := green.Periods()
	if longest == 0 {
		return rhythm{}
	}
	beat := max(min(shortest/beatsInPeriod, longestBeat), longest/mostBeats)
	beats := int(math.Ceil(longest / beat))
	margin := min(int(math.Ceil(1.5*timeError/beat)), beats/4)
	return rhythm{longest, beat, beats, margin}
}

// anyMoment returns a time at which a golfer might step up to the ball.
func (r rhythm) anyMoment(random *rand.Rand) float64 {
	const periods = 16 // so that objects with different periods are met in every arrangement
	if r.period == 0 {
		return 0
	}
	return periods * r.period * random.Float64()
}

// timed returns a shot with its moment chosen: the first with nothing in the way for a margin to each side,
// or else the best in a whole period. A shot that goes near nothing that moves is played at once.
func (p *planner) timed(s ball.Shot) ball.Shot {
	r := &p.rhythm
	if s.Time = p.ready; r.period == 0 {
		return s
	}
	width := 2*r.margin + 1
	costs := make([]float64, 0, r.beats+width)
	best, least, unhindered := s, math.Inf(1), 0
	for beat := 0; beat < r.beats+width-1 && unhindered < width; beat++ {
		s.Time = p.ready + float64(beat)*r.beat
		result := p.green.Roll(p.from, s)
		if beat == 0 && !result.Timed {
			return s
		}
		costs = append(costs, p.cost(result))
		if unhindered++; result.Hindered {
			unhindered = 0
		}
		if len(costs) < width {
			continue
		}
		wait := float64(beat-r.margin) * r.beat
		if cost := peakedMean(costs[len(costs)-width:]) + waitCost*wait; cost < least {
			best.Time, least = p.ready+wait, cost
		}
	}
	return best
}

// peakedMean returns the mean of some values, with weights that fall evenly from the middle to the ends.
func peakedMean(values []float64) float64 {
	var sum, weights float64
	for i, v := range values {
		weight := float64(min(i+1, len(values)-i))
		sum, weights = sum+weight*v, weights+weight
	}
	return sum / weights
}
