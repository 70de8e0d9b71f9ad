package plan

import (
	"cmp"
	"math"

	"github.com/puttscape/puttscape/geom"
)

// farthestCallout is the length of the longest leader, in mm.
const farthestCallout = 45

// callout sets a text in the best clear place round a point, at least a gap from it, with a leader if it is not close.
// It reports whether there was one within reach of a leader.
func (s *sheet) callout(st style, text string, at point, gap, reach float64) bool {
	const close = 1.2 // mm
	place, end, found := s.placeFor(st, text, at, gap, reach)
	if found && end.Dist(at) > gap+close {
		s.leaderLine(st, at, end)
	}
	if found {
		s.label(st, place, text)
	}
	return found
}

// leader is callout for a point among others, which needs its leader however short that is.
func (s *sheet) leader(st style, text string, at point, reach float64) bool {
	const shortest = 1.4 // mm
	place, end, found := s.placeFor(st, text, at, shortest, reach)
	if found {
		s.leaderLine(st, at, end)
		s.label(st, place, text)
	}
	return found
}

// spot is callout for a level or a depth, whose place it marks with a cross.
func (s *sheet) spot(st style, text string, at point, reach float64) bool {
	if s.costs.cost(geom.Polygon{at}, costCell) >= overLabel && reach < farthestCallout || !s.callout(st, text, at, 1, reach) {
		return false
	}
	s.cross(cmp.Or(st.colour, ink), at)
	s.costs.take(geom.Polygon{at}, 0.8, overLeader)
	return true
}

func (s *sheet) cross(colour string, at point) {
	s.draw(pen{Stroke: colour, Width: 0.16}, path{}.star(at, 0.8, math.Pi/4, 4, 0).circle(at, 0.4))
}

func (s *sheet) leaderLine(st style, from, to point) {
	s.under(pen{Stroke: cmp.Or(st.colour, ink), Width: 0.12}, path{}.line(from, to))
	s.takeLine([]point{from, to}, 0, overLeader)
}

// placeFor returns the middle of the cheapest place for a text round a point, and where a leader would meet it.
func (s *sheet) placeFor(st style, text string, at point, gap, reach float64) (place, end point, found bool) {
	const directions, perMM = 16, 0.3 // a count; the cost of a leader
	least := float64(anyCost)
	for far := 0.0; s.view.Area.Contains(at) && far <= reach && far*perMM < least; far += 1 + far/4 {
		for i := range directions {
			d := xy(1, 0).Rotate(2 * math.Pi * float64(i) / directions)
			tip := at.Add(d.Scale(gap + far))
			p := tip.Add(d.Scale(st.reach(text, d)))
			if cost := far*perMM + s.costs.crossing(at.Add(d.Scale(gap)), tip); cost < least {
				if cost += s.costs.cost(st.outline(p, text), 0); cost < least {
					place, end, least = p, tip, cost
				}
			}
		}
	}
	return place, end, least < anyCost
}

// crossing returns the cost of a leader's passing over labels and other leaders.
func (m costMap) crossing(from, to point) (sum float64) {
	const share = 0.04 // of a cell's cost
	steps := math.Floor(from.Dist(to) / costCell)
	for i := 1.0; i <= steps; i++ {
		m.cells(geom.Bounds(from.Lerp(to, i/steps)), func(_ point, cost *float32) {
			if *cost >= overLeader {
				sum += share * float64(*cost)
			}
		})
	}
	return sum
}
