package planting

import (
	"iter"
	"math"

	"github.com/puttscape/puttscape/geom"
)

// buckets sort things by where they are. A place beyond them belongs to the nearest.
type buckets struct {
	min        geom.Vec2
	side       float64 // m
	cols, rows int
}

func newBuckets(area geom.Rect, side float64) buckets {
	const mostAlongASide = 400
	size := area.Size()
	side = max(side, size.X/mostAlongASide, size.Z/mostAlongASide)
	return buckets{area.Min, side, int(size.X/side) + 1, int(size.Z/side) + 1}
}

func (b buckets) at(p geom.Vec2) int {
	col := min(max((p.X-b.min.X)/b.side, 0), float64(b.cols-1))
	row := min(max((p.Z-b.min.Z)/b.side, 0), float64(b.rows-1))
	return int(row)*b.cols + int(col)
}

func (b buckets) middle(i int) geom.Vec2 {
	return b.min.Add(geom.Vec2{X: float64(i%b.cols) + 0.5, Z: float64(i/b.cols) + 0.5}.Scale(b.side))
}

// under yields the buckets that a rectangle overlaps.
func (b buckets) under(r geom.Rect) iter.Seq[int] {
	return func(yield func(int) bool) {
		first, last := b.at(r.Min), b.at(r.Max)
		for row := first / b.cols; row <= last/b.cols; row++ {
			for col := first % b.cols; col <= last%b.cols; col++ {
				if !yield(row*b.cols + col) {
					return
				}
			}
		}
	}
}

// An index finds how far a point is from the nearest of many shapes, out to a reach.
type index struct {
	buckets
	reach float64
	edges []edge
	areas []area
	// Each bucket lists the edges that could be nearest to a point in it, and the areas that could hold one.
	nearEdges, nearAreas [][]int32
	// bound is the distance from each bucket's middle to the nearest edge that nothing may overhang.
	bound []float64
}

// An edge is a segment with a margin round it, standing up to a level.
type edge struct {
	geom.Segment
	margin, top float64
}

type area struct {
	outline geom.Polygon
	bounds  geom.Rect
	top     float64
}

func newIndex(within geom.Rect, reach float64) *index {
	const side = 1 // m
	b := newBuckets(within, side)
	n := b.cols * b.rows
	x := &index{buckets: b, reach: reach, nearEdges: make([][]int32, n), nearAreas: make([][]int32, n), bound: make([]float64, n)}
	for i := range x.bound {
		x.bound[i] = math.Inf(1)
	}
	return x
}

// add takes in an obstacle, widened by a further margin.
func (x *index) add(o Obstacle, margin float64) {
	sides := len(o.Outline)
	if sides == 2 {
		sides = 1
	}
	for i := range sides {
		x.addEdge(edge{o.Outline.Edge(i), o.Margin + margin, o.Top})
	}
	if sides > 2 {
		a := area{o.Outline, geom.Bounds(o.Outline...), o.Top}
		for i := range x.under(a.bounds) {
			x.nearAreas[i] = append(x.nearAreas[i], int32(len(x.areas)))
		}
		x.areas = append(x.areas, a)
	}
}

func (x *index) addEdge(e edge) {
	diagonal := x.side * math.Sqrt2
	for i := range x.under(geom.Bounds(e.A, e.B).Grow(e.margin + x.reach)) {
		d := e.Dist(x.middle(i)) - e.margin
		if d <= min(x.reach+diagonal/2, x.bound[i]+diagonal) {
			x.nearEdges[i] = append(x.nearEdges[i], int32(len(x.edges)))
			if math.IsInf(e.top, 1) {
				x.bound[i] = min(x.bound[i], d)
			}
		}
	}
	x.edges = append(x.edges, e)
}

// dist returns the distance to the nearest shape, which is 0 or less inside one, and at most the reach.
func (x *index) dist(p geom.Vec2) float64 { return x.distAt(p, math.Inf(-1)) }

// distAt is dist among the shapes that stand higher than a level.
func (x *index) distAt(p geom.Vec2, level float64) float64 {
	bucket, d := x.at(p), x.reach
	for _, i := range x.nearEdges[bucket] {
		if e := &x.edges[i]; e.top > level {
			if gap := e.Dist(p) - e.margin; gap < d {
				d = gap
			}
		}
	}
	for _, i := range x.nearAreas[bucket] {
		if a := &x.areas[i]; a.top > level && a.bounds.Contains(p) && a.outline.Contains(p) {
			return -math.Abs(d)
		}
	}
	return d
}
