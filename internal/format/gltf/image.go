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

const fineQuality, compactQuality = 90, 78 // of a JPEG

// An imageSource is a texture of the scene's, or a file that came with a model.
type imageSource struct {
	name     string
	painted  *mesh.Texture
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
	if img := s.painted.Image; lossy && s.painted.Lossy && img.Opaque() {
		// Opaque pixels are the same in both forms, and the encoder is much quicker with this one.
		same := &image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
		s.mimeType, err = spec.JPEG, jpeg.Encode(&file, same, &jpeg.Options{Quality: quality})
	} else {
		s.mimeType, err = spec.PNG, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img)
	}
	s.file = file.Bytes()
	return err
}

func (e *encoder) embedImages(ctx context.Context) error {
	if err := e.compressImages(ctx, true); err != nil {
		return err
	}
	for _, source := range e.images {
		add(&e.doc.Images, spec.Image{Name: source.name, MimeType: source.mimeType, BufferView: new(e.addView(source.file, 0))})
	}
	return nil
}
