package mesh

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

// A Box is the least and the greatest corner of some vertices. With none, the least is the greater.
type Box [2][3]float32

// Box returns that of the mesh's finest level.
func (m *Mesh) Box() Box {
	const far = math.MaxFloat32
	b := Box{{far, far, far}, {-far, -far, -far}}
	for _, part := range m.Parts {
		for _, p := range part.Positions {
			for k, x := range p { // min and max are slower, since they must propagate NaN
				if x < b[0][k] {
					b[0][k] = x
				}
				if x > b[1][k] {
					b[1][k] = x
				}
			}
		}
	}
	return b
}

// Corners returns those of a box in some place, or none if it is empty.
func (b Box) Corners(world pose.Matrix) (corners []geom.Vec3) {
	for i := 0; i < 8 && b[0][0] <= b[1][0]; i++ {
		corners = append(corners, world.Point(Widen([3]float32{b[i&1][0], b[i>>1&1][1], b[i>>2][2]})))
	}
	return corners
}

// Plan returns the bounds in plan of a box in some place.
func (b Box) Plan(world pose.Matrix) geom.Rect { return geom.Bounds(geom.Plan(b.Corners(world))...) }
