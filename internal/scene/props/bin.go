package props

import (
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func init() { register(prop.Bin, furniture(drawBin)) }

// drawBin draws a drum of staves with iron hoops.
func drawBin(m *kit.Model, height float64) {
	const radius = 0.19 // m
	staves := m.Sides(radius + 0.008)
	rim := shape.Flat(shape.Regular(shape.At(0, 0, 0).Plan(), radius, staves, 0), height-0.02)
	for i := range staves {
		a, b := rim[i], rim[(i+1)%staves]
		parts.Regrained(m.In(m.Timber), a).Shaded(1-0.15*float64(i%2)).Grained(shape.At(0, 1, 0), a, a.Plan().At(-legDepth), b.Plan().At(-legDepth), b)
	}
	const hoop = radius + 0.008
	metal := m.In(m.Metal)
	metal.Lathe(shape.At(0, 0.12, 0), staves, shape.Ring(radius, 0), shape.Ring(hoop, 0), shape.Ring(hoop, 0.04), shape.Ring(radius, 0.04))
	metal.Lathe(shape.At(0, height, 0), staves, shape.Ring(radius, -0.07), shape.Ring(hoop, -0.07), shape.Ring(hoop, -0.015), shape.Ring(0.12, 0), shape.Ring(0.12, -0.12))
	m.In(m.Dark).Lathe(shape.At(0, height-0.12, 0), staves, shape.Ring(0.12, 0), shape.Ring(0, 0))
}
