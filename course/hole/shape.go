package hole

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// What the reader takes for exact, and how much it will mend.
const (
	exact        = 0.001 // m that a corner may be off its tile's plane, or a tee off its tile
	minEdge      = 0.001 // m
	minUpright   = 0.02  // the least Y of a tile's normal: about 89° of slope
	maxBendShare = 0.05  // of a tile's span: past this, the way it is folded matters
)

// A box is the bounds of some points in space.
type box struct {
	lo, hi geom.Vec3
	any    bool
}

func (b *box) add(points ...geom.Vec3) {
	for _, p := range points {
		if !b.any {
			*b = box{p, p, true}
		}
		b.lo = geom.Vec3{X: min(b.lo.X, p.X), Y: min(b.lo.Y, p.Y), Z: min(b.lo.Z, p.Z)}
		b.hi = geom.Vec3{X: max(b.hi.X, p.X), Y: max(b.hi.Y, p.Y), Z: max(b.hi.Z, p.Z)}
	}
}

// across returns the longest side.
func (b *box) across() float64 { return max(b.hi.X-b.lo.X, b.hi.Y-b.lo.Y, b.hi.Z-b.lo.Z) }

// span returns the length of the diagonal of the tile's bounds.
func (t Tile) span() float64 {
	var b box
	b.add(t.Vertices...)
	return b.lo.Dist(b.hi)
}

// bend returns how far the farthest vertex is from the tile's plane.
func (t Tile) bend() (most float64) {
	n, c := t.Normal(), t.Centre()
	for _, v := range t.Vertices {
		most = max(most, math.Abs(v.Sub(c).Dot(n)))
	}
	return most
}

// dent returns how far the farthest vertex is outside one of the tile's edges: 0 if it is convex.
func (t Tile) dent() (most float64) {
	plan := geom.Plan(t.Vertices)
	for i, b := range plan {
		// Measuring from the chord keeps a short edge's rounding from being magnified.
		a, c := plan[(i+len(plan)-1)%len(plan)], plan[(i+1)%len(plan)]
		most = max(most, c.Sub(a).Unit().Cross(b.Sub(a)))
	}
	if most == 0 {
		return 0
	}
	outer := footprint.Hull(plan)
	for _, p := range plan {
		most = max(most, -outer.Dist(p))
	}
	return most
}

// crossesItself reports whether two sides of an outline cross.
func crossesItself(p geom.Polygon) bool {
	for i := range p {
		for j := i + 2; j < len(p); j++ {
			if e, f := p.Edge(i), p.Edge(j); e.Crosses(f) && min(e.Dist(f.A), e.Dist(f.B), f.Dist(e.A), f.Dist(e.B)) > 1e-9 {
				return true
			}
		}
	}
	return false
}

// mendShapes leaves only tiles that a ball can lie on, with their corners counter-clockwise.
func (d *draft) mendShapes() {
	namedBy := map[int][]*draftTile{}
	for _, t := range d.tiles {
		for _, c := range t.corners {
			namedBy[c.neighbour] = append(namedBy[c.neighbour], t)
		}
	}
	d.tiles = slices.DeleteFunc(d.tiles, func(t *draftTile) bool {
		keep := d.mendShape(t, namedBy[t.id])
		if !keep {
			delete(d.byID, t.id)
		}
		if !keep && d.unusable[t.id] {
			d.refused = append(d.refused, t.tile())
		}
		return !keep
	})
}

// mendShape reports whether a tile is kept.
func (d *draft) mendShape(t *draftTile, namedBy []*draftTile) bool {
	var corners []corner
	for i, c := range t.corners {
		if a, b := t.edge(i); a.Dist(b) >= minEdge {
			corners = append(corners, c)
		}
	}
	if len(corners) >= 3 && len(corners) < len(t.corners) {
		d.warn(t.at, t.id, "tile %d gives a corner twice; it is taken once", t.id)
		t.corners = corners
	}
	tile := t.tile()
	plan := geom.Plan(tile.Vertices)
	switch area := plan.Area(); {
	case crossesItself(plan):
		d.fail(t.at, t.id, "the edges of tile %d cross each other; list its corners in order round it", t.id)
		d.unusable[t.id] = true
		return false
	case len(corners) < 3 || math.Abs(area) < minEdge*minEdge || math.Abs(tile.Normal().Y) < minUpright:
		d.dropVertical(t, namedBy)
		return false
	case area < 0:
		d.warn(t.at, t.id, "tile %d runs clockwise; it is turned round", t.id)
		t.turnRound()
	}
	return true
}

// turnRound reverses the corners after the first, and keeps each neighbour with its edge.
func (t *draftTile) turnRound() {
	old, n := slices.Clone(t.corners), len(t.corners)
	for i := range t.corners {
		t.corners[i] = old[n-1-i]
		t.corners[i].Vec3 = old[(n-i)%n].Vec3
	}
}

// dropVertical takes out a tile that covers no ground, unless the ball is meant to climb it.
func (d *draft) dropVertical(t *draftTile, namedBy []*draftTile) {
	others := slices.Clone(namedBy)
	for _, c := range t.corners {
		others = append(others, d.byID[c.neighbour])
	}
	others = slices.DeleteFunc(others, func(o *draftTile) bool { return o == nil || o == t })
	slices.SortFunc(others, func(a, b *draftTile) int { return a.id - b.id })
	others = slices.Compact(others)
	rename := func(o *draftTile, to int) {
		for i := range o.corners {
			if o.corners[i].neighbour == t.id {
				o.corners[i].neighbour = to
			}
		}
	}
	switch tile := t.tile(); {
	case len(others) < 2:
		d.warn(t.at, t.id, "tile %d is vertical or has no area, and leads nowhere; it is left out", t.id)
		for _, o := range others {
			rename(o, 0)
		}
	case len(others) == 2 && tile.breadth() < weldDistance:
		d.warn(t.at, t.id, "tile %d is vertical or has no area; it is left out, and tiles %d and %d are joined", t.id, others[0].id, others[1].id)
		rename(others[0], others[1].id)
		rename(others[1], others[0].id)
	default:
		d.fail(t.at, t.id, "tile %d is vertical, so no ball can roll on it from tile %d to tile %d; give it a slope, or put walls in its place",
			t.id, others[0].id, others[1].id)
		d.unusable[t.id] = true
	}
}

// breadth returns how far the farthest vertex is from the line of the tile's longest edge.
func (t Tile) breadth() (most float64) {
	var from, along geom.Vec3
	for i, v := range t.Vertices {
		if e := t.Vertices[(i+1)%len(t.Vertices)].Sub(v); e.Len() > along.Len() {
			from, along = v, e
		}
	}
	for _, v := range t.Vertices {
		most = max(most, v.Sub(from).Cross(along.Unit()).Len())
	}
	return most
}
