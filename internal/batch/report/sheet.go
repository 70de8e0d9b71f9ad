package report

import (
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"os"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/site/bill"
)

const (
	sheetColumns = 4
	perSheet     = 5 * sheetColumns
	mostSheets   = 25
	sheetQuality = 88

	gutter        = 12 // pixels
	captionHeight = 32 // pixels
	cellWidth     = batch.ThumbnailWidth + gutter
	cellHeight    = batch.ThumbnailHeight + captionHeight + gutter
)

func sheetName(number int) string { return fmt.Sprintf("sheets/sheet-%02d.jpg", number) }

// writeSheets writes the contact sheets of the best courses, in order of rank.
func (r *reporter) writeSheets() error {
	var page []entry
	flush := func() error {
		path, err := r.files.put(sheetName(len(r.Sheets)+1), func(w io.Writer) error {
			return jpeg.Encode(w, r.drawSheet(page), &jpeg.Options{Quality: sheetQuality})
		})
		r.Sheets, page = append(r.Sheets, path), page[:0]
		return err
	}
	err := r.eachKept(mostSheets*perSheet, func(e entry) error {
		if page = append(page, e); len(page) == perSheet {
			return flush()
		}
		return nil
	})
	if err != nil || len(page) == 0 {
		return err
	}
	return flush()
}

func (r *reporter) drawSheet(page []entry) image.Image {
	rows := (len(page) + sheetColumns - 1) / sheetColumns
	sheet := image.NewRGBA(image.Rect(0, 0, min(len(page), sheetColumns)*cellWidth+gutter, rows*cellHeight+gutter))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.RGBA{0x1c, 0x26, 0x22, 0xff}), image.Point{}, draw.Src)
	const em, baseline = 19, 23 // pixels
	cream, gold := image.NewUniform(color.RGBA{0xff, 0xf8, 0xe8, 0xff}), image.NewUniform(color.RGBA{0xf2, 0xcf, 0x74, 0xff})
	pen := font.Drawer{Dst: sheet, Face: typeface.Face(em)}
	for i, e := range page {
		frame := image.Rect(0, 0, batch.ThumbnailWidth, batch.ThumbnailHeight).Add(image.Pt(gutter+i%sheetColumns*cellWidth, gutter+i/sheetColumns*cellHeight))
		// Another shard may have just pruned it, and will then make the sheets again.
		if picture, err := readThumbnail(r.folder.Path(e.Thumbnail())); err == nil {
			middle := frame.Min.Add(frame.Size().Sub(picture.Bounds().Size()).Div(2))
			draw.Draw(sheet, picture.Bounds().Add(middle).Intersect(frame), picture, image.Point{}, draw.Src)
		}
		pen.Src, pen.Dot = cream, fixed.P(frame.Min.X, frame.Max.Y+baseline)
		pen.DrawString(fmt.Sprintf("#%d   seed %d", e.rank, e.Seed))
		points := fmt.Sprintf("%.2f", e.Score())
		if r.by == batch.ByCost {
			points = "cost " + bill.Money(e.Facts.Cost())
		}
		pen.Src, pen.Dot.X = gold, fixed.I(frame.Max.X)-pen.MeasureString(points)
		pen.DrawString(points)
	}
	return sheet
}

func readThumbnail(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size, err := jpeg.DecodeConfig(file); err != nil || size.Width > batch.ThumbnailWidth || size.Height > batch.ThumbnailHeight {
		return nil, fmt.Errorf("%s is not a thumbnail", path)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return jpeg.Decode(file)
}
