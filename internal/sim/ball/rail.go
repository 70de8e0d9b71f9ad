package ball

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// parallel is the sine of an angle so small that it is only rounding: a ball that runs along a
// line at that angle does not meet it.
const parallel = 1e-9

// A rail is a capsule: a straight barrier with round ends, which the ball's centre stays a radius from.
type rail struct {
	start, along geom.Vec2 // along has length 1
	length       float64
	// foot and rise give the height of the rail's foot at its start, and the gain for each metre.
	foot, rise float64
	everyLevel bool
	group      *boundingCircle // of the run of rails that starts with this one, or nil
}

func newRail(s geom.Segment) rail {
	return rail{start: s.A, along: s.B.Sub(s.A).Unit(), length: s.A.Dist(s.B), everyLevel: true}
}

// placeWalls gives each wall to its own tile, and to the linked tiles that come within a radius.
func (g *Green) placeWalls() {
	for i := range g.tiles {
		t := &g.tiles[i]
		for j, e := range t.edges {
			wall := t.outline.Edge(j)
			if e.next != none || e.ledge || wall.A == wall.B {
				continue
			}
			r := newRail(wall)
			r.foot, r.rise = t.height(wall.A), t.gradient.Dot(r.along)
			for _, k := range g.flood(i, func(link geom.Segment) bool { return link.Gap(wall) <= radius }) {
				r.everyLevel = k == i
				g.tiles[k].rails = append(g.tiles[k].rails, r)
			}
		}
	}
	for i := range g.tiles {
		groupWalls(g.tiles[i].rails)
	}
}

// groupWalls puts a bounding circle round each run of short rails that lie close together, as those of a curve do.
func groupWalls(rails []rail) {
	const widest, fewest = 0.5, 3 // m from a circle's centre; rails
	for len(rails) > 0 {
		n := 1
		for n < len(rails) && newBoundingCircle(rails[:n+1]).reach <= widest {
			n++
		}
		if n >= fewest {
			rails[0].group = newBoundingCircle(rails[:n])
		}
		rails = rails[n:]
	}
}

// placeObject gives an object's sides to a tile that it stands on, and to those that it overhangs.
func (g *Green) placeObject(outline geom.Polygon, on int) {
	if len(outline) < 2 {
		return
	}
	near := func(link geom.Segment) bool { return outline.Gap(geom.Polygon{link.A, link.B}) <= radius }
	for _, k := range g.flood(on, near) {
		t := &g.tiles[k]
		if slices.ContainsFunc(t.objects, func(o geom.Polygon) bool { return slices.Equal(o, outline) }) {
			continue
		}
		t.objects = append(t.objects, outline)
		first := len(t.rails)
		for i := range outline {
			if side := outline.Edge(i); side.A != side.B && t.outline.Gap(geom.Polygon{side.A, side.B}) <= radius {
				t.rails = append(t.rails, newRail(side))
			}
		}
		if len(t.rails) > first {
			t.rails[first].group = newBoundingCircle(t.rails[first:])
		}
	}
}

// A boundingCircle encloses a run of rails. If a ball misses it, none of them needs testing.
type boundingCircle struct {
	count  int
	centre geom.Vec2
	reach  float64 // of the ball's centre from the circle's, at which they may touch
}

func newBoundingCircle(rails []rail) *boundingCircle {
	var ends []geom.Vec2
	for _, r := range rails {
		ends = append(ends, r.start, r.start.Add(r.along.Scale(r.length)))
	}
	const slack = 1e-6 // m
	b := &boundingCircle{count: len(rails), centre: geom.Bounds(ends...).Centre()}
	for _, p := range ends {
		b.reach = max(b.reach, p.Dist(b.centre)+radius+slack)
	}
	return b
}

// missed reports whether a ball that leaves p along d, for limit times d, keeps out of reach.
func (b *boundingCircle) missed(p, d geom.Vec2, limit float64) bool {
	to := b.centre.Sub(p)
	if ahead, dd := to.Dot(d), d.Dot(d); ahead >= limit*dd {
		to = to.Sub(d.Scale(limit))
	} else if ahead > 0 {
		aside := to.Cross(d)
		return aside*aside > b.reach*b.reach*dd
	}
	return to.Dot(to) > b.reach*b.reach
}

// bears reports whether a corner of an object's outline stands on the tile, or just above it.
func (t *tile) bears(outline []geom.Vec3) bool {
	return slices.ContainsFunc(outline, func(v geom.Vec3) bool {
		return math.Abs(v.Y-t.height(v.Plan())) < 2*radius && t.contains(v.Plan())
	})
}

// nearest returns the rail's nearest point to p, and whether a ball at height y is on its level.
func (r *rail) nearest(p geom.Vec2, y float64) (q geom.Vec2, level bool) {
	s := min(max(p.Sub(r.start).Dot(r.along), 0), r.length)
	return r.start.Add(r.along.Scale(s)), r.everyLevel || math.Abs(r.foot+r.rise*s-y) <= dimension.RailHeight
}

func (r *rail) within(room float64, p geom.Vec2, y float64) bool {
	q, level := r.nearest(p, y)
	return level && p.Dist(q) < room
}

// timeOfImpact returns the t at which a ball at p + t·d first touches the rail, or limit if that is
// sooner. A ball that already overlaps the rail meets it at once, unless it is moving away.
func (r *rail) timeOfImpact(p, d geom.Vec2, limit float64) float64 {
	from := p.Sub(r.start)
	gap, closing := r.along.Cross(from), -r.along.Cross(d)
	if gap < 0 {
		gap, closing = -gap, -closing
	}
	if gap > radius && gap-closing*limit > radius {
		return limit
	}
	reach := 0.0
	if gap > radius {
		reach = (gap - radius) / closing
	}
	switch s := from.Dot(r.along) + reach*d.Dot(r.along); {
	case s < 0:
		return timeOfImpactAtEnd(from, d, limit)
	case s > r.length:
		return timeOfImpactAtEnd(from.Sub(r.along.Scale(r.length)), d, limit)
	case closing > parallel:
		return reach
	}
	return limit
}

// timeOfImpactAtEnd is timeOfImpact for a point, with the ball's place given relative to it.
func timeOfImpactAtEnd(from, d geom.Vec2, limit float64) float64 {
	closing, dd := -from.Dot(d), d.Dot(d)
	// The margin lets a ball that runs along one rail pass the end of the next in line.
	room := closing*closing - dd*(from.Dot(from)-radius*radius*(1-1e-6))
	if closing <= parallel || room <= 0 {
		return limit
	}
	return min(max((closing-math.Sqrt(room))/dd, 0), limit)
}

// A hit is the first thing in the way of a straight run across a tile.
type hit struct {
	reach float64   // how many times the direction takes the ball there
	side  int       // the edge that is met, or none
	away  geom.Vec2 // the normal of the rail that is met, or zero
}

// cast finds what a ball that leaves p along d meets first, going no farther than limit times d.
func (t *tile) cast(p, d geom.Vec2, limit float64) hit {
	var s hit
	s.reach, s.side = t.exit(p, d, limit)
	for i := 0; i < len(t.rails); i++ {
		r := &t.rails[i]
		if r.group != nil && r.group.missed(p, d, s.reach) {
			i += r.group.count - 1
			continue
		}
		// Most runs start and end well to one side of a rail's line.
		start := r.along.Cross(p.Sub(r.start))
		if end := start + r.along.Cross(d)*s.reach; start > radius && end > radius || start < -radius && end < -radius {
			continue
		}
		if reach := r.timeOfImpact(p, d, s.reach); reach < s.reach {
			at := p.Add(d.Scale(reach))
			if q, level := r.nearest(at, t.height(at)); level && at != q {
				s = hit{reach, none, at.Sub(q).Unit()}
			}
		}
	}
	return s
}
