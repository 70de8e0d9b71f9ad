package parts

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// pierced returns an outline with gaps in its bottom edge for the openings that reach it, and the other
// openings as clockwise holes.
func pierced(o Outline, openings []Opening) (rim Outline, holes []Outline) {
	const level = 1e-6 // m
	first := slices.Index(o, slices.MinFunc(o, func(a, b Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.U, b.U)) }))
	o = slices.Concat(o[first:], o[:first])
	rim = Outline{o[0]}
	for _, opening := range slices.SortedStableFunc(slices.Values(openings), func(a, b Opening) int { return cmp.Compare(a.U, b.U) }) {
		hole := opening.Outline()
		if opening.Sill > o[0].Y+level {
			holes = append(holes, hole.reversed())
			continue
		}
		hole[0].Y, hole[1].Y = o[0].Y, o[0].Y
		rim = append(append(rim, hole[0]), hole[1:].reversed()...)
	}
	return append(rim, o[1:]...), holes
}

// bridged joins holes to a rim by cuts of no width, so that one polygon can be triangulated with no
// T-junctions (Eberly 2002). Each cut is the shortest that crosses nothing.
func bridged(rim Outline, holes []Outline) Outline {
	holes = slices.Clone(holes)
	for len(holes) > 0 {
		hole, from, to := shortestCut(rim, holes)
		if hole < 0 {
			break
		}
		rim = slices.Concat(rim[:from+1], holes[hole][to:], holes[hole][:to+1], rim[from:])
		holes = slices.Delete(holes, hole, hole+1)
	}
	return rim
}

// shortestCut returns a hole, a corner of the rim and a corner of that hole. The hole is -1 if there is no cut.
func shortestCut(rim Outline, holes []Outline) (hole, from, to int) {
	const short = 1e-4 // of a cut, left off at each end so that it doesn't touch the edges there
	rings := []geom.Polygon{rim.plan()}
	for _, h := range holes {
		rings = append(rings, h.plan())
	}
	hole, least := -1, math.Inf(1)
	for i, a := range rings[0] {
		// The end of an earlier cut is in the rim twice, and only one of the two faces the right way.
		if slices.Index(rim, rim[i]) < i || slices.Contains(rim[i+1:], rim[i]) {
			continue
		}
		for h, ring := range rings[1:] {
			for k, b := range ring {
				if a.Dist(b) < least && !crossesAny(geom.Segment{A: a.Lerp(b, short), B: b.Lerp(a, short)}, rings) {
					hole, from, to, least = h, i, k, a.Dist(b)
				}
			}
		}
	}
	return hole, from, to
}

func crossesAny(cut geom.Segment, rings []geom.Polygon) bool {
	for _, ring := range rings {
		for i := range ring {
			if cut.Crosses(ring.Edge(i)) {
				return true
			}
		}
	}
	return false
}
