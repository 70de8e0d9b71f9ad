package kit

import (
	"math"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// neutralGrey is the mean of the textures that vertex colours tint. It leaves room for their highlights.
const neutralGrey = 0.72

// crag is a face of natural rock: spalled flakes, hairline cracks, lichen and, if it has strata, laminae along u.
func crag(r theme.Rocks) ProceduralTexture {
	const pixels, span = 512, 2.8
	flakesDown, layered := 7, 0.2*(1-r.Angularity)
	if r.Strata {
		flakesDown, layered = 12, 1
	}
	return ProceduralTexture{pixels, span, 0.86, func(u, v float64) (texture.RGB, float64) {
		mottle, grit := texture.Fractal(41, u, v, 5, 5, 4)-0.5, texture.Noise(42, u, v, 110, 110)-0.5
		wander := texture.Noise(43, u, v, 4, 4) - 0.5
		flake := texture.Cells(44, u+0.05*mottle, v+0.03*wander+0.02*mottle, 6, flakesDown, 1)
		sin, cos := math.Sincos(40 * flake.Value)
		// Most flakes round off into their neighbours. Only here and there is the edge between two a crack.
		sharp := texture.Step(0.08, 0.22, wander+0.5*mottle)
		facet := (flake.DX*cos + flake.DY*sin) * texture.Step(0, 0.45-0.4*sharp, flake.Edge)
		crack := texture.Step(0.022, 0, flake.Edge) * sharp
		// Thin sheets have scaled off, and left steps along the contours of the mottling.
		sheets := 5 * (mottle + wander + 0.06*grit)
		scale := texture.Step(0, 0.16, sheets-math.Floor(sheets)) + math.Floor(sheets) - sheets
		laminae := layered * (texture.Step(0.3, 0.7, texture.Fractal(45, u, v+0.02*wander, 1, 18, 2)) - 0.5)
		lichen := (1 - layered) * texture.Step(0.68, 0.74, texture.Noise(46, u, v, 17, 17)+0.3*grit+0.3*mottle)

		speck := texture.Hash(47, int(u*pixels), int(v*pixels)) - 0.5
		pit := texture.Step(0.2, 0.32, -grit-0.5*mottle)
		// Smaller chips lie within the flakes, and rain leaves stains down the face.
		chip := texture.Cells(48, u+0.02*mottle, v+0.02*wander, 19, 3*flakesDown, 1)
		chipped := (chip.DX*sin - chip.DY*cos) * (chip.Value - 0.5) * texture.Step(0, 0.08, chip.Edge)
		stain := texture.Step(0.52, 0.8, texture.Noise(49, u, v, 26, 2)+0.4*mottle)

		grey := 1.05 + 0.42*mottle + 0.3*grit + 0.16*speck + 0.2*scale + 0.16*facet + 0.14*(flake.Value-0.5)*sharp + 0.3*chipped + 0.28*laminae
		grey *= (1 - 0.6*crack) * (1 - 0.25*pit) * (1 - 0.14*stain)
		warmth := float32(0.16 * wander)
		colour := texture.RGB{1 + warmth, 1, 1 - warmth}.Scale(neutralGrey*grey).Mix(texture.RGB{0.95, 0.97, 0.74}, 0.6*lichen)
		return colour, 0.06*facet + 0.035*chipped + 0.03*mottle + 0.009*scale + 0.0035*grit + 0.011*laminae - 0.008*crack
	}}
}

// sod returns the turf or the sand that lies on rock, as a grey cut-out with a frayed edge.
func sod(cover theme.Cover, mostPixels int) LazyMaterial {
	const span = 0.9 // m
	return sync.OnceValue(func() mesh.TiledMaterial {
		pixels := min(128, mostPixels)
		blades := texture.Scatter{Seed: 24, Count: 2800, Length: 0.08, Width: 0.014, Spread: math.Pi}.Draw(pixels)
		img := texture.PaintTranslucent(pixels, pixels, func(u, v float64) (texture.RGB, float64) {
			const shades = 16 // which keep the file small
			blade, tussock := blades(u, v).Depth, texture.Noise(25, u, v, 10, 10)-0.5
			grey := (0.6 + 0.65*blade) * (1 + 0.6*tussock)
			if cover == theme.Sand {
				blade, grey = 0.5, 0.9+0.2*texture.Hash(23, int(u*float64(pixels)), int(v*float64(pixels)))
			}
			early := 1.3*texture.Noise(26, u, v, 4, 4) + 0.6*tussock + 0.3*blade - 0.3
			return texture.Grey(neutralGrey * math.Round(shades*grey) / shades), FrayAlpha(early)
		})
		return mesh.TiledMaterial{Span: span, Material: &mesh.Material{
			Name: "sod", Colour: texture.Grey(1).Alpha(1), Roughness: 1, Cutoff: FrayCutoff, Texture: &mesh.Texture{Name: "sod", Image: img},
		}}
	})
}

// SnowColour returns the colour of snow, on the ground and on rock.
func SnowColour() texture.RGB { return texture.RGB{0.82, 0.85, 0.9} }

// Renamed returns a copy of a material that shares its textures.
func Renamed(m mesh.TiledMaterial, name string) mesh.TiledMaterial {
	material := *m.Material
	material.Name, m.Material = name, &material
	return m
}

// Crags returns two copies of the rock's material, for close by and for afar. The second has no normal
// map, which would not show, and whose tangents are a quarter of a vertex's bytes.
func (m *Materials) Crags(name string) [2]mesh.TiledMaterial {
	distant := Renamed(m.Crag(), name+"_distant")
	distant.Material.NormalMap = nil
	return [2]mesh.TiledMaterial{Renamed(m.Crag(), name), distant}
}

// CragAt returns which of [Materials.Crags] serves at a place.
func (b *Builder) CragAt(p geom.Vec2) int {
	const reliefReach = 10.0 // m from play
	if b.Terrain.FromPlay.At(p) > reliefReach {
		return 1
	}
	return 0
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
