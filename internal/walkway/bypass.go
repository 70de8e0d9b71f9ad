package walkway

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/dimension"
	"github.com/puttscape/puttscape/internal/footprint"
)

// bypass finds the shortest narrow way round the outside of the hole, from the part with the tee to
// the part with the cup, that has room for its steps and leaves good doors for the walkways.
func (f *footing) bypass(ground *footprint.Map, base float64, entrances, exits []door) (best *Ribbon) {
	const doorPrice = 3.0 // m of bypass for each metre by which a walkway's best door gets worse
	doors := f.doors(ground, bypassGauge)
	in := func(region int) []door {
		return thinned(slices.DeleteFunc(slices.Clone(doors), func(d door) bool { return f.region[d.Part] != region }), 48)
	}
	pad := base - dimension.PadDepth
	least := math.Inf(1)
	for _, w := range newRoadmap(ground).ways(in(f.region[entrances[0].Part]), in(f.region[exits[0].Part])) {
		if w.cost >= least {
			break
		}
		curve, ok := bypassGauge.round(w.corners, 1)
		if !ok {
			continue
		}
		r, err := curve.Build(Setting{From: End{w.from, pad}, To: End{w.to, pad}, Ground: func(geom.Vec2) float64 { return pad }})
		if err != nil {
			continue
		}
		on, off := beside(entrances, &r), beside(exits, &r)
		if len(on) == 0 || len(off) == 0 {
			continue
		}
		cost := w.cost + doorPrice*(on[0].cost-entrances[0].cost+off[0].cost-exits[0].cost) + cramp(on) + cramp(off)
		if cost < least {
			best, least = &r, cost
		}
	}
	if best != nil {
		best.lighten(base)
	}
	return best
}

// cramp is the cost of leaving the packer few doors to choose from.
func cramp(doors []door) float64 { return 2 / float64(len(offered(doors, 0))) }

// lighten makes a bypass stepping stones where it lies on the ground, and timber elsewhere.
func (r *Ribbon) lighten(base float64) {
	const onGround = 0.06 // m over the hole's lowest point
	var spans []Span
	for _, s := range r.Spans {
		if s.Kind != Stairs && max(r.Points[s.First].Y, r.Points[s.Last].Y) < base+onGround {
			s.Kind, s.Support, s.Handrail = Stones, Ground, false
			if last := len(spans) - 1; last >= 0 && spans[last].Kind == Stones {
				spans[last].Last = s.Last
				continue
			}
		} else {
			s.Support = Posts
		}
		spans = append(spans, s)
	}
	r.Spans = spans
}

// thinned keeps at most a number of items, evenly spread.
func thinned[T any](all []T, most int) []T {
	if len(all) <= most {
		return all
	}
	kept := make([]T, most)
	for i := range kept {
		kept[i] = all[i*len(all)/most]
	}
	return kept
}

// A roadmap holds the shortest ways between points set just off the corners of a footprint
// (a visibility graph, closed by the Floyd-Warshall algorithm).
type roadmap struct {
	ground *footprint.Map
	nodes  []geom.Vec2
	dist   [][]float64
	next   [][]int
}

func newRoadmap(ground *footprint.Map) *roadmap {
	const mostNodes = 160
	m := &roadmap{ground: ground}
	// A mitre point serves a square corner; points square to each wall serve a curve.
	for _, past := range []float64{bypassGauge.stub, 0} {
		for _, e := range ground.Edges {
			out, on := e.Out().Scale(bypassGauge.stub+0.1*(bypassGauge.stub-past)), e.B.Sub(e.A).Unit().Scale(past)
			p := e.B.Add(out).Add(on)
			if m.sees(p, p) && !slices.ContainsFunc(m.nodes, func(q geom.Vec2) bool { return p.Dist(q) < bypassGauge.setback }) {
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
	return m.ground.Intrusion(a, b, bypassGauge.passage().Clearance-0.01, false) == 0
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
}

// ways gives the shortest way between each pair of doors, cheapest first.
func (m *roadmap) ways(starts, ends []door) (ways []way) {
	stub := func(d door) geom.Vec2 { return d.At.Add(d.Out().Scale(bypassGauge.stub)) }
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
			ways = append(ways, way{append(corners, stub(end), end.At), start.height, end.height, cost + start.cost + end.cost})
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
