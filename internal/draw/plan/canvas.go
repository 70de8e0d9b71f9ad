package plan

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

// A point is on the paper, in millimetres from its top left corner, with Z down the page.
type point = geom.Vec2

type pen = drawing.Pen

func xy(x, y float64) point { return point{X: x, Z: y} }

func box(x, y, width, height float64) geom.Rect {
	return geom.Rect{Min: xy(x, y), Max: xy(x+width, y+height)}
}

// A canvas collects the items of one A3 sheet. It is given points on the paper, where symbols are sized
// and labels are placed, and stores them in the space of the open group. So one function draws both a
// thing on the ground and its swatch in the key.
type canvas struct {
	view drawing.Viewport
	open drawing.Group // the group that is being filled
	// lacksLetters is whether any text has a letter that the type can't show.
	lacksLetters bool
}

// stored converts a point to the space of the open group.
func (c *canvas) stored(p point) geom.Vec2 {
	if c.open.Space == drawing.World {
		return c.view.ToWorld(p)
	}
	return p
}

func (c *canvas) storedPath(d path) drawing.Path {
	unit := 1.0
	if c.open.Space == drawing.World {
		unit = c.view.Metre()
	}
	return drawing.Path(d).Mapped(c.stored, func(mm float64) float64 { return mm / unit })
}

func (c *canvas) add(item drawing.Item) { c.open.Items = append(c.open.Items, item) }

func (c *canvas) draw(p pen, d path) {
	if len(d) > 0 {
		c.add(drawing.Shape{Pen: p, Path: c.storedPath(d)})
	}
}

// under is draw for a line that goes with a label. It lies beneath the rest of the open group, so it strikes through no other.
func (c *canvas) under(p pen, d path) {
	c.open.Items = slices.Insert(c.open.Items, 0, drawing.Item(drawing.Shape{Pen: p, Path: c.storedPath(d)}))
}

// record adds the true geometry of a thing to the open group.
func (c *canvas) record(closed bool, points ...geom.Vec3) {
	c.open.Geometry = append(c.open.Geometry, drawing.Polyline{Points: points, Closed: closed})
}

// groupIn puts what a function draws into a group, in a space.
func (c *canvas) groupIn(space drawing.Space, g drawing.Group, draw func()) {
	outer := c.open
	c.open, c.open.Space = g, space
	draw()
	g, c.open = c.open, outer
	c.add(g)
}

// group is groupIn for the space of the open group.
func (c *canvas) group(g drawing.Group, draw func()) { c.groupIn(c.open.Space, g, draw) }

// onGround puts what a function draws on a layer in world space. The id may be empty.
func (c *canvas) onGround(layer, id string, draw func()) {
	c.groupIn(drawing.World, drawing.Group{Layer: layer, ID: id}, draw)
}

// onPaper puts what a function draws among the sheet's furniture. The id may be empty.
func (c *canvas) onPaper(id string, draw func()) {
	c.groupIn(drawing.Paper, drawing.Group{Layer: drawing.Sheet, ID: id}, draw)
}

// clipped shows what a function draws only inside an outline.
func (c *canvas) clipped(outline path, draw func()) {
	c.group(drawing.Group{Clip: c.storedPath(outline)}, draw)
}
