package audit

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// An area is some ground in plan, with its bounds.
type area struct {
	parts  []geom.Polygon
	bounds geom.Rect
}

func areaOf(parts ...geom.Polygon) area { return area{parts, footprint.Bounds(parts)} }

// gap is the distance to another area, or limit if that is less.
func (a area) gap(b area, limit float64) float64 {
	if !a.bounds.Grow(limit).Overlaps(b.bounds) {
		return limit
	}
	return footprint.Gap(a.parts, b.parts, limit)
}

func (a area) touches(b area) bool { return a.gap(b, ruleSlack) == 0 }

func holeAreas(holes []site.Hole) []area {
	return lists.Map(holes, func(h site.Hole) area { return areaOf(h.Outline()...) })
}

// leastGap is the least distance between two of some areas.
func leastGap(areas []area) float64 {
	gap := math.Inf(1)
	for i, a := range areas {
		for _, b := range areas[:i] {
			gap = a.gap(b, gap)
		}
	}
	return gap
}

// paving is a walkway's ground, less a length at each end.
func paving(w site.Walkway, trim float64) area {
	var quads []geom.Polygon
	last := len(w.Points) - 1
	for i := range last {
		if w.Points[i].Dist(w.Points[0]) >= trim && w.Points[i+1].Dist(w.Points[last]) >= trim {
			quads = append(quads, w.Quad(i))
		}
	}
	return areaOf(quads...)
}
