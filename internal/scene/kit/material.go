package kit

import (
	"image"
	"sync"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A LazyMaterial returns a material, and paints its textures the first time that it is called.
type LazyMaterial = func() mesh.TiledMaterial

// A ProceduralTexture describes a colour map, a normal map and a roughness map that tile.
type ProceduralTexture struct {
	Pixels    int     // a side
	Span      float64 // m a side
	Roughness float32
	// At returns the colour and the relief, in metres, at a place from 0 to 1 each way.
	At func(u, v float64) (texture.RGB, float64)
}

// Textured returns an opaque material with a procedural texture.
func Textured(name string, s ProceduralTexture) LazyMaterial { return s.material(name, s.paint) }

// material returns an opaque material with the images that paint makes, or has made before.
func (s ProceduralTexture) material(name string, paint func() []*image.NRGBA) LazyMaterial {
	return sync.OnceValue(func() mesh.TiledMaterial {
		images := paint()
		m := &mesh.Material{
			Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: s.Roughness,
			Texture:   &mesh.Texture{Name: name, Image: images[0], Lossy: true},
			NormalMap: &mesh.Texture{Name: name + "_normals", Image: images[1]},
		}
		vary(m, images[2])
		return mesh.TiledMaterial{Span: s.Span, Material: m}
	})
}

// paint returns the colour map, the normal map and the roughness map.
func (s ProceduralTexture) paint() []*image.NRGBA {
	heights, side := make([]float64, s.Pixels*s.Pixels), float64(s.Pixels)
	colours, normals := texture.PaintRelief(s.Pixels, s.Pixels, func(u, v float64) (texture.RGB, float64) {
		colour, relief := s.At(u, v)
		heights[int(v*side)*s.Pixels+int(u*side)] = relief
		return colour, relief / s.Span
	})
	return []*image.NRGBA{colours, normals, paintRoughness(s.Roughness, gritOf(heights, s.Pixels))}
}

// withoutRelief takes the normal map from a material that nothing else uses.
func withoutRelief(material LazyMaterial) LazyMaterial {
	return sync.OnceValue(func() mesh.TiledMaterial {
		m := material()
		m.Material.NormalMap = nil
		return m
	})
}

// evenlyRough takes the roughness map from a material that nothing else uses.
func evenlyRough(material LazyMaterial, roughness float32) LazyMaterial {
	return sync.OnceValue(func() mesh.TiledMaterial {
		m := material()
		m.Material.Roughness, m.Material.RoughnessMap = roughness, nil
		return m
	})
}

// copyOf returns a material of another name that shares one's textures, so that a theme can change it alone.
func copyOf(material LazyMaterial, name string) LazyMaterial {
	return sync.OnceValue(func() mesh.TiledMaterial { return Renamed(material(), name) })
}

// translucent returns a blended material that takes only its normal map from a procedural texture.
func translucent(m mesh.Material, s ProceduralTexture) LazyMaterial {
	return sync.OnceValue(func() mesh.TiledMaterial {
		m.Blend = true
		m.NormalMap = &mesh.Texture{Name: m.Name + "_normals", Image: texture.NormalMap(s.Pixels, s.Pixels, func(u, v float64) float64 {
			_, relief := s.At(u, v)
			return relief / s.Span
		})}
		return mesh.TiledMaterial{Material: &m, Span: s.Span}
	})
}

// Plain returns an opaque material with no textures.
func Plain(m mesh.Material, colour texture.RGB) LazyMaterial {
	m.Colour = [4]float32{min(colour[0], 1), min(colour[1], 1), min(colour[2], 1), 1}
	return func() mesh.TiledMaterial { return mesh.TiledMaterial{Material: &m} }
}
