package packing

import (
	"cmp"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// An energy scores a circuit or a part of one. A layout is feasible when its penalty is 0.
type energy struct {
	cost    float64 // in metres of link
	penalty float64 // roughly, in metres by which rules are broken
}

func (e energy) weighted(weight float64) float64 { return e.cost + weight*e.penalty }

// compare puts the better energy first. Any that is feasible beats any that is not.
func (e energy) compare(f energy) int {
	if e.penalty == 0 || f.penalty == 0 {
		return cmp.Or(cmp.Compare(e.penalty, f.penalty), cmp.Compare(e.cost, f.cost))
	}
	const weight = 200 // of penalties: between two infeasible circuits, cost hardly counts
	return cmp.Compare(e.weighted(weight), f.weighted(weight))
}

// The clearances, each with a margin for what sampling can miss.
const (
	gapMargin      = 0.035 // m
	annexGap       = 0.5   // m from an annex to any other body
	waterGap       = 1.1   // m from a piece, or the end of a stub, to water
	linkClearance  = dimension.WalkwayClearance + 0.03
	linkToAnnex    = dimension.WalkwayWidth/2 + 0.08
	linkSpacing    = dimension.WalkwaySpacing + 0.01
	linkToExisting = dimension.WalkwayWidth + 0.2
)

// The penalties of links, in metres.
const (
	linkIntrusionPenalty = 3  // for each square metre of intrusion
	crossingPenalty      = 12 // for each crossing
)

// The prices, in metres of link.
const (
	walkPrice    = 0.3  // for each metre of the link's own line
	doorPrice    = 0.4  // on a door's cost
	bridgePrice  = 1.5  // for each metre over water, so that it crosses squarely
	bendPrice    = 0.6  // for each bend
	climbPrice   = 0.45 // for each metre that a link lacks to climb the land
	trenchPrice  = 14   // for each squared metre of height that it then fails to make
	pocketPrice  = 0.5  // for each metre that a cluster reaches into a pocket
	crowdPrice   = 1.0  // for each metre that two focuses lack of the spread
	vergePrice   = 0.06 // for each metre that a cluster is nearer the boundary than ownMargin
	chordPrice   = 0.3  // for each metre that the way back spans
	stretchPrice = 1.2  // for each square metre by which a span is longer than comfortable
)

// The side of a footprint on which a body belongs, as the sign of the distances in its map.
const outside, inside = 1.0, -1.0

// rimIntrusion adds up how far the rim of a body, seen from the map's place, comes within a
// clearance of the edge of the map's footprint, from the side on which it belongs.
func rimIntrusion(b *body, seen *place, m *footprint.Map, clearance, side float64) (sum float64) {
	for i := range b.rim {
		k := &b.rim[i]
		if side*m.At(seen.world(k.centre)) >= clearance+k.radius {
			continue
		}
		for _, p := range k.points {
			sum += max(0, clearance-side*m.At(seen.world(p)))
		}
	}
	return sum * rimSpacing
}

// pairPenalty is the penalty between two stops.
func (c *circuit) pairPenalty(i, k int) (penalty float64) {
	if i > k {
		i, k = k, i // so that the result is symmetric
	}
	a, b := c.stops[i], c.stops[k]
	reach, apart := a.radius+b.radius+c.Gap+gapMargin, c.places[i].centre.Sub(c.places[k].centre)
	if apart.Dot(apart) > reach*reach || !c.free(i) && !c.free(k) {
		return 0
	}
	seen := c.places[i].within(&c.places[k])
	own, others := a.bodies(), b.bodies()
	for u := range own {
		for v := range others {
			gap := c.Gap + gapMargin
			if u+v > 0 { // either is an annex
				gap = annexGap
			}
			penalty += rimIntrusion(&own[u], &seen, others[v].Map, gap, outside)
		}
	}
	return penalty
}

// sitePenalty is the penalty of a stop against the site.
func (c *circuit) sitePenalty(i int) (penalty float64) {
	if !c.free(i) {
		return 0
	}
	s, p := c.stops[i], &c.places[i]
	against := func(m *footprint.Map, clearance, side float64) {
		if c.Berth > 0 && m != c.onward {
			clearance = c.Berth + m.Cell/4
		}
		if len(m.Edges) == 0 || side*m.At(p.centre) > s.radius+clearance {
			return
		}
		for b := range s.bodies() {
			penalty += rimIntrusion(&s.bodies()[b], p, m, clearance, side)
		}
	}
	against(c.plot.Map, c.plot.margin, inside)
	against(c.keep, dimension.EdgeClearance+c.keep.Cell/4, outside)
	against(c.water, waterGap+c.water.Cell/4, outside)
	against(c.onward, linkClearance+2*gapMargin+c.gauge(0).extra, outside)
	if c.plot.At(p.centre) > 0 { // beyond the map, the penalty must still grow with distance
		penalty += p.centre.Dist(c.plot.Bounds.Centre())
	}
	return penalty
}

// placeCost is the cost of a stop's place.
func (c *circuit) placeCost(i int) (cost float64) {
	if !c.free(i) {
		return 0
	}
	s, p := c.stops[i], &c.places[i]
	for _, k := range c.pockets {
		if reach, apart := k.radius+s.radius, k.centre.Sub(p.centre); apart.Dot(apart) < reach*reach {
			centre := p.local(k.centre)
			for _, near := range s.bodies()[0].rim {
				cost += pocketPrice * max(0, k.radius+near.radius-near.centre.Dist(centre))
			}
		}
	}
	if !c.plot.own && -c.plot.At(p.centre) < s.radius+ownMargin {
		for _, near := range s.bodies()[0].rim {
			cost += vergePrice * max(0, ownMargin+c.plot.At(p.world(near.centre)))
		}
	}
	if c.Cost != nil {
		cost += c.Cost(i-1, p.Motion)
	}
	if c.CostFromGate != nil {
		cost += c.CostFromGate(i-1, p.Motion, c.places[0].Motion)
	}
	return cost + c.crowding(i)
}

// crowding is the cost of the other focuses that are near to a stop's.
func (c *circuit) crowding(i int) (cost float64) {
	if c.stops[i].Focus == nil {
		return 0
	}
	focus := c.places[i].world(*c.stops[i].Focus)
	for _, k := range c.focal {
		if k != i {
			cost += crowdPrice * max(c.Spread-focus.Dist(c.places[k].world(*c.stops[k].Focus)), 0)
		}
	}
	return cost
}

// linkStopPenalty is the penalty of link l against stop k.
func (c *circuit) linkStopPenalty(l, k int) (penalty float64) {
	s, p, line := c.stops[k], &c.places[k], &c.links[l]
	extra := c.gauge(l).extra
	if !line.bounds.Grow(s.radius + linkClearance + extra).Contains(p.centre) {
		return 0
	}
	// A stub is short and guarded by its own piece's gap, so only the line between the stubs counts.
	a, bodies := p.local(line.points[1]), s.bodies()
	for _, corner := range line.points[2 : line.bends+3] {
		b := p.local(corner)
		penalty += bodies[0].Intrusion(a, b, linkClearance+extra, false)
		if len(bodies) > 1 {
			penalty += bodies[1].Intrusion(a, b, linkToAnnex+extra, false)
		}
		a = b
	}
	if c.accessible(l) {
		penalty += c.stubPenalty(l, k)
	}
	return linkIntrusionPenalty * penalty
}

// linkPairPenalty is the penalty between two links.
func (c *circuit) linkPairPenalty(l, k int) (penalty float64) {
	spacing := linkSpacing + c.gauge(l).extra + c.gauge(k).extra
	if !c.links[l].bounds.Grow(spacing).Overlaps(c.links[k].bounds) {
		return 0
	}
	p, q := c.guardedLine(l, k), c.guardedLine(k, l)
	for i := 1; i < len(p); i++ {
		s := geom.Segment{A: p[i-1], B: p[i]}
		for j := 1; j < len(q); j++ {
			t := geom.Segment{A: q[j-1], B: q[j]}
			ends := min(s.Dist(t.A), s.Dist(t.B), t.Dist(s.A), t.Dist(s.B))
			if s.Crosses(t) {
				// A crossing is hard to undo once the circuit has cooled. The nearer an end is to the other
				// line, the nearer they are to uncrossed.
				ends = -ends - crossingPenalty
			}
			penalty += max(0, spacing-ends)
		}
	}
	return penalty / 2
}

// linkSitePenalty is the penalty of a link against the site.
func (c *circuit) linkSitePenalty(l int) (penalty float64) {
	points, extra := c.links[l].corners(), c.gauge(l).extra
	points = points[1 : len(points)-1]
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		penalty += c.plot.Intrusion(a, b, dimension.EdgeClearance+0.02+extra+c.plot.Cell/4, true)
		if len(c.keep.Edges)+len(c.onward.Edges) > 0 {
			penalty += c.keep.Intrusion(a, b, linkClearance+extra+c.keep.Cell/4, false) + c.onward.Intrusion(a, b, c.toExisting(l), false)
		}
	}
	if c.Accessible > 0 && len(c.onward.Edges) > 0 {
		penalty += c.stubsOnExisting(l)
	}
	if len(c.water.Edges) > 0 {
		for _, p := range points { // aprons and turns are on land
			penalty += max(0, linkClearance+extra-c.water.At(p))
		}
	}
	return linkIntrusionPenalty * penalty
}

// shape is the energy of a link by itself: its length, its turns and its room to climb.
func (c *circuit) shape(l int) (e energy) {
	const sharpest = 1.05 // the tangent of half the sharpest turn
	points := c.links[l].corners()
	var legs [mostRoutedBends + 3]struct {
		along  geom.Vec2
		length float64
	}
	var rounding [mostRoutedBends + 4]float64 // the length that each corner's arc takes from its two legs
	var level [mostRoutedBends + 4]float64    // and the length of each that an accessible link keeps level
	for i := range len(points) - 1 {
		d := points[i+1].Sub(points[i])
		legs[i].length = max(d.Len(), 1e-9)
		legs[i].along = d.Scale(1 / legs[i].length)
		e.cost += walkPrice * legs[i].length
		if i > 0 {
			u, v := legs[i-1].along, legs[i].along
			tangent := min(u.Sub(v).Len()/max(u.Add(v).Len(), 1e-9), 3*sharpest)
			rounding[i], level[i] = c.gauge(l).radius*min(tangent, sharpest), levelAt(tangent)
			e.penalty += max(0, tangent-sharpest)
		}
	}
	room, path := 0.0, 0.0
	for i := 1; i < len(points)-2; i++ {
		e.penalty += max(0, rounding[i]+rounding[i+1]+0.02-legs[i].length)
		wet, dry := c.wade(points[i], points[i+1])
		e.cost += bridgePrice * wet
		room, path = max(room, dry), path+asPath(max(legs[i].length-level[i]-level[i+1], 0))
	}
	if c.accessible(l) { // it may slope on every leg, and on bridges
		room = path + 2*dimension.Setback
	}
	exit, entrance := c.doors(l)
	e.cost += doorPrice*(exit.Cost+entrance.Cost) + bendPrice*float64(c.links[l].bends)
	if c.Reserve != nil {
		e.penalty += lack(c.Reserve(l, entrance.Height-exit.Height), room)
		e.cost += c.climbCost(l, room)
	}
	return e
}

// lack is how much longer a link's straight must be, to hold a climb of some length.
func lack(need, room float64) float64 {
	if need <= 0 {
		return 0
	}
	return max(0, need+2*dimension.Setback+0.02-room)
}

// landRise is what link l must climb if both its pieces stand on the land.
func (c *circuit) landRise(l int) float64 {
	exit, entrance := c.doors(l)
	from, to := c.ends(l)
	return c.places[to].entry + entrance.Height - c.places[from].exit - exit.Height
}

// climbCost prices the height that link l has no room to make, since its pieces must be sunk or raised by that.
func (c *circuit) climbCost(l int, room float64) float64 {
	const (
		unnoticed = 0.25 // m of height
		far       = 1.5  // m, beyond which the cost grows only linearly
	)
	if c.Ground == nil && c.Levels == nil {
		return 0
	}
	rise := c.landRise(l)
	need := c.Reserve(l, rise)
	short := lack(need, room)
	if short == 0 {
		return 0
	}
	missing := max(math.Abs(rise)*min(short/need, 1)-unnoticed, 0)
	cost := climbPrice*short + trenchPrice*missing*min(missing, far)
	if c.accessible(l) { // on a steep hill it would outweigh the penalties, and tangle the circuit along one contour
		cost /= math.Sqrt(max(math.Abs(rise), 1))
	}
	return cost
}

// comfortable is the span beyond which a walk from exit to entry begins to feel long.
func (p *problem) comfortable() float64 {
	const usual = 4.3 // m, at the least gap
	return usual + max(0, p.Gap-dimension.MinGap)
}

// excuse is the length that the site adds to link l, and that the search can't take out of it.
func (c *circuit) excuse(l int) float64 {
	if !c.open(l) {
		return 0
	}
	line := &c.links[l]
	wet, _ := c.wade(line.points[1], line.points[line.bends+2])
	if c.hasChord() && (l == 0 || l == len(c.stops)-1) {
		wet += chordRoom
	}
	if c.Reserve == nil {
		return wet
	}
	const usualRoom = 1.2 // m that any link has to climb in
	return wet + max(c.Reserve(l, c.landRise(l))-usualRoom, 0)
}

// stretch is the cost of the span that link l serves. The links at the gate share the span from the
// last exit to the first entry.
func (c *circuit) stretch(l int) float64 {
	if c.isChord(l) {
		return chordPrice * c.span(c.ends(l))
	}
	from, to, share := l, l+1, 1.0
	if last := len(c.stops) - 1; l == 0 || l == last {
		from, to, share = last, 1, 0.5
	}
	span := c.span(from, to)
	// Far beyond comfort the cost grows only linearly, so that it never outweighs the penalties.
	const far = 3 // m
	over := max(0, span-c.comfortable())
	if over > 0 {
		over = max(0, over-c.excuse(l))
	}
	return share * (span + stretchPrice*over*math.Min(over, far))
}
