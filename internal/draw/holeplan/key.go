package holeplan

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// drawKey names the marks for moving objects, ledges and pipes that the hole has, at the right of the foot.
func (c *Canvas) drawKey(h hole.Hole) {
	const sample, gap, middle = 18, 5, panelSide - margin - 3 // Units
	entries := []struct {
		name    string
		present bool
		draw    func(a, b geom.Vec2)
	}{
		{"pipe", slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool { return len(t.Pipe) > 1 }), func(a, b geom.Vec2) {
			c.drawPipe([]geom.Vec2{a, b})
		}},
		{"ledge", len(h.Ledges) > 0, c.drawLedge},
		{"sweep", slices.ContainsFunc(h.Objects, func(o hole.Object) bool { return o.Movement != nil }), func(a, b geom.Vec2) {
			c.Path(geom.Bounds(a, b).Grow(3 * c.Unit / c.Scale).Polygon()...)
			c.paintSweep()
		}},
	}
	c.setTextSize(9)
	x := float64(panelSide - margin)
	for _, e := range entries {
		if !e.present {
			continue
		}
		width, _ := c.MeasureString(e.name)
		x -= width / c.Unit
		c.SetColor(grey)
		c.DrawString(e.name, x*c.Unit, (panelSide-margin)*c.Unit)
		x -= 2*gap + sample
		e.draw(c.inHole(x, middle), c.inHole(x+sample, middle))
		x -= 3 * gap
	}
}
