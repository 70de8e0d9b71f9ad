package export

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"math"
)

const (
	cellAspect    = 1.5
	usualCell     = 540  // pixels wide
	widestSheet   = 6480 // pixels, unless more is asked for
	narrowestCell = 16   // pixels
)

// sheet draws every hole in a grid, each with its caption. A size of zero leaves the size to it.
func (s *studio) sheet(ctx context.Context, o PictureOptions) (*image.RGBA, error) {
	holes, width, height := s.course.Holes, o.Width, o.Height
	aspect := 4.0 / 3
	if width > 0 {
		aspect = float64(width) / float64(height)
	}
	cols, rows := grid(len(holes), aspect)
	if width == 0 {
		cell := min(usualCell, widestSheet/cols)
		width, height = cols*cell, int(float64(rows*cell)/cellAspect)
	}
	if min(width/cols, height/rows) < narrowestCell {
		return nil, fmt.Errorf("%dx%d pixels are too few for a sheet of %d holes", width, height, len(holes))
	}
	sheet := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(captionInk()), image.Point{}, draw.Src)
	gutter := max(min(width/cols, height/rows)/60, 1)
	edge := func(i, of, size int) int { return i * (size - gutter) / of }
	for i := range holes {
		col, row := i%cols, i/cols
		cell := image.Rect(edge(col, cols, width)+gutter, edge(row, rows, height)+gutter, edge(col+1, cols, width), edge(row+1, rows, height))
		if row == rows-1 { // a short last row is centred
			cell = cell.Add(image.Pt(edge(cols*rows-len(holes), 2*cols, width), 0))
		}
		camera := s.hole(&holes[i], float64(cell.Dx())/float64(cell.Dy()))
		img, err := s.still(ctx, o.shot(camera, cell.Dx(), cell.Dy()), o.Fine)
		if err != nil {
			return nil, err
		}
		const captionHeight = 0.095 // of the cell's
		newCaption(&holes[i], img.Rect, captionHeight).draw(img, 1)
		draw.Draw(sheet, cell, img, image.Point{}, draw.Src)
	}
	return sheet, nil
}

// grid returns the columns and rows that suit a sheet's shape and leave few cells empty.
func grid(n int, aspect float64) (cols, rows int) {
	least := math.Inf(1)
	for c := 1; c <= n; c++ {
		r := (n + c - 1) / c
		misshape := math.Log(aspect * float64(r) / float64(c) / cellAspect)
		if cost := misshape*misshape + 2.5*float64(c*r-n)/float64(c*r); cost < least {
			cols, rows, least = c, r, cost
		}
	}
	return cols, rows
}
