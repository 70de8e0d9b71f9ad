package props

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
)

// zones are circles, wide lines and areas to keep out of. The zero value has none.
type zones struct {
	index spatial.Index[zone]
	areas spatial.Index[geom.Polygon]
}

type zone struct {
	geom.Segment
	margin float64
}

func (z *zones) addLine(a, b geom.Vec2, margin float64) {
	z.index.Add(geom.Bounds(a, b).Grow(margin), zone{geom.Segment{A: a, B: b}, margin})
}

func (z *zones) addCircle(centre geom.Vec2, radius float64) { z.addLine(centre, centre, radius) }

func (z *zones) addArea(outline geom.Polygon) { z.areas.Add(geom.Bounds(outline...), outline) }

// clear reports whether a circle is clear of every zone.
func (z *zones) clear(p geom.Vec2, radius float64) bool {
	for other := range z.index.Overlapping(geom.Bounds(p).Grow(radius)) {
		if other.Dist(p) < radius+other.margin {
			return false
		}
	}
	for area := range z.areas.Overlapping(geom.Bounds(p).Grow(radius)) {
		if area.Dist(p) < radius {
			return false
		}
	}
	return true
}
