package props

import (
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func init() { register(prop.Bench, furniture(drawBench)) }

// drawBench draws slats on two iron frames.
func drawBench(m *kit.Model, height float64) {
	const length, seat, iron, slat, thickness = 1.36, 0.44, 0.036, 0.095, 0.03 // m
	timber, metal := m.In(m.Timber), m.In(m.Metal)
	for i := range 4 {
		z := 0.2 - 0.11*float64(i)
		timber.Shifted(mesh.UV{V: z}).Beam(shape.At(-length/2, seat, z), shape.At(length/2, seat, z), slat, thickness)
	}
	low, high := shape.At(0, seat, -0.2), shape.At(0, height-0.01, -0.28)
	for _, share := range []float64{0.3, 0.58, 0.86} {
		p, up, out := low.Lerp(high, share), high.Sub(low).Unit().Scale(slat/2), shape.At(0, 0, thickness)
		end := func(x float64) shape.Facet {
			p := p.Add(shape.At(x, 0, iron/2))
			return shape.Facet{p.Sub(up), p.Add(up), p.Add(up).Add(out), p.Sub(up).Add(out)}
		}
		timber.Shifted(mesh.UV{V: share}).Loft(end(-length/2), end(length/2))
	}
	for _, x := range []float64{0.1 - length/2, length/2 - 0.1} {
		aside := shape.At(x, 0, 0)
		metal.Beam(shape.At(x, -legDepth, 0.25), shape.At(x, seat+0.2, 0.22), iron, iron)
		metal.Beam(shape.At(x, -legDepth, -0.3), low.Add(aside), iron, iron)
		metal.Beam(low.Add(aside), high.Add(aside), iron+0.004, iron)
		metal.Beam(shape.At(x, seat-0.03, -0.2), shape.At(x, seat-0.03, 0.225), iron-0.006, iron)
		metal.Beam(shape.At(x, seat+0.21, -0.24), shape.At(x, seat+0.21, 0.26), iron+0.014, 0.024)
	}
}
