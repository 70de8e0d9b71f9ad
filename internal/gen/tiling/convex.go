package tiling

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// CupMargin is how far from the middle of the cup the edges of its tile are kept, in metres.
const CupMargin = dimension.CupRadius + 0.02

// A planarGraph is the corners of a level region, with the edges and diagonals between them.
type planarGraph struct {
	points []geom.Vec2
	// fans lists the corners that each is joined to, counter-clockwise through the region from the
	// next corner of its outline to the one before.
	fans [][]int
}

// convexParts cuts a level region into convex parts. It triangulates greedily, shortest diagonal
// first, then drops each diagonal whose ends stay convex without it (Hertel and Mehlhorn 1983).
func convexParts(outline []geom.Vec3, openings [][]geom.Vec3, cup geom.Vec2) (parts [][]geom.Vec3) {
	var w planarGraph
	w.addRing(geom.Plan(outline))
	for _, o := range openings {
		ring := geom.Plan(o)
		slices.Reverse(ring)
		w.addRing(ring)
	}
	for _, d := range slices.Backward(w.triangulate(len(openings), cup)) {
		if w.removable(d.a, d.b) && w.removable(d.b, d.a) {
			w.fans[d.a] = slices.DeleteFunc(w.fans[d.a], func(i int) bool { return i == d.b })
			w.fans[d.b] = slices.DeleteFunc(w.fans[d.b], func(i int) bool { return i == d.a })
		}
	}
	walked := map[[2]int]bool{}
	for start, fan := range w.fans {
		for _, second := range fan[:len(fan)-1] {
			var part []geom.Vec3
			for a, b := start, second; !walked[[2]int{a, b}]; a, b = b, w.fans[b][slices.Index(w.fans[b], a)-1] {
				walked[[2]int{a, b}], part = true, append(part, w.points[a].At(outline[0].Y))
			}
			if part != nil {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// addRing adds an outline that has the region on its left.
func (w *planarGraph) addRing(ring geom.Polygon) {
	base, n := len(w.points), len(ring)
	for i, p := range ring {
		w.points, w.fans = append(w.points, p), append(w.fans, []int{base + (i+1)%n, base + (i+n-1)%n})
	}
}

// angleAt returns the angle at corner at, counter-clockwise from one corner to another.
func (w *planarGraph) angleAt(at, from, to int) float64 {
	u, v := w.points[from].Sub(w.points[at]), w.points[to].Sub(w.points[at])
	angle := math.Atan2(u.Cross(v), u.Dot(v))
	if angle < 0 {
		angle += 2 * math.Pi
	}
	return angle
}

// inward reports whether the way from corner a to corner b starts into the region.
func (w *planarGraph) inward(a, b int) bool {
	fan, p := w.fans[a], w.points[a]
	next, before, way := w.points[fan[0]].Sub(p), w.points[fan[len(fan)-1]].Sub(p), w.points[b].Sub(p)
	if next.Cross(before) > 0 {
		return next.Cross(way) > 0 && way.Cross(before) > 0
	}
	return next.Cross(way) > 0 || way.Cross(before) > 0
}

type diagonal struct {
	a, b int
	cost float64
}

func byCost(d, e diagonal) int {
	if d.cost != e.cost {
		return cmp.Compare(d.cost, e.cost)
	}
	return cmp.Or(d.a-e.a, d.b-e.b)
}

// triangulate joins corners until no more can be, and returns the diagonals in order of rising cost.
func (w *planarGraph) triangulate(openings int, cup geom.Vec2) (chosen []diagonal) {
	const overCup = 1000 // m added to the length of a diagonal that would cut the cup
	var lines []geom.Segment
	var candidates []diagonal
	for a, p := range w.points {
		lines = append(lines, geom.Segment{A: p, B: w.points[w.fans[a][0]]})
		for b, q := range w.points[:a] {
			if !slices.Contains(w.fans[a], b) && w.inward(a, b) && w.inward(b, a) {
				d := diagonal{a, b, p.Dist(q)}
				if (geom.Segment{A: p, B: q}).Dist(cup) < CupMargin {
					d.cost += overCup
				}
				candidates = append(candidates, d)
			}
		}
	}
	slices.SortFunc(candidates, byCost)
	complete := len(w.points) + 3*openings - 3 // diagonals, by Euler's formula
	// The line that last blocked a diagonal from a corner is the likeliest to block the next.
	blocker := make([]geom.Segment, len(w.points))
	for _, d := range candidates {
		line := geom.Segment{A: w.points[d.a], B: w.points[d.b]}
		if line.Crosses(blocker[d.a]) || line.Crosses(blocker[d.b]) {
			continue
		}
		if i := slices.IndexFunc(lines, line.Crosses); i >= 0 {
			blocker[d.a], blocker[d.b] = lines[i], lines[i]
			continue
		}
		if slices.ContainsFunc(w.points, func(p geom.Vec2) bool { return p != line.A && p != line.B && line.Dist(p) < flat }) {
			continue
		}
		w.join(d.a, d.b)
		w.join(d.b, d.a)
		if lines, chosen = append(lines, line), append(chosen, d); len(chosen) == complete {
			break
		}
	}
	return chosen
}

// join puts b in its place in the fan of a.
func (w *planarGraph) join(a, b int) {
	fan := w.fans[a]
	at, angle := 1, w.angleAt(a, fan[0], b)
	for at < len(fan)-1 && w.angleAt(a, fan[0], fan[at]) < angle {
		at++
	}
	w.fans[a] = slices.Insert(fan, at, b)
}

// removable reports whether corner a stays convex without its diagonal to b.
func (w *planarGraph) removable(a, b int) bool {
	fan := w.fans[a]
	at := slices.Index(fan, b)
	return w.angleAt(a, fan[at-1], fan[at+1]) <= math.Pi+1e-9
}
