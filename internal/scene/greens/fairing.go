package greens

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// mostFairing is how far a rail may stand over its felt to follow a curve. It is a third of the ball's radius.
const mostFairing = dimension.BallRadius / 3

// faired returns a side with a section added in each length whose chord strays from the curve that it
// stands for by more than a tolerance. Sections move only towards the lane, so no gap opens beside the felt.
func (s side) faired(tolerance float64) side {
	last := len(s.sections) - 1
	// bulges holds how far the curve lies to the left of each length, which is towards the lane.
	bulges := make([]float64, last)
	for i := range bulges {
		if bulge := s.sagitta(i); math.Abs(bulge) > tolerance {
			bulges[i] = min(max(bulge, -mostFairing), mostFairing)
		}
	}
	fair := side{sections: s.sections[:1:1], along: s.along[:1:1], capFirst: s.capFirst, capLast: s.capLast}
	// Where the curve lies outside the walls, their corners are cut instead.
	cut := func(i int) float64 {
		if i == 0 || i == last {
			return 0
		}
		return max(-bulges[i-1]/2, 0) + max(-bulges[i]/2, 0)
	}
	for i, bulge := range bulges {
		if bulge != 0 {
			middle := s.sections[i].lerp(s.sections[i+1], 0.5).movedIn(max(bulge+(cut(i)+cut(i+1))/2, 0))
			fair.sections, fair.along = append(fair.sections, middle), append(fair.along, (s.along[i]+s.along[i+1])/2)
		}
		fair.sections, fair.along = append(fair.sections, s.sections[i+1].movedIn(cut(i+1))), append(fair.along, s.along[i+1])
	}
	return fair
}

// sagitta returns how far to the left of one of a side's lengths an arc would pass that joins its neighbours.
// It is 0 for a straight: one that doesn't turn the same way at both ends, or is much longer than they are.
func (s side) sagitta(i int) float64 {
	const unlike = 2.5 // times as long
	if i == 0 || i+2 >= len(s.sections) || min(s.sections[i].reach, s.sections[i+1].reach) < 0.9*dimension.RailWidth {
		return 0
	}
	way := func(k int) geom.Vec2 { return s.sections[k+1].foot.Sub(s.sections[k].foot).Plan() }
	before, own, after := way(i-1), way(i), way(i+1)
	in, out := before.Unit().Cross(own.Unit()), own.Unit().Cross(after.Unit())
	if in*out <= 0 || own.Len() > unlike*min(before.Len(), after.Len()) {
		return 0
	}
	return -own.Len() * (in + out) / 16
}

func (s railSection) movedIn(by float64) railSection {
	step := s.inner.Sub(s.outer).Unit().Scale(by)
	s.inner, s.outer = s.inner.Add(step), s.outer.Add(step)
	return s
}
