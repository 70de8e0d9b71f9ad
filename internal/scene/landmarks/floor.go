package landmarks

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// floorLevel is half way from the ground up to the felt, so that a floor hides the one and not the other.
const floorLevel = -dimension.BedDepth / 2

// pave lays a floor on a plan. It runs on under the lane, whose width varies.
func (m *building) pave(pen mesh.Pen, plan geom.Polygon) { pen.Prism(plan, m.footing(), floorLevel) }

// pavePassage lays a floor from wall to wall, out to some way along Z, if a hole is played through it.
func (m *building) pavePassage(pen mesh.Pen, reach float64) {
	const housing = 0.08 // m past each side of the passage
	if m.Through {
		m.pave(pen, parts.Oblong(geom.Vec2{}, landmark.PassageWidth+2*housing, 2*reach))
	}
}
