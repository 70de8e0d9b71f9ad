package gltf

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"strings"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	fineQuality, compactQuality = 90, 78 // of a JPEG
	pngType, jpegType           = "image/png", "image/jpeg"
)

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
		s.mimeType, err = jpegType, jpeg.Encode(&file, same, &jpeg.Options{Quality: quality})
	} else {
		s.mimeType, err = pngType, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img)
	}
	s.file = file.Bytes()
	return err
}

func (e *encoder) embedImages(ctx context.Context) error {
	if err := e.compressImages(ctx, true); err != nil {
		return err
	}
	for _, source := range e.images {
		add(&e.doc.Images, imageObject{Name: source.name, MimeType: source.mimeType, BufferView: new(e.addView(source.file, 0))})
	}
	return nil
}

// plainName spells a name with A-Za-z0-9_ alone, and keeps it short.
func plainName(name string) string {
	const longest = 56 // bytes; Blender cuts names at 63
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
	return name[:min(len(name), longest)]
}
