package audit

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// landmarkRule keeps each landmark off all else that is built and out of the water, and each walkway
// out of what moves. The site's rule keeps them inside the boundary.
func (c *judged) landmarkRule() {
	for _, l := range c.Landmarks {
		c.standsFree(l)
		if l.Through && !l.LevelWith(c.Holes[l.Hole-1].Hole) {
			c.report(l.Grounds(), "hole %d is not level with the floor of %s", l.Hole, l.Name())
		}
		if c.Sea != nil && l.Position.Y < c.Sea.Level {
			c.report(l.Grounds(), "%s stands under the sea", l.Name())
		}
	}
	for f := range c.features.All(site.Solid) {
		if !f.Swept {
			continue
		}
		for way := range c.features.Near(f.Bounds(), site.Paved) {
			if way.Outline.Gap(f.Outline) == 0 {
				c.report([]geom.Polygon{way.Outline}, "a moving part of %s sweeps %s", f.Name, way.Name)
			}
		}
	}
}

func (c *judged) standsFree(l site.Landmark) {
	footprint := l.Footprint(0)
	for f := range c.features.Near(geom.Bounds(footprint...), site.Taken) {
		own := f.ID == l.ID || l.Through && f.ID == site.HoleID(l.Hole)
		millrace := f.Kind == site.StreamKind && l.Entry().Needs == landmark.Stream
		// A retaining wall may run into a foundation.
		if !own && !millrace && f.Kind != site.WallKind && len(f.Outline) > 1 && f.Outline.Gap(footprint) == 0 {
			c.reportAt(l.Position.Plan(), "%s overlaps %s", l.Name(), f.Name)
		}
	}
	for _, other := range c.Landmarks {
		// A mill's overhang is its wheel, which is a feature of its own.
		if other.ID != l.ID && l.Entry().Needs != landmark.Stream && other.Footprint(0).Gap(footprint) < l.Entry().Overhang {
			c.reportAt(l.Position.Plan(), "%s overhangs %s", l.Name(), other.Name())
		}
	}
}
