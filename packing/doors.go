package packing

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// anyDoorPair reports whether some entrance and some exit of the stop pass a test together.
func (s *stop) anyDoorPair(test func(entrance, exit *Door) bool) bool {
	return slices.ContainsFunc(s.Entrances, func(entrance Door) bool {
		return slices.ContainsFunc(s.Exits, func(exit Door) bool { return test(&entrance, &exit) })
	})
}

// spaced reports whether the stubs of two doors keep the usual distance between links.
func spaced(a, b *Door) bool {
	return geom.Polygon{a.At, a.stub(&ordinaryGauge)}.Gap(geom.Polygon{b.At, b.stub(&ordinaryGauge)}) >= linkSpacing
}

// diverge reports whether the paving from two doors of a small piece parts without touching.
func diverge(a, b *Door) bool {
	const leastGap = 0.05 // m
	return a.stub(&ordinaryGauge).Dist(b.stub(&ordinaryGauge)) >= linkSpacing && a.paving().Gap(b.paving()) >= leastGap
}

func (d *Door) paving() geom.Polygon {
	const widening = 0.04 // m on each side, for an apron
	side := d.Out.Left().Scale(dimension.WalkwayWidth/2 + widening)
	return geom.Polygon{d.At.Sub(side), d.stub(&ordinaryGauge).Sub(side), d.stub(&ordinaryGauge).Add(side), d.At.Add(side)}
}

// guardedLine is the part of link l that must keep its distance from link k. Where the two meet at a
// stop that is too small for that, it leaves out the stub there, provided that their doors diverge.
func (c *circuit) guardedLine(l, k int) []geom.Vec2 {
	line := c.links[l].corners()
	if c.backToBack(l, k) {
		return line[1:]
	}
	if c.accessible(l) || c.accessible(k) {
		return line
	}
	excused := func(stop int) bool {
		s := c.stops[stop]
		return s.cramped && diverge(&s.Entrances[c.links[c.prev(stop)].entrance], &s.Exits[c.links[stop].exit])
	}
	if c.prev(l) == k && excused(l) {
		line = line[1:]
	}
	if c.next(l) == k && excused(k) {
		line = line[:len(line)-1]
	}
	return line
}
