package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // the two formats that glTF allows
	_ "image/png"
	"math"
	"math/bits"
	"slices"

	"golang.org/x/image/draw"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The limits of images, in pixels.
const (
	maxImageSide = dimension.MaxRasterSide
	maxPixels    = 1 << 29 // that one model may have decoded or painted
	maxDrawnSide = 2048    // a larger image is drawn at this size
)

var (
	errImage  = errors.New("it is not a sound PNG or JPEG; export it as one")
	errPixels = fmt.Errorf("the model's images are past the limit of %d million pixels in all; make them smaller", maxPixels/1_000_000)
)

// ReadTexture decodes a PNG or a JPEG, and resamples it if its sides are not powers of two or pass 2,048 pixels.
func ReadTexture(name string, data []byte) (*mesh.Texture, error) {
	mimeType, size, err := checkImage(data)
	if err != nil {
		return nil, err
	}
	img, err := decode(data)
	if err != nil {
		return nil, err
	}
	bleed(img)
	return &mesh.Texture{Name: name, Image: resized(img, inProportion(drawnSize(size, false), size), false), Lossy: mimeType == spec.JPEG}, nil
}

// inProportion halves a side of a size for as long as that brings it nearer to the shape of an image.
func inProportion(drawn, own image.Point) image.Point {
	stretch := func() float64 { return float64(drawn.X*own.Y) / float64(drawn.Y*own.X) }
	for stretch() > math.Sqrt2 && drawn.X > 1 {
		drawn.X /= 2
	}
	for stretch() < 1/math.Sqrt2 && drawn.Y > 1 {
		drawn.Y /= 2
	}
	return drawn
}

// checkImage reads an image's header.
func checkImage(data []byte) (mimeType string, size image.Point, err error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case bytes.HasPrefix(data, []byte(lfsPointer)):
		return "", size, errors.New("it is a Git LFS pointer, not the image itself; run git lfs pull")
	case err != nil || format != "png" && format != "jpeg" || min(config.Width, config.Height) < 1:
		return "", size, errImage
	case max(config.Width, config.Height) > maxImageSide:
		return "", size, fmt.Errorf("it is %dx%d, past the limit of %d pixels a side", config.Width, config.Height, maxImageSide)
	}
	return "image/" + format, image.Pt(config.Width, config.Height), nil
}

func decode(data []byte) (*image.NRGBA, error) {
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, errImage
	}
	if same, ok := img.(*image.NRGBA); ok {
		return same, nil
	}
	out := image.NewNRGBA(img.Bounds())
	var to draw.Image = out
	if solid, ok := img.(interface{ Opaque() bool }); ok && solid.Opaque() {
		to = channels(out) // which is much quicker
	}
	draw.Draw(to, out.Rect, img, image.Point{}, draw.Src)
	return out, nil
}

// channels returns the same pixels as a type whose channels are copied and blended each by itself.
func channels(img *image.NRGBA) *image.RGBA {
	return &image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
}

// drawnSize returns the powers of two at which an image is drawn. A small one that must keep its texels
// apart, as a palette must, is enlarged so that filtering blurs only their edges.
func drawnSize(size image.Point, crisp bool) image.Point {
	const enlargement, enough = 16, 512 // times; pixels
	side := func(n int) int {
		if crisp || n&(n-1) != 0 {
			n = max(n, min(enlargement*n, enough))
		}
		return min(1<<bits.Len(uint(n-1)), maxDrawnSide)
	}
	return image.Pt(side(size.X), side(size.Y))
}

// resized returns an image at a size. It shrinks by halves, so that every pixel counts.
func resized(img *image.NRGBA, size image.Point, crisp bool) *image.NRGBA {
	for img.Rect.Size() != size {
		from := img.Rect.Size()
		next := image.NewNRGBA(image.Rect(0, 0, max(size.X, from.X/2), max(size.Y, from.Y/2)))
		scaler := draw.ApproxBiLinear
		if crisp && size.X >= from.X && size.Y >= from.Y {
			scaler = draw.NearestNeighbor
		}
		scaler.Scale(channels(next), next.Rect, channels(img), img.Rect, draw.Src, nil)
		img = next
	}
	return img
}

// spend counts an image of some size against the limit.
func (r *reader) spend(size image.Point) error {
	if r.pixels += size.X * size.Y; r.pixels > maxPixels {
		return errPixels
	}
	return nil
}

// drawable returns the pixels of a drawn texture.
func (r *reader) drawable(key paintKey, mirrored [2]bool) (*image.NRGBA, error) {
	data, crisp := key.texture.Image.Data, key.texture.MagFilter == spec.Nearest
	_, size, _ := checkImage(data) // it passed when it was read
	drawn := drawnSize(size, crisp)
	if err := cmp.Or(r.spend(size), r.spend(drawn)); err != nil {
		return nil, err
	}
	img, err := decode(data)
	if err != nil {
		return nil, err
	}
	if key.role == seeThrough {
		bleed(img)
	}
	img = resized(img, drawn, crisp)
	if mirrored != [2]bool{} {
		img = withReflections(img, mirrored)
	}
	img = resized(img, cmp.Or(key.size, img.Rect.Size()), crisp)
	for pixel := range slices.Chunk(img.Pix, 4) {
		switch key.role {
		case seeThrough, glossy:
			continue
		case relief:
			steepen(pixel, key.amount)
		case occlusion:
			grey := 255 - byte(float32(key.amount*float32(255-pixel[0]))+0.5)
			pixel[0], pixel[1], pixel[2] = grey, grey, grey
		case opaque, factors:
		}
		pixel[3] = 255
	}
	return img, nil
}

// steepen scales the slope of a normal map's pixel.
func steepen(pixel []byte, scale float32) {
	if scale == 1 {
		return
	}
	const level = 127.5
	n := direction(geom.Vec3{X: (float64(pixel[0]) - level) * float64(scale), Y: (float64(pixel[1]) - level) * float64(scale), Z: float64(pixel[2]) - level})
	for k, x := range n {
		pixel[k] = byte(math.Round(level * (float64(x) + 1)))
	}
}

// withReflections returns an image that repeats as the given one does when it is mirrored along some axes.
func withReflections(img *image.NRGBA, mirrored [2]bool) *image.NRGBA {
	size, doubled := img.Rect.Size(), img.Rect.Size()
	if mirrored[0] {
		doubled.X *= 2
	}
	if mirrored[1] {
		doubled.Y *= 2
	}
	out := image.NewNRGBA(image.Rectangle{Max: doubled})
	for y := range doubled.Y {
		for x := range doubled.X {
			out.SetNRGBA(x, y, img.NRGBAAt(min(x, 2*size.X-1-x), min(y, 2*size.Y-1-y)))
		}
	}
	return out
}

// bleed gives each wholly clear pixel the colour of the nearest that is not, or filtering would edge a leaf with
// whatever its artist left round it.
func bleed(img *image.NRGBA) {
	width, count := int32(img.Rect.Dx()), int32(len(img.Pix)/4)
	coloured := make([]bool, count)
	var queue []int32
	for i := range count {
		if coloured[i] = img.Pix[4*i+3] > 0; coloured[i] {
			queue = append(queue, i)
		}
	}
	for next := 0; next < len(queue) && len(queue) < int(count); next++ {
		from := queue[next]
		for _, to := range [4]int32{from - 1, from + 1, from - width, from + width} {
			if to >= 0 && to < count && !coloured[to] && (to/width == from/width || to%width == from%width) {
				copy(img.Pix[4*to:][:3], img.Pix[4*from:])
				coloured[to], queue = true, append(queue, to)
			}
		}
	}
}
