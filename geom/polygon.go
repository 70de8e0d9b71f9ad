package geom

import (
	"math"

	"github.com/puttscape/puttscape/internal/geo/scanline"
)

// A Polygon is a closed outline in plan. Its last corner joins its first. It may be concave and
// run either way round, but must not cross itself.
type Polygon []Vec2

// Plan returns the outline of points in space, seen from above.
func Plan(points []Vec3) Polygon {
	p := make(Polygon, len(points))
	for i, v := range points {
		p[i] = v.Plan()
	}
	return p
}

// Edge returns the side from corner i to the next, or the zero Segment if there is no such corner.
func (p Polygon) Edge(i int) Segment {
	if uint(i) >= uint(len(p)) {
		return Segment{}
	}
	if i+1 == len(p) {
		return Segment{p[i], p[0]}
	}
	return Segment{p[i], p[i+1]}
}

// Area returns the area, which is negative if the corners run clockwise.
func (p Polygon) Area() float64 {
	twice := 0.0
	for i := 2; i < len(p); i++ {
		twice += p[i-1].Sub(p[0]).Cross(p[i].Sub(p[0]))
	}
	return twice / 2
}

// Contains reports whether q is inside. A point on the outline may count either way.
func (p Polygon) Contains(q Vec2) bool {
	inside := false
	for i := range p {
		e := p.Edge(i)
		if x, crosses := scanline.Crossing(e.A.X, e.A.Z, e.B.X, e.B.Z, q.Z); crosses && q.X < x {
			inside = !inside
		}
	}
	return inside
}

// Dist returns the distance from the outline to q, which is negative inside.
func (p Polygon) Dist(q Vec2) float64 {
	d := math.Inf(1)
	for i := range p {
		d = min(d, p.Edge(i).distSquared(q))
	}
	if d = math.Sqrt(d); p.Contains(q) {
		return -d
	}
	return d
}

// Gap returns the least distance between two filled polygons, which is 0 if they touch or overlap.
// Either may have just two corners, or one.
func (p Polygon) Gap(q Polygon) float64 {
	if len(p) > 0 && len(q) > 0 && (p.Contains(q[0]) || q.Contains(p[0])) {
		return 0
	}
	gap := math.Inf(1)
	for i := range p {
		for j := range q {
			if gap = min(gap, p.Edge(i).Gap(q.Edge(j))); gap == 0 {
				return 0
			}
		}
	}
	return gap
}
