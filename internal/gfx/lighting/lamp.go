package lighting

import (
	"math"

	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	// faintest is the light at which a lamp that has no range of its own is cut off.
	faintest = 0.02
	// longestRange bounds the ground that one lamp lights, and so the work of its shadows, in metres.
	longestRange = 40
	// LampSoftening is added to the square of the distance from a lamp, so that what is close by isn't burnt out.
	LampSoftening = 0.6 // m²
)

// Lamps returns the lights of some nodes that shine at a time in seconds, in world space. Each has a range,
// and the strength that it has in this daylight. Those that move are listed apart.
func (d *Daylight) Lamps(nodes []*mesh.Node, time float64) (still, moving []mesh.Light) {
	EachMesh(nodes, time, func(m *mesh.Mesh, world pose.Matrix, moves bool) {
		for _, l := range m.Lights {
			if l.Range <= 0 {
				l.Range = math.Sqrt(l.Strength / faintest)
			}
			l.Position, l.Direction, l.Range = world.Point(l.Position), world.Direction(l.Direction).Unit(), min(l.Range, longestRange)
			l.Radius *= max(world.X.Len(), world.Y.Len(), world.Z.Len())
			if l.AfterDark {
				l.Strength *= float64(d.Dark)
			}
			switch {
			case !(l.Strength > 0):
			case moves:
				moving = append(moving, l)
			default:
				still = append(still, l)
			}
		}
	})
	return still, moving
}

// Falloff returns the share of a lamp's strength that is left at some distance: the inverse square, eased
// to nothing at its range as glTF's KHR_lights_punctual recommends, and squared so that no rim shows.
func Falloff(squared, squaredRange float32) float32 {
	if squared >= squaredRange {
		return 0
	}
	share := squared / squaredRange
	window := 1 - share*share
	return window * window / (squared + LampSoftening)
}

// EachMesh visits the meshes that are drawn, where they are at a time.
func EachMesh(nodes []*mesh.Node, time float64, visit func(m *mesh.Mesh, world pose.Matrix, moves bool)) {
	var walk func(nodes []*mesh.Node, parent pose.Matrix, moves bool)
	walk = func(nodes []*mesh.Node, parent pose.Matrix, moves bool) {
		for _, n := range nodes {
			if n.Buried {
				continue
			}
			world, moves := parent.Mul(n.At(time).Matrix()), moves || n.Track != nil
			if n.Mesh != nil {
				visit(n.Mesh, world, moves)
			}
			walk(n.Children, world, moves)
		}
	}
	walk(nodes, pose.Identity().Matrix(), false)
}
