package mesh

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestWeldingSharesVerticesAndKeepsCreasesSeamsAndTints(t *testing.T) {
	const side = 4 // squares
	for name, c := range map[string]struct {
		fold, seam, shade float64 // between the two halves of a sheet
		vertices          int
	}{
		"plain":   {0, 0, 1, 25},
		"creased": {1, 0, 1, 30},
		"seamed":  {0, 0.5, 1, 30},
		"tinted":  {0, 0, 0.5, 30},
	} {
		var b Builder
		material := &Material{Texture: &Texture{}}
		for i := range side * side {
			x, z, pen := float64(i%side-side/2), float64(i/side), b.Pen(material)
			if x >= 0 {
				pen = pen.Shifted(UV{V: c.seam}).Shaded(c.shade)
			}
			at := func(x, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: c.fold * max(x, 0), Z: z} }
			pen.Mapped(func(p geom.Vec3) UV { return UV{p.X, p.Z} }, at(x, z), at(x, z+1), at(x+1, z+1), at(x+1, z))
		}
		m := b.Mesh("")
		m.Weld()
		area, _, uvArea := measured(t, m.Parts[0])
		if n := len(m.Parts[0].Positions); n != c.vertices || math.Abs(area-8-8*math.Hypot(1, c.fold)) > 1e-5 || math.Abs(uvArea-16) > 1e-5 {
			t.Errorf("%s: %d vertices, %v m² and %v m² of texture", name, n, area, uvArea)
		}
	}
}
