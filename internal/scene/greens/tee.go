package greens

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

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
		return shape.Rectangle(g.Tee.Plan(), g.nearestWall(g.Tee).direction(), 2*half, 2*half)
	}
	outline, inner := square(half), square(half-border)
	for _, t := range g.tilesNear(g.Tee, half*math.Sqrt2) {
		if part, _ := shape.Facet(t.Vertices).Clip(outline); part != nil {
			mat, edging := part.Raised(thickness).Clip(inner)
			b.With(g.Materials.Mat()).Polygon(mat...)
			for _, strip := range edging {
				strip.DrawSlab(b.With(g.marking()), thickness-floorOffset(t.Surface))
			}
		}
	}
	shape.Draped(shape.Regular(g.Tee.Plan(), spot, 12, 0), tile.HeightAt).Raised(1.5*thickness).DrawSlab(b.With(g.Materials.Ivory()), thickness)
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
