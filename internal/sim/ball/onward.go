package ball

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// An onward says which way play goes from a tile by the links, whatever stands on them. It is just enough
// to tell relief which side of a moving object is the far one. Package route finds the ways to putt.
type onward struct {
	mark geom.Vec2 // the point of the tile to make for
	left float64   // m from there to the cup, from mark to mark
	next int       // a tile, or none
}

// findOnward spreads outwards from the cup. A part of the hole that no link joins to it leads to its
// transporters and ledges instead.
func (g *Green) findOnward() []onward {
	const (
		lastResort = 1e6  // m
		inset      = 0.01 // of the way from a ledge to the middle of its tile
	)
	all, queue := make([]onward, len(g.tiles)), []int(nil)
	for i := range g.tiles {
		t, o := &g.tiles[i], &all[i]
		*o = onward{t.centre.Plan(), lastResort, none}
		switch ledge := slices.IndexFunc(t.edges, func(e edge) bool { return e.ledge }); {
		case i == g.cup.Tile:
			o.mark, o.left = g.cup.At, 0
		case ledge >= 0 && !t.hazard:
			e := t.outline.Edge(ledge)
			o.mark = e.A.Lerp(e.B, 0.5).Lerp(o.mark, inset)
		case t.target == none:
			o.left = math.Inf(1)
			continue
		}
		queue = append(queue, i)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		to := queue[0]
		for _, e := range g.tiles[to].edges {
			if e.next == none || g.tiles[e.next].hazard {
				continue
			}
			from := &all[e.next]
			if left := all[to].left + from.mark.Dist(all[to].mark); left < from.left {
				from.left, from.next = left, to
				queue = append(queue, e.next)
			}
		}
	}
	return all
}

// unfoldedCup returns where the cup would be if the lane ran straight on from a lie. On a hairpin that is
// the opposite way to the real one.
func (g *Green) unfoldedCup(from Lie) geom.Vec2 {
	const mostHidden = 4 // marks in a row, before it stops looking
	all := g.onward()
	if math.IsInf(all[from.Tile].left, 1) || g.linkedStraight(from, g.cup) {
		return g.cup.At
	}
	aim := from.Tile
	if all[aim].next != none {
		aim = all[aim].next
	}
	for tile, hidden := all[aim].next, 0; tile != none && hidden < mostHidden; tile = all[tile].next {
		if hidden++; g.linkedStraight(from, Lie{tile, all[tile].mark}) {
			aim, hidden = tile, 0
		}
	}
	way := all[aim].mark.Sub(from.At)
	return from.At.Add(way.Unit().Scale(max(way.Len(), reliefRange)))
}

// linkedStraight reports whether the line from one lie to another crosses only links. Unlike Clear, it
// overlooks objects.
func (g *Green) linkedStraight(from, to Lie) bool {
	d, length := to.At.Sub(from.At).Unit(), to.At.Dist(from.At)
	for range g.tiles {
		if from.Tile == to.Tile {
			return true
		}
		t := &g.tiles[from.Tile]
		reach, side := t.exit(from.At, d, length)
		if side == none || t.edges[side].next == none {
			break
		}
		from, length = Lie{t.edges[side].next, from.At.Add(d.Scale(reach))}, length-reach
	}
	return false
}
