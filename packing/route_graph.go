package packing

import (
	"container/heap"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// A graph is the state of one search of a router's grid.
type graph struct {
	*router
	target geom.Rect // holds the goals
	nodes  []gridNode
	open   frontier
}

type gridNode struct {
	cost            float64 // of the cheapest route to it so far
	price           float32 // 0 until it is needed
	from            int32   // -1 at a start
	reached, closed bool
}

func newGraph(r *router, target geom.Rect) *graph {
	return &graph{router: r, target: target, nodes: make([]gridNode, r.cols*r.rows())}
}

func (g *graph) offer(node, from int, cost float64) {
	if n := &g.nodes[node]; !n.reached || cost < n.cost {
		n.cost, n.from, n.reached = cost, int32(from), true
		heap.Push(&g.open, candidate{node, cost + footprint.Beyond(g.target, g.point(node))})
	}
}

// expand offers a node's eight neighbours the way through it.
func (g *graph) expand(node int) {
	if g.nodes[node].closed {
		return
	}
	g.nodes[node].closed = true
	col, row := node%g.cols, node/g.cols
	for z := max(row-1, 0); z <= min(row+1, len(g.nodes)/g.cols-1); z++ {
		for x := max(col-1, 0); x <= min(col+1, g.cols-1); x++ {
			n, step := &g.nodes[z*g.cols+x], g.cell
			if n.closed {
				continue
			}
			if n.price == 0 {
				n.price = float32(g.price(g.point(z*g.cols + x)))
			}
			if x != col && z != row {
				step *= math.Sqrt2
			}
			g.offer(z*g.cols+x, node, g.nodes[node].cost+float64(step*float64(n.price)))
		}
	}
}

// A candidate is a node, and the least that a route through it could cost.
type candidate struct {
	node     int
	estimate float64
}

// A frontier is a heap of candidates.
type frontier []candidate

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, k int) bool { return f[i].estimate < f[k].estimate }
func (f frontier) Swap(i, k int)      { f[i], f[k] = f[k], f[i] }
func (f *frontier) Push(c any)        { *f = append(*f, c.(candidate)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
