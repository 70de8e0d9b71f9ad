// Package revision finds what a revision has changed, by comparing a course with its base. The stages that
// follow the layout remake only what lies near that.
package revision

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/spatial"
)

// Reach is how far from what was changed anything else may differ.
const Reach = 6.0 // m

// A Region is the ground within some reach of a set of outlines, in world space. An outline may be a point
// or a line. The zero value is empty, and a region never changes.
type Region struct {
	outlines []geom.Polygon
	reach    float64
	index    *spatial.Index[geom.Polygon]
}

// Around returns the region within a reach of some outlines.
func Around(reach float64, outlines ...geom.Polygon) Region {
	r := Region{reach: reach, index: new(spatial.Index[geom.Polygon])}
	for _, outline := range outlines {
		if len(outline) > 0 {
			r.outlines = append(r.outlines, outline)
			r.index.Add(geom.Bounds(outline...), outline)
		}
	}
	return r
}

// With returns the region with some more outlines, which have the same reach.
func (r Region) With(outlines ...geom.Polygon) Region {
	return Around(r.reach, slices.Concat(r.outlines, outlines)...)
}

// Reaching returns the region of the same outlines with another reach.
func (r Region) Reaching(reach float64) Region {
	r.reach = reach
	return r
}

// Empty reports whether the region has no ground.
func (r Region) Empty() bool { return len(r.outlines) == 0 }

// Outlines returns what the region lies round. The caller must not change them.
func (r Region) Outlines() []geom.Polygon { return r.outlines }

// Bounds holds the region with its reach. It means nothing if the region is empty.
func (r Region) Bounds() geom.Rect { return footprint.Bounds(r.outlines).Grow(r.reach) }

// Dist returns the distance from a point to the nearest outline, from 0 inside one up to a limit.
func (r Region) Dist(p geom.Vec2, limit float64) float64 {
	if r.Empty() {
		return limit
	}
	for outline, atLeast := range r.index.Nearest(p) {
		if atLeast >= limit {
			break
		}
		limit = min(limit, max(outline.Dist(p), 0))
	}
	return limit
}

// Contains reports whether a point is within reach of an outline.
func (r Region) Contains(p geom.Vec2) bool { return r.Touches(geom.Polygon{p}) }

// Touches reports whether any of some outlines comes within reach of one of the region's.
func (r Region) Touches(outlines ...geom.Polygon) bool {
	if r.Empty() {
		return false
	}
	for _, outline := range outlines {
		for own := range r.index.Overlapping(geom.Bounds(outline...).Grow(r.reach)) {
			if own.Gap(outline) <= r.reach {
				return true
			}
		}
	}
	return false
}
