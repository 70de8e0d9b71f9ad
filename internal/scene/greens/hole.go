// Package greens models a hole: its surfaces, rails, cup, tee, flag and obstacles, what it stands on,
// and its colliders.
package greens

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// deckDepth is from a green down to its underside, which is just below its cup and its pools.
const deckDepth = dimension.PadDepth - 0.02 // m

// gentleRoll is the greatest angle between two faces of a green that are shaded as a curve. It is
// small, since a player reads a green by its creases.
const gentleRoll = 16 * math.Pi / 180

// A green is one hole while it is being modelled.
type green struct {
	*kit.Builder
	*site.Hole
	first int                // the number that its look goes by
	tiles map[int]*hole.Tile // by ID
	walls [][]tileEdge       // closed loops, each with its tiles on the left
	rails [][]railLength     // one loop for each of walls

	openings []site.Opening // the walls along which the rail gives way to a stream
}

// A tileEdge is the edge of a tile from one of its vertices to the next.
type tileEdge struct {
	tile  *hole.Tile
	index int
}

func (e tileEdge) ends() (a, b geom.Vec3) {
	v := e.tile.Vertices
	return v[e.index], v[(e.index+1)%len(v)]
}

func (e tileEdge) plan() geom.Segment {
	a, b := e.ends()
	return geom.Segment{A: a.Plan(), B: b.Plan()}
}

// nearest returns the point of the edge that is nearest to p in plan.
func (e tileEdge) nearest(p geom.Vec2) geom.Vec3 {
	a, b := e.ends()
	return a.Lerp(b, e.plan().Along(p))
}

func (e tileEdge) direction() geom.Vec2 {
	s := e.plan()
	return s.B.Sub(s.A).Unit()
}

func newGreen(builder *kit.Builder, h *site.Hole) *green {
	g := &green{Builder: builder, Hole: h, first: builder.Course.FirstNumber(h.Number), tiles: make(map[int]*hole.Tile, len(h.Tiles))}
	for i := range h.Tiles {
		g.tiles[h.Tiles[i].ID] = &h.Tiles[i]
	}
	g.walls = g.outlines(func(*hole.Tile) bool { return true })
	g.rails = planRails(g.walls, h.IsLedge)
	g.lowerRails()
	return g
}

// Build models a hole, and what it stands on.
func Build(builder *kit.Builder, h *site.Hole) (node *mesh.Node, supports []*mesh.Node) {
	g, name := newGreen(builder, new(h.Closed())), site.HoleID(h.Number)
	g.openings = slices.DeleteFunc(h.Openings(), site.Opening.SpansGap) // a gap's edge is a ledge
	node = &mesh.Node{Name: name, Extras: map[string]any{"number": h.Number, "name": h.Name, "par": h.Par}}
	for _, part := range []struct {
		name   string
		draw   func(*mesh.Builder)
		smooth float64
	}{
		{"green", g.drawSurfaces, gentleRoll}, {"rails", g.drawRails, shape.GentleBend}, {"cup", g.drawCup, gentleRoll},
		{"tee", g.drawTee, gentleRoll}, {"pipes", g.drawPipes, shape.GentleBend},
	} {
		var b mesh.Builder
		part.draw(&b)
		b.Smooth(part.smooth)
		node.Children = append(node.Children, kit.NodeOf(name+"_"+part.name, &b)...)
	}
	node.Children = slices.Concat(node.Children, g.objectsNode(name+"_obstacles"), g.movingNodes())
	node.Children = append(node.Children, g.flag(name+"_flag"))
	var under mesh.Builder
	g.drawSupports(&under)
	g.drawArch(&under)
	under.Smooth(shape.GentleBend)
	return node, kit.NodeOf(fmt.Sprintf("supports_%02d", h.Number), &under)
}

// across returns the tile on the other side of an edge, or nil at a wall.
func (g *green) across(e tileEdge) *hole.Tile {
	if id := e.tile.Neighbours[e.index]; id != 0 {
		return g.tiles[id]
	}
	return nil
}

// outlines returns the loops of edges round each area of the tiles that belong. It follows the tiles'
// links, since edges that merely touch may be those of different lanes.
func (g *green) outlines(belongs func(*hole.Tile) bool) [][]tileEdge {
	within := func(e tileEdge) *hole.Tile {
		if next := g.across(e); next != nil && belongs(next) {
			return next
		}
		return nil
	}
	var loops [][]tileEdge
	traced := map[tileEdge]bool{}
	for i := range g.Tiles {
		for k := 0; belongs(&g.Tiles[i]) && k < len(g.Tiles[i].Vertices); k++ {
			var loop []tileEdge
			for e := (tileEdge{&g.Tiles[i], k}); within(e) == nil && !traced[e]; e = g.nextEdge(e, within) {
				traced[e], loop = true, append(loop, e)
			}
			if loop != nil {
				loops = append(loops, loop)
			}
		}
	}
	return loops
}

// nextEdge turns about the end of an edge of an area, from tile to tile, until it meets another.
func (g *green) nextEdge(e tileEdge, within func(tileEdge) *hole.Tile) tileEdge {
	_, corner := e.ends()
	e.index = (e.index + 1) % len(e.tile.Vertices)
	for range g.Tiles {
		next := within(e)
		if next == nil {
			break
		}
		e = tileEdge{tile: next}
		for i, v := range next.Vertices {
			if v.Dist(corner) < next.Vertices[e.index].Dist(corner) {
				e.index = i
			}
		}
	}
	return e
}

// tilesNear returns the tiles within a radius of a point on the green, leaving out other levels.
func (g *green) tilesNear(p geom.Vec3, radius float64) []*hole.Tile {
	const sameLevel = 0.08 // m
	var near []*hole.Tile
	for i := range g.Tiles {
		t := &g.Tiles[i]
		if geom.Plan(t.Vertices).Dist(p.Plan()) < radius && math.Abs(t.HeightAt(p.Plan())-p.Y) < sameLevel {
			near = append(near, t)
		}
	}
	return near
}
