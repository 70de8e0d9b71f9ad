// Package pdf writes drawings as the pages of one PDF: in vectors, true to scale, and with their type embedded.
package pdf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

const pointsInMM = 72 / 25.4

// Encode returns some sheets as a document, with a bookmark for each. The same sheets give the same bytes.
func Encode(sheets ...*drawing.Drawing) ([]byte, error) {
	if len(sheets) == 0 {
		return nil, errors.New("a PDF needs a sheet")
	}
	paper := func(d *drawing.Drawing) fpdf.SizeType { return fpdf.SizeType{Wd: d.Size.X, Ht: d.Size.Z} }
	file := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: paper(sheets[0])})
	file.SetCatalogSort(true)
	file.SetCreationDate(time.Unix(0, 0).UTC()) // else it reads the clock
	file.SetModificationDate(time.Unix(0, 0).UTC())
	file.SetProducer("Puttscape", false)
	file.SetTitle(textString(sheets[0].Project), false)
	// Once a font is set, fpdf would encode the bookmarks itself, and it spoils letters past U+FFFF.
	for i, d := range sheets {
		file.AddPageFormat("P", paper(d))
		file.Bookmark(textString(fmt.Sprintf("%d. %s", i+1, d.Title)), 0, 0)
	}
	embedded := map[*drawing.Face]bool{}
	for i, d := range sheets {
		file.SetPage(i + 1)
		p := &page{file: file, embedded: embedded, view: d.View, height: d.Size.Z}
		p.op("1 J 1 j") // round caps and joins
		p.group(drawing.Group{Items: d.Items}, geom.Rect{Max: d.Size})
		p.flush()
	}
	var out bytes.Buffer
	err := file.Output(&out)
	return out.Bytes(), err
}

// textString returns a text in the form that holds any script: UTF-16, with a byte-order mark.
func textString(text string) string {
	encoded := []byte{0xfe, 0xff}
	for _, unit := range utf16.Encode([]rune(drawing.Plain(text))) {
		encoded = binary.BigEndian.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

// A page writes one sheet's content stream. Paths are written here and not by fpdf, which has no clip of
// several figures, and no opacity for a fill alone.
type page struct {
	file     *fpdf.Fpdf
	embedded map[*drawing.Face]bool
	view     drawing.Viewport
	height   float64 // mm
	pending  []byte  // operators that the file has yet to be given
}

func (p *page) flush() {
	p.file.RawWriteBuf(bytes.NewReader(p.pending))
	p.pending = p.pending[:0]
}

// group paints a group's items. What lies outside the visible part of the paper is left out of the file.
func (p *page) group(g drawing.Group, visible geom.Rect) {
	if len(g.Clip) > 0 || g.ButtCaps {
		p.op("q")
		defer p.op("Q")
	}
	if len(g.Clip) > 0 {
		clip := p.view.OnPaper(g.Clip, g.Space)
		p.path(clip)
		p.op("W n")
		visible = within(visible, bounds(clip...))
	}
	if g.ButtCaps {
		p.op("0 J")
	}
	for _, item := range g.Items {
		switch item := item.(type) {
		case drawing.Shape:
			p.shape(item.Pen, slices.DeleteFunc(slices.Clone(p.view.OnPaper(item.Path, g.Space)), func(f drawing.Figure) bool {
				return !bounds(f).Grow(item.Pen.Width).Overlaps(visible)
			}))
		case drawing.Text:
			if g.Space == drawing.World {
				item.At = p.view.ToPaper(item.At)
			}
			if visible.Grow(item.Width()).Contains(item.At) {
				p.text(item)
			}
		case drawing.Group:
			p.group(item, visible)
		}
	}
}

func (p *page) shape(pen drawing.Pen, path drawing.Path) {
	if len(path) == 0 || pen.Fill == "" && pen.Stroke == "" {
		return
	}
	if pen.Opacity > 0 && pen.Fill != "" && pen.Stroke != "" { // the stroke stays opaque
		p.shape(drawing.Pen{Fill: pen.Fill, Opacity: pen.Opacity, EvenOdd: pen.EvenOdd}, path)
		pen.Fill = ""
	}
	p.op("q")
	defer p.op("Q")
	paint := "S"
	if pen.Fill != "" {
		p.op("rg", channels(pen.Fill)...)
		if paint = "f"; pen.Stroke != "" {
			paint = "B"
		}
		if pen.EvenOdd {
			paint += "*"
		}
		if pen.Opacity > 0 {
			p.flush()
			p.file.SetAlpha(pen.Opacity, "Normal")
		}
	}
	if pen.Stroke != "" {
		p.op("RG", channels(pen.Stroke)...)
		p.op("w", pen.Width*pointsInMM)
	}
	if len(pen.Dash) > 0 {
		p.op("0 J [")
		for _, length := range pen.Dash {
			p.number(length*pointsInMM, 2)
		}
		p.op("] 0 d")
	}
	p.path(path)
	p.op(paint)
}

func (p *page) text(t drawing.Text) {
	if t.Text = drawing.Typeset(t.Text); strings.TrimSpace(t.Text) == "" {
		return
	}
	face := t.Face()
	if !p.embedded[face] {
		p.embedded[face] = true
		p.file.AddUTF8FontFromBytes(face.Name, "", slices.Clone(face.TrueType)) // fpdf writes to what it is given
	}
	before := [...]float64{drawing.Middle: 0.5, drawing.Right: 1}[t.Anchor] * t.Width()
	start := t.At.Add(geom.Vec2{X: -before, Z: t.Size * drawing.CapHeight / 2}.Rotate(t.Turn))
	sin, cos := math.Sincos(t.Turn)
	p.op("q")
	p.op("rg", channels(t.Colour)...)
	p.op("cm", cos, sin, -sin, cos, start.X*pointsInMM, (p.height-start.Z)*pointsInMM)
	p.flush()
	p.file.SetFont(face.Name, "", t.Size*pointsInMM)
	_, foot := p.file.GetPageSize()
	p.file.Text(0, foot, t.Text) // at the origin, which has been moved to the start
	p.op("Q")
}
