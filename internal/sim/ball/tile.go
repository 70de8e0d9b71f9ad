package ball

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// A tile is one flat, convex piece of a green, with all that a ball on it can meet.
type tile struct {
	outline  geom.Polygon
	edges    []edge
	rails    []rail // every wall and side of an object that a ball on this tile can touch
	objects  []geom.Polygon
	movers   []*body // the moving objects that a ball on this tile may meet
	normal   geom.Vec3
	centre   geom.Vec3
	gradient geom.Vec2 // rise over run
	gravity  geom.Vec3 // m/s², along the tile
	pull     float64   // the length of gravity
	friction float64   // m/s²
	scatter  float64   // radians
	hazard   bool
	target   int  // the tile that a transporter leads to, or none
	underCup bool // the cup's opening reaches onto this tile
	byCup    bool // it is the cup's tile or linked to it

	// A ball that only rolls has no use for these.
	sweeps []func() *sweep // one for each mover, made when it is first needed
	bounds box
	bounce float64
	steep  bool        // it is no more than a wall to its neighbours
	pipe   []geom.Vec3 // the centre line of a transporter's pipe, or nil
}

// An edge is the line on which out·p = offset.
type edge struct {
	out      geom.Vec2
	offset   float64
	next     int  // the tile beyond, or none
	railless bool // it is a wall with no rail
	ledge    bool // and a ball can roll over it
}

// newTile prepares a tile. find takes an ID to an index, or to none.
func newTile(source hole.Tile, find func(id int) int) tile {
	surface := surfaceOf(source.Surface)
	t := tile{
		outline: geom.Plan(source.Vertices), normal: source.Normal(), centre: source.Centre(),
		bounds: boxOf(source.Vertices...), scatter: surface.scatter, bounce: surface.bounce, hazard: surface.hazard, target: none,
	}
	if t.normal.Y < leastUpright {
		t.normal, t.steep = geom.Vec3{Y: 1}, true
	}
	t.gradient = t.normal.Plan().Scale(-1 / t.normal.Y)
	t.gravity = t.flatten(geom.Vec3{Y: -Gravity})
	t.pull = t.gravity.Len()
	t.friction = surface.friction * t.normal.Y
	if source.Surface == hole.Transporter {
		t.target = find(source.Target)
	}
	if t.target != none && len(source.Pipe) > 1 {
		t.pipe = source.Pipe
	}
	for i := range t.outline {
		e := t.outline.Edge(i)
		out := e.A.Sub(e.B).Left().Unit()
		t.edges = append(t.edges, edge{out: out, offset: out.Dot(e.A), next: find(source.Neighbours[i])})
	}
	return t
}

func (t *tile) height(p geom.Vec2) float64 {
	return t.centre.Y + t.gradient.Dot(p.Sub(t.centre.Plan()))
}

// seam is how far the edges of linked tiles may be from each other.
const seam = 0.005 // m

func (t *tile) contains(p geom.Vec2) bool {
	for _, e := range t.edges {
		if e.out.Dot(p)-e.offset > seam {
			return false
		}
	}
	return true
}

// flatten returns the part of v that lies along the tile.
func (t *tile) flatten(v geom.Vec3) geom.Vec3 { return v.Sub(t.normal.Scale(v.Dot(t.normal))) }

// along returns the unit vector on the tile that has a given direction in plan.
func (t *tile) along(d geom.Vec2) geom.Vec3 { return d.At(t.gradient.Dot(d)).Unit() }

// across returns the unit vector on the tile that is square to a line whose normal in plan is n.
func (t *tile) across(n geom.Vec2) geom.Vec3 {
	if t.pull == 0 {
		return n.At(0)
	}
	return t.flatten(n.At(0)).Unit()
}

// exit returns the t at which the ray p + t·d leaves the tile, and the edge that it crosses. If that is
// past a limit, it returns the limit and none.
func (t *tile) exit(p, d geom.Vec2, limit float64) (reach float64, side int) {
	const slack = 1 + 1e-9 // so that rounding never rules out the nearest edge
	reach, side = limit, none
	for i := range t.edges {
		e := &t.edges[i]
		gap, closing := e.offset-e.out.Dot(p), e.out.Dot(d)
		// The first test rules out nearly every edge, with no division.
		if gap > reach*closing*slack || closing <= parallel {
			continue
		}
		if r := max(gap, 0) / closing; r < reach || r == reach && side == none {
			reach, side = r, i
		}
	}
	if side == none {
		return reach, side
	}
	if own := t.edgeAt(p.Add(d.Scale(reach)), side); own != side && t.edges[own].out.Dot(d) > parallel {
		e := &t.edges[own]
		if reach, side = max(e.offset-e.out.Dot(p), 0)/e.out.Dot(d), own; reach > limit {
			return limit, none
		}
	}
	return reach, side
}

// edgeAt returns the edge that holds a point of another's line, among those that are collinear with it.
// Rounding can bend a straight side inwards, and the line of a wall would then pass before a link beside it.
func (t *tile) edgeAt(p geom.Vec2, side int) int {
	const collinear = 0.9995 // the cosine of the angle between two edges
	count, out := len(t.edges), t.edges[side].out
	for range count {
		e, next := t.outline.Edge(side), side
		if along := e.B.Sub(e.A); p.Sub(e.A).Dot(along) < 0 {
			next = (side + count - 1) % count
		} else if p.Sub(e.B).Dot(along) > 0 {
			next = (side + 1) % count
		}
		if next == side || t.edges[next].out.Dot(out) < collinear {
			break
		}
		side = next
	}
	return side
}
