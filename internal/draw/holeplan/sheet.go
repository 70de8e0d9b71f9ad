package holeplan

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// A Panel is a square picture of one hole. The hole need not be valid, but its numbers must be finite.
type Panel struct {
	Hole    hole.Hole
	Title   string
	Caption []Phrase // one line under the title
	// Overlay, if set, draws on top of the hole.
	Overlay func(c *Canvas)
}

// A Phrase is part of a caption. With no colour it is grey.
type Phrase struct {
	Text   string
	Colour color.Color
}

// Measures of a panel, in Units.
const (
	panelSide  = 400
	margin     = 14
	headHeight = 46
	footHeight = 16
)

// maxSide is the most pixels along a side of a sheet.
const maxSide = 8192

// Sheet draws panels in rows, each side pixels square, or smaller if the sheet would be too large.
func Sheet(ctx context.Context, panels []Panel, side int) (*image.RGBA, error) {
	const shape = 1.6 // width to height
	count := max(len(panels), 1)
	rows := max(int(math.Round(math.Sqrt(float64(count)/shape))), 1)
	columns := (count + rows - 1) / rows
	rows = (count + columns - 1) / columns
	side = max(min(side, maxSide/columns), 1)
	sheet := image.NewRGBA(image.Rect(0, 0, columns*side, rows*side))
	draw.Draw(sheet, sheet.Bounds(), image.NewUniform(paper), image.Point{}, draw.Src)
	err := parallel.For(ctx, len(panels), func(i int) {
		picture := panels[i].Draw(side)
		draw.Draw(sheet, picture.Bounds().Add(image.Pt(i%columns*side, i/columns*side)), picture, image.Point{}, draw.Src)
	})
	return sheet, err
}

// Draw returns the panel as a picture side pixels square.
func (p Panel) Draw(side int) image.Image {
	c := &Canvas{Context: gg.NewContext(side, side), Unit: float64(side) / panelSide, faces: map[float64]font.Face{}}
	c.SetColor(paper)
	c.Clear()
	c.fit(p.Hole)
	c.drawHole(p.Hole)
	if p.Overlay != nil {
		p.Overlay(c)
	}
	c.drawHead(p)
	c.drawScale()
	c.drawKey(p.Hole)
	return c.Image()
}

// fit sets the scale and origin so that the hole fills the room between the head and the foot.
func (c *Canvas) fit(h hole.Hole) {
	const leastSize, border, beside = 1.0, 0.1, 2 // m
	bounds := geom.Bounds(h.Tee.Plan(), h.Cup.Plan())
	for _, t := range h.Tiles {
		bounds = bounds.Union(geom.Bounds(append(geom.Plan(t.Vertices), geom.Plan(t.Pipe)...)...))
	}
	for _, o := range h.Objects {
		plan := geom.Plan(o.Outline)
		if o.Movement != nil {
			plan = o.Sweep(cutHeight(o))
		}
		// An object far from the tiles is a fault, and must not shrink the hole to nothing.
		if len(plan) > 0 && bounds.Grow(beside).Overlaps(geom.Bounds(plan...)) {
			bounds = bounds.Union(geom.Bounds(plan...))
		}
	}
	size := bounds.Grow(border).Size()
	room := geom.Rect{Min: geom.Vec2{X: margin, Z: headHeight}, Max: geom.Vec2{X: panelSide - margin, Z: panelSide - margin - footHeight}}
	c.Scale = c.Unit * min(room.Size().X/max(size.X, leastSize), room.Size().Z/max(size.Z, leastSize))
	c.origin = room.Centre().Scale(c.Unit).Sub(bounds.Centre().Scale(c.Scale))
}

func (c *Canvas) drawHead(p Panel) {
	x, right := margin*c.Unit, (panelSide-margin)*c.Unit
	c.setTextSize(14)
	c.SetColor(ink)
	c.write(p.Title, x, 22*c.Unit, right-x)
	c.setTextSize(11)
	for _, phrase := range p.Caption {
		c.SetColor(grey)
		if phrase.Colour != nil {
			c.SetColor(phrase.Colour)
		}
		c.write(phrase.Text, x, 38*c.Unit, right-x)
		width, _ := c.MeasureString(phrase.Text)
		x += width + 10*c.Unit
	}
}

// drawScale draws a bar 1, 10 or 100 m long, or a multiple by 2 or 5.
func (c *Canvas) drawScale() {
	const longest = 90 // Units
	most := longest * c.Unit / c.Scale
	metres := portable.Pow(10, math.Floor(math.Log10(most)))
	for _, times := range []float64{5, 2} {
		if metres*times <= most {
			metres *= times
			break
		}
	}
	x, y := margin*c.Unit, (panelSide-margin)*c.Unit
	c.SetColor(grey)
	c.DrawRectangle(x, y-4*c.Unit, metres*c.Scale, 2*c.Unit)
	c.Fill()
	c.setTextSize(9)
	c.DrawString(fmt.Sprintf("%.3g m", metres), x+metres*c.Scale+5*c.Unit, y)
}
