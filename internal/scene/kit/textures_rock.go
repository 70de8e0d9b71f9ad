package kit

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// neutralGrey is the mean of the textures that vertex colours tint. It leaves room for their highlights.
const neutralGrey = 0.72

// crag is a face of natural rock: spalled flakes, hairline cracks, lichen and, if it has strata, laminae along u.
func crag(r theme.Rocks) ProceduralTexture {
	const pixels, span = 512, 3.2
	flakesDown, layered := 7, 0.2*(1-r.Angularity)
	if r.Strata {
		flakesDown, layered = 12, 1
	}
	return ProceduralTexture{pixels, span, 0.92, func(u, v float64) (texture.RGB, float64) {
		mottle, grit := texture.Fractal(41, u, v, 5, 5, 4)-0.5, texture.Noise(42, u, v, 110, 110)-0.5
		wander := texture.Noise(43, u, v, 4, 4) - 0.5
		flake := texture.Cells(44, u+0.05*mottle, v+0.03*wander+0.02*mottle, 6, flakesDown, 1)
		sin, cos := math.Sincos(40 * flake.Value)
		facet := (flake.DX*cos + flake.DY*sin) * texture.Step(0, 0.09, flake.Edge)
		crack := texture.Step(0.03, 0, flake.Edge) * texture.Step(0, 0.2, wander+0.4*mottle)
		laminae := layered * (texture.Step(0.3, 0.7, texture.Fractal(45, u, v+0.02*wander, 1, 18, 2)) - 0.5)
		lichen := (1 - layered) * texture.Step(0.68, 0.74, texture.Noise(46, u, v, 17, 17)+0.3*grit+0.3*mottle)

		grey := 1 + 0.34*mottle + 0.2*grit + 0.12*(flake.Value-0.5) + 0.2*laminae - 0.35*crack
		colour := texture.Grey(neutralGrey*grey).Mix(texture.RGB{0.92, 0.95, 0.74}, 0.5*lichen)
		return colour, 0.04*facet + 0.035*mottle + 0.003*grit + 0.008*laminae - 0.006*crack
	}}
}

// sod is the turf or the sand that lies on rock.
func sod(cover theme.Cover) ProceduralTexture {
	if cover == theme.Sand {
		return mattedTurf(texture.Grey(neutralGrey), 0.2)
	}
	turf := mattedTurf(texture.Grey(neutralGrey), 0.6)
	turf.Span = 0.9
	return turf
}

// Renamed returns a copy of a material that shares its textures.
func Renamed(m mesh.TiledMaterial, name string) mesh.TiledMaterial {
	material := *m.Material
	material.Name, m.Material = name, &material
	return m
}

// Recoloured finishes the parts of some nodes that are drawn in a copy of a grey material, with vertex
// colours that are the colours wanted. The brightest moves into the material, so that an importer which
// ignores vertex colours still shows about the right one.
func Recoloured(material *mesh.Material, nodes []*mesh.Node) {
	var colours [][][3]float32
	for _, n := range nodes {
		for _, part := range n.Mesh.Parts {
			if part.Material == material {
				colours = append(colours, part.VertexColours)
			}
		}
	}
	brightest := texture.Grey(0.01)
	for _, list := range colours {
		for _, c := range list {
			brightest = texture.RGB{max(brightest[0], c[0]), max(brightest[1], c[1]), max(brightest[2], c[2])}
		}
	}
	for k := range brightest {
		brightest[k] = min(brightest[k], neutralGrey)
		material.Colour[k] = brightest[k] / neutralGrey
	}
	for _, list := range colours {
		for i := range list {
			list[i] = texture.Tint(brightest, list[i])
		}
	}
}
