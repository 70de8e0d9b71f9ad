package planting

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/scanline"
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
	// Each bucket lists the edges within reach of it, nearest first, and the areas that overlap it.
	nearEdges [][]nearEdge
	nearAreas [][]int32
}

// An edge is a segment with a margin round it, standing up to a level.
type edge struct {
	geom.Segment
	margin, top float64
}

type nearEdge struct {
	index int32
	dist  float32 // from the bucket's middle
}

type area struct {
	outline geom.Polygon
	bounds  geom.Rect
	top     float64
	// byRow lists, for each row of buckets, the sides that reach into it. It is nil if there are few sides.
	byRow [][]geom.Segment
}

// contains is Polygon.Contains for a point in a row of buckets.
func (a *area) contains(p geom.Vec2, row int) (inside bool) {
	if a.byRow == nil {
		return a.outline.Contains(p)
	}
	for _, e := range a.byRow[row] {
		if x, crosses := scanline.Crossing(e.A.X, e.A.Z, e.B.X, e.B.Z, p.Z); crosses && p.X < x {
			inside = !inside
		}
	}
	return inside
}

// newIndex takes in obstacles, each widened by a further margin.
func newIndex(within geom.Rect, reach float64, obstacles []Obstacle, margin float64) *index {
	const side = 0.8 // m
	x := &index{buckets: newBuckets(within, side), reach: reach}
	x.nearEdges, x.nearAreas = make([][]nearEdge, x.cols*x.rows), make([][]int32, x.cols*x.rows)
	widest := 0.0
	for _, o := range obstacles {
		if widest = max(widest, o.Margin+margin); len(o.Outline) > 2 {
			x.addArea(area{outline: o.Outline, bounds: geom.Bounds(o.Outline...), top: o.Top})
		}
	}
	// A revision asks about a small part of the site, and no bucket would list an edge that is beyond this.
	reached := within.Grow(widest + reach + 2*x.side)
	obstacles = slices.DeleteFunc(slices.Clone(obstacles), func(o Obstacle) bool { return !reached.Overlaps(geom.Bounds(o.Outline...)) })
	// Where two areas adjoin, as tiles do, the edge between them is nearest to no point outside.
	sides := map[geom.Segment]bool{}
	for _, o := range obstacles {
		if len(o.Outline) > 2 {
			for i := range o.Outline {
				sides[o.Outline.Edge(i)] = true
			}
		}
	}
	for _, o := range obstacles {
		if n := len(o.Outline); n == 1 || n == 2 {
			x.addEdge(edge{o.Outline.Edge(0), o.Margin + margin, o.Top})
			continue
		}
		for i := range o.Outline {
			if s := o.Outline.Edge(i); !sides[geom.Segment{A: s.B, B: s.A}] {
				x.addEdge(edge{s, o.Margin + margin, o.Top})
			}
		}
	}
	for _, near := range x.nearEdges {
		slices.SortFunc(near, func(a, b nearEdge) int { return cmp.Compare(a.dist, b.dist) })
	}
	return x
}

func (x *index) addArea(a area) {
	for i := range x.under(a.bounds) {
		x.nearAreas[i] = append(x.nearAreas[i], int32(len(x.areas)))
	}
	const fewSides = 16
	if len(a.outline) > fewSides {
		a.byRow = make([][]geom.Segment, x.rows)
		for k := range a.outline {
			side := a.outline.Edge(k)
			one, other := x.at(side.A)/x.cols, x.at(side.B)/x.cols
			for row := min(one, other); row <= max(one, other); row++ {
				a.byRow[row] = append(a.byRow[row], side)
			}
		}
	}
	x.areas = append(x.areas, a)
}

func (x *index) addEdge(e edge) {
	for i := range x.under(geom.Bounds(e.A, e.B).Grow(e.margin + x.reach)) {
		if d := e.Dist(x.middle(i)) - e.margin; d <= x.reach+x.side {
			x.nearEdges[i] = append(x.nearEdges[i], nearEdge{int32(len(x.edges)), float32(d)})
		}
	}
	x.edges = append(x.edges, e)
}

// dist returns the distance to the nearest shape, which is 0 or less inside one, and at most the reach.
func (x *index) dist(p geom.Vec2) float64 { return x.distAt(p, math.Inf(-1)) }

// distAt is dist among the shapes that stand higher than a level.
func (x *index) distAt(p geom.Vec2, level float64) float64 {
	const rounding = 1e-5 // m, more than a float32 loses
	bucket, d := x.at(p), x.reach
	if near := x.nearEdges[bucket]; len(near) > 0 {
		offset := p.Dist(x.middle(bucket)) + rounding
		for _, n := range near {
			if float64(n.dist)-offset >= d {
				break // and so are all the rest farther off
			}
			if e := &x.edges[n.index]; e.top > level {
				if gap := e.Dist(p) - e.margin; gap < d {
					d = gap
				}
			}
		}
	}
	for _, i := range x.nearAreas[bucket] {
		if a := &x.areas[i]; a.top > level && a.bounds.Contains(p) && a.contains(p, bucket/x.cols) {
			return -math.Abs(d)
		}
	}
	return d
}
