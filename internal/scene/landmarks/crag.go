package landmarks

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/rock"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A crag is a landmark that is made of rock. It is described with its feature towards +X, and every other
// variant is the mirror image.
type crag struct {
	*building
	rock       *parts.Rock
	hand       float64 // 1, or -1 in the mirror image
	side, face float64 // m from the middle to the side of the footprint, and to its front
}

func newCrag(m *building) crag {
	return crag{m, parts.NewRock(m.scene, m.Landmark, m.random, m.ground), float64(1 - 2*(m.Variant&1)), m.Size[0] / 2, m.Size[1] / 2}
}

// section returns a section of a mass, at a height and between two values of X and two of Z.
func (c crag) section(y, x0, x1, z0, z1 float64) rock.Section {
	return parts.RockSection(y, c.hand*x0, c.hand*x1, z0, z1)
}

// at returns a point of the description in the model.
func (c crag) at(x, y, z float64) geom.Vec3 { return shape.At(c.hand*x, y, z) }

// knoll adds a mass that tapers from a footprint on the ground to a height.
func (c crag) knoll(height, x0, x1, z0, z1 float64) {
	dx, dz := (x1-x0)*c.between(0.14, 0.24), (z1-z0)*c.between(0.14, 0.24)
	c.rock.Rise(c.section(0, x0, x1, z0, z1), c.section(height, x0+dx, x1-dx, z0+dz, z1-dz))
}
