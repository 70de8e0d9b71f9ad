package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// lightPassage hangs a lamp over the passage, near its middle, where there is most room between the joists.
func (m *building) lightPassage() {
	const step, steps, clear, least, plenty = 0.13, 4, 0.01, 0.03, 0.5 // m, a count, and m
	overhead := kit.NewOverhead(append(m.fixedParts(), m.Mesh(m.ID))...)
	var best geom.Vec3
	most := 0.0
	for i := range 2*steps + 1 {
		z := step * float64((i+1)/2*(1-2*(i%2))) // outwards from the middle, to each side in turn
		ceiling := overhead.Ceiling(geom.Vec3{Y: landmark.PassageHeight - clear, Z: z})
		if room := min(ceiling-landmark.PassageHeight-clear, plenty); !math.IsInf(ceiling, 1) && room > most+clear {
			best, most = geom.Vec3{Y: ceiling, Z: z}, room
		}
	}
	if most > least {
		parts.CeilingLamp(m.Model, best, most)
	}
}
