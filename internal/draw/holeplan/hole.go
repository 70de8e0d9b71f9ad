package holeplan

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

var (
	paper  = color.NRGBA{0xf7, 0xf5, 0xee, 0xff}
	ink    = color.NRGBA{0x24, 0x2a, 0x26, 0xff}
	grey   = color.NRGBA{0x6b, 0x70, 0x6a, 0xff}
	timber = color.NRGBA{0x4f, 0x38, 0x26, 0xff}
	violet = color.NRGBA{0x5b, 0x21, 0x9e, 0xff}
	yellow = color.NRGBA{0xff, 0xd8, 0x30, 0xff}
	red    = color.NRGBA{0xd9, 0x32, 0x28, 0xff}
)

func surfaceColour(s hole.Surface) color.NRGBA {
	switch s {
	case hole.Rough:
		return color.NRGBA{0x3f, 0x6e, 0x33, 0xff}
	case hole.Sand:
		return color.NRGBA{0xe6, 0xd0, 0x96, 0xff}
	case hole.Ice:
		return color.NRGBA{0xd2, 0xec, 0xf2, 0xff}
	case hole.Gravel:
		return color.NRGBA{0xa3, 0x9e, 0x94, 0xff}
	case hole.Water:
		return color.NRGBA{0x4a, 0x94, 0xcf, 0xff}
	case hole.Pit:
		return color.NRGBA{0x2b, 0x25, 0x22, 0xff}
	case hole.Transporter:
		return color.NRGBA{0xa8, 0x7b, 0xd4, 0xff}
	default:
		return color.NRGBA{0x74, 0xb5, 0x62, 0xff}
	}
}

func (c *Canvas) drawHole(h hole.Hole) {
	tiles := slices.DeleteFunc(slices.Clone(h.Tiles), func(t hole.Tile) bool { return len(t.Vertices) < 3 })
	slices.SortStableFunc(tiles, func(a, b hole.Tile) int { return cmp.Compare(a.Centre().Y, b.Centre().Y) })
	for _, layer := range layers(tiles) {
		for _, t := range layer {
			c.drawTile(t, t.Centre().Y-(tiles[0].Centre().Y+tiles[len(tiles)-1].Centre().Y)/2)
		}
		for _, t := range layer {
			c.drawWalls(h, t)
		}
	}
	for _, l := range h.Ledges {
		c.drawLedge(l.From.Plan(), l.To.Plan())
	}
	for _, o := range h.Objects {
		if o.Movement == nil {
			c.drawBlock(geom.Plan(o.Outline), o.Faces)
		}
	}
	for _, o := range h.Objects {
		if o.Movement != nil {
			c.drawMoving(o, holeshape.Outline(hole.Hole{Tiles: tiles}))
		}
	}
	c.drawTransporters(tiles)
	c.drawTee(h.Tee.Plan())
	c.drawCup(h.Cup.Plan())
}

// drawTile shades a tile lighter the higher it is, and as if lit from the top left of the page.
func (c *Canvas) drawTile(t hole.Tile, height float64) {
	normal := t.Normal()
	normal = normal.Scale(math.Copysign(1, normal.Y))
	light := 1 + 0.16*portable.Tanh(2*height) - 0.25*(normal.X+normal.Z)
	base := surfaceColour(t.Surface)
	shade := func(v uint8) int { return int(min(float64(v)*light, 255)) }
	c.Path(geom.Plan(t.Vertices)...)
	c.ClosePath()
	c.SetRGB255(shade(base.R), shade(base.G), shade(base.B))
	c.FillPreserve()
	c.SetLineWidth(0.7) // closes the hairline that anti-aliasing leaves between tiles
	c.Stroke()

	const leastSlope, leastRoom, arm = 0.03, 5, 3.5 // rise over run; Units; Units
	centre := t.Centre().Plan()
	if normal.Plan().Len() > leastSlope && -geom.Plan(t.Vertices).Dist(centre)*c.Scale > leastRoom*c.Unit {
		down := normal.Plan().Unit().Scale(arm * c.Unit / c.Scale)
		back := centre.Sub(down.Scale(0.5))
		c.Line(color.NRGBA{0, 0, 0, 0x58}, 1.2, back.Add(down.Left()), back.Add(down), back.Sub(down.Left()))
	}
}

func (c *Canvas) drawWalls(h hole.Hole, t hole.Tile) {
	width := max(1.6, 0.6*dimension.RailWidth*c.Scale/c.Unit)
	outline := geom.Plan(t.Vertices)
	for i := range outline {
		walled := i >= len(t.Neighbours) || t.Neighbours[i] == 0
		if walled && !h.IsLedge(t.Vertices[i], t.Vertices[(i+1)%len(outline)]) {
			c.Line(timber, width, outline.Edge(i).A, outline.Edge(i).B)
		}
	}
}

// drawLedge draws an edge with no rail, striped like a warning.
func (c *Canvas) drawLedge(a, b geom.Vec2) {
	const width, stripe = 3, 3.5 // Units
	c.SetLineCapButt()
	c.Line(ink, width, a, b)
	c.SetDash(stripe*c.Unit, stripe*c.Unit)
	c.Line(yellow, width, a, b)
	c.SetDash()
	c.SetLineCapRound()
}

// drawPipe draws a pipe's centre line as a tube, with its mouth and an arrow where the ball comes out.
func (c *Canvas) drawPipe(line []geom.Vec2) {
	// The rasteriser draws a blot at a joint between points less than a pixel apart.
	line = slices.CompactFunc(line, func(a, b geom.Vec2) bool { return a.Dist(b)*c.Scale < 1 })
	if len(line) > 1 {
		c.Line(violet, 4, line...)
		c.Line(surfaceColour(hole.Transporter), 2, line...)
		c.SetColor(violet)
		c.drawArrowhead(line[len(line)-2], line[len(line)-1], 9)
	}
	c.Dot(violet, 4, line[0])
	c.Dot(ink, 2.6, line[0])
}

// drawBlock draws an outline in the colour of the last of some faces.
func (c *Canvas) drawBlock(outline geom.Polygon, faces []hole.Face) {
	c.Path(outline...)
	c.ClosePath()
	c.SetColor(grey)
	if len(faces) > 0 {
		rgb := faces[len(faces)-1].Colour
		c.SetRGB(rgb[0], rgb[1], rgb[2])
	}
	c.FillPreserve()
	c.SetColor(ink)
	c.SetLineWidth(c.Unit)
	c.Stroke()
}

// drawTransporters joins each transporter to its target, by its pipe or by a dashed line with both ends ringed.
func (c *Canvas) drawTransporters(tiles []hole.Tile) {
	for _, t := range tiles {
		if t.Surface != hole.Transporter {
			continue
		}
		if len(t.Pipe) > 0 {
			c.drawPipe(geom.Plan(t.Pipe))
			continue
		}
		i := slices.IndexFunc(tiles, func(u hole.Tile) bool { return u.ID == t.Target })
		if i < 0 {
			continue
		}
		from, to := t.Centre().Plan(), tiles[i].Centre().Plan()
		c.SetDash(2*c.Unit, 4*c.Unit)
		c.Line(violet, 1.2, from, to)
		c.SetDash()
		for _, end := range []geom.Vec2{from, to} {
			c.Dot(violet, 5, end)
			c.Dot(paper, 2.6, end)
		}
	}
}

func (c *Canvas) drawTee(p geom.Vec2) {
	x, y := c.At(p)
	half := 4 * c.Unit
	c.DrawRoundedRectangle(x-half, y-half, 2*half, 2*half, c.Unit)
	c.SetColor(color.White)
	c.FillPreserve()
	c.SetColor(ink)
	c.SetLineWidth(c.Unit)
	c.Stroke()
}

func (c *Canvas) drawCup(p geom.Vec2) {
	radius := max(dimension.CupRadius*c.Scale/c.Unit, 2.5)
	c.Dot(color.White, radius+1, p)
	c.Dot(ink, radius, p)
	up := func(right, height float64) geom.Vec2 {
		return p.Add(geom.Vec2{X: right, Z: -height}.Scale(c.Unit / c.Scale))
	}
	c.Line(ink, 1, p, up(0, 18))
	c.Path(up(0, 18), up(10, 14.5), up(0, 11))
	c.SetColor(red)
	c.Fill()
}
