package parts

import (
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// Block draws a fallen stone of some size about its centre, turned and tilted at random, with some chips off it.
func Block(pen mesh.Pen, random *rand.Rand, centre, size geom.Vec3, chips int) {
	const tilt = 0.3 // radians, at most
	signed := func() float64 { return 2*random.Float64() - 1 }
	turn := pose.Yaw(3 * signed()).Mul(pose.AxisAngle(geom.Vec3{Z: 1}, tilt*signed()))
	solid := shape.Cube(centre, size.Len())
	for _, half := range []geom.Vec3{{X: size.X / 2}, {Y: size.Y / 2}, {Z: size.Z / 2}} {
		for _, side := range []float64{-1, 1} {
			normal := turn.Rotate(half.Scale(side)).Unit()
			solid = solid.Cut(normal, centre.Dot(normal)+half.Len())
		}
	}
	for range chips {
		solid = solid.Chip(shape.At(signed(), random.Float64(), signed()), min(size.X, size.Y, size.Z)*(0.12+0.12*random.Float64()))
	}
	for _, face := range solid {
		pen.Polygon(face.Corners...)
	}
}
