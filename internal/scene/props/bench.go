package props

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func init() { register(prop.Bench, furniture(drawBench)) }

// drawBench draws slats that are bolted to two frames of bent iron.
func drawBench(m *kit.Model, height float64) {
	const length, seat, iron, slat, thickness, bolt = 1.36, 0.44, 0.017, 0.095, 0.03, 0.009 // m
	const frame = length/2 - 0.1
	timber, ends, metal := m.In(m.Timber), m.In(m.EndGrain), m.In(m.Metal)
	drawSlat := func(middle, facing geom.Vec3) {
		parts.Sawn(timber, ends, middle.Sub(geom.Vec3{X: length / 2}), middle.Add(geom.Vec3{X: length / 2}), facing, slat, thickness)
		for _, x := range []float64{-frame, frame} {
			parts.Peg(metal, middle.Add(facing.Unit().Scale(thickness/2)).Add(geom.Vec3{X: x}), facing, bolt)
		}
	}
	for i := range 4 {
		drawSlat(shape.At(0, seat, 0.2-0.11*float64(i)), geom.Vec3{Y: 1})
	}
	low, high := shape.At(0, seat-thickness, -0.2), shape.At(0, height-0.02, -0.28)
	lean := geom.Vec3{X: 1}.Cross(high.Sub(low)).Unit()
	for _, share := range []float64{0.36, 0.64, 0.92} {
		drawSlat(low.Lerp(high, share).Add(lean.Scale(iron+thickness/3)), lean)
	}
	for _, x := range []float64{-frame, frame} {
		side, arm := metal.Placed(geom.Vec3{X: x}, 0), seat+0.2
		side.Tube([]geom.Vec3{{Y: -legDepth, Z: -0.31}, {Z: -0.29}, {Y: 0.25, Z: -0.215}, low, high}, 6, iron)
		side.Tube([]geom.Vec3{low, {Y: low.Y, Z: 0.26}}, 6, 0.9*iron)
		// The front leg bends over into the arm.
		const bend, steps = 0.1, 4 // m; a count
		path := []geom.Vec3{{Y: -legDepth, Z: 0.265}}
		for i := range steps + 1 {
			out := parts.Spoke(math.Pi / 2 * float64(i) / steps).Scale(bend)
			path = append(path, shape.At(0, arm-bend+out.Y, 0.265-bend+out.X))
		}
		side.Tube(append(path, shape.At(0, arm, -0.245)), 6, iron)
	}
}
