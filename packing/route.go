package packing

import (
	"container/heap"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Annealing bends a link round one or two things. A link between pieces that are far apart is first found by
// A* (Hart, Nilsson and Raphael 1968) on a grid. What stands in the way is dear but not forbidden, so there is
// always a route, and a bad one shows what blocks it.

const (
	routeCell      = 0.2 // m
	mostRouteCells = 400 // along a side
	// The prices of a metre of route, in metres.
	trespassPrice = 60.0 // for each metre by which it is too near something
	wadingPrice   = bridgePrice / walkPrice
	// A link that exists could be laid elsewhere, so a piece counts for more.
	pieceTrespass = 3.0
)

// A router finds a line for one link.
type router struct {
	*circuit
	link   int
	others []int // the links that it keeps off
	area   geom.Rect
	cell   float64
	cols   int
}

// reroute finds new lines for those of some links that run into something, each round those before it.
func (c *circuit) reroute(links []int) {
	var laid, blocked []int
	for l := range c.links {
		if c.open(l) && slices.Contains(links, l) && c.obstructed(l) {
			blocked = append(blocked, l)
		} else if c.open(l) {
			laid = append(laid, l)
		}
	}
	c.random.Shuffle(len(blocked), func(i, k int) { blocked[i], blocked[k] = blocked[k], blocked[i] })
	for _, l := range blocked {
		r := c.newRouter(l, laid)
		r.lay(r.search())
		laid = append(laid, l)
	}
}

func (c *circuit) obstructed(l int) bool {
	const slight = 0.1 // m of penalty, which annealing takes out
	penalty := c.linkSitePenalty(l)
	for k := range c.stops {
		penalty += c.linkStopPenalty(l, k)
	}
	for k := range c.links {
		if k != l && c.open(k) {
			penalty += c.linkPairPenalty(l, k)
		}
	}
	return penalty > slight
}

func (c *circuit) newRouter(l int, others []int) *router {
	const detour = 12 // m that a route may go out of its way, besides the distance between its ends
	ends := geom.Bounds(c.links[l].points[0], c.links[l].points[c.links[l].bends+3])
	area, site := ends.Grow(detour+ends.Size().Len()), c.plot.Bounds.Union(ends).Grow(dimension.Stub)
	area.Min = geom.Vec2{X: max(area.Min.X, site.Min.X), Z: max(area.Min.Z, site.Min.Z)}
	area.Max = geom.Vec2{X: min(area.Max.X, site.Max.X), Z: min(area.Max.Z, site.Max.Z)}
	cell := max(routeCell, max(area.Size().X, area.Size().Z)/mostRouteCells)
	return &router{c, l, others, area, cell, int(area.Size().X/cell) + 1}
}

func (r *router) rows() int { return int(r.area.Size().Z/r.cell) + 1 }

func (r *router) point(node int) geom.Vec2 {
	return r.area.Min.Add(geom.Vec2{X: float64(node % r.cols), Z: float64(node / r.cols)}.Scale(r.cell))
}

func (r *router) node(p geom.Vec2) int {
	p = p.Sub(r.area.Min).Scale(1 / r.cell)
	return min(max(int(math.Round(p.Z)), 0), r.rows()-1)*r.cols + min(max(int(math.Round(p.X)), 0), r.cols-1)
}

// trespass sums how far a point of the link's line is within the clearance of each thing.
func (r *router) trespass(p geom.Vec2) float64 {
	extra := r.gauge(r.link).extra
	clearance := linkClearance + extra
	solid := max(0, dimension.EdgeClearance+extra+r.plot.At(p)) + max(0, clearance-r.keep.At(p))
	for k, s := range r.stops {
		if apart, reach := p.Sub(r.places[k].centre), s.radius+clearance; apart.Dot(apart) < reach*reach {
			own := r.places[k].local(p)
			if solid += max(0, clearance-s.bodies()[0].At(own)); len(s.bodies()) > 1 {
				solid += max(0, linkToAnnex+extra-s.bodies()[1].At(own))
			}
		}
	}
	sum := pieceTrespass*solid + max(0, r.toExisting(r.link)-r.onward.At(p))
	for _, l := range r.others {
		if spacing := linkSpacing + extra + r.gauge(l).extra; r.links[l].bounds.Grow(spacing).Contains(p) {
			nearest, line := spacing, r.links[l].corners()
			for i := 1; i < len(line); i++ {
				nearest = min(nearest, geom.Segment{A: line[i-1], B: line[i]}.Dist(p))
			}
			sum += spacing - nearest
		}
	}
	return sum
}

// price is the cost of a metre of route at a point.
func (r *router) price(p geom.Vec2) float64 {
	price := 1 + trespassPrice*r.trespass(p)
	if r.water.At(p) < 0 {
		price += wadingPrice
	}
	return price
}

// A terminal is the end of the stub of a door.
type terminal struct {
	door int
	cost float64
}

// terminals returns the cheapest of some doors of a stop at each node that one leads to, and those nodes in order.
func (r *router) terminals(stop int, doors []Door) (at map[int]terminal, nodes []int) {
	at = map[int]terminal{}
	for i := range doors {
		p := r.places[stop].world(doors[i].stub(r.gauge(r.link)))
		node, cost := r.node(p), doorPrice/walkPrice*doors[i].Cost+trespassPrice*(r.trespass(p)+max(0, linkClearance-r.water.At(p)))
		if t, seen := at[node]; !seen || cost < t.cost {
			at[node], nodes = terminal{i, cost}, append(nodes, node)
		}
	}
	return at, nodes
}

// search gives the link the doors of its cheapest route, and returns that route from stub to stub.
func (r *router) search() []geom.Vec2 {
	from, next := r.ends(r.link)
	starts, first := r.terminals(from, r.stops[from].Exits)
	goals, last := r.terminals(next, r.stops[next].Entrances)
	target := geom.Bounds()
	for _, node := range last {
		target = target.Union(geom.Bounds(r.point(node)))
	}
	g := newGraph(r, target)
	for _, node := range first {
		g.offer(node, -1, starts[node].cost)
	}
	end, least := last[0], math.Inf(1)
	for g.open.Len() > 0 && g.open[0].estimate < least {
		node := heap.Pop(&g.open).(candidate).node
		if t, ok := goals[node]; ok && g.nodes[node].cost+t.cost < least {
			end, least = node, g.nodes[node].cost+t.cost
		}
		g.expand(node)
	}
	line, node := []geom.Vec2{r.point(end)}, end
	for g.nodes[node].from >= 0 {
		node = int(g.nodes[node].from)
		line = append(line, r.point(node))
	}
	slices.Reverse(line)
	r.links[r.link].exit, r.links[r.link].entrance = starts[node].door, goals[end].door
	return line
}

// lay gives the link a few bends that follow a route. As in Douglas and Peucker's method, the worst leg is split at the
// point of the route that is farthest from it.
func (r *router) lay(route []geom.Vec2) {
	l, kept := &r.links[r.link], []int{0, len(route) - 1}
	for len(kept)-2 < mostRoutedBends {
		at, split, worst := 0, 0, 0.0
		for i := 1; i < len(kept); i++ {
			leg := geom.Segment{A: route[kept[i-1]], B: route[kept[i]]}
			farthest, off := 0, r.cell
			for k := kept[i-1] + 1; k < kept[i]; k++ {
				if d := leg.Dist(route[k]); d > off {
					farthest, off = k, d
				}
			}
			if fault := r.legTrespass(leg); farthest > 0 && fault > worst {
				at, split, worst = i, farthest, fault
			}
		}
		if worst == 0 {
			break
		}
		kept = slices.Insert(kept, at, split)
	}
	l.bends = len(kept) - 2
	for i, k := range kept[1 : len(kept)-1] {
		l.points[2+i] = route[k]
	}
	r.relink(r.link)
}

// legTrespass sums the trespass along a leg, less what the grid's coarseness may cause.
func (r *router) legTrespass(leg geom.Segment) (sum float64) {
	steps := math.Ceil(leg.A.Dist(leg.B) / r.cell)
	for i := 1.0; i < steps; i++ {
		sum += max(0, r.trespass(leg.A.Lerp(leg.B, i/steps))-r.cell/2)
	}
	return sum
}
