package shape

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// Regular returns a regular polygon, counter-clockwise, with its first corner at an angle.
func Regular(centre geom.Vec2, radius float64, sides int, angle float64) geom.Polygon {
	p := make(geom.Polygon, sides)
	for i := range p {
		p[i] = centre.Add(geom.Vec2{X: radius}.Rotate(angle + 2*math.Pi*float64(i)/float64(sides)))
	}
	return p
}

// Rectangle returns a rectangle, counter-clockwise, whose length lies along a unit vector.
func Rectangle(centre, along geom.Vec2, length, width float64) geom.Polygon {
	l, w := along.Scale(length/2), along.Left().Scale(width/2)
	return geom.Polygon{centre.Sub(l).Sub(w), centre.Add(l).Sub(w), centre.Add(l).Add(w), centre.Sub(l).Add(w)}
}

// Draped returns the facet over an outline, at the heights that a function gives.
func Draped(outline geom.Polygon, height func(geom.Vec2) float64) Facet {
	f := make(Facet, len(outline))
	for i, p := range outline {
		f[i] = p.At(height(p))
	}
	return f
}

// Flat returns the level facet over an outline.
func Flat(outline geom.Polygon, y float64) Facet {
	return Draped(outline, func(geom.Vec2) float64 { return y })
}

// LevelRect returns a level rectangle about a point, counter-clockwise from above.
func LevelRect(centre geom.Vec3, width, depth float64) Facet {
	return Flat(Rectangle(centre.Plan(), geom.Vec2{X: 1}, width, depth), centre.Y)
}

// Heading returns the yaw that turns +Z to a direction.
func Heading(direction geom.Vec2) float64 { return math.Atan2(direction.X, direction.Z) }

// At is shorthand for a point of a model.
func At(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// Ring is shorthand for a point of a lathe's profile.
func Ring(radius, y float64) mesh.Ring { return mesh.Ring{Radius: radius, Y: y} }
