// Package earclip triangulates simple polygons by clipping ears (Meisters 1975).
//
// A triangle is three indices of the polygon's vertices, counter-clockwise from above.
package earclip

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Triangulate takes each ear as it comes to it, which is quick and always gives a result. The polygon
// may run either way round, and may touch itself at a vertex.
func Triangulate(p geom.Polygon) (triangles [][3]int) {
	const slack = 1e-9 // m; a vertex this near to a line is on it
	r := newRing(p)
	if p.Area() < 0 {
		slices.Reverse(r.left)
	}
	for at, skipped := 0, 0; len(r.left) >= 3; at++ {
		at %= len(r.left)
		t, corners := r.ear(at)
		covers := func(i int) bool { return !slices.Contains(corners[:], p[i]) && contains(corners, p[i], slack) }
		// A collinear vertex can be dropped, whatever lies beside it.
		height := leftOf(corners[2], corners[0], corners[1])
		blocked := height < -slack || height > slack && slices.ContainsFunc(r.left, covers)
		// If a whole lap finds no ear, the polygon is not simple, and any vertex is clipped so that the loop ends.
		if blocked && skipped < len(r.left) {
			skipped++
			continue
		}
		if geom.Polygon(corners[:]).Area() > 0 {
			triangles = append(triangles, t)
		}
		r.clip(at)
		skipped = 0
	}
	return triangles
}

// BestFirst always takes the ear that is nearest to equilateral, which is slower and avoids slivers.
// The polygon must run counter-clockwise. Every vertex is used, every triangle has more than the least
// area, and no other vertex is within the slack of one. It returns nil if it can't do that.
func BestFirst(p geom.Polygon, leastArea, slack float64) (triangles [][3]int) {
	r := newRing(p)
	for len(r.left) >= 3 {
		best, bestQuality := -1, 0.0
		for at := range r.left {
			t, c := r.ear(at)
			area, perimeter := geom.Polygon(c[:]).Area(), c[0].Dist(c[1])+c[1].Dist(c[2])+c[2].Dist(c[0])
			covers := func(i int) bool { return !slices.Contains(t[:], i) && contains(c, p[i], slack) }
			if quality := area / (perimeter * perimeter); quality > bestQuality && area > leastArea && !slices.ContainsFunc(r.left, covers) {
				best, bestQuality = at, quality
			}
		}
		if best < 0 {
			return nil
		}
		t, _ := r.ear(best)
		triangles = append(triangles, t)
		r.clip(best)
	}
	return triangles
}

// A ring is the part of a polygon that is still to be triangulated.
type ring struct {
	polygon geom.Polygon
	left    []int // indices of vertices
}

func newRing(p geom.Polygon) *ring {
	r := &ring{p, make([]int, len(p))}
	for i := range r.left {
		r.left[i] = i
	}
	return r
}

// ear returns the triangle of the vertex at a place in the ring and its two neighbours.
func (r *ring) ear(at int) (t [3]int, corners [3]geom.Vec2) {
	n := len(r.left)
	t = [3]int{r.left[(at+n-1)%n], r.left[at], r.left[(at+1)%n]}
	return t, [3]geom.Vec2{r.polygon[t[0]], r.polygon[t[1]], r.polygon[t[2]]}
}

func (r *ring) clip(at int) { r.left = slices.Delete(r.left, at, at+1) }

// leftOf returns the signed distance of q from the line from a to b.
func leftOf(a, b, q geom.Vec2) float64 { return b.Sub(a).Unit().Cross(q.Sub(a)) }

// contains reports whether q is in a counter-clockwise triangle whose sides are moved out by a slack.
func contains(t [3]geom.Vec2, q geom.Vec2, slack float64) bool {
	return leftOf(t[0], t[1], q) >= -slack && leftOf(t[1], t[2], q) >= -slack && leftOf(t[2], t[0], q) >= -slack
}
