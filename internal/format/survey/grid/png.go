package grid

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"

	"github.com/puttscape/puttscape/internal/site/dimension"
)

func isPNG(head []byte) bool { return bytes.HasPrefix(head, []byte("\x89PNG\r\n\x1a\n")) }

// openPNG opens a grey picture as a grid of shades, in which a transparent pixel has no data.
func openPNG(content *io.SectionReader) (*File, error) {
	const white, tint = 0xffff, 3 * 257 // the second is what a colour profile or dithering may leave in a grey picture
	reader := func() io.Reader { return bufio.NewReader(io.NewSectionReader(content, 0, content.Size())) }
	size, err := png.DecodeConfig(reader())
	if err != nil {
		return nil, pngError(err)
	} else if min(size.Width, size.Height) < 2 || max(size.Width, size.Height) > dimension.MaxRasterSide {
		return nil, fmt.Errorf("it is %d × %d pixels, and a PNG heightmap has from 2 to %d a side: crop or resize it", size.Width, size.Height, dimension.MaxRasterSide)
	}
	scan := func(w Window, visit visitor) error {
		picture, err := png.Decode(reader())
		if err != nil {
			return pngError(err)
		}
		shades := make([]float32, w.Cols)
		for row := 0; row < w.Rows && err == nil; row++ {
			for col := range shades {
				x, y := w.Col+col*w.Step, w.Row+row*w.Step
				c := color.RGBA64Model.Convert(picture.At(x, y)).(color.RGBA64)
				if shades[col] = float32(c.G); c.A != white {
					shades[col] = NoData()
				} else if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > tint {
					return fmt.Errorf("the pixel at %d, %d is coloured: a heightmap must be grey, with black low and white high", x, y)
				}
			}
			err = visit(0, row, shades)
		}
		return err
	}
	return &File{Header: Header{Cols: size.Width, Rows: size.Height}, Kind: Picture, Shades: []float64{0, white}, scan: scan}, nil
}

func pngError(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutShort
	}
	return fmt.Errorf("can't read this PNG (%w): save it as a 16-bit grey PNG", err)
}
