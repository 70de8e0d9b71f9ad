package shape

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Solid is a convex body between two faces with the same number of corners, both counter-clockwise
// when seen from beyond the second.
type Solid struct{ From, To []geom.Vec3 }

// Block draws a box on an upright centre line, between two heights.
func Block(pen mesh.Pen, x, z, width, depth, bottom, top float64) {
	pen.Box(At(x-width/2, bottom, z-depth/2), At(x+width/2, top, z+depth/2))
}

// Ball draws a sphere.
func Ball(pen mesh.Pen, centre geom.Vec3, radius float64) {
	sides := pen.Sides(8, radius)
	bands := max(sides/2, 6)
	var profile []mesh.Ring
	for i := range bands + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(bands))
		profile = append(profile, Ring(radius*sin, -radius*cos))
	}
	pen.Lathe(centre, sides, profile...)
}
