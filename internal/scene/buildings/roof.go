package buildings

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// drawRoof draws a hipped roof with a fascia and a soffit, and rolls along its ridge and hips.
func drawRoof(m *kit.Model, eaves geom.Vec3, width, depth, height float64) {
	const fascia, roll, drip = 0.06, 0.032, 0.03 // m
	board := shape.LevelRect(eaves.Add(shape.At(0, fascia, 0)), width-2*roll-2*drip, depth-2*roll-2*drip)
	board.DrawSkirt(m.In(m.Timber), eaves.Y)
	m.In(m.Planks).Polygon(board.Raised(-fascia).Reversed()...)
	rim := shape.LevelRect(eaves.Add(shape.At(0, fascia, 0)), width-2*roll, depth-2*roll)
	m.In(m.Timber).Polygon(rim.Reversed()...)
	short := min(width, depth)
	ridge := shape.LevelRect(eaves.Add(shape.At(0, height-roll, 0)), width-short, depth-short)
	rolls := m.In(m.Ridge)
	for i := range rim {
		k := (i + 1) % len(rim)
		m.In(m.Roof).Polygon(rim[i], rim[k], ridge[k], ridge[i])
		rolls.Tube([]geom.Vec3{rim[i].Lerp(ridge[i], 0.02), ridge[i]}, 6, 0.8*roll)
	}
	if ridge[0] != ridge[2] {
		rolls.Tube([]geom.Vec3{ridge[0], ridge[2]}, 6, roll)
	}
}
