package scene

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/dimension"
	"github.com/puttscape/puttscape/internal/mesh"
)

// deckDepth is from a green down to its underside, which so stays just clear of the hole's pad.
const deckDepth = dimension.PadDepth - 0.02 // m

// The greatest angles between two faces that are shaded as a curve. A player reads a green by its
// creases, so it keeps more of them.
const (
	gentleBend = 33 * math.Pi / 180
	gentleRoll = 16 * math.Pi / 180
)

// A green is one hole while it is being modelled.
type green struct {
	*stage
	*course.Hole
	tiles map[int]*hole.Tile // by ID
	walls [][]tileEdge       // closed loops, each with its tiles on the left
	rails [][]railLength     // one loop for each of walls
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

func (s *stage) newGreen(h *course.Hole) *green {
	g := &green{stage: s, Hole: h, tiles: make(map[int]*hole.Tile, len(h.Tiles))}
	for i := range h.Tiles {
		g.tiles[h.Tiles[i].ID] = &h.Tiles[i]
	}
	g.walls = g.outlines(func(*hole.Tile) bool { return true })
	g.rails = planRails(g.walls)
	return g
}

// hole builds a hole, and what it stands on.
func (s *stage) hole(h *course.Hole) groups {
	g, name := s.newGreen(h), fmt.Sprintf("hole_%02d", h.Number)
	node := &mesh.Node{Name: name, Extras: map[string]any{"number": h.Number, "name": h.Name, "par": h.Par}}
	for _, part := range []struct {
		name   string
		draw   func(*mesh.Builder)
		smooth float64
	}{
		{"green", g.drawSurfaces, gentleRoll}, {"rails", g.drawRails, gentleBend}, {"cup", g.drawCup, gentleRoll},
		{"tee", g.drawTee, gentleRoll}, {"obstacles", g.drawObjects, gentleBend},
	} {
		var b mesh.Builder
		part.draw(&b)
		b.Smooth(part.smooth)
		node.Children = append(node.Children, nodeOf(name+"_"+part.name, &b)...)
	}
	node.Children = append(node.Children, g.flag(name+"_flag")...)
	var supports mesh.Builder
	g.drawSupports(&supports)
	supports.Smooth(gentleBend)
	return groups{"holes": {node}, "structures": nodeOf(fmt.Sprintf("supports_%02d", h.Number), &supports)}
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

// roomAt returns the distance from a point on the green to the nearest wall on its level.
func (g *green) roomAt(p geom.Vec3) float64 {
	const otherLevel = 0.2 // m
	room := math.Inf(1)
	for _, loop := range g.walls {
		for _, e := range loop {
			if math.Abs(e.tile.HeightAt(p.Plan())-p.Y) < otherLevel {
				room = min(room, e.plan().Dist(p.Plan()))
			}
		}
	}
	return room
}

// drawTee lays a mat, square with the nearest wall and as large as fits, with a spot for the ball.
func (g *green) drawTee(b *mesh.Builder) {
	const (
		largest, least = 0.23, 0.04 // m from the spot to a side
		margin         = 0.05       // m of felt between the mat and a rail
		thickness      = 0.007      // m
		border         = 0.014      // m
		spot           = 0.022      // m in radius
	)
	tile := g.tiles[g.TeeTile]
	if tile == nil {
		return
	}
	half := max(min(g.roomAt(g.Tee)-margin, largest), least)
	square := func(half float64) geom.Polygon {
		return oblong(g.Tee.Plan(), g.nearestWall(g.Tee).direction(), 2*half, 2*half)
	}
	outline, inner := square(half), square(half-border)
	for _, t := range g.tilesNear(g.Tee, half*math.Sqrt2) {
		if part, _ := facet(t.Vertices).punched(outline); part != nil {
			mat, edging := part.raised(thickness).punched(inner)
			b.With(g.kit.mat()).Polygon(mat...)
			for _, strip := range edging {
				strip.slab(b.With(g.kit.ivory()), thickness-sinking(t.Surface))
			}
		}
	}
	draped(regular(g.Tee.Plan(), spot, 12, 0), tile.HeightAt).raised(1.5*thickness).slab(b.With(g.kit.ivory()), thickness)
}

// nearestWall returns the wall nearest to a point, or any edge of a hole that has no walls.
func (g *green) nearestWall(p geom.Vec3) tileEdge {
	nearest, least := tileEdge{tile: &g.Tiles[0]}, math.Inf(1)
	for _, loop := range g.walls {
		for _, e := range loop {
			if d := e.nearest(p.Plan()).Dist(p); d < least {
				nearest, least = e, d
			}
		}
	}
	return nearest
}

// drawObjects draws each obstacle's faces, or a block on its outline if it has none.
func (g *green) drawObjects(b *mesh.Builder) {
	for _, o := range g.Objects {
		for _, f := range o.Faces {
			drawFace(g.kit.coloured(b, f.Colour), f.Vertices)
		}
		if len(o.Faces) == 0 && len(o.Outline) >= 3 {
			low, high := math.Inf(1), math.Inf(-1)
			for _, v := range o.Outline {
				low, high = min(low, v.Y), max(high, v.Y)
			}
			b.With(g.kit.rail()).Prism(geom.Plan(o.Outline), low-deckDepth/2, high+dimension.RailHeight)
		}
	}
}

// drawFace draws a flat face that may be concave.
func drawFace(pen mesh.Pen, corners []geom.Vec3) {
	normal := mesh.Normal(corners)
	if normal == (geom.Vec3{}) {
		return
	}
	x := normal.Cross(at(0, 0, 1))
	if math.Abs(normal.Z) > 0.5 {
		x = normal.Cross(at(1, 0, 0))
	}
	flat := make(geom.Polygon, len(corners))
	for i, c := range corners {
		flat[i] = geom.Vec2{X: c.Dot(x), Z: c.Dot(x.Cross(normal))}
	}
	for _, t := range mesh.Triangulate(flat) {
		pen.Polygon(corners[t[0]], corners[t[1]], corners[t[2]])
	}
}
