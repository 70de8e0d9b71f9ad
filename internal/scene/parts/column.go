package parts

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// ColumnReach is half the side of a column's plinth and abacus, in radii of its shaft.
const ColumnReach = 1.4

// Column draws a Tuscan column about the pen's origin: a plinth, a torus, a shaft that swells, and a capital.
func Column(pen mesh.Pen, radius, height float64) {
	const sides = 10
	r, side := radius, 2*ColumnReach*radius
	shape.Block(pen, 0, 0, side, side, 0, 0.5*r)
	pen.Lathe(geom.Vec3{}, sides,
		shape.Ring(1.2*r, 0.5*r), shape.Ring(1.36*r, 0.8*r), shape.Ring(r, 1.2*r),
		shape.Ring(r, height/3), shape.Ring(0.8*r, height-1.9*r),
		shape.Ring(0.98*r, height-1.7*r), shape.Ring(0.82*r, height-1.2*r), shape.Ring(1.32*r, height-0.5*r))
	shape.Block(pen, 0, 0, side, side, height-0.5*r, height)
}
