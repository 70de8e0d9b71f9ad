package plan

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"github.com/puttscape/puttscape/geom"
)

// A point is on the paper, in millimetres from its top left corner, with Z down the page.
type point = geom.Vec2

func xy(x, y float64) point { return point{X: x, Z: y} }

func box(x, y, width, height float64) geom.Rect {
	return geom.Rect{Min: xy(x, y), Max: xy(x+width, y+height)}
}

// A pen says how a shape is painted. The zero value of each field paints nothing, or is solid.
type pen struct {
	fill, stroke string
	width        float64 // mm
	dash         string
	opacity      float64 // of the fill
	evenOdd      bool
}

// String returns the pen as attributes, which drawing programs read more surely than style sheets.
func (p pen) String() string {
	s := ""
	if p.fill != "" {
		s += ` fill="` + p.fill + `"`
	}
	if p.opacity > 0 {
		s += ` fill-opacity="` + num(p.opacity) + `"`
	}
	if p.evenOdd {
		s += ` fill-rule="evenodd"`
	}
	if p.stroke != "" {
		s += ` stroke="` + p.stroke + `" stroke-width="` + strconv.FormatFloat(p.width, 'g', 3, 64) + `"`
	}
	if p.dash != "" {
		s += ` stroke-dasharray="` + p.dash + `" stroke-linecap="butt"`
	}
	return s
}

// num spells a length on the paper, to a hundredth of a millimetre.
func num(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100+0, 'f', -1, 64) }

// A canvas is an SVG document of one A3 sheet.
type canvas struct{ bytes.Buffer }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

func (c *canvas) begin(title string) {
	c.printf(`<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%[1]dmm" height="%[2]dmm" viewBox="0 0 %[1]d %[2]d" fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif">
<title>%[3]s</title>
`, paperWidth, paperHeight, escape(title))
	c.draw(pen{fill: white}, path{}.rect(box(0, 0, paperWidth, paperHeight)))
}

func (c *canvas) end() []byte {
	c.draw(pen{stroke: ink, width: 0.5}, path{}.rect(border()))
	c.printf("</svg>\n")
	return c.Bytes()
}

func (c *canvas) draw(p pen, d path) {
	if len(d) > 0 {
		c.printf("<path%v d=\"%s\"/>\n", p, d)
	}
}

// layer groups what a function draws, under a name by which an editor can find it.
func (c *canvas) layer(id string, draw func()) { c.group(`id="`+id+`"`, draw) }

func (c *canvas) group(attributes string, draw func()) {
	c.printf("<g %s>\n", attributes)
	draw()
	c.printf("</g>\n")
}

// clipped shows what a function draws only inside an outline.
func (c *canvas) clipped(outline path, draw func()) {
	id := fmt.Sprint("clip", c.Len())
	c.printf("<clipPath id=%q><path d=\"%s\"/></clipPath>\n", id, outline)
	c.group(`clip-path="url(#`+id+`)"`, draw)
}
