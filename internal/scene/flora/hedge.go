package flora

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Foliage returns the material of a solid mass of leaves, such as the body of a clipped hedge.
func (n *Nursery) Foliage(name string, colour theme.Colour) *mesh.Material {
	return n.material(name+"_foliage", colour, leafy)
}

// Sprigs adds sprays of small leaves to a mesh, to soften a mass of them.
type Sprigs struct {
	nursery *Nursery
	builder *mesh.Builder
	pen     mesh.Pen
}

// Sprigs returns sprigs of a colour, in a material that is named after what they grow on.
func (n *Nursery) Sprigs(b *mesh.Builder, name string, colour theme.Colour) Sprigs {
	return Sprigs{n, b, b.Pen(n.cutOut(name+"_leaf", texture.Linear(colour), sprite(theme.Small)))}
}

// Add roots a spray of a length in a surface, lifting its tip off it.
func (s Sprigs) Add(at, normal geom.Vec3, length float64, tint texture.RGB, random *rand.Rand) {
	x, y := basis(normal)
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	way := x.Scale(cos).Add(y.Scale(sin)).Add(normal.Scale(0.08 + 0.22*random.Float64())).Unit().Scale(length)
	base := at.Sub(way.Scale(0.3)).Add(normal.Scale(0.08 * length))
	card{base: base, tip: base.Add(way), face: normal, width: 1, fold: 0.08}.draw(s.pen, func(_, face geom.Vec3) (geom.Vec3, texture.RGB) {
		return normal.Add(face).Add(rise(0.4)), tint
	})
}
