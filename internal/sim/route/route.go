// Package route finds the way from anywhere on a hole to its cup, through the links of its tiles,
// its transporters and pipes, and over its ledges.
package route

import (
	"container/heap"
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
)

// Weights say what a route should avoid. Each is a cost, roughly in strokes.
type Weights struct {
	Length      float64 // for a metre of grass; slower surfaces cost more
	Turn        float64 // for a radian
	Climb       float64 // for a metre gained
	Hazard      float64 // for a metre of a tile beside water or a pit
	Transporter float64 // for using one that has no pipe
	Pipe        float64 // for using one
	Leap        float64 // for a drop or a jump; one that needs the hardest putt costs twice as much
	Blocked     float64 // for a way that a moving object blocks half of the time
}

// A Map knows the cheapest way to the cup from every part of a hole. It is safe to use from several
// goroutines.
type Map struct {
	*graph
	weights Weights
	ways    []way // one for each waypoint
}

// A way is how a route goes on from a waypoint.
type way struct {
	cost    float64
	next    int // a waypoint, or none
	tile    int // the tile that is crossed to reach it, or none if the ball doesn't roll there
	by      Means
	speed   float64   // m/s that a leap needs
	heading geom.Vec2 // zero where any direction will do
}

const none = -1

// New maps the routes of a hole and its green.
func New(h hole.Hole, g *ball.Green, w Weights) *Map {
	m := &Map{graph: newGraph(h, g), weights: w}
	m.search(cupPoint)
	return m
}

// search is Dijkstra's algorithm, outwards from the goal.
func (m *Map) search(goal int) {
	m.ways = make([]way, len(m.points))
	for i := range m.ways {
		m.ways[i] = way{cost: math.Inf(1), next: none, tile: none}
	}
	m.ways[goal].cost = 0
	open := &queue{{goal, 0}}
	for open.Len() > 0 {
		top, _ := heap.Pop(open).(entry)
		to := top.point
		if top.cost > m.ways[to].cost {
			continue
		}
		offer := func(from int, w way) {
			if w.cost < m.ways[from].cost {
				m.ways[from] = w
				heap.Push(open, entry{from, w.cost})
			}
		}
		for _, from := range m.points[to].senders {
			offer(from.point, m.sent(from, to))
		}
		for _, tile := range m.points[to].tiles {
			for _, from := range m.onTile[tile] {
				start := m.points[from].at
				if cost := m.costBy(tile, start, to, 0); cost < m.ways[from].cost && m.open(tile, start.Plan(), to) {
					offer(from, way{cost: cost, next: to, tile: tile, heading: m.points[to].at.Sub(start).Plan().Unit()})
				}
			}
		}
	}
}

// sent returns the way from a sender to its waypoint, and on from there.
func (m *Map) sent(from sender, to int) way {
	w := way{cost: m.ways[to].cost, next: to, tile: none, by: from.by, speed: from.speed}
	switch from.by {
	case Leap:
		flight := m.points[to].at.Sub(m.points[from.point].at).Plan()
		w.cost += m.weights.Leap*(1+from.speed/ball.MaxSpeed) + m.weights.Length*flight.Len()
		w.heading = flight.Unit()
	case Pipe:
		w.cost += m.weights.Pipe
	default:
		w.cost += m.weights.Transporter
	}
	return w
}

// costBy returns the cost of going from a point across a tile to a waypoint, and on from there. A
// turn at a waypoint nearer than slack counts for less.
func (m *Map) costBy(tile int, from geom.Vec3, to int, slack float64) float64 {
	leg, onward := m.points[to].at.Sub(from), &m.ways[to]
	length := leg.Plan().Len()
	cost := onward.cost + m.weights.Climb*max(leg.Y, 0) + length*m.weights.Length*m.drag[tile]
	if m.risky[tile] {
		cost += length * m.weights.Hazard
	}
	if m.swept[tile] {
		// The cost goes with the odds against getting by. It stays finite, since a ball can go round with
		// something that always bars the straight way, as it would with a revolving door.
		const leastOpen = 0.05
		blocked := m.green.Blocked(ball.Lie{Tile: tile, At: from.Plan()}, m.points[to].at.Plan())
		cost += m.weights.Blocked * blocked / max(1-blocked, leastOpen)
	}
	if length > 0 && onward.heading != (geom.Vec2{}) {
		// The chord between the two headings stands in for the angle: it is cheaper to find.
		cost += m.weights.Turn * leg.Plan().Scale(1/length).Dist(onward.heading) * min(1, length/slack)
	}
	return cost
}

// first returns the waypoint to make for from a lie, or none, and the cost of going by it.
func (m *Map) first(l ball.Lie) (point int, cost float64) {
	// A ball may cross a link between its waypoints, so a turn to reach a near one is not a real turn.
	const slack = 2 * spacing
	at, points := m.green.Position(l), m.onTile[l.Tile]
	if m.cluttered[l.Tile] {
		costs := make([]float64, 0, 64)
		for _, to := range points {
			costs = append(costs, m.costBy(l.Tile, at, to, slack))
		}
		return m.cheapestOpen(l, points, costs)
	}
	point, cost = none, math.Inf(1)
	for _, to := range points {
		if m.ways[to].cost >= cost {
			continue
		}
		if c := m.costBy(l.Tile, at, to, slack); c < cost {
			point, cost = to, c
		}
	}
	return point, cost
}

// cheapestOpen returns the cheapest of some waypoints that nothing hides from a lie. Visibility
// tests are slow, so it makes them in order of cost. It overwrites the costs.
func (m *Map) cheapestOpen(l ball.Lie, points []int, costs []float64) (point int, cost float64) {
	for {
		best, cost := none, math.Inf(1)
		for i, c := range costs {
			if c < cost {
				best, cost = i, c
			}
		}
		if best == none {
			return none, cost
		}
		if m.open(l.Tile, l.At, points[best]) {
			return points[best], cost
		}
		costs[best] = math.Inf(1)
	}
}

// Cost returns the cost of the way from a lie to the cup, which is infinite if there is none.
func (m *Map) Cost(l ball.Lie) float64 {
	_, cost := m.first(l)
	return cost
}

// A Leg is a straight part of a route.
type Leg struct {
	To    ball.Lie // on the tile that the leg crosses
	By    Means
	Speed float64 // m/s with which a leap must start
}

// A Means is how a ball makes a leg.
type Means uint8

// The means.
const (
	Roll Means = iota
	Transporter
	Pipe
	Leap // through the air from a ledge: a drop or a jump
)

// From returns the legs of the way from a lie to the cup, or nil if there is none.
func (m *Map) From(l ball.Lie) (legs []Leg) {
	point, _ := m.first(l)
	for w := (way{next: point, tile: l.Tile}); w.next != none; w = m.ways[w.next] {
		to := &m.points[w.next]
		leg := Leg{To: ball.Lie{Tile: w.tile, At: to.at.Plan()}, By: w.by, Speed: w.speed}
		if w.by != Roll {
			leg.To.Tile = to.tiles[0]
		}
		legs = append(legs, leg)
	}
	return legs
}
