package gltf

import (
	"slices"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func (e *encoder) addMaterial(m *mesh.Material) int {
	if index, known := e.materials[m]; known {
		return index
	}
	colourRepeat, normalRepeat := float32(1), m.NormalRepeat
	if e.tiled[m] && (m.Texture != nil || e.reliefOf(m) != nil) {
		e.require(transformExtension)
		colourRepeat, normalRepeat = uvRange, uvRange
	}
	out := material{
		Name: m.Name, DoubleSided: m.DoubleSided, Extras: materialExtras{m.Flow},
		PBR: pbr{
			Colour:  [4]float32{unit(m.Colour[0]), unit(m.Colour[1]), unit(m.Colour[2]), unit(m.Colour[3])},
			Texture: e.addTexture(m.Texture, colourRepeat), Metallic: unit(m.Metallic), Roughness: unit(m.Roughness),
		},
		Normal: e.addTexture(e.reliefOf(m), normalRepeat), Occlusion: e.addTexture(m.Occlusion, normalRepeat),
		Emissive: [3]float32{unit(m.Emissive[0]), unit(m.Emissive[1]), unit(m.Emissive[2])},
	}
	if m.Blend {
		out.AlphaMode = "BLEND"
	}
	e.materials[m] = add(&e.doc.Materials, any(out))
	return e.materials[m]
}

// addTexture returns a reference to a texture that repeats so many times to a unit of UV, or nil for none.
func (e *encoder) addTexture(t *mesh.Texture, repeats float32) *textureUse {
	if t == nil {
		return nil
	}
	if _, known := e.textures[t]; !known {
		s := sampler{linear, linearMipmapLinear, repeat, repeat}
		if t.Clamp {
			s.WrapS, s.WrapT = clampToEdge, clampToEdge
		}
		e.textures[t] = add(&e.doc.Textures, texture{t.Name, e.addSampler(s), add(&e.images, imageSource{name: t.Name, painted: t})})
	}
	use := &textureUse{Index: e.textures[t]}
	if repeats != 0 && repeats != 1 {
		e.use(transformExtension)
		use.Extensions = extensions{transformExtension: {"scale": [2]float32{repeats, repeats}}}
	}
	return use
}

func (e *encoder) addSampler(s sampler) int {
	if index := slices.Index(e.doc.Samplers, s); index >= 0 {
		return index
	}
	return add(&e.doc.Samplers, s)
}
