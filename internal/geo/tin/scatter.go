package tin

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// ScatterSide is the number of steps across the square that scattered points must lie in.
const ScatterSide = 1 << 24

// The triangulation starts from a square far larger than that, whose corners change only slivers at the hull.
const (
	frameSide    = 1 << 30
	frameCorners = 4
)

// A Scatter is the Delaunay triangulation of some points. Triangle t has the half-edges 3t, 3t+1 and 3t+2.
type Scatter struct {
	Starts []int32 // the point that each half-edge leaves
	Twins  []int32 // the half-edge that runs the other way, or -1 at the hull
}

// Next returns the half-edge that follows one round its triangle.
func Next(e int32) int32 { return nextEdge(e) }

// NewScatter triangulates distinct points, whose coordinates are from 0 to ScatterSide. Its tests are exact, so
// grids and straight rows are no trouble. Points that are all in one line give no triangles.
func NewScatter(points [][2]int32) Scatter {
	const margin = (frameSide - ScatterSide) / 2
	d, order := newDelaunay(frameSide, frameSide), insertionOrder(points)
	d.vast = true
	var t int32
	for _, i := range order {
		p := node{points[i][0] + margin, points[i][1] + margin}
		t = d.locateNode(t, p)
		d.insert(t, p)
	}
	var s Scatter
	renumbered := make([]int32, len(d.starts)/3)
	for t := range renumbered {
		corners := d.starts[3*t : 3*t+3]
		if renumbered[t] = none; slices.Min(corners) >= frameCorners {
			renumbered[t] = int32(len(s.Starts) / 3)
			s.Starts = append(s.Starts, order[corners[0]-frameCorners], order[corners[1]-frameCorners], order[corners[2]-frameCorners])
			s.Twins = append(s.Twins, d.twins[3*t:3*t+3]...)
		}
	}
	for e, twin := range s.Twins {
		if s.Twins[e] = none; renumbered[twin/3] != none {
			s.Twins[e] = 3*renumbered[twin/3] + twin%3
		}
	}
	return s
}

// insertionOrder is the biased randomised order of Amenta, Choi and Rote (2003): rounds that double in size,
// which keeps the flips few, each along a Z-order curve, which keeps the walks short.
func insertionOrder(points [][2]int32) []int32 {
	type entry struct {
		key   uint64
		point int32
	}
	random, entries := rand.NewPCG(1, 1), make([]entry, len(points))
	for i, p := range points {
		key := uint64(bits.Len64(random.Uint64()))
		for bit := bits.Len(ScatterSide) - 1; bit >= 0; bit-- {
			key = key<<2 | uint64(p[0]>>bit&1)<<1 | uint64(p[1]>>bit&1)
		}
		entries[i] = entry{key, int32(i)}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	order := make([]int32, len(points))
	for i, e := range entries {
		order[i] = e.point
	}
	return order
}

// locateNode is locate in whole numbers, for coordinates whose products a float64 can't hold.
func (d *delaunay) locateNode(t int32, p node) int32 {
	for e := 3 * t; e < 3*t+3; e++ {
		if orient(d.start(e), d.start(nextEdge(e)), p) < 0 {
			t = d.twins[e] / 3
			e = 3*t - 1
		}
	}
	return t
}

// inVastCircle is inCircle in 128 bits.
func inVastCircle(a, b, c, p node) bool {
	var high, low uint64
	for range 3 {
		dx, dz := int64(a.col-p.col), int64(a.row-p.row)
		square, area := uint64(dx*dx+dz*dz), orient(p, b, c)
		h, l := bits.Mul64(square, uint64(area))
		if area < 0 {
			h -= square
		}
		var carry uint64
		low, carry = bits.Add64(low, l, 0)
		high += h + carry
		a, b, c = b, c, a
	}
	return int64(high) > 0 || high == 0 && low > 0
}
