package model

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"maps"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/srgb"
)

// dielectric is the share of light that a surface which is not metal reflects head on.
const dielectric = 0.04

// specularGlossiness is the older way to state a material, which many importers no longer read.
type specularGlossiness struct {
	DiffuseFactor                             *[4]float32
	SpecularFactor                            *[3]float32
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *textureUse
}

// convertSpecular gives a material the nearest metallic-roughness look. Its JSON gets that too, beside the extension.
func (p *painter) convertSpecular(s *specularGlossiness, colour role, authored *mesh.AuthoredMaterial) {
	m := p.drawn
	diffuse, specular := valueOr(s.DiffuseFactor, white), valueOr(s.SpecularFactor, [3]float32{1, 1, 1})
	gloss := spec.Unit(valueOr(s.GlossinessFactor, 1))
	m.Texture = p.paint(s.DiffuseTexture, paintKey{role: colour})
	shine := p.paint(s.SpecularGlossinessTexture, paintKey{role: glossy})

	extensions, _ := authored.JSON["extensions"].(map[string]any)
	given, _ := extensions["KHR_materials_pbrSpecularGlossiness"].(map[string]any)
	pbr := map[string]any{}
	if shine == nil && (m.Texture == nil || slices.Max(specular[:]) <= dielectric) {
		base, metallic := metallicOf([3]float32(diffuse[:]), specular)
		m.Colour, m.Metallic, m.Roughness = [4]float32{base[0], base[1], base[2], spec.Unit(diffuse[3])}, metallic, 1-gloss
		if use := given["diffuseTexture"]; use != nil {
			pbr["baseColorTexture"] = use
		}
	} else {
		m.Texture, m.RoughnessMap = p.convertTexels(m.Texture, shine, [3]float32(diffuse[:]), specular, gloss)
		m.Colour, m.Metallic, m.Roughness = [4]float32{1, 1, 1, spec.Unit(diffuse[3])}, 1, 1
		like, _ := given["diffuseTexture"].(map[string]any)
		if like == nil {
			like, _ = given["specularGlossinessTexture"].(map[string]any)
		}
		if t, ok := like["index"].(*mesh.AuthoredTexture); ok && p.err == nil {
			pbr["baseColorTexture"], pbr["metallicRoughnessTexture"] = p.useLike(like, *t, m.Texture), p.useLike(like, *t, m.RoughnessMap)
		}
	}
	pbr["baseColorFactor"], pbr["metallicFactor"], pbr["roughnessFactor"] = m.Colour, m.Metallic, m.Roughness
	// A fallback that the artist gave stays.
	if own, _ := authored.JSON["pbrMetallicRoughness"].(map[string]any); own["baseColorTexture"] == nil && own["baseColorFactor"] == nil {
		authored.JSON["pbrMetallicRoughness"] = pbr
	}
}

// useLike returns a reference to a converted texture, which lies on the mesh as one of the artist's does.
func (p *painter) useLike(use map[string]any, t mesh.AuthoredTexture, converted *mesh.Texture) map[string]any {
	once := converted.Image.Rect
	if p.mapping.mirrored[0] {
		once.Max.X /= 2
	}
	if p.mapping.mirrored[1] {
		once.Max.Y /= 2
	}
	var file bytes.Buffer
	p.err = cmp.Or(p.err, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, converted.Image.SubImage(once)))
	t.Image = &mesh.ImageFile{Name: converted.Name, MimeType: spec.PNG, Data: file.Bytes()}
	use = maps.Clone(use)
	use["index"] = &t
	return use
}

// convertTexels returns a base colour map and a roughness map. Either of the given textures may be nil.
func (p *painter) convertTexels(colours, shine *mesh.Texture, diffuse, specular [3]float32, gloss float32) (base, rough *mesh.Texture) {
	first, last := cmp.Or(colours, shine), cmp.Or(shine, colours)
	size := first.Image.Rect.Union(last.Image.Rect).Size()
	const cost = 8 // times that of decoding a pixel
	if p.err = cmp.Or(p.err, p.spend(image.Pt(cost*size.X, size.Y))); p.err != nil {
		return nil, nil
	}
	pixels := func(t *mesh.Texture) []byte {
		if t == nil {
			return bytes.Repeat([]byte{255}, 4*size.X*size.Y)
		}
		return slices.Clone(resized(t.Image, size, false).Pix)
	}
	var light [256]float32
	for i := range light {
		light[i] = float32(srgb.Decode(float64(i) / 255))
	}
	basePix, roughPix := pixels(colours), pixels(shine)
	for i := 0; i < len(basePix); i += 4 {
		d, s := diffuse, specular
		for k := range d {
			d[k], s[k] = d[k]*light[basePix[i+k]], s[k]*light[roughPix[i+k]]
		}
		colour, metallic := metallicOf(d, s)
		for k, x := range colour {
			level, _ := slices.BinarySearch(light[:255], x)
			basePix[i+k] = byte(level)
		}
		copy(roughPix[i:], []byte{255, 255 - byte(gloss*float32(roughPix[i+3])), byte(255 * metallic), 255})
	}
	texture := func(ending string, pix []byte) *mesh.Texture {
		return &mesh.Texture{Name: p.drawn.Name + ending, Image: &image.NRGBA{Pix: pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}, Clamp: first.Clamp}
	}
	return texture("_base", basePix), texture("_roughness", roughPix)
}

// metallicOf returns the base colour and the metalness that reflect as much as a diffuse and a specular colour do.
// With metalness m, diffuse = base × (1 − dielectric)(1 − m), and specular = dielectric × (1 − m) + base × m.
// Taking base out of their brightest channels leaves a quadratic in m.
func metallicOf(diffuse, specular [3]float32) (base [3]float32, metallic float32) {
	for k := range diffuse {
		diffuse[k], specular[k] = spec.Unit(diffuse[k]), spec.Unit(specular[k])
	}
	d, s := float64(slices.Max(diffuse[:])), float64(slices.Max(specular[:]))
	if s <= dielectric {
		return diffuse, 0
	}
	// In this model the diffuse colour gets only the light that is not reflected.
	left := (1 - s) / (1 - dielectric)
	b := float64(d*left) + s - 2*dielectric
	m := min((math.Sqrt(float64(b*b)+float64(4*dielectric*(s-dielectric)))-b)/(2*dielectric), 1)
	for k := range base {
		// The two equations, added.
		sum := float64(float64(diffuse[k])*left) + float64(specular[k]) - float64(dielectric*(1-m))
		base[k] = spec.Unit(float32(sum))
	}
	return base, float32(m)
}
