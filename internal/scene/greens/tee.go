package greens

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// wallsAt returns, in plan, the walls that are on the level of a point on the green.
func (g *green) wallsAt(p geom.Vec3) (walls []geom.Segment) {
	const otherLevel = 0.2 // m
	for _, loop := range g.walls {
		for _, e := range loop {
			if math.Abs(e.tile.HeightAt(p.Plan())-p.Y) < otherLevel {
				walls = append(walls, e.plan())
			}
		}
	}
	return walls
}

// teeAxis returns a direction of the sides of the tee's mat: that of the walls round it where they are
// mostly square with each other, and otherwise that of the line of play.
func (g *green) teeAxis() geom.Vec2 {
	const near, opening, agreed = 1.23, 0.97, 0.61 // m, m, a share of the walls' length; none is a usual size, at which rounding would decide
	// Taken four times, the angles of walls that are parallel or square are the same.
	var sum geom.Vec2
	length := 0.0
	for _, wall := range g.wallsAt(g.Tee) {
		if along := wall.B.Sub(wall.A); wall.Dist(g.Tee.Plan()) < near {
			sum, length = sum.Add(geom.Vec2{X: along.Len()}.Rotate(4*along.Angle())), length+along.Len()
		}
	}
	if sum.Len() > agreed*length {
		const seam = 1 // radians; it keeps walls at 45° from where angles wrap round
		return geom.Vec2{X: 1}.Rotate((sum.Rotate(-seam).Angle() + seam) / 4)
	}
	for _, p := range append(slices.Clip(g.Line), g.Cup) {
		if ahead := p.Sub(g.Tee).Plan(); ahead.Len() > opening {
			return ahead.Unit()
		}
	}
	return geom.Vec2{X: 1}
}

// squareAt returns half the side of a square about a point, with sides along an axis, that reaches no wall.
func (g *green) squareAt(p geom.Vec3, axis geom.Vec2) float64 {
	half := math.Inf(1)
	for _, wall := range g.wallsAt(p) {
		to := wall.A.Lerp(wall.B, wall.Along(p.Plan())).Sub(p.Plan())
		if to.Len() == 0 {
			return 0
		}
		half = min(half, to.Dot(to)/(math.Abs(to.Dot(axis))+math.Abs(to.Cross(axis))))
	}
	return half
}

// drawTee lays a mat, square with the lane and as large as fits, with a spot for the ball.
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
	axis := g.teeAxis()
	half := max(min(g.squareAt(g.Tee, axis)-margin, largest), least)
	square := func(half float64) geom.Polygon {
		return shape.Rectangle(g.Tee.Plan(), axis, 2*half, 2*half)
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
