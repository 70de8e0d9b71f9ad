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

// crag is a face of weathered rock: soft hollows, grain, a few long joints, lichen and, if it has strata, laminae along u.
func crag(r theme.Rocks) ProceduralTexture {
	const pixels, span = 512, 2.8
	platesDown, layered := 5, 0.3*(1-r.Angularity)
	if r.Strata {
		platesDown, layered = 9, 1
	}
	return ProceduralTexture{pixels, span, 0.86, func(u, v float64) (texture.RGB, float64) {
		mottle, grit := texture.Fractal(41, u, v, 5, 7, 5)-0.5, texture.Noise(42, u, v, 120, 120)-0.5
		wander := texture.Noise(43, u, v, 4, 4) - 0.5
		plate := texture.Cells(44, u+0.025*mottle, v+0.02*wander+0.015*mottle, 3, platesDown, 1)
		sin, cos := math.Sincos(40 * plate.Value)
		// Most plates round off into their neighbours. Only here and there is the edge between two a joint.
		open := texture.Step(0.02, 0.25, wander+0.5*mottle)
		tilt := (plate.DX*cos + plate.DY*sin) * texture.Step(0, 0.3, plate.Edge)
		joint, beside := texture.Step(0.014, 0, plate.Edge)*open, texture.Step(0.12, 0, plate.Edge)*open
		laminae := layered * (texture.Step(0.3, 0.7, texture.Fractal(45, u, v+0.02*wander, 1, 18, 2)) - 0.5)
		blotch := texture.Fractal(46, u, v, 22, 22, 2) - 0.5 + 0.25*grit
		lichen, varnish := (1-layered)*texture.Step(0.2, 0.27, blotch+0.45*mottle), texture.Step(0.05, 0.3, -blotch-0.6*mottle)
		speck := texture.Hash(47, int(u*pixels), int(v*pixels)) - 0.5
		stain := texture.Step(0.45, 0.85, texture.Noise(49, u, v, 22, 2)+0.4*mottle)

		grey := 1.1 + 0.45*mottle + 0.24*grit + 0.17*speck + 0.2*tilt + 0.26*laminae
		grey *= (1 - 0.5*joint) * (1 - 0.16*beside) * (1 - 0.17*varnish) * (1 - 0.16*stain)
		warmth := float32(0.22*wander + 0.14*mottle)
		colour := texture.RGB{1 + warmth, 1, 1 - warmth}.Scale(neutralGrey*grey).Mix(texture.RGB{0.95, 0.97, 0.7}, 0.55*lichen)
		return colour, 0.1*tilt + 0.035*mottle + 0.003*blotch + 0.0006*grit + 0.01*laminae - 0.014*beside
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
	if b.Terrain.FromFirstPlay.At(p) > reliefReach {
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
	var brightest texture.RGB
	for _, list := range colours {
		for _, c := range list {
			brightest = brightest.Max(c)
		}
	}
	tinted := Brightened(mesh.TiledMaterial{Material: material}, brightest)
	for _, list := range colours {
		for i := range list {
			list[i] = tinted.Tint(list[i])
		}
	}
}

// A Tintable is a copy of a grey material, which has the brightest of the colours that it will be drawn in.
type Tintable struct {
	mesh.TiledMaterial
	brightest texture.RGB
}

// Brightened gives a copy of a grey material a colour. It is [Recoloured] for one whose colours are known beforehand,
// so that no part of it depends on the rest.
func Brightened(m mesh.TiledMaterial, brightest texture.RGB) Tintable {
	const dimmest = 0.01
	for k := range brightest {
		brightest[k] = min(max(brightest[k], dimmest), neutralGrey)
		m.Material.Colour[k] = brightest[k] / neutralGrey
	}
	return Tintable{m, brightest}
}

// Tint returns the vertex colour that shows a colour. Until the material is brightened, that is the colour itself.
func (t Tintable) Tint(colour texture.RGB) texture.RGB {
	if t.brightest == (texture.RGB{}) {
		return colour
	}
	return texture.Tint(t.brightest, colour)
}
