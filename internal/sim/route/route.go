// Package route finds the way from anywhere on a hole to its cup, through the links of its tiles.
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
	Transporter float64 // for using one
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
	next    int       // a waypoint, or none
	tile    int       // the tile that is crossed to reach it, or none for a transporter's jump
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
			offer(from, way{cost: top.cost + m.weights.Transporter, next: to, tile: none})
		}
		for _, tile := range m.points[to].tiles {
			for _, from := range m.onTile[tile] {
				start := m.points[from].at
				if cost := m.costBy(tile, start, to, 0); cost < m.ways[from].cost && m.open(tile, start.Plan(), to) {
					offer(from, way{cost, to, tile, m.points[to].at.Sub(start).Plan().Unit()})
				}
			}
		}
	}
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
	To   ball.Lie // on the tile that the leg crosses
	Jump bool     // it is made by a transporter
}

// From returns the legs of the way from a lie to the cup, or nil if there is none.
func (m *Map) From(l ball.Lie) (legs []Leg) {
	point, _ := m.first(l)
	for tile := l.Tile; point != none; point, tile = m.ways[point].next, m.ways[point].tile {
		leg := Leg{To: ball.Lie{Tile: tile, At: m.points[point].at.Plan()}}
		if tile == none {
			leg.To.Tile, leg.Jump = m.points[point].tiles[0], true
		}
		legs = append(legs, leg)
	}
	return legs
}
