package model

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"

	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A sourceMaterial is as much of a material as is drawn.
type sourceMaterial struct {
	PBR struct {
		Colour                          *[4]float32 `json:"baseColorFactor"`
		Texture                         *textureUse `json:"baseColorTexture"`
		MetallicFactor, RoughnessFactor *float32
		MetallicRoughnessTexture        *textureUse
	} `json:"pbrMetallicRoughness"`
	NormalTexture, OcclusionTexture, EmissiveTexture *textureUse

	EmissiveFactor [3]float32
	AlphaMode      string
	AlphaCutoff    *float32
	DoubleSided    bool
	Extensions     struct {
		Glow     struct{ EmissiveStrength *float32 }  `json:"KHR_materials_emissive_strength"`
		Glass    struct{ TransmissionFactor float32 } `json:"KHR_materials_transmission"`
		Unlit    *struct{}                            `json:"KHR_materials_unlit"`
		Specular *specularGlossiness                  `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

// A material is one of the model's, and what its primitives need to know of it.
type material struct {
	name         string // in the file
	drawn        *mesh.Material
	uvSets       int     // that its textures need
	mapping      mapping // of all its drawn textures
	mapped       bool    // a texture has set the mapping
	clampedAlone [2]bool // by axis: it is clamped, while the other repeats
}

// readMaterial returns the material of an index, or glTF's default for none.
func (r *reader) readMaterial(which *int) (*material, error) {
	index, text := -1, json.RawMessage("{}")
	if which != nil {
		var err error
		if text, err = item(r.Materials, *which, "material"); err != nil {
			return nil, err
		}
		index = *which
	}
	if m := r.materials[index]; m != nil {
		return m, nil
	}
	m := &material{mapping: plainMapping}
	authored, err := r.readAuthored(m, index, text)
	if err != nil {
		return nil, err
	}
	var s sourceMaterial
	if err := json.Unmarshal(text, &s); err != nil {
		return nil, jsonFault(err)
	}
	if m.drawn, err = s.factors(); err != nil {
		return nil, err
	}
	m.drawn.Name = spec.PlainName(r.name + "_" + m.name)
	p := &painter{reader: r, material: m}
	if p.paintMaps(&s, authored); p.err != nil {
		return nil, p.err
	}
	s.approximate(m.drawn)
	authored.OwnUVs = m.uvSets > 1 || m.mapping != plainMapping
	authored.Drawn = *m.drawn
	m.drawn.Authored, r.materials[index] = authored, m
	return m, nil
}

// factors returns the material without its textures.
func (s *sourceMaterial) factors() (*mesh.Material, error) {
	const brightest = 1000 // times white
	m := &mesh.Material{
		Metallic: spec.Unit(valueOr(s.PBR.MetallicFactor, 1)), Roughness: spec.Unit(valueOr(s.PBR.RoughnessFactor, 1)), DoubleSided: s.DoubleSided,
	}
	for k, x := range valueOr(s.PBR.Colour, white) {
		m.Colour[k] = spec.Unit(x)
	}
	for k, x := range s.EmissiveFactor {
		m.Emissive[k] = spec.Unit(x) * min(max(valueOr(s.Extensions.Glow.EmissiveStrength, 1), 0), brightest)
	}
	switch s.AlphaMode {
	case "", "OPAQUE":
	case "MASK":
		m.Cutoff = spec.Unit(valueOr(s.AlphaCutoff, 0.5))
	case "BLEND":
		m.Blend = true
	default:
		return nil, damaged("there is no alpha mode %.40q", s.AlphaMode)
	}
	return m, nil
}

var white = [4]float32{1, 1, 1, 1}

// approximate gives a material the nearest look to what it can't hold.
func (s *sourceMaterial) approximate(m *mesh.Material) {
	if !m.Blend && m.Cutoff == 0 {
		m.Colour[3] = 1
	}
	if through := spec.Unit(s.Extensions.Glass.TransmissionFactor); through > 0 && m.Cutoff == 0 {
		const clearest = 0.75 // the share of clear glass that is seen through
		m.Blend = true
		m.Colour[3] *= 1 - float32(clearest*through)
	}
	if s.Extensions.Unlit != nil {
		m.Emissive, m.EmissiveMap = [3]float32(m.Colour[:]), m.Texture
		m.Colour, m.Metallic, m.Roughness = [4]float32{3: m.Colour[3]}, 0, 1
	}
}

// A painter makes the textures that a material is drawn with, and keeps the first error.
type painter struct {
	*reader
	*material
	err error
}

// A paintKey is all that a drawn texture depends on.
type paintKey struct {
	texture mesh.AuthoredTexture
	role    role
	amount  float32 // of a normal map's relief, or of occlusion
	size    image.Point
}

// A role is what a texture is for.
type role string

const (
	opaque     role = "colour"
	seeThrough role = "colour_alpha"
	relief     role = "normal"
	occlusion  role = "occlusion"
	factors    role = "roughness"
	glossy     role = "specular"
)

func (p *painter) paintMaps(s *sourceMaterial, authored *mesh.AuthoredMaterial) {
	m, colour := p.drawn, opaque
	if m.Blend || m.Cutoff > 0 {
		colour = seeThrough
	}
	if s.Extensions.Specular != nil {
		p.convertSpecular(s.Extensions.Specular, colour, authored)
	} else {
		m.Texture = p.paint(s.PBR.Texture, paintKey{role: colour})
	}
	if s.Extensions.Unlit != nil {
		return
	}
	if m.Emissive != [3]float32{} {
		m.EmissiveMap = p.paint(s.EmissiveTexture, paintKey{role: opaque})
		if m.EmissiveMap == nil && s.EmissiveTexture != nil {
			m.Emissive = [3]float32{} // or all of it would glow
		}
	}
	if use := s.NormalTexture; use != nil {
		m.NormalMap = p.paint(use, paintKey{role: relief, amount: valueOr(use.Scale, 1)})
	}
	if s.Extensions.Specular == nil {
		m.RoughnessMap = p.paint(s.PBR.MetallicRoughnessTexture, paintKey{role: factors})
	}
	if use := s.OcclusionTexture; use != nil {
		key := paintKey{role: occlusion, amount: spec.Unit(valueOr(use.Strength, 1))}
		if m.NormalMap != nil {
			key.size = m.NormalMap.Image.Rect.Size()
		}
		if m.Occlusion = p.paint(use, key); m.Occlusion != nil && m.NormalMap == nil {
			m.NormalMap = p.levelNormals(m.Occlusion)
		}
	}
}

// paint returns the drawn form of a texture. It is nil if there is none, or if it lies otherwise on the mesh than
// the material's first, since a part is drawn with one set of UVs.
func (p *painter) paint(use *textureUse, key paintKey) *mesh.Texture {
	if use == nil || use.Index == nil || p.err != nil {
		return nil
	}
	t := p.textures[*use.Index]
	if t == nil || use.set() < 0 || use.set() >= p.uvSets {
		return nil
	}
	clampS, clampT := t.WrapS == spec.ClampToEdge, t.WrapT == spec.ClampToEdge
	if !p.mapped {
		p.mapping, p.mapped, p.clampedAlone = mappingOf(use, t), true, [2]bool{clampS && !clampT, clampT && !clampS}
	} else if mappingOf(use, t) != p.mapping {
		p.warn("the %s map of its material %.80q has UVs of its own, so only exports show it", key.role, p.material.name)
		return nil
	}
	key.texture = *t
	if p.painted[key] == nil {
		img, err := p.drawable(key, p.mapping.mirrored)
		if err != nil {
			p.err = fmt.Errorf("its image %.80q: %w", t.Image.Name, err)
			return nil
		}
		p.painted[key] = &mesh.Texture{Name: t.Image.Name, Image: img, Clamp: clampS && clampT, Lossy: t.Image.MimeType == spec.JPEG}
	}
	return p.painted[key]
}

// levelNormals returns a normal map with no relief, without which an occlusion map is not drawn.
func (p *painter) levelNormals(like *mesh.Texture) *mesh.Texture {
	key := paintKey{role: relief, size: like.Image.Rect.Size()}
	if like.Clamp {
		key.texture.WrapS = spec.ClampToEdge
	}
	if p.painted[key] == nil {
		img := &image.NRGBA{Pix: bytes.Repeat([]byte{128, 128, 255, 255}, len(like.Image.Pix)/4), Stride: like.Image.Stride, Rect: like.Image.Rect}
		p.painted[key] = &mesh.Texture{Name: like.Name + "_level", Image: img, Clamp: like.Clamp}
	}
	return p.painted[key]
}
