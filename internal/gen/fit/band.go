package fit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A band is a strip across a lane, between two parallel lines. It ends at the lane's walls, so the rest
// of the hole lies before or beyond it by the way that a ball would go, wherever that is in plan.
type band struct {
	origin, normal geom.Vec2 // a point of the first line, and the way to the second
	width          float64
	sides          []side // of each tile
}

type side uint8

const (
	unknown side = iota
	before
	within
	beyond
)

// offset is how far a point lies past the first line.
func (b *band) offset(p geom.Vec2) float64 { return p.Sub(b.origin).Dot(b.normal) }

// depth is how far into the band one must go to reach a spot, from 0 to its width.
func (b *band) depth(s spot) float64 {
	switch b.sides[s.tile] {
	case within:
		return min(max(b.offset(s.at), 0), b.width)
	case beyond:
		return b.width
	default:
		return 0
	}
}

// covers reports whether a spot is in the band, or within a margin of it.
func (b *band) covers(s spot, margin float64) bool {
	u := b.offset(s.at)
	return b.sides[s.tile] == within && u > -margin && u < b.width+margin
}

// span returns the least and the greatest depth of some spots.
func (b *band) span(spots []spot) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for _, s := range spots {
		depth := b.depth(s)
		least, most = min(least, depth), max(most, depth)
	}
	return least, most
}

// sideOf places some points against the band's lines.
func (b *band) sideOf(points ...geom.Vec2) side {
	least, most := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		u := b.offset(p)
		least, most = min(least, u), max(most, u)
	}
	switch {
	case most <= 0:
		return before
	case least >= b.width:
		return beyond
	}
	return within
}

// bandAt lays a band with a spot on its middle line. If a ball could get round it, as round an island,
// it is carried on across the whole hole.
func (d *draft) bandAt(middle spot, normal geom.Vec2, width float64) *band {
	b := &band{origin: middle.at.Sub(normal.Scale(width / 2)), normal: normal, width: width, sides: make([]side, len(d.plans))}
	b.sides[middle.tile] = within
	crossed := d.spread(b, []int{middle.tile}, func(tile, edge int) side {
		if e := d.plans[tile].Edge(edge); b.sideOf(e.A, e.B) == within {
			return within
		}
		return unknown
	})
	sideAcross := func(tile, edge int) side {
		if e := d.plans[tile].Edge(edge); b.sides[tile] == within {
			return b.sideOf(e.A, e.B)
		}
		return b.sides[tile]
	}
	for tiles := crossed; tiles != nil; tiles = d.bridge(b) {
		d.spread(b, tiles, sideAcross)
	}
	if slices.Contains(b.sides, unknown) || !d.agrees(sideAcross) {
		for i, plan := range d.plans {
			b.sides[i] = b.sideOf(plan...)
		}
	}
	return b
}

// spread gives a side to each tile that can be reached from some others, and returns them all.
func (d *draft) spread(b *band, tiles []int, sideAcross func(tile, edge int) side) []int {
	for i := 0; i < len(tiles); i++ {
		for edge, next := range d.across[tiles[i]] {
			if next != wall && b.sides[next] == unknown {
				if b.sides[next] = sideAcross(tiles[i], edge); b.sides[next] != unknown {
					tiles = append(tiles, next)
				}
			}
		}
	}
	return tiles
}

// agrees reports whether each opening is on the same side of a band as seen from both its tiles.
func (d *draft) agrees(sideAcross func(tile, edge int) side) bool {
	for tile, across := range d.across {
		for edge, next := range across {
			if next > tile && sideAcross(tile, edge) != sideAcross(next, slices.Index(d.across[next], tile)) {
				return false
			}
		}
	}
	return true
}

// chord is the length of lane that a line through a spot crosses.
func (d *draft) chord(through spot, normal geom.Vec2) (length float64) {
	const thin = 0.002 // m
	b := d.bandAt(through, normal, thin)
	for i, plan := range d.plans {
		var ends []geom.Vec2
		for k := 0; k < len(plan) && b.sides[i] == within; k++ {
			e := plan.Edge(k)
			if from, to := b.offset(e.A), b.offset(e.B); from < 0 != (to < 0) {
				ends = append(ends, e.A.Lerp(e.B, from/(from-to)))
			}
		}
		if len(ends) > 1 {
			length += ends[0].Dist(ends[len(ends)-1])
		}
	}
	return length
}
