package render

import (
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// matte is the roughness from which a surface's highlight is too faint and broad to be worth drawing.
const matte = 0.8

// A material is a mesh.Material made ready to shade.
type material struct {
	colour, emissive          vec
	nightGlow                 vec
	roughnessMap, emissiveMap *texture
	mask                      *mask   // nil unless it is a cut-out
	threshold                 float32 // the cutoff, over the material's own alpha
	alpha                     float32
	texture, normalMap        *texture
	roughness, metallic       float32
	flowU, flowV              float32
	normalRepeat              float32
	occluded                  bool // the normal map's alpha dims the sky's light
	blend, twoSided           bool
	solid                     bool
	textured, glossy, flows   bool
	foam                      bool // it lies on water, and so is drawn after it
}

func newMaterial(m *mesh.Material) *material {
	return &material{
		colour: vec{m.Colour[0], m.Colour[1], m.Colour[2]}, alpha: m.Colour[3], emissive: vecOf(m.Emissive),
		roughness: m.Roughness, metallic: m.Metallic, flowU: m.Flow[0], flowV: m.Flow[1],
		normalRepeat: cmp.Or(m.NormalRepeat, 1), occluded: m.Occlusion != nil,
		nightGlow: vecOf(m.NightGlow), threshold: m.Cutoff / (m.Colour[3] + tiny),
		textured: cmp.Or(m.Texture, m.NormalMap, m.RoughnessMap, m.EmissiveMap) != nil, blend: m.Blend, twoSided: m.DoubleSided,
		glossy: m.Roughness < matte || m.RoughnessMap != nil || m.Metallic > 0, flows: m.Flow != [2]float32{},
		foam: m.Flow != [2]float32{} && m.NormalMap == nil, solid: m.Solid(),
	}
}

// A textureUse is an image and the way in which it is read.
type textureUse struct {
	source, alpha *mesh.Texture // the second is nil, or has the first's alpha in its red
	curves        *curves       // nil unless it is in sRGB
	blend         bool
	threshold     float32 // if over 0, that of a cut-out
}

// A preparedTexture is what is built for a textureUse.
type preparedTexture struct {
	texture texture
	mask    mask
}

func (p *preparedTexture) build(u textureUse) {
	if !u.blend && u.threshold == 0 {
		p.texture = *newTexture(withAlpha(u.source, u.alpha), u.curves)
		return
	}
	weigh := func(alpha uint8) uint8 { return alpha }
	if u.threshold > 0 {
		weigh = func(alpha uint8) uint8 {
			if float32(alpha)/255 >= u.threshold {
				return 1
			}
			return 0
		}
	}
	img := u.source.Image
	p.texture = *newBledTexture(newMipLevel(packed(img), img.Rect.Dx(), img.Rect.Dy()), u.source.Clamp, u.curves, weigh)
	if u.threshold > 0 {
		p.mask = *newMask(&p.texture, u.threshold)
	}
}

// prepareMaterials readies the materials of some parts, building each texture once.
func prepareMaterials(ctx context.Context, parts []*mesh.Part, c *curves) (map[*mesh.Material]*material, error) {
	var uses []textureUse
	prepared := map[textureUse]*preparedTexture{}
	reserve := func(u textureUse) *texture {
		if u.source == nil {
			return nil
		}
		if prepared[u] == nil {
			prepared[u] = new(preparedTexture)
			uses = append(uses, u)
		}
		return &prepared[u].texture
	}
	// A cut-out with no texture is cut by its vertices' alphas alone.
	white := &mesh.Texture{Image: &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}}
	materials := map[*mesh.Material]*material{}
	for _, part := range parts {
		source := part.Material
		if materials[source] != nil {
			continue
		}
		m := newMaterial(source)
		colour := textureUse{source: source.Texture, curves: c, blend: m.blend && !m.flows, threshold: m.threshold}
		m.texture = reserve(colour)
		if m.threshold > 0 {
			colour.source = cmp.Or(colour.source, white)
			reserve(colour)
			m.mask = &prepared[colour].mask
		}
		m.normalMap = reserve(textureUse{source: source.NormalMap, alpha: source.Occlusion})
		m.roughnessMap = reserve(textureUse{source: source.RoughnessMap})
		m.emissiveMap = reserve(textureUse{source: source.EmissiveMap, curves: c})
		materials[source] = m
	}
	return materials, parallel.For(ctx, len(uses), func(i int) { prepared[uses[i]].build(uses[i]) })
}

// withAlpha returns a texture with another's red as its alpha, so that one read fetches both.
func withAlpha(t, alpha *mesh.Texture) *mesh.Texture {
	if alpha == nil {
		return t
	}
	size := image.Pt(max(t.Image.Rect.Dx(), alpha.Image.Rect.Dx()), max(t.Image.Rect.Dy(), alpha.Image.Rect.Dy()))
	both := *t
	both.Image = &image.NRGBA{Pix: slices.Clone(enlarged(t, size)), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	red := enlarged(alpha, size)
	for i := 0; i < len(both.Image.Pix); i += 4 {
		both.Image.Pix[i+3] = red[i]
	}
	return &both
}

// enlarged returns a texture's pixels at a size that is at least its own.
func enlarged(t *mesh.Texture, size image.Point) []byte {
	l := newMipLevel(packed(t.Image), t.Image.Rect.Dx(), t.Image.Rect.Dy())
	if t.Image.Rect.Size() == size {
		return l.pix
	}
	pix := make([]byte, 0, 4*size.X*size.Y)
	for i := range size.X * size.Y {
		c := l.bilinear((float32(i%size.X)+0.5)/float32(size.X), (float32(i/size.X)+0.5)/float32(size.Y), t.Clamp).coarse()
		pix = binary.LittleEndian.AppendUint32(pix, uint32(c|c>>24))
	}
	return pix
}
