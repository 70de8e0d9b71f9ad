package tiling

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The room that two parts of a hole need, in metres: one or the other will do.
const (
	SideGap   = 0.2  // for both their rails
	BridgeGap = 0.35 // for a ball and a deck
)

// An OverlapError says where a sketch runs into itself.
type OverlapError struct{ At geom.Vec2 }

func (e *OverlapError) Error() string { return "the lane runs into itself" }

// Walls calls visit with the ends of each wall. The green is on the left of the way from a to b.
func Walls(h hole.Hole, visit func(a, b geom.Vec3)) {
	for _, t := range h.Tiles {
		for i, n := range t.Neighbours {
			if n == 0 {
				visit(t.Vertices[i], t.Vertices[(i+1)%len(t.Vertices)])
			}
		}
	}
}

// clash returns a place where another part of the hole is too near the outside of a wall.
func clash(h hole.Hole) (at geom.Vec2, found bool) {
	const (
		step        = 0.4   // m between the places tried along a wall
		justOutside = 0.005 // m from it
		slack       = 0.01  // m, so that parts drawn just SideGap apart pass
	)
	plans, bounds := make([]geom.Polygon, len(h.Tiles)), make([]geom.Rect, len(h.Tiles))
	for i, t := range h.Tiles {
		plans[i] = geom.Plan(t.Vertices)
		bounds[i] = geom.Bounds(plans[i]...)
	}
	Walls(h, func(a, b geom.Vec3) {
		out, n := a.Sub(b).Plan().Left().Unit(), math.Ceil(a.Dist(b)/step)
		for k := 0.5; k < n && !found; k++ {
			on := a.Lerp(b, k/n)
			if h.IsLedge(a, b) || underLedge(h, on) {
				continue
			}
			// Near a wall's end, the next wall of a nook may rightly be close.
			reach := min(SideGap-slack, max(dimension.RailWidth/2, min(on.Dist(a), on.Dist(b))))
			for _, p := range [...]geom.Vec2{on.Plan().Add(out.Scale(justOutside)), on.Plan().Add(out.Scale(reach))} {
				for i, t := range h.Tiles {
					if bounds[i].Contains(p) && plans[i].Contains(p) && math.Abs(t.HeightAt(p)-on.Y) < BridgeGap {
						at, found = p, true
					}
				}
			}
		}
	})
	return at, found
}
