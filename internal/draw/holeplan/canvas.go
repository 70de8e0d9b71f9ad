// Package holeplan draws holes in plan: their surfaces, slopes, levels, walls, objects, ledges, pipes,
// tee and cup.
package holeplan

import (
	"image/color"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"

	"github.com/puttscape/puttscape/geom"
)

// A Canvas is one panel's picture, with the means to draw on it in the hole's own coordinates.
type Canvas struct {
	*gg.Context
	// Scale is in pixels to the metre, and Unit is the width in pixels of a fine line.
	Scale, Unit float64

	origin geom.Vec2 // where the hole's origin is in the picture
	faces  map[float64]font.Face
}

// At returns where a point of the hole is in the picture.
func (c *Canvas) At(p geom.Vec2) (x, y float64) {
	return c.origin.X + p.X*c.Scale, c.origin.Z + p.Z*c.Scale
}

// inHole returns the point of the hole that is at a place in the panel, given in Units.
func (c *Canvas) inHole(x, y float64) geom.Vec2 {
	return geom.Vec2{X: x, Z: y}.Scale(c.Unit).Sub(c.origin).Scale(1 / c.Scale)
}

// Path adds an open path through points of the hole, to be stroked or filled.
func (c *Canvas) Path(points ...geom.Vec2) {
	c.NewSubPath()
	for _, p := range points {
		c.LineTo(c.At(p))
	}
}

// Line strokes a path through points of the hole. Its width is in Units.
func (c *Canvas) Line(colour color.Color, width float64, points ...geom.Vec2) {
	c.Path(points...)
	c.SetColor(colour)
	c.SetLineWidth(width * c.Unit)
	c.Stroke()
}

// Dot fills a circle round a point of the hole. Its radius is in Units.
func (c *Canvas) Dot(colour color.Color, radius float64, p geom.Vec2) {
	x, y := c.At(p)
	c.DrawCircle(x, y, radius*c.Unit)
	c.SetColor(colour)
	c.Fill()
}

// Label writes a few characters on a white badge, centred on a point of the hole.
func (c *Canvas) Label(colour color.Color, text string, p geom.Vec2) {
	const size, padding = 9, 2.5 // Units
	c.setTextSize(size)
	x, y := c.At(p)
	width, _ := c.MeasureString(text)
	height := (size + padding) * c.Unit
	width = max(width+2*padding*c.Unit, height)
	c.DrawRoundedRectangle(x-width/2, y-height/2, width, height, height/2)
	c.SetRGBA(1, 1, 1, 0.85)
	c.Fill()
	c.SetColor(colour)
	c.DrawStringAnchored(text, x, y+0.36*size*c.Unit, 0.5, 0)
}

// write sets a line of text from its left end on its baseline, cut short to fit a width.
func (c *Canvas) write(text string, x, y, width float64) {
	const mostRunes = 200
	runes := []rune(text)
	for n := min(len(runes), mostRunes); n > 0; n-- {
		line := string(runes[:n])
		if n < len(runes) {
			line += "…"
		}
		if w, _ := c.MeasureString(line); w <= width {
			c.DrawString(line, x, y)
			return
		}
	}
}

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gomedium.TTF) })

// setTextSize sets the height of text in Units. A face is not safe to share, so each canvas has its own.
func (c *Canvas) setTextSize(size float64) {
	size *= c.Unit
	if c.faces[size] == nil {
		c.faces[size] = basicfont.Face7x13
		if f, err := typeface(); err == nil {
			if face, err := opentype.NewFace(f, &opentype.FaceOptions{Size: size, DPI: 72}); err == nil {
				c.faces[size] = face
			}
		}
	}
	c.SetFontFace(c.faces[size])
}
