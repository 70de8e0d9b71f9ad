package ball

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// Slide moves a ball in a straight line in plan, from tile to tile, until it comes over a point or
// is stopped by a rail or at the brink of a hazard. It returns where the ball ends and whether that
// is the point. If crossed is not nil, it is told of each tile that is entered, and where.
func (g *Green) Slide(from Lie, to geom.Vec2, crossed func(Lie)) (end Lie, arrived bool) {
	d, left := to.Sub(from.At).Unit(), to.Dist(from.At)
	// A straight line meets each convex tile once, but rounding at a corner may add a few visits.
	for range len(g.tiles) + 8 {
		t := &g.tiles[from.Tile]
		s := t.cast(from.At, d, left)
		if s.reach >= left-1e-9 {
			return Lie{from.Tile, to}, true
		}
		from.At, left = from.At.Add(d.Scale(s.reach)), left-s.reach
		if s.side == none {
			break
		}
		next := t.edges[s.side].next
		if _, open := g.step(from, next); !open || g.tiles[next].hazard {
			break
		}
		from.Tile = next
		if crossed != nil {
			crossed(from)
		}
	}
	return from, false
}

// Clear reports whether a ball can go straight from one lie to another, on the right level.
func (g *Green) Clear(from, to Lie) bool {
	end, arrived := g.Slide(from, to.At, nil)
	return arrived && (end.Tile == to.Tile || math.Abs(g.Position(end).Y-g.Position(to).Y) < radius)
}

// Barriers calls found with the nearest point of each rail, and of each hazard's brink, that is
// within reach of a lie by the links. It may name one more than once.
func (g *Green) Barriers(l Lie, reach float64, found func(geom.Vec2)) {
	for _, i := range g.flood(l.Tile, func(link geom.Segment) bool { return link.Dist(l.At) < reach }) {
		t := &g.tiles[i]
		tell := func(r *rail) {
			if q, _ := r.nearest(l.At, 0); q.Dist(l.At) < reach {
				found(q)
			}
		}
		for k := 0; k < len(t.rails); k++ {
			switch r := &t.rails[k]; {
			case r.group != nil && r.group.centre.Dist(l.At) > r.group.reach+reach:
				k += r.group.count - 1
			case r.everyLevel:
				tell(r)
			}
		}
		for side := 0; t.hazard && side < len(t.outline); side++ {
			tell(new(newRail(t.outline.Edge(side))))
		}
	}
}

// step returns how far up it is from a lie on a tile's edge to the next tile, and whether a ball
// can pass. Tiles that are linked need not quite meet.
func (g *Green) step(from Lie, next int) (rise float64, open bool) {
	if next == none {
		return 0, false
	}
	rise = g.tiles[next].height(from.At) - g.tiles[from.Tile].height(from.At)
	return rise, rise < radius && g.tiles[next].contains(from.At)
}
