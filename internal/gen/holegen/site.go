package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// What makes a hole easy to lay out on a site, in metres.
const (
	maxLength, maxBreadth = 9.8, 5.6
	throughPlot           = 1.15 // times those, for a hole that is played through a landmark
	accessiblePlot        = 1.1  // and for one that is accessible
	maxHeight             = 1.0  // of the tee or the cup over the hole's lowest point
	leastPutt             = 2.5  // from the tee to the cup, in plan
	maxReach              = 1.0  // from the tee or the cup to a wall that a walkway can come up to
)

// Ground returns about how much of a site a hole takes up, in m², with its share of the gaps and
// walkways between holes.
func Ground(h hole.Hole) float64 { return ground(holeshape.Outline(h)) }

// GroundFor returns the mean ground that new holes take at a size, where the site sets no limit.
func GroundFor(size float64) float64 { return UsualGround * portable.Pow(size, groundPower) }

// groundPower is the power of a hole's size by which its ground grows. It is under 2, as the gaps stay the same.
const groundPower = 1.5

func ground(parts []geom.Polygon) float64 {
	const margin, waste = dimension.MinGap / 2, 1.35
	return waste * footprint.NewMap(parts, margin+0.25).Area(margin)
}

// compact reports whether some outlines fit the largest plot of a hole at a scale, turned one way or another.
func compact(parts []geom.Polygon, scale float64) bool {
	const turns = 24
	for i := range turns {
		size := footprint.Bounds(footprint.Moved(parts, geom.Motion{Turn: math.Pi * float64(i) / turns})).Size()
		if size.X <= maxLength*scale && size.Z <= maxBreadth*scale {
			return true
		}
	}
	return false
}

// sitable reports whether walkways can serve the hole's tee and cup, and the cup has room on its tile.
func sitable(h hole.Hole) bool {
	cupTile := h.Tiles[slices.IndexFunc(h.Tiles, func(t hole.Tile) bool { return t.ID == h.CupTile })]
	return h.Tee.Plan().Dist(h.Cup.Plan()) >= leastPutt && max(h.Tee.Y, h.Cup.Y)-holeshape.Lowest(h) <= maxHeight &&
		-geom.Plan(cupTile.Vertices).Dist(h.Cup.Plan()) >= tiling.CupMargin && reachable(h, h.Tee) && reachable(h, h.Cup)
}

// reachable reports whether a straight walkway can come from open ground to a wall near p.
func reachable(h hole.Hole, p geom.Vec3) (found bool) {
	const width, from, to, step = 1.2, 0.15, 8.0, 0.25 // m: the walkway, and how far it may be above or below p
	parts := append(holeshape.Outline(h), standInOutlines(h)...)
	tiling.Walls(h, func(a, b geom.Vec3) {
		wall := geom.Segment{A: a.Plan(), B: b.Plan()}
		door := a.Lerp(b, wall.Along(p.Plan()))
		if found || h.IsLedge(a, b) || door.Plan().Dist(p.Plan()) > maxReach || math.Abs(door.Y-p.Y) > step {
			return
		}
		out := wall.A.Sub(wall.B).Left()
		way := geom.Rect{Min: geom.Vec2{X: from, Z: -width / 2}, Max: geom.Vec2{X: to, Z: width / 2}}.Polygon()
		found = footprint.Gap([]geom.Polygon{way.Moved(geom.Motion{Turn: out.Angle(), Shift: door.Plan()})}, parts, from) > 0
	})
	return found
}
