package site

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/terrain"
)

// A Hole is a hole in its place on the course.
type Hole struct {
	Number int `json:"number"`
	hole.Hole
	Line []geom.Vec3 `json:"line"`
}

// HoleID returns the id of the hole that has a number.
func HoleID(number int) string { return fmt.Sprintf("hole_%02d", number) }

// StopName names the gate, which is 0, or a hole in a message.
func StopName(number int) string {
	if number == 0 {
		return "the gate"
	}
	return fmt.Sprint("hole ", number)
}

// Outline returns the hole's tiles in plan.
func (h Hole) Outline() []geom.Polygon { return holeshape.Outline(h.Hole) }

func (h Hole) features() (all []Feature) {
	const flagReach, flagDepth = 0.4, 0.25
	depth, lowest := h.deckDepth(), holeshape.Lowest(h.Hole)
	railTop := func(v geom.Vec3) geom.Vec3 { return v.Add(geom.Vec3{Y: dimension.RailHeight}) }
	for _, t := range h.Tiles {
		green := Feature{Kind: GreenKind, Use: Played, Margin: dimension.RailWidth, Depth: depth, Pads: tilePads(t, lowest)}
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

// tilePads returns a level pad under the hole's lowest point. Under a raised tile the land may stay
// higher than that, which spares a cut where a hole climbs with the hill.
func tilePads(t hole.Tile, lowest float64) []terrain.Pad {
	const (
		baseMargin = 0.06 // from a tile to the face of the masonry under its rail
		baseHeight = 0.3  // over a hole's lowest point; this much of it always stands on masonry
		underDeck  = 0.3  // kept open under a raised lane, for its beams
	)
	level := lowest - dimension.PadDepth
	low, high := heightRange(t.Vertices)
	pad := terrain.Pad{
		Outline: geom.Plan(t.Vertices), Margin: baseMargin, Floor: level, Ceiling: max(level, low-underDeck), Solid: high < lowest+baseHeight,
	}
	pads := []terrain.Pad{pad}
	if base := partBelow(t.Vertices, lowest+baseHeight); !pad.Solid && len(base) > 0 {
		pad.Outline, pad.Solid = base, true
		pads = append(pads, pad)
	}
	return pads
}

func heightRange(points []geom.Vec3) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	return low, high
}

// partBelow returns the plan of the part of a convex face that lies below a height.
func partBelow(face []geom.Vec3, height float64) (part geom.Polygon) {
	for i, a := range face {
		if a.Y < height {
			part = append(part, a.Plan())
		}
		if b := face[(i+1)%len(face)]; (a.Y < height) != (b.Y < height) {
			part = append(part, a.Lerp(b, (height-a.Y)/(b.Y-a.Y)).Plan())
		}
	}
	return part
}
