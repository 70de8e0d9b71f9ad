package audit

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// standingRule keeps each plant and prop, and anything else that stands on one spot, off the holes and the paving.
func (c *judged) standingRule() {
	for f := range c.features.All(site.Solid) {
		if len(f.Outline) != 1 {
			continue
		}
		foot := f.Outline[0]
		for under := range c.features.Near(geom.Bounds(foot), site.Played|site.Paved) {
			if under.Outline.Contains(foot) {
				c.reportAt(foot, "%s stands on %s", f.Name, under.Name)
			}
		}
	}
}

// passageRule keeps guards and all that is solid out of the way in, and off the centre line of each walkway.
func (c *judged) passageRule() {
	in := c.Gate.Inward.Scale(dimension.GateSetBack).At(0)
	c.passable("the gate", c.Gate.Position.Sub(in), c.Gate.Position.Add(in))
	for _, w := range c.Walkways {
		for i, p := range w.Points[1:] {
			c.passable(w.Name(), w.Points[i], p)
		}
	}
}

func (c *judged) passable(name string, from, to geom.Vec3) {
	const stepOver = 0.3 // m
	line := geom.Polygon{from.Plan(), to.Plan()}
	for f := range c.features.Near(geom.Bounds(line...), site.Solid|site.Overhead) {
		if f.Use == site.Overhead && (f.Kind != site.GuardKind || f.Outline.Gap(line) > 0) {
			continue
		}
		// A hole's obstacles are as its designer drew them, even where they overhang its walls.
		if f.Kind != site.ObstacleKind && f.Top > max(from.Y, to.Y)+stepOver && f.Outline.Gap(line) <= f.Margin {
			c.reportAt(line[0], "%s stands across %s", f.Name, name)
		}
	}
}
