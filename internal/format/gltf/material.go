package gltf

import (
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func (e *encoder) addMaterial(m *mesh.Material) int {
	if index, known := e.materials[m]; known {
		return index
	}
	colourRepeat, normalRepeat := float32(1), m.NormalRepeat
	if e.tiled[m] && (m.Texture != nil || e.reliefOf(m) != nil) {
		e.require(spec.TransformExtension)
		colourRepeat, normalRepeat = uvRange, uvRange
	}
	out := material{
		Name: m.Name, DoubleSided: m.DoubleSided, Extras: materialExtras{m.Flow},
		PBR: pbr{
			Colour:  [4]float32{spec.Unit(m.Colour[0]), spec.Unit(m.Colour[1]), spec.Unit(m.Colour[2]), spec.Unit(m.Colour[3])},
			Texture: e.addTexture(m.Texture, colourRepeat), Metallic: spec.Unit(m.Metallic), Roughness: spec.Unit(m.Roughness),
		},
		Normal: e.addTexture(e.reliefOf(m), normalRepeat), Occlusion: e.addTexture(m.Occlusion, normalRepeat),
		Emissive: [3]float32{spec.Unit(m.Emissive[0]), spec.Unit(m.Emissive[1]), spec.Unit(m.Emissive[2])},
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
		s := spec.Sampler{MagFilter: spec.Linear, MinFilter: spec.LinearMipmapLinear, WrapS: spec.Repeat, WrapT: spec.Repeat}
		if t.Clamp {
			s.WrapS, s.WrapT = spec.ClampToEdge, spec.ClampToEdge
		}
		e.textures[t] = add(&e.doc.Textures, texture{t.Name, addOnce(&e.doc.Samplers, s), add(&e.images, imageSource{name: t.Name, painted: t})})
	}
	use := &textureUse{Index: e.textures[t]}
	if repeats != 0 && repeats != 1 {
		e.use(spec.TransformExtension)
		use.Extensions = extensions{spec.TransformExtension: {"scale": [2]float32{repeats, repeats}}}
	}
	return use
}
