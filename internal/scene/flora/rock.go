package flora

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	rockFaces = 20
	rockSpan  = 2.2 // radii that one repeat of the texture covers
)

// Rocks returns a model of each variant of a theme's boulders, 1 m in radius. Nearly half of each
// lies below the ground.
func Rocks(r theme.Rocks) []Model {
	material := stone(r)
	models := make([]Model, r.Variants)
	for variant := range models {
		var b mesh.Builder
		boulder(b.Pen(material).Span(rockSpan), r, convexSolid(rng.New(0, "rock", variant)))
		m := b.Mesh(fmt.Sprintf("rock_%d", variant+1))
		models[variant] = fitted(m, extentOf(m), extent{r.Height.At(0.5), 1}, 0)
	}
	return models
}

func stone(r theme.Rocks) *mesh.Material {
	dark, light := texture.Linear(r.Dark), texture.Linear(r.Light)
	colours, normals := texture.PaintRelief(256, 256, func(u, v float64) (texture.RGB, float64) {
		mottle, grit := texture.Fractal(11, u, v, 4, 4, 4), texture.Noise(12, u, v, 64, 64)
		if r.Strata {
			mottle = 0.3*mottle + 0.7*texture.Step(0.25, 0.75, texture.Fractal(13, u, v, 1, 10, 3))
		}
		return dark.Mix(light, 1.1*mottle+0.25*grit-0.1), 0.018*mottle + 0.0012*grit
	})
	return &mesh.Material{
		Name: "rock", Colour: texture.Grey(1).Alpha(1), Roughness: 0.9,
		Texture:   &mesh.Texture{Name: "rock", Image: colours, Lossy: true},
		NormalMap: &mesh.Texture{Name: "rock_normal", Image: normals},
	}
}

// convexSolid returns the intersection of random half-spaces that hold the origin.
func convexSolid(random *rand.Rand) shape.Polyhedron {
	const far = 9 // radii: it starts as a cube that the half-spaces are sure to cut away
	solid := shape.Cube(geom.Vec3{}, far)
	for i := range rockFaces {
		pitch := math.Asin(0.96-1.92*fraction(i, rockFaces)) + 0.4*(random.Float64()-0.5)
		solid = solid.Cut(heading(float64(i)*goldenAngle+0.8*random.Float64(), pitch), 0.68+0.3*random.Float64())
	}
	return solid
}

// boulder adds a convex solid with bevelled edges: each facet keeps a flat middle, and a rim that
// rounds off to meet its neighbours.
func boulder(pen mesh.Pen, r theme.Rocks, facets shape.Polyhedron) {
	const lift = 0.12 // of its centre over the ground
	wear := 1 - r.Angularity
	moss := texture.Tint(texture.Linear(r.Dark).Mix(texture.Linear(r.Light), 0.6), texture.Linear(r.Moss))
	for _, f := range facets {
		view := projectionFor(f.Normal)
		vertex := func(at, normal geom.Vec3) uint32 {
			at = geom.Vec3{X: at.X, Y: at.Y + lift, Z: 0.82 * at.Z}
			tint := texture.Grey(0.6+0.4*texture.Step(-0.1, 0.55, at.Y)).Mix(moss, 1.5*r.Mossiness*texture.Step(0.45, 0.95, normal.Y))
			return pen.Tinted(tint).Vertex(at, normal, view.uv(at))
		}
		middle := shape.Mean(f.Corners)
		var inner, outer []uint32
		for _, c := range f.Corners {
			inner = append(inner, vertex(c.Lerp(middle, 0.12+0.35*wear), f.Normal.Lerp(c.Unit(), 0.5*wear).Unit()))
			outer = append(outer, vertex(c.Scale(0.975-0.08*wear), c.Unit().Lerp(f.Normal, 0.25*r.Angularity).Unit()))
		}
		for i := range inner {
			next := (i + 1) % len(inner)
			pen.Quad(outer[i], outer[next], inner[next], inner[i])
			if i > 1 {
				pen.Triangle(inner[0], inner[i-1], inner[i])
			}
		}
	}
}
