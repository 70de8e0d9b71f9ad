package flora

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// An extent is how high something goes, and how far from its foot in plan.
type extent struct{ top, reach float64 }

func (e extent) including(p geom.Vec3, margin float64) extent {
	return extent{max(e.top, p.Y+margin), max(e.reach, p.Plan().Len()+margin)}
}

func extentOf(m *mesh.Mesh) (e extent) {
	for _, part := range m.Parts {
		for _, i := range part.Indices {
			e = e.including(mesh.Widen(part.Positions[i]), 0)
		}
	}
	return e
}

// fitted stretches a mesh from one extent to another, and presses in whatever then stands outside that. What
// lies below the level clear keeps its height, so that a crown starts where it was meant to.
func fitted(m *mesh.Mesh, from, to extent, clear float64) Model {
	m.Weld()
	model := Model{Mesh: m, Height: to.top, Radius: to.reach}
	const inside = 1 - 1e-6 // keeps rounding to 32 bits within the bounds
	wider, taller := to.reach/from.reach, (to.top-clear)/(from.top-clear)
	for _, part := range m.Parts {
		model.Triangles += len(part.Indices) / 3
		for i, p := range part.Positions {
			y := float64(p[1])
			if y > clear {
				y = clear + (y-clear)*taller
			}
			plan := mesh.Widen(p).Plan()
			plan = plan.Scale(min(wider, inside*to.reach/plan.Len()))
			part.Positions[i] = mesh.Narrow(plan.At(min(y, inside*to.top)))
			n := part.Normals[i]
			unit := geom.Vec3{X: float64(n[0]) / wider, Y: float64(n[1]) / taller, Z: float64(n[2]) / wider}.Unit()
			part.Normals[i] = [3]float32{float32(unit.X), float32(unit.Y), float32(unit.Z)}
		}
	}
	return model
}
