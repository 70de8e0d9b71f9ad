package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// fitted stretches a mesh until it just reaches a height and a radius. What lies below the level
// clear keeps its height, so that a crown starts where it was meant to.
func fitted(m *mesh.Mesh, height, radius, clear float64) Model {
	m.Weld()
	model := Model{Mesh: m, Height: height, Radius: radius}
	top, reach := 0.0, 0.0
	for _, part := range m.Parts {
		model.Triangles += len(part.Indices) / 3
		for _, i := range part.Indices {
			p := part.Positions[i]
			top, reach = max(top, float64(p[1])), max(reach, math.Hypot(float64(p[0]), float64(p[2])))
		}
	}
	const inside = 1 - 1e-6 // keeps rounding to 32 bits within the bounds
	wider, taller := inside*radius/reach, inside*(height-clear)/(top-clear)
	for _, part := range m.Parts {
		for i, p := range part.Positions {
			y := float64(p[1])
			if y > clear {
				y = clear + (y-clear)*taller
			}
			part.Positions[i] = [3]float32{p[0] * float32(wider), float32(y), p[2] * float32(wider)}
			n := part.Normals[i]
			unit := geom.Vec3{X: float64(n[0]) / wider, Y: float64(n[1]) / taller, Z: float64(n[2]) / wider}.Unit()
			part.Normals[i] = [3]float32{float32(unit.X), float32(unit.Y), float32(unit.Z)}
		}
	}
	return model
}
