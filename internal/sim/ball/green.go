// Package ball rolls a golf ball over the linked tiles of a hole.
//
// The ball keeps to the surface and passes from tile to tile only by their links, so it follows
// the right level where one lane crosses another. Its path is a chain of straight runs, each at a
// constant acceleration and solved in closed form: one from event to event on level ground, and
// short chords of the curve on a slope. Its speed changes only by the work of gravity and friction
// along each run, and by losses, so it can't gain energy unless a moving object strikes it.
//
// Past a ledge or a pipe it flies on parabolas until it rolls again. Moving objects, and all that a ball
// in the air can hit, are bodies, which it meets in three dimensions by stepping along its run or its parabola.
package ball

import (
	"slices"
	"sync"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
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
	movers   []*body
	bodies   func() []*body  // the movers, and then what stands still
	onward   func() []onward // for each tile
	floor    float64         // the height below which a ball is lost
}

// A Lie is a place on a green.
type Lie struct {
	Tile int // an index into the hole's tiles, not an ID
	At   geom.Vec2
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
	g := &Green{tiles: make([]tile, len(h.Tiles)), floor: holeshape.Lowest(h) - dimension.PadDepth}
	for i, t := range h.Tiles {
		g.tiles[i] = newTile(t, find)
	}
	lie := func(id int, p geom.Vec3) Lie {
		return Lie{max(slices.IndexFunc(h.Tiles, func(t hole.Tile) bool { return t.ID == id }), 0), p.Plan()}
	}
	g.tee, g.cup = lie(h.TeeTile, h.Tee), lie(h.CupTile, h.Cup)
	g.openLedges(h)
	g.placeWalls()
	for _, o := range h.Objects {
		if o.Movement != nil {
			g.placeMover(o)
			continue
		}
		outline := geom.Plan(o.Outline)
		for i, t := range h.Tiles {
			if slices.Contains(o.Tiles, t.ID) || g.tiles[i].bears(o.Outline) {
				g.placeObject(outline, i)
			}
		}
	}
	g.placeCup()
	g.onward = sync.OnceValue(g.findOnward)
	g.bodies = sync.OnceValue(func() []*body {
		if scenery := g.newScenery(h.Objects); scenery != nil {
			return append(slices.Clone(g.movers), scenery)
		}
		return g.movers
	})
	if g.Swept(g.tee) {
		g.tee, _ = g.freeLie(g.tee)
	}
	return g
}

// placeCup marks the tiles on which a ball must look out for the cup.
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
	const usual = 16 // tiles
	found := append(make([]int, 0, usual), from)
	for i := 0; i < len(found); i++ {
		t := &g.tiles[found[i]]
		for j := range t.edges {
			if next := t.edges[j].next; next != none && !slices.Contains(found, next) && passes(t.outline.Edge(j)) {
				found = append(found, next)
			}
		}
	}
	return found
}

// Tee returns where play starts: on the tee, or beside it if a moving object sweeps it.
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

// Objects returns the outlines of the still objects that stand on a tile or overhang it.
func (g *Green) Objects(tile int) []geom.Polygon { return g.tiles[tile].objects }

// Neighbour returns the tile beyond one of a tile's edges, if a ball can roll there.
func (g *Green) Neighbour(tile, edge int) (int, bool) {
	next := g.tiles[tile].edges[edge].next
	return next, next != none
}

// Arrival returns where a ball that rolls onto a tile is sent, if the tile is a transporter: to
// the end of its pipe, or to the middle of the target, or as near to that as objects allow.
func (g *Green) Arrival(tile int) (Lie, bool) {
	target := g.tiles[tile].target
	if target == none {
		return Lie{}, false
	}
	if pipe := g.tiles[tile].pipe; pipe != nil {
		return Lie{target, pipe[len(pipe)-1].Plan()}, true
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
func (g *Green) Fits(l Lie) bool { return g.hasRoom(l, radius) }

// hasRoom reports whether a lie is on its tile, and some distance from all that stands still.
func (g *Green) hasRoom(l Lie, room float64) bool {
	t := &g.tiles[l.Tile]
	y := t.height(l.At)
	return t.contains(l.At) &&
		!slices.ContainsFunc(t.objects, func(o geom.Polygon) bool { return o.Contains(l.At) }) &&
		!slices.ContainsFunc(t.rails, func(r rail) bool { return r.within(room, l.At, y) })
}
