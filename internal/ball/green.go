// Package ball rolls a golf ball over the linked tiles of a hole.
//
// The ball keeps to the surface and passes from tile to tile only by their links, so it follows
// the right level where one lane crosses another. Its path is a chain of straight runs, each at a
// constant acceleration and solved in closed form: one from event to event on level ground, and
// short chords of the curve on a slope. Its speed changes only by the work of gravity and friction
// along each run, and by losses, so it can't gain energy.
package ball

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/dimension"
)

const (
	radius = dimension.BallRadius
	// leastUpright is the Y of the steepest tile's normal. A steeper tile is a wall to its neighbours.
	leastUpright = 0.05
	none         = -1
)

// A Green is a hole made ready for rolling. It is safe to use from several goroutines.
type Green struct {
	tiles    []tile
	tee, cup Lie
}

// A Lie is a place on a green.
type Lie struct {
	Tile int // an index into the hole's tiles, not an ID
	At   geom.Vec2
}

type tile struct {
	outline  geom.Polygon
	edges    []edge
	rails    []rail // every wall and side of an object that a ball on this tile can touch
	objects  []geom.Polygon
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
}

// An edge is the line on which out·p = offset.
type edge struct {
	out    geom.Vec2
	offset float64
	next   int // the tile beyond, or none
}

// NewGreen prepares a valid hole.
func NewGreen(h hole.Hole) *Green {
	index := make(map[int]int, len(h.Tiles))
	for i, t := range h.Tiles {
		if t.Normal().Y >= leastUpright {
			index[t.ID] = i
		}
	}
	find := func(id int) int {
		if i, ok := index[id]; ok {
			return i
		}
		return none
	}
	g := &Green{tiles: make([]tile, len(h.Tiles))}
	for i, t := range h.Tiles {
		g.tiles[i] = newTile(t, find)
	}
	lie := func(id int, p geom.Vec3) Lie {
		return Lie{max(slices.IndexFunc(h.Tiles, func(t hole.Tile) bool { return t.ID == id }), 0), p.Plan()}
	}
	g.tee, g.cup = lie(h.TeeTile, h.Tee), lie(h.CupTile, h.Cup)
	g.placeWalls()
	for _, o := range h.Objects {
		outline := geom.Plan(o.Outline)
		for i, t := range h.Tiles {
			if slices.Contains(o.Tiles, t.ID) || g.tiles[i].bears(o.Outline) {
				g.placeObject(outline, i)
			}
		}
	}
	g.placeCup()
	return g
}

func newTile(source hole.Tile, find func(id int) int) tile {
	surface := surfaceOf(source.Surface)
	t := tile{
		outline: geom.Plan(source.Vertices), normal: source.Normal(), centre: source.Centre(),
		scatter: surface.scatter, hazard: surface.hazard, target: none,
	}
	if t.normal.Y < leastUpright {
		t.normal = geom.Vec3{Y: 1}
	}
	t.gradient = t.normal.Plan().Scale(-1 / t.normal.Y)
	t.gravity = t.flatten(geom.Vec3{Y: -Gravity})
	t.pull = t.gravity.Len()
	t.friction = surface.friction * t.normal.Y
	if source.Surface == hole.Transporter {
		t.target = find(source.Target)
	}
	for i := range t.outline {
		e := t.outline.Edge(i)
		out := e.A.Sub(e.B).Left().Unit()
		t.edges = append(t.edges, edge{out, out.Dot(e.A), find(source.Neighbours[i])})
	}
	return t
}

func (g *Green) placeCup() {
	over := func(link geom.Segment) bool { return link.Dist(g.cup.At) < dimension.CupRadius }
	for _, i := range g.flood(g.cup.Tile, over) {
		g.tiles[i].underCup, g.tiles[i].byCup = true, true
	}
	for _, e := range g.tiles[g.cup.Tile].edges {
		if e.next != none {
			g.tiles[e.next].byCup = true
		}
	}
}

// flood returns the tiles that can be reached from one by the links that pass a test.
func (g *Green) flood(from int, passes func(link geom.Segment) bool) []int {
	found := []int{from}
	for i := 0; i < len(found); i++ {
		t := &g.tiles[found[i]]
		for j, e := range t.edges {
			if e.next != none && passes(t.outline.Edge(j)) && !slices.Contains(found, e.next) {
				found = append(found, e.next)
			}
		}
	}
	return found
}

// Tee returns where play starts.
func (g *Green) Tee() Lie { return g.tee }

// Cup returns where play ends.
func (g *Green) Cup() Lie { return g.cup }

// Position returns the point of the surface at a lie.
func (g *Green) Position(l Lie) geom.Vec3 { return l.At.At(g.tiles[l.Tile].height(l.At)) }

// Friction returns how fast a tile slows a ball, in m/s².
func (g *Green) Friction(tile int) float64 { return g.tiles[tile].friction }

// Holds reports whether a ball can lie still on the open part of a tile.
func (g *Green) Holds(tile int) bool { return g.tiles[tile].pull <= g.tiles[tile].friction }

// Hazard reports whether a tile is water or a pit.
func (g *Green) Hazard(tile int) bool { return g.tiles[tile].hazard }

// Objects returns the outlines of the objects that stand on a tile or overhang it.
func (g *Green) Objects(tile int) []geom.Polygon { return g.tiles[tile].objects }

// Neighbour returns the tile beyond one of a tile's edges, if a ball can roll there.
func (g *Green) Neighbour(tile, edge int) (int, bool) {
	next := g.tiles[tile].edges[edge].next
	return next, next != none
}

// Arrival returns where a ball that rolls onto a tile is sent, if the tile is a transporter: to
// the middle of the target, or as near to it as objects allow.
func (g *Green) Arrival(tile int) (Lie, bool) {
	target := g.tiles[tile].target
	if target == none {
		return Lie{}, false
	}
	t := &g.tiles[target]
	for _, share := range [...]float64{0, 0.25, 0.5, 0.75, 0.9} {
		for _, corner := range t.outline {
			if l := (Lie{target, t.centre.Plan().Lerp(corner, share)}); g.Fits(l) {
				return l, true
			}
		}
	}
	return Lie{}, false
}

// Fits reports whether a lie is on its tile, with room for a ball.
func (g *Green) Fits(l Lie) bool {
	t := &g.tiles[l.Tile]
	y := t.height(l.At)
	return t.contains(l.At) &&
		!slices.ContainsFunc(t.objects, func(o geom.Polygon) bool { return o.Contains(l.At) }) &&
		!slices.ContainsFunc(t.rails, func(r rail) bool { return r.touches(l.At, y) })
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

// exit returns how many times d takes p to the tile's outline, and the edge that it meets.
func (t *tile) exit(p, d geom.Vec2) (reach float64, side int) {
	reach, side = math.Inf(1), none
	for i := range t.edges {
		e := &t.edges[i]
		if closing := e.out.Dot(d); closing > parallel {
			if r := max(e.offset-e.out.Dot(p), 0) / closing; r < reach {
				reach, side = r, i
			}
		}
	}
	return reach, side
}
