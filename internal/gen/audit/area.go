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

func holeAreas(holes []site.Hole) []area {
	return lists.Map(holes, func(h site.Hole) area { return areaOf(h.Outline()...) })
}

// nearestPair gives the least gap between two areas, and their numbers from 1.
func nearestPair(areas []area) (gap float64, first, second int) {
	gap = math.Inf(1)
	for i, a := range areas {
		for k, b := range areas[:i] {
			if d := a.gap(b, gap); d < gap {
				gap, first, second = d, k+1, i+1
			}
		}
	}
	return gap, first, second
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
