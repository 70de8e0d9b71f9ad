package texture

import (
	"image"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
)

// Paint returns an opaque sRGB image whose pixels are the colours at their centres. It calls colour
// from several goroutines.
func Paint(width, height int, colour func(u, v float64) RGB) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	table := sharedEncoding()
	eachPixel(width, height, func(i int, u, v float64) { table.put(img, i, colour(u, v)) })
	return img
}

// Repaint returns a copy of an opaque image in which some areas are painted again, as [Paint] would paint them.
func Repaint(old *image.NRGBA, areas []image.Rectangle, colour func(u, v float64) RGB) *image.NRGBA {
	img, table := &image.NRGBA{Pix: slices.Clone(old.Pix), Stride: old.Stride, Rect: old.Rect}, sharedEncoding()
	width, height := img.Rect.Dx(), img.Rect.Dy()
	stale := make([]bool, width*height) // since areas may overlap
	for _, area := range areas {
		area = area.Intersect(img.Rect)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				stale[y*width+x] = true
			}
		}
	}
	eachPixel(width, height, func(i int, u, v float64) {
		if stale[i] {
			table.put(img, i, colour(u, v))
		}
	})
	return img
}

// PaintTranslucent is Paint with an opacity, from 0 to 1, for each pixel.
func PaintTranslucent(width, height int, colour func(u, v float64) (RGB, float64)) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	table := sharedEncoding()
	eachPixel(width, height, func(i int, u, v float64) {
		c, opacity := colour(u, v)
		table.put(img, i, c)
		img.Pix[4*i+3] = uint8(255*Clamp(opacity) + 0.5)
	})
	return img
}

// NormalMap returns the tangent-space normals, green up the image, of a surface that tiles. Its
// heights are in units of the texture's width. It calls surface from several goroutines.
func NormalMap(width, height int, surface func(u, v float64) float64) *image.NRGBA {
	heights := make([]float32, width*height)
	eachPixel(width, height, func(i int, u, v float64) { heights[i] = float32(surface(u, v)) })
	return normals(width, height, heights)
}

// PaintRelief does the work of Paint and NormalMap in one pass.
func PaintRelief(width, height int, surface func(u, v float64) (RGB, float64)) (colours, normalMap *image.NRGBA) {
	colours = image.NewNRGBA(image.Rect(0, 0, width, height))
	heights := make([]float32, width*height)
	table := sharedEncoding()
	eachPixel(width, height, func(i int, u, v float64) {
		c, h := surface(u, v)
		table.put(colours, i, c)
		heights[i] = float32(h)
	})
	return colours, normals(width, height, heights)
}

func (e *encoding) put(img *image.NRGBA, i int, c RGB) {
	p := img.Pix[4*i : 4*i+4]
	p[0], p[1], p[2], p[3] = e.byteOf(c[0]), e.byteOf(c[1]), e.byteOf(c[2]), 0xff
}

func eachPixel(width, height int, visit func(i int, u, v float64)) {
	parallel.Each(height, func(y int) {
		v := (float64(y) + 0.5) / float64(height)
		for x := range width {
			visit(y*width+x, (float64(x)+0.5)/float64(width), v)
		}
	})
}

// normals takes central differences, wrapping round the edges. Pixels are square.
func normals(width, height int, heights []float32) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	perPixel := float64(width) / 2
	for y := range height {
		row, above, below := heights[y*width:], heights[(y+height-1)%height*width:], heights[(y+1)%height*width:]
		for x := range width {
			right := float64(row[(x+width-1)%width]-row[(x+1)%width]) * perPixel
			up := float64(below[x]-above[x]) * perPixel
			k := 127.5 / math.Sqrt(right*right+up*up+1)
			p := img.Pix[4*(y*width+x):]
			p[0], p[1], p[2], p[3] = uint8(128+right*k), uint8(128+up*k), uint8(128+k), 0xff
		}
	}
	coarsenIfGrainy(img)
	return img
}

// coarsenIfGrainy drops the lowest bits of a normal map whose own grain hides their loss. They are
// noise, and would take a quarter of its file.
func coarsenIfGrainy(img *image.NRGBA) {
	const step, grainy = 4, 2.5 // levels; the mean change in red from one pixel to the next
	change := 0
	for i := 4; i < len(img.Pix); i += 4 {
		change += int(max(img.Pix[i], img.Pix[i-4]) - min(img.Pix[i], img.Pix[i-4]))
	}
	if float64(change) < grainy*float64(len(img.Pix)/4) {
		return
	}
	for i, level := range img.Pix {
		img.Pix[i] = uint8(min((int(level)+step/2)/step*step, math.MaxUint8))
	}
}
