package packing

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A neighbourhood is a stop, its links, and all that they could touch while they stay in bounds.
type neighbourhood struct {
	stop         int
	own          []int // those of its links that are open
	stops, links []int // the others
	bounds       geom.Rect
}

// mostLinks is how many links meet at a stop: two of the circuit, and the way back.
const mostLinks = 3

// leeway is how far a stop and its links may spread during one visit.
const leeway = 2.0 // m

func (c *circuit) extent(i int) geom.Rect {
	centre := c.places[i].centre
	return geom.Rect{Min: centre, Max: centre}.Grow(c.stops[i].radius)
}

// visit makes stop i the subject of local and inBounds.
func (c *circuit) visit(i int) {
	n := &c.near
	n.stop, n.own, n.stops, n.links = i, n.own[:0], n.stops[:0], n.links[:0]
	n.bounds = c.extent(i)
	for _, l := range [2]int{c.prev(i), i} {
		if c.open(l) {
			n.own = append(n.own, l)
		}
	}
	if c.laysChordAt(i) {
		n.own = append(n.own, len(c.stops))
	}
	for _, l := range n.own {
		n.bounds = n.bounds.Union(c.links[l].bounds)
	}
	n.bounds = n.bounds.Grow(leeway)
	reach := n.bounds.Grow(max(c.Gap+gapMargin, linkSpacing+2*c.gauge(0).extra))
	for k := range c.stops {
		if k != i && reach.Overlaps(c.extent(k)) {
			n.stops = append(n.stops, k)
		}
	}
	for k := range c.links {
		if c.open(k) && reach.Overlaps(c.links[k].bounds) && !slices.Contains(n.own, k) {
			n.links = append(n.links, k)
		}
	}
}

func (c *circuit) inBounds() bool {
	n := &c.near
	all := n.bounds.Union(c.extent(n.stop))
	for _, l := range n.own {
		all = all.Union(c.links[l].bounds)
	}
	return all == n.bounds
}

// local is the energy that the visited stop and its links have a part in. It gives up, with some
// greater energy, as soon as the weighed sum passes a limit; the cheapest terms come first.
func (c *circuit) local(weight, limit float64) (e energy) {
	n, last := &c.near, len(c.stops)-1
	i := n.stop
	for _, l := range n.own {
		s := c.shape(l)
		e.cost, e.penalty = e.cost+s.cost+c.stretch(l), e.penalty+s.penalty
	}
	if last > 1 && (i == 1 || i == last) {
		e.cost += c.stretch(0) // for the gate's other link
	}
	for _, k := range n.stops {
		if e.weighted(weight) > limit {
			return e
		}
		e.penalty += c.pairPenalty(i, k)
	}
	e.penalty += c.sitePenalty(i)
	for _, l := range n.own {
		if e.weighted(weight) > limit {
			return e
		}
		e.penalty += c.linkStopPenalty(l, i) + c.linkSitePenalty(l)
		for _, k := range n.stops {
			e.penalty += c.linkStopPenalty(l, k)
		}
		for _, k := range n.links {
			e.penalty += c.linkPairPenalty(l, k)
		}
	}
	for at, l := range n.own {
		for _, k := range n.own[at+1:] {
			e.penalty += c.linkPairPenalty(l, k)
		}
	}
	for _, k := range n.links {
		e.penalty += c.linkStopPenalty(k, i)
	}
	if e.weighted(weight) <= limit {
		e.cost += c.placeCost(i)
	}
	return e
}
