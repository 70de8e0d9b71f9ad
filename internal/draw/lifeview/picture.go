package lifeview

import (
	"context"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"

	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/life"
)

const (
	usualSide   = 640                     // pixels that small worlds are enlarged towards, and the most of an animation
	longestSide = dimension.MaxRasterSide // pixels of a still picture
	largestCell = 32                      // pixels
	linedCell   = 6                       // pixels of the smallest cell that has lines round it
	mostFrames  = 300
	frameTime   = 12  // hundredths of a second
	lastTime    = 100 // hundredths of a second that an animation rests at its end
)

// The colours of a picture, as indices into its palette.
const (
	emptyInk = iota
	liveInk
	lineInk
)

func palette() color.Palette {
	return color.Palette{emptyInk: color.RGBA{0xf7, 0xf4, 0xe8, 0xff}, liveInk: color.RGBA{0x24, 0x6b, 0x35, 0xff}, lineInk: color.RGBA{0xdd, 0xd8, 0xc4, 0xff}}
}

// draw returns a picture of some of a world's cells that is no larger than a limit. Where cells must
// share a pixel, it shows life if any of them is alive.
func draw(w life.World, r image.Rectangle, limit int) *image.Paletted {
	side := max(r.Dx(), r.Dy())
	pixelsPerCell, cellsPerPixel := min(max((usualSide-1)/side, 1), largestCell), (side+limit-1)/limit
	line := 0
	if pixelsPerCell >= linedCell {
		line = 1
	}
	size := r.Size().Add(image.Pt(cellsPerPixel-1, cellsPerPixel-1)).Div(cellsPerPixel).Mul(pixelsPerCell)
	picture := image.NewPaletted(image.Rect(0, 0, size.X+line, size.Y+line), palette())
	if line > 0 {
		for i := range picture.Pix {
			if i%picture.Stride%pixelsPerCell == 0 || i/picture.Stride%pixelsPerCell == 0 {
				picture.Pix[i] = lineInk
			}
		}
	}
	for c := range w.Cells() {
		corner := c.Sub(r.Min).Div(cellsPerPixel).Mul(pixelsPerCell)
		for y := line; y < pixelsPerCell; y++ {
			for x := line; x < pixelsPerCell; x++ {
				picture.SetColorIndex(corner.X+x, corner.Y+y, liveInk)
			}
		}
	}
	return picture
}

// WritePNG writes a picture of a world's present turn.
func WritePNG(out io.Writer, w life.World) error {
	return png.Encode(out, draw(w, view(w), longestSide))
}

// WriteGIF writes an animation of a pattern's start and the turns that follow, all in one view. Of a
// long run it shows evenly spaced turns.
func WriteGIF(ctx context.Context, out io.Writer, pattern *life.Pattern, turns int, progress func(done float64)) error {
	var all image.Rectangle
	var animation gif.GIF
	passes := []func(life.World){
		func(w life.World) { all = all.Union(view(w)) },
		func(w life.World) {
			animation.Image = append(animation.Image, draw(w, all, usualSide))
			animation.Delay = append(animation.Delay, frameTime)
		},
	}
	if pattern.Grid != (image.Point{}) {
		all, passes = image.Rectangle{Max: pattern.Grid}, passes[1:]
	}
	stride := turns/mostFrames + 1
	if stride%2 == 0 {
		stride++ // or blinkers would seem to stand still
	}
	for pass, frame := range passes {
		w, err := pattern.World()
		if err != nil {
			return err
		}
		frame(w)
		for left := turns; left > 0; left -= stride {
			if _, err := life.Advance(ctx, w, min(stride, left), nil); err != nil {
				return err
			}
			frame(w)
			progress((float64(pass) + 1 - float64(left)/float64(turns)) / float64(len(passes)))
		}
	}
	animation.Delay[len(animation.Delay)-1] = lastTime
	return gif.EncodeAll(out, &animation)
}
