package gltf

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const fineQuality, compactQuality = 85, 78 // of a JPEG

// How far a PNG with a palette may be from its texture. A level of a normal map is about half a degree.
var (
	reliefTolerance = tolerance{enough: 2, most: 6}
	colourTolerance = tolerance{enough: 1.5, most: 5}
)

// An imageSource is a texture of the scene's, or a file that came with a model.
type imageSource struct {
	name     string
	painted  *mesh.Texture
	relief   bool // it is the normal map of something opaque
	file     []byte
	mimeType string
}

// compressImages gives every image its file, on all cores.
func (e *encoder) compressImages(ctx context.Context, lossy bool) error {
	quality := fineQuality
	if e.Compact {
		quality = compactQuality
	}
	errs := make([]error, len(e.images))
	err := parallel.For(ctx, len(e.images), func(i int) {
		if source := &e.images[i]; source.painted != nil {
			errs[i] = source.compress(lossy, quality)
		}
	})
	if err != nil {
		return err
	}
	return errors.Join(errs...)
}

func (s *imageSource) compress(lossy bool, quality int) (err error) {
	var file bytes.Buffer
	img := s.painted.Image
	if lossy && s.painted.Lossy && img.Opaque() {
		// Opaque pixels are the same in both forms, and the encoder is much quicker with this one.
		same := &image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
		s.mimeType, err = spec.JPEG, jpeg.Encode(&file, same, &jpeg.Options{Quality: quality})
	} else {
		var stored image.Image = img
		if lossy {
			stored = s.smallest(quality == compactQuality)
		}
		s.mimeType, err = spec.PNG, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, stored)
	}
	s.file = file.Bytes()
	return err
}

// smallest returns a texture's image with a palette, if one is near enough. That suits a normal map better than
// JPEG does, which would halve the resolution of the channels that hold its relief.
func (s *imageSource) smallest(compact bool) image.Image {
	var within tolerance
	switch {
	case s.relief:
		within = reliefTolerance
	case s.painted.Lossy || compact:
		within = colourTolerance
	}
	if few := paletted(s.painted.Image, within); few != nil {
		return few
	}
	return s.painted.Image
}

func (e *encoder) embedImages(ctx context.Context) error {
	if err := e.compressImages(ctx, true); err != nil {
		return err
	}
	e.addImageViews()
	return nil
}

func (e *encoder) addImageViews() {
	for _, source := range e.images {
		add(&e.doc.Images, spec.Image{Name: source.name, MimeType: source.mimeType, BufferView: new(e.addView(source.file, 0))})
	}
}
