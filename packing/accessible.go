package packing

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The accessible route is the links to the first few pieces, and the way back from the last of those to the gate. Unless
// that is the circuit's last link it is one more, after all the others, and so a chord of the circuit.

// A gauge is the room that a link takes, in metres.
type gauge struct {
	extra  float64 // on each side, over the clearances of an ordinary link
	stub   float64
	radius float64 // of its tightest turn
}

var (
	ordinaryGauge   = gauge{0, dimension.Stub, dimension.TurnRadius}
	accessibleGauge = gauge{(dimension.RouteWidth - dimension.WalkwayWidth) / 2, dimension.RouteStub, dimension.RouteTurnRadius}
)

func (p *problem) gauge(l int) *gauge {
	if p.accessible(l) {
		return &accessibleGauge
	}
	return &ordinaryGauge
}

// accessible reports whether link l is on the accessible route.
func (p *problem) accessible(l int) bool {
	return l < p.Accessible || l == len(p.stops) || l == p.Accessible && l == len(p.stops)-1
}

// hasChord reports whether the way back is a link of its own.
func (p *problem) hasChord() bool { return p.Accessible > 0 && p.Accessible < len(p.stops)-1 }

// isChord reports whether link l is that one.
func (p *problem) isChord(l int) bool { return l == len(p.stops) }

// laysChordAt reports whether the way back is the search's to lay, and has an end at stop i.
func (p *problem) laysChordAt(i int) bool {
	return p.hasChord() && p.WayBack == nil && (i == 0 || i == p.Accessible)
}

// ends returns the stops that link l leaves and leads to.
func (p *problem) ends(l int) (from, to int) {
	if p.isChord(l) {
		return p.Accessible, 0
	}
	return l, p.next(l)
}

// leaving returns the links that leave some stops.
func (p *problem) leaving(stops ...int) []int {
	if p.hasChord() && slices.Contains(stops, p.Accessible) {
		return append(slices.Clip(stops), len(p.stops))
	}
	return stops
}

// backToBack reports whether two links leave one stop by opposite walls. The piece keeps their stubs apart, however narrow it is.
func (c *circuit) backToBack(l, k int) bool {
	if min(l, k) != c.Accessible || !c.isChord(max(l, k)) {
		return false
	}
	const opposite = -0.7 // the cosine between their directions
	exits := c.stops[c.Accessible].Exits
	a, b := exits[c.links[l].exit], exits[c.links[k].exit]
	return a.Out.Dot(b.Out) < opposite && a.At.Sub(b.At).Dot(a.Out) > 0
}

// toExisting is the least distance from link l to those that exist already, any of which may be accessible.
func (p *problem) toExisting(l int) float64 {
	return linkToExisting + p.gauge(l).extra + p.gauge(0).extra
}

// stubPenalty is the penalty of the stubs of an accessible link against stop k. They are too wide for the gap to guard them.
func (c *circuit) stubPenalty(l, k int) (penalty float64) {
	from, to := c.ends(l)
	corners, bodies, p := c.links[l].corners(), c.stops[k].bodies(), &c.places[k]
	for _, stub := range [2]struct{ stop, at int }{{from, 0}, {to, len(corners) - 2}} {
		a, b := p.local(corners[stub.at]), p.local(corners[stub.at+1])
		if stub.stop != k {
			penalty += bodies[0].Intrusion(a, b, linkClearance+accessibleGauge.extra, false)
			if len(bodies) > 1 {
				penalty += bodies[1].Intrusion(a, b, linkToAnnex+accessibleGauge.extra, false)
			}
		}
	}
	return penalty
}

// stubsOnExisting is how far the stubs of a link run into the links that exist already. Three may meet at one stop.
func (c *circuit) stubsOnExisting(l int) float64 {
	const nearer = 0.15 // m than elsewhere, so that a door that was once used can be again
	corners, clearance := c.links[l].corners(), c.toExisting(l)-nearer
	last := len(corners) - 1
	return c.onward.Intrusion(corners[0], corners[1], clearance, false) + c.onward.Intrusion(corners[last-1], corners[last], clearance, false)
}

// levelAt is the length on each side of a corner of an accessible link that can't slope, given the tangent of half its turn.
func levelAt(tangent float64) float64 {
	return dimension.RouteSetback * min(tangent*dimension.RouteSlopeRadius/dimension.RouteSetback, 1)
}

// asPath returns the length of path that climbs as far as a straight can, since a long one can hold a ramp with its landings.
func asPath(straight float64) float64 {
	const (
		steeper = dimension.RampSlope / dimension.PathSlope
		// rested is what a ramp of many runs makes of each metre, with the landings between them.
		rested = dimension.RampRise / (dimension.RampRise/dimension.RampSlope + 2*dimension.RouteLanding) / dimension.PathSlope
	)
	return max(straight, min(steeper*(straight-2*dimension.RouteLanding), rested*straight))
}

const (
	accessibleDetour = 1.5  // m by which a link is longer for its stubs and its wide turns
	chordRoom        = 4.0  // m by which the way back parts the first piece from the last
	chordGround      = 25.0 // m² that it usually takes
)

// approachCost prices the height between a gate and the land before it that an accessible path could not make up.
func (c *circuit) approachCost(m geom.Motion) float64 {
	const price, easy = 8.0, 0.5 * dimension.ApproachLength * dimension.PathSlope // for each metre; m
	if c.Accessible == 0 {
		return 0
	}
	return price * max(math.Abs(c.groundAt(m.Apply(geom.Vec2{Z: -dimension.ApproachLength}))-c.groundAt(m.Shift))-easy, 0)
}

// turnNearGate parts the run that holds the last accessible piece at a point before the gate, so that the circuit comes
// back there as a golf course does after nine holes. Later rounds go farther out, for a site that is too narrow for that.
func (t *tour) turnNearGate(front geom.Vec2, round int) {
	const (
		nearest, spread = 4.0, 4.0 // m beyond the first entry; and more in each round
		parting         = 1.5      // m to each side
		tries           = 20
	)
	k := slices.IndexFunc(t.runs, func(r run) bool { return r.after+r.count >= t.Accessible })
	r, gate := t.runs[k], &t.places[0]
	t.chord = []geom.Vec2{gate.world(t.stops[0].Entry), t.places[t.Accessible].world(t.stops[t.Accessible].Exit)}
	if r.after == t.Accessible { // it is pinned
		return
	}
	var turn geom.Vec2
	for try := 0; try == 0 || try < tries && t.room(gate.world(turn)) < 2*parting; try++ {
		out := nearest + spread*float64(1+round+try/4)*t.random.Float64()
		turn = geom.Vec2{X: t.spread() * out / 2, Z: front.Z + out}
	}
	aside := geom.Vec2{X: math.Copysign(parting, front.X)}
	t.chord[1] = gate.world(turn)
	before := run{after: r.after, count: t.Accessible - r.after, points: []geom.Vec2{r.points[0], gate.world(turn.Add(aside))}, lead: r.lead}
	beyond := run{after: t.Accessible, count: r.count - before.count, points: []geom.Vec2{gate.world(turn.Sub(aside)), r.points[1]}, trail: r.trail}
	t.runs = slices.Replace(t.runs, k, k+1, before, beyond)
}

// steepness is the cost of the height that a leg of a run gains or loses, beyond what accessible pieces and links can.
func (t *tour) steepness(r *run, a, b geom.Vec2) float64 {
	const gentle, price = 1.0 / 40, 15.0 // for each metre
	if r.after >= t.Accessible {
		return 0
	}
	return price * max(math.Abs(t.groundAt(a)-t.groundAt(b))-gentle*a.Dist(b), 0)
}
