package audit

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// retainedRule keeps all that is built, dug or planted off the ground of the existing trees and buildings. Only the fence
// may pass under a crown.
func (c *judged) retainedRule() {
	for _, plot := range c.Retained.Plots() {
		place := []geom.Polygon{plot.Outline}
		for f := range c.features.Near(geom.Bounds(plot.Outline...), site.Solid|site.Played|site.Paved|site.Water) {
			adjoins := f.Kind == site.FenceKind || f.ID == site.OfficePathID // these run up to a wall
			if !site.IsRetained(f.ID) && !adjoins && f.Outline.Gap(plot.Outline) == 0 {
				c.report(place, "%s runs into %s", f.Name, plot.Name)
				break
			}
		}
		if c.Gate.Approach(0, dimension.ApproachLength/2, 0).Gap(plot.Outline) == 0 {
			c.report(place, "%s is in the way up to the gate", plot.Name)
		}
		if c.Sea != nil && c.Ground.At(plot.Outline[0]) < c.Sea.Level {
			c.report(place, "%s stands in the sea", plot.Name)
		}
		if moved := c.groundMoved(plot.Outline); moved > untouched {
			c.report(place, "the ground under %s has moved by %.2f", plot.Name, frame.Length(moved))
		}
	}
}

// untouched is the most that ground which is left alone may differ from the existing ground, in metres.
const untouched = 0.01

// groundMoved returns the most that the ground in an outline was cut or filled.
func (c *judged) groundMoved(outline geom.Polygon) (most float64) {
	if c.Existing == nil {
		return 0
	}
	part := c.Ground.Crop(geom.Bounds(outline...))
	for i, h := range part.Heights {
		if p := part.Point(i%part.Cols, i/part.Cols); outline.Contains(p) {
			most = max(most, math.Abs(float64(h)-c.Existing.At(p)))
		}
	}
	return most
}
