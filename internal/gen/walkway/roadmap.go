package walkway

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// A roadmap holds the shortest ways between points set just off the corners of a footprint
// (a visibility graph, closed by the Floyd-Warshall algorithm).
type roadmap struct {
	ground *footprint.Map
	gauge  gauge
	tether float64 // m from the footprint that a way may stray, or 0 for any distance
	nodes  []geom.Vec2
	dist   [][]float64
	next   [][]int
}

func newRoadmap(ground *footprint.Map, g gauge, tether float64) *roadmap {
	const mostNodes = 160
	m := &roadmap{ground: ground, gauge: g, tether: tether}
	// A mitre point serves a square corner; points square to each wall serve a curve.
	pasts := []float64{g.stub, 0}
	if tether > 0 { // such a way goes into the corners too
		pasts = append(pasts, -g.stub)
	}
	for _, past := range pasts {
		for _, e := range ground.Edges {
			out, on := e.Out().Scale(m.gauge.stub+0.1*(m.gauge.stub-math.Abs(past))), e.B.Sub(e.A).Unit().Scale(past)
			p := e.B.Add(out).Add(on)
			if m.sees(p, p) && !slices.ContainsFunc(m.nodes, func(q geom.Vec2) bool { return p.Dist(q) < m.gauge.setback }) {
				m.nodes = append(m.nodes, p)
			}
		}
	}
	m.nodes = thinned(m.nodes, mostNodes)
	for _, p := range m.nodes {
		dist, next := m.sights(p), make([]int, len(m.nodes))
		for k := range next {
			next[k] = k
		}
		m.dist, m.next = append(m.dist, dist), append(m.next, next)
	}
	for via := range m.nodes {
		for i := range m.nodes {
			for k := range m.nodes {
				if d := m.dist[i][via] + m.dist[via][k]; d < m.dist[i][k] {
					m.dist[i][k], m.next[i][k] = d, m.next[i][via]
				}
			}
		}
	}
	return m
}

// cornerPrice favours ways with few corners.
const cornerPrice = 0.15 // m

func (m *roadmap) sees(a, b geom.Vec2) bool {
	const stride = 0.3 // m
	for along, length := stride, a.Dist(b); m.tether > 0 && along < length; along += stride {
		if m.ground.At(a.Lerp(b, along/length)) > m.tether {
			return false
		}
	}
	return m.ground.Intrusion(a, b, m.gauge.passage().Clearance-0.01, false) == 0
}

// sights is the cost of going straight from p to each node.
func (m *roadmap) sights(p geom.Vec2) []float64 {
	costs := slices.Repeat([]float64{math.Inf(1)}, len(m.nodes))
	for k, q := range m.nodes {
		if m.sees(p, q) {
			costs[k] = p.Dist(q) + cornerPrice
		}
	}
	return costs
}

// A way is a line from door to door.
type way struct {
	corners  []geom.Vec2
	from, to float64 // heights
	cost     float64
	apron    float64 // m at each end that must be level, if that is more than usual
}

// ways gives the shortest way between each pair of doors, cheapest first.
func (m *roadmap) ways(starts, ends []door) (ways []way) {
	stub := func(d door) geom.Vec2 { return d.At.Add(d.Out().Scale(m.gauge.stub)) }
	arrivals := make([][]float64, len(ends))
	for i, end := range ends {
		arrivals[i] = m.sights(stub(end))
	}
	for _, start := range starts {
		direct := m.sights(stub(start))
		reach, first := slices.Clone(direct), make([]int, len(m.nodes))
		for k := range m.nodes {
			first[k] = k
			for i := range m.nodes {
				if d := direct[i] + m.dist[i][k]; d < reach[k] {
					reach[k], first[k] = d, i
				}
			}
		}
		for i, end := range ends {
			cost, last := math.Inf(1), -1
			if m.sees(stub(start), stub(end)) {
				cost = stub(start).Dist(stub(end))
			}
			for k := range m.nodes {
				if d := reach[k] + arrivals[i][k]; d < cost {
					cost, last = d, k
				}
			}
			if math.IsInf(cost, 1) {
				continue
			}
			corners := []geom.Vec2{start.At, stub(start)}
			if last >= 0 {
				corners = append(corners, m.between(first[last], last)...)
			}
			ways = append(ways, way{corners: append(corners, stub(end), end.At), from: start.height, to: end.height, cost: cost + start.cost + end.cost})
		}
	}
	slices.SortStableFunc(ways, func(a, b way) int { return cmp.Compare(a.cost, b.cost) })
	return ways
}

func (m *roadmap) between(from, to int) []geom.Vec2 {
	points := []geom.Vec2{m.nodes[from]}
	for from != to {
		from = m.next[from][to]
		points = append(points, m.nodes[from])
	}
	return points
}
