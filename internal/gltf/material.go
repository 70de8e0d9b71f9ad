package gltf

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"slices"

	"github.com/puttscape/puttscape/internal/mesh"
	"github.com/puttscape/puttscape/internal/parallel"
)

const jpegQuality = 90

func (e *encoder) addMaterial(m *mesh.Material) int {
	if index, known := e.materials[m]; known {
		return index
	}
	out := material{
		Name: m.Name, DoubleSided: m.DoubleSided,
		PBR: pbr{
			Colour:  [4]float32{unit(m.Colour[0]), unit(m.Colour[1]), unit(m.Colour[2]), unit(m.Colour[3])},
			Texture: e.addTexture(m.Texture, 1), Metallic: unit(m.Metallic), Roughness: unit(m.Roughness),
		},
		Normal: e.addTexture(m.NormalMap, m.NormalRepeat), Occlusion: e.addTexture(m.Occlusion, m.NormalRepeat),
		Emissive: [3]float32{unit(m.Emissive[0]), unit(m.Emissive[1]), unit(m.Emissive[2])},
	}
	if m.Blend {
		out.AlphaMode = "BLEND"
	}
	e.materials[m] = add(&e.doc.Materials, out)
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
		if !slices.Contains(e.doc.Samplers, s) {
			add(&e.doc.Samplers, s)
		}
		e.textures[t] = add(&e.doc.Textures, texture{t.Name, slices.Index(e.doc.Samplers, s), add(&e.sources, t)})
	}
	use := &textureUse{Index: e.textures[t]}
	if repeats != 0 && repeats != 1 {
		e.use(transformExtension)
		use.Extensions = extensions{transformExtension: {"scale": [2]float32{repeats, repeats}}}
	}
	return use
}

// addImages compresses the textures on all cores.
func (e *encoder) addImages(ctx context.Context) error {
	n := len(e.sources)
	files, errs := make([]bytes.Buffer, n), make([]error, n)
	e.doc.Images = make([]picture, n)
	err := parallel.For(ctx, n, func(i int) {
		e.doc.Images[i].Name = e.sources[i].Name
		e.doc.Images[i].MimeType, errs[i] = compress(&files[i], e.sources[i])
	})
	if err != nil {
		return err
	}
	for i := range files {
		e.doc.Images[i].BufferView = e.addView(files[i].Bytes(), 0)
	}
	return errors.Join(errs...)
}

func compress(file *bytes.Buffer, t *mesh.Texture) (mimeType string, err error) {
	if t.Lossy && t.Image.Opaque() {
		// Opaque pixels are the same in both forms, and the encoder is much quicker with this one.
		same := &image.RGBA{Pix: t.Image.Pix, Stride: t.Image.Stride, Rect: t.Image.Rect}
		return "image/jpeg", jpeg.Encode(file, same, &jpeg.Options{Quality: jpegQuality})
	}
	return "image/png", (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, t.Image)
}
