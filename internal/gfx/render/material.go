package render

import (
	"cmp"
	"context"
	"image"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// matte is the roughness from which a surface's highlight is too faint and broad to be worth drawing.
const matte = 0.8

// A material is a mesh.Material made ready to shade.
type material struct {
	colour, emissive        vec
	alpha                   float32
	texture, normalMap      *texture
	roughness, metallic     float32
	flowU, flowV            float32
	normalRepeat            float32
	occluded                bool // the normal map's alpha dims the sky's light
	blend, twoSided         bool
	textured, glossy, flows bool
	foam                    bool // it lies on water, and so is drawn after it
}

func newMaterial(m *mesh.Material) *material {
	return &material{
		colour: vec{m.Colour[0], m.Colour[1], m.Colour[2]}, alpha: m.Colour[3], emissive: vecOf(m.Emissive),
		roughness: m.Roughness, metallic: m.Metallic, flowU: m.Flow[0], flowV: m.Flow[1],
		normalRepeat: cmp.Or(m.NormalRepeat, 1), occluded: m.Occlusion != nil,
		textured: m.Texture != nil || m.NormalMap != nil, blend: m.Blend, twoSided: m.DoubleSided,
		glossy: m.Roughness < matte || m.Metallic > 0, flows: m.Flow != [2]float32{},
		foam: m.Flow != [2]float32{} && m.NormalMap == nil,
	}
}

// prepareMaterials readies the materials of some parts, building each texture once.
func prepareMaterials(ctx context.Context, parts []*mesh.Part, c *curves) (map[*mesh.Material]*material, error) {
	type use struct {
		source, alpha *mesh.Texture
		curves        *curves // nil for a normal map
	}
	var uses []use
	textures := map[use]*texture{}
	reserve := func(u use) *texture {
		if u.source != nil && textures[u] == nil {
			textures[u] = new(texture)
			uses = append(uses, u)
		}
		return textures[u]
	}
	materials := map[*mesh.Material]*material{}
	for _, part := range parts {
		if source := part.Material; materials[source] == nil {
			m := newMaterial(source)
			m.texture = reserve(use{source.Texture, nil, c})
			m.normalMap = reserve(use{source.NormalMap, source.Occlusion, nil})
			materials[source] = m
		}
	}
	return materials, parallel.For(ctx, len(uses), func(i int) {
		*textures[uses[i]] = *newTexture(withAlpha(uses[i].source, uses[i].alpha), uses[i].curves)
	})
}

// withAlpha returns a texture with another's red as its alpha, so that one read fetches both.
func withAlpha(t, alpha *mesh.Texture) *mesh.Texture {
	if alpha == nil || alpha.Image.Rect.Size() != t.Image.Rect.Size() {
		return t
	}
	both := *t
	both.Image = image.NewNRGBA(t.Image.Rect)
	copy(both.Image.Pix, packed(t.Image))
	red := packed(alpha.Image)
	for i := 0; i < len(both.Image.Pix); i += 4 {
		both.Image.Pix[i+3] = red[i]
	}
	return &both
}
