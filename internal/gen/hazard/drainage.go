package hazard

import (
	"container/heap"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	drainCell = 0.4  // m
	rillRoom  = 0.85 // m from the middle of a rill to all that it may not pass under
	// The prices of a rill's course, in metres of it.
	dearestRill = 32.0
	climbPrice  = 14.0 // for each metre that the land rises
	pathPrice   = 3.0  // for each metre under or beside a walkway
	pondPrice   = 6.0  // for ending in a pond, and not a stream
)

// A drainage holds the cheapest way from each cell of a grid to the site's water, by Dijkstra's algorithm.
type drainage struct {
	origin     geom.Vec2
	cols, rows int
	cost       []float64
	next       []int // -1 in the water
}

func (d *drainage) cell(at geom.Vec2) (index int, within bool) {
	p := at.Sub(d.origin).Scale(1 / drainCell)
	col, row := int(math.Round(p.X)), int(math.Round(p.Z))
	return row*d.cols + col, col >= 0 && col < d.cols && row >= 0 && row < d.rows
}

func (d *drainage) point(i int) geom.Vec2 {
	row := i / d.cols
	return d.origin.Add(geom.Vec2{X: float64(i % d.cols), Z: float64(row)}.Scale(drainCell))
}

// from returns the way to the water from a place, and its cost, which is infinite if there is none.
func (d *drainage) from(at geom.Vec2) (line []geom.Vec2, cost float64) {
	start, within := d.cell(at)
	if !within || d.cost[start] > dearestRill {
		return nil, math.Inf(1)
	}
	for i := d.next[start]; i >= 0; i = d.next[i] {
		line = append(line, d.point(i))
	}
	return line, d.cost[start]
}

func (c *chooser) drainage() *drainage {
	if c.drains != nil {
		return c.drains
	}
	area := c.Land.Bounds()
	d := &drainage{origin: area.Min, cols: int(area.Size().X / drainCell), rows: int(area.Size().Z / drainCell)}
	d.cost, d.next = slices.Repeat([]float64{math.Inf(1)}, d.cols*d.rows), slices.Repeat([]int{-1}, d.cols*d.rows)
	var open frontier
	outlet := func(at geom.Vec2, cost float64) {
		if i, within := d.cell(at); within && cost < d.cost[i] {
			d.cost[i] = cost
			heap.Push(&open, reached{i, cost})
		}
	}
	for _, s := range c.Streams {
		for _, p := range s.Points[min(bayEnds, len(s.Points)):] {
			outlet(p.Plan(), 0)
		}
	}
	for _, pond := range c.Ponds {
		for at := range inShore(pond.Shore) {
			outlet(at, pondPrice)
		}
	}
	c.spread(d, open)
	c.drains = d
	return d
}

// inShore yields points that are a little way into a pond.
func inShore(shore geom.Polygon) func(yield func(geom.Vec2) bool) {
	const inset = 0.7 // m
	return func(yield func(geom.Vec2) bool) {
		for i := range shore {
			e := shore.Edge(i)
			at := e.A.Add(e.B.Sub(e.A).Unit().Left().Scale(math.Copysign(inset, shore.Area())))
			if shore.Dist(at) < -inset*0.8 && !yield(at) {
				return
			}
		}
	}
}

// spread works upstream from the outlets.
func (c *chooser) spread(d *drainage, open frontier) {
	prices := make([]float64, len(d.cost)) // of a metre through each cell; 0 until it is known
	for open.Len() > 0 {
		below, _ := heap.Pop(&open).(reached)
		if below.cost > d.cost[below.cell] || below.cost > dearestRill {
			continue
		}
		to := d.point(below.cell)
		for k := range 9 {
			at := to.Add(geom.Vec2{X: float64(k%3 - 1), Z: math.Floor(float64(k)/3) - 1}.Scale(drainCell))
			i, within := d.cell(at)
			if !within || d.cost[i] <= below.cost {
				continue
			}
			if prices[i] == 0 {
				prices[i] = c.price(at)
			}
			if cost := below.cost + prices[i]*at.Dist(to) + climbPrice*max(c.Land.At(to)-c.Land.At(at), 0); cost < d.cost[i] {
				d.cost[i], d.next[i] = cost, below.cell
				heap.Push(&open, reached{i, cost})
			}
		}
	}
}

// price returns the cost of a metre of rill at a place. It is dearer near things, so that it has room to wander.
func (c *chooser) price(at geom.Vec2) float64 {
	const ample = 1.3 // m
	paths, others := c.room(at, ample, 0)
	switch {
	case others < rillRoom || c.Land.At(at) < c.Lowest:
		return math.Inf(1)
	case paths < rillRoom:
		return 1 + pathPrice
	}
	return 1 + 2*(ample-min(paths, others))
}

// waterAt returns the level of the stream or the pond that comes within a margin of a point.
func (c *chooser) waterAt(at geom.Vec2, margin float64) (level float64, wet bool) {
	for _, pond := range c.Ponds {
		if geom.Bounds(pond.Shore...).Grow(margin).Contains(at) && pond.Shore.Dist(at) < margin {
			return pond.Level, true
		}
	}
	for _, s := range c.Streams {
		if near(s, at, margin) {
			return s.Points[s.Nearest(at)].Y, true
		}
	}
	return 0, false
}

func near(s site.Stream, at geom.Vec2, margin float64) bool {
	i := s.Nearest(at)
	return s.Points[i].Plan().Dist(at) < s.Widths[i]/2+margin
}

type reached struct {
	cell int
	cost float64
}

// A frontier is a heap of cells, with the cheapest first.
type frontier []reached

func (f *frontier) Len() int           { return len(*f) }
func (f *frontier) Less(i, k int) bool { return (*f)[i].cost < (*f)[k].cost }
func (f *frontier) Swap(i, k int)      { (*f)[i], (*f)[k] = (*f)[k], (*f)[i] }

func (f *frontier) Push(x any) {
	if r, ok := x.(reached); ok {
		*f = append(*f, r)
	}
}

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
