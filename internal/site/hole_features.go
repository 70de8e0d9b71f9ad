package site

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

func (h Hole) features() (all []Feature) {
	const flagReach, flagDepth = 0.4, 0.25
	h = h.Closed() // its stream tiles lie within the margin for its rails
	depth, pads := h.deckDepth(), h.pads()
	railTop := func(v geom.Vec3) geom.Vec3 { return v.Add(geom.Vec3{Y: dimension.RailHeight}) }
	for i, t := range h.Tiles {
		green := Feature{Kind: GreenKind, Use: Played, Margin: dimension.RailWidth, Depth: depth, Pads: pads[i]}
		all = append(all, green.roofed(lists.Map(t.Vertices, railTop)...))
	}
	all = append(all, Feature{
		Kind: FlagKind, Use: Overhead, Outline: geom.Polygon{h.Cup.Plan()}, Margin: flagReach,
		Top: h.Cup.Y + dimension.FlagHeight, Depth: flagDepth,
	})
	for _, o := range h.Objects {
		all = appendObstacle(all, o)
	}
	return all
}

// deckDepth is the depth of a hole's tiles, if one passes over its tee or its cup. Otherwise it is 0,
// since a raised green may stand on solid walls.
func (h Hole) deckDepth() float64 {
	const deck = 0.25
	for _, t := range h.Tiles {
		for _, p := range []geom.Vec3{h.Tee, h.Cup} {
			if t.HeightAt(p.Plan()) > p.Y+dimension.RailHeight && geom.Plan(t.Vertices).Contains(p.Plan()) {
				return deck
			}
		}
	}
	return 0
}

// appendObstacle adds each face of an object, which may stand out beyond the tiles, and the ground under the whole.
func appendObstacle(all []Feature, o hole.Object) []Feature {
	const thickness = 0.1 // without which an upright face would hide nothing from the camera
	bounds := geom.Bounds(geom.Plan(o.Outline)...)
	for _, face := range o.Faces {
		low, high := heightRange(face.Vertices)
		outline := geom.Plan(face.Vertices)
		bounds = bounds.Union(geom.Bounds(outline...))
		all = append(all, Feature{
			Kind: ObstacleKind, Use: Solid, Outline: outline, Top: high, Depth: high - low + thickness,
			Clearance: Clearance{Camera: thickness},
		})
	}
	return append(all, Feature{Kind: ObstacleKind, Use: Unplanted, Outline: bounds.Polygon(), Clearance: Clearance{Headroom: openSky}})
}
