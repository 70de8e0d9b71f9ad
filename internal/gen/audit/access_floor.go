package audit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// pathsBeside returns the bypasses of a hole that are paved from end to end. Any other is no part of the route.
func (c *judged) pathsBeside(hole int) []site.Walkway {
	return slices.DeleteFunc(slices.Clone(c.Bypasses), func(w site.Walkway) bool {
		return w.From != hole || slices.ContainsFunc(w.Spans, func(s site.Span) bool { return s.Kind == site.Stairs || s.Kind == site.Stones })
	})
}

// floor returns some stops with their paths, and some ways, with all that stands on them.
func (c *judged) floor(stops []int, ways []site.Walkway) *access.Floor {
	f := access.Floor{Finished: true}
	var ground []geom.Polygon
	for _, stop := range stops {
		if stop == 0 {
			for _, part := range []geom.Polygon{c.Gate.Forecourt, c.Gate.Approach(0, access.ChairLength, 0)} {
				f.AddPaving(part, c.Gate.Position.Y)
				ground = append(ground, part)
			}
			continue
		}
		h := c.Holes[stop-1]
		if c.PlayedThrough(stop) {
			h = h.WithoutStandIns()
		}
		f.AddHole(h)
		ways, ground = slices.Concat(ways, c.pathsBeside(stop)), append(ground, h.Outline()...)
	}
	for _, w := range ways {
		f.AddWay(w)
		ground = append(ground, paving(w, 0).parts...)
	}
	for thing := range c.features.Near(footprint.Bounds(ground), site.Solid|site.Overhead) {
		if bounds := thing.Bounds(); slices.ContainsFunc(ground, func(part geom.Polygon) bool { return geom.Bounds(part...).Overlaps(bounds) }) {
			c.addBarrier(&f, thing)
		}
	}
	return &f
}

// addBarrier adds a feature to a floor, at its true size where its margin is a berth for others to keep.
func (c *judged) addBarrier(f *access.Floor, thing *site.Feature) {
	const guardRadius = 0.02 // m
	outline, margin, low := thing.Outline, thing.Margin, math.Inf(-1)
	if thing.Depth > 0 {
		low = thing.Top - thing.Depth
	}
	through := slices.IndexFunc(c.Landmarks, func(l site.Landmark) bool { return l.Through && l.ID == thing.ID })
	switch prop := slices.IndexFunc(c.Props, func(p site.Prop) bool { return p.ID == thing.ID && p.Kind == thing.Kind }); {
	case thing.Kind == site.HandrailKind, thing.Kind == site.FlagKind, thing.Kind == site.ObstacleKind && margin == 0:
		return // the floor has these with their ways and their holes
	case thing.Kind == site.GuardKind:
		margin, low = guardRadius, math.Inf(-1)
	case through >= 0 && thing.Use == site.Overhead:
		addEaves(f, c.Landmarks[through], thing, low)
		return
	case prop >= 0:
		outline, margin = c.Props[prop].Stance(c.Theme, c.Ledger)
	}
	f.AddSolid(thing.Name, outline, margin, low, thing.Top)
}

// addEaves adds what overhangs round a landmark that is played through. It is higher in line with the passage, where the lane may rise.
func addEaves(f *access.Floor, l site.Landmark, eaves *site.Feature, low float64) {
	const jamb = landmark.PassageWidth / 2
	whole := geom.Bounds(eaves.Outline.Moved(l.Place().Inverse())...)
	add := func(fromX, toX, low float64) {
		part := geom.Bounds(geom.Vec2{X: fromX, Z: whole.Min.Z}, geom.Vec2{X: toX, Z: whole.Max.Z})
		f.AddSolid(eaves.Name, part.Polygon().Moved(l.Place()), 0, low, eaves.Top)
	}
	add(whole.Min.X, -jamb, low)
	add(-jamb, jamb, l.Position.Y+landmark.PassageHeight)
	add(jamb, whole.Max.X, low)
}
