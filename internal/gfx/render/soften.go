package render

import (
	"context"
	"encoding/binary"
	"image"

	"github.com/puttscape/puttscape/internal/base/parallel"
)

// soften returns a picture filtered by the kernel (1, 6, 1)/8 along both axes.
// A speck that is smaller than a pixel then twinkles much less as it passes between samples.
func soften(ctx context.Context, from *image.RGBA) (*image.RGBA, error) {
	width, height := from.Rect.Dx(), from.Rect.Dy()
	to, l := image.NewRGBA(from.Rect), newMipLevel(from.Pix, width, height)
	return to, parallel.For(ctx, height, func(y int) {
		above, row, below := max(y-1, 0)*width, y*width, min(y+1, height-1)*width
		column := func(x int) texel { return l.texel(above+x) + 6*l.texel(row+x) + l.texel(below+x) }
		left, middle := column(0), column(0)
		for x := range width {
			right := column(min(x+1, width-1))
			t := ((left + 6*middle + right) * 4).coarse()
			binary.LittleEndian.PutUint32(to.Pix[4*(row+x):], uint32(t|t>>24))
			left, middle = middle, right
		}
	})
}
