package grading

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// propUp gives a pier to a hole that rests on no earth. That can happen on steep land, to a hole whose
// lowest lanes are too narrow for the grid to hold fill inside their masonry. The pier is one cell
// of fill under the lowest tile, cased in a wall.
func (g *grader) propUp(h site.Hole, pads []terrain.Pad) {
	const resting = 2 * dimension.PadDepth
	spot, level := geom.Vec3{Y: math.Inf(1)}, math.Inf(1)
	for _, t := range h.Tiles {
		centre := t.Centre()
		for _, v := range t.Vertices {
			for _, p := range []geom.Vec3{centre, v.Lerp(centre, 0.5), v} {
				if p.Y-g.Ground.At(p.Plan()) <= resting {
					return
				}
				// The middle of a tile hides the pier best, so another place must be plainly lower.
				if p.Y < spot.Y-dimension.PadDepth/2 {
					spot = p
				}
				level = min(level, p.Y-dimension.PadDepth)
			}
		}
	}
	ground := g.Ground
	col, row := int((spot.X-ground.Min.X)/ground.Cell), int((spot.Z-ground.Min.Z)/ground.Cell)
	casing := geom.Rect{Min: ground.Point(col-1, row-1), Max: ground.Point(col+2, row+2)}
	for _, pad := range pads {
		if pad.Ceiling < level && pad.Outline.Gap(casing.Polygon()) <= pad.Margin {
			level = pad.Ceiling
		}
	}
	if spot.Y-level > resting {
		return // something lower is in the way, and the audit will ask for another layout
	}
	level = math.Floor(level*1000) / 1000
	for _, i := range []int{0, 1, ground.Cols, ground.Cols + 1} {
		height := &ground.Heights[row*ground.Cols+col+i]
		g.Fill += max(level-float64(*height), 0) * ground.Cell * ground.Cell
		*height = max(*height, float32(level))
	}
	const cover = 0.02 // m of masonry over the fill
	z := casing.Centre().Z
	top := []geom.Vec3{{X: casing.Min.X, Y: level + cover, Z: z}, {X: casing.Max.X, Y: level + cover, Z: z}}
	g.addWall(top, casing.Size().Z)
}
