package gltf

import (
	"cmp"

	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func (e *encoder) addMaterial(m *mesh.Material) int {
	if index, known := e.materials[m]; known {
		return index
	}
	colourRepeat, normalRepeat := float32(1), m.NormalRepeat
	if e.tiled[m] && e.textured(m) {
		e.require(spec.TransformExtension)
		colourRepeat, normalRepeat = uvRange, uvRange
	}
	out := material{
		Name: m.Name, DoubleSided: m.DoubleSided, Extras: materialExtras{Flow: m.Flow},
		PBR: pbr{
			Colour:  [4]float32{spec.Unit(m.Colour[0]), spec.Unit(m.Colour[1]), spec.Unit(m.Colour[2]), spec.Unit(m.Colour[3])},
			Texture: e.addTexture(m.Texture, colourRepeat), Metallic: spec.Unit(m.Metallic), Roughness: spec.Unit(m.Roughness),
			RoughnessMap: e.addTexture(m.RoughnessMap, colourRepeat),
		},
		Normal: e.addTexture(e.reliefOf(m), normalRepeat), Occlusion: e.addTexture(m.Occlusion, normalRepeat),
	}
	if out.Normal != nil && !m.Blend { // the glints on water would show a palette's steps
		e.images[e.doc.Textures[out.Normal.Index].Source].relief = true
	}
	switch {
	case m.Blend:
		out.AlphaMode = "BLEND"
	case m.Cutoff > 0:
		out.AlphaMode, out.Cutoff = "MASK", m.Cutoff
	}
	glow := e.glowOf(m)
	peak := max(glow[0], glow[1], glow[2], 1)
	out.Emissive = [3]float32{spec.Unit(glow[0] / peak), spec.Unit(glow[1] / peak), spec.Unit(glow[2] / peak)}
	if peak > 1 {
		e.use(spec.EmissiveExtension)
		out.Extensions = extensions{spec.EmissiveExtension: {"emissiveStrength": peak}}
	}
	out.EmissiveMap = e.addTexture(e.glowMapOf(m), colourRepeat)
	if e.AsDrawn {
		out.Extras.NightGlow, out.Extras.Solid = m.NightGlow, m.Solid()
	}
	e.materials[m] = add(&e.doc.Materials, any(out))
	return e.materials[m]
}

// glowOf returns the light that a material gives at the scene's hour. The pages add the night's themselves.
func (e *encoder) glowOf(m *mesh.Material) [3]float32 {
	glow := m.Emissive
	if !e.AsDrawn {
		for k, x := range m.NightGlow {
			glow[k] += float32(e.dark * x)
		}
	}
	return glow
}

// glowMapOf returns a material's emissive map, or nil if it gives no light. Godot 3 would light the map regardless.
func (e *encoder) glowMapOf(m *mesh.Material) *mesh.Texture {
	if e.glowOf(m) == [3]float32{} && !e.AsDrawn {
		return nil
	}
	return m.EmissiveMap
}

// textured reports whether a material is written with any texture.
func (e *encoder) textured(m *mesh.Material) bool {
	return cmp.Or(m.Texture, e.reliefOf(m), m.Occlusion, m.RoughnessMap, e.glowMapOf(m)) != nil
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
