package site

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// flagFeature returns the cloth of a hole's flag, or the whole of an artist's.
func (h Hole) flagFeature(t *theme.Theme) Feature {
	const flagReach, flagDepth = 0.4, 0.25
	flag := Feature{
		Kind: FlagKind, Use: Overhead, Outline: geom.Polygon{h.Cup.Plan()}, Margin: flagReach,
		Top: h.Cup.Y + dimension.FlagHeight, Depth: flagDepth,
	}
	if box, radius, ok := t.Extent(theme.FlagModel); ok {
		flag.Margin, flag.Top, flag.Depth = radius, h.Cup.Y+box.Max.Y, box.Max.Y
	}
	return flag
}

func (h Hole) features(t *theme.Theme) (all []Feature) {
	h = h.Closed() // its stream tiles lie within the margin for its rails
	depth, pads := h.deckDepth(), h.pads()
	railTop := func(v geom.Vec3) geom.Vec3 { return v.Add(geom.Vec3{Y: dimension.RailHeight}) }
	for i, tile := range h.Tiles {
		green := Feature{Kind: GreenKind, Use: Played, Margin: dimension.RailWidth, Depth: depth, Pads: pads[i]}
		all = append(all, green.roofed(lists.Map(tile.Vertices, railTop)...))
	}
	all = append(all, h.flagFeature(t))
	for _, k := range h.LoweredRails() {
		all = append(all, Feature{Kind: kerbKind, Use: Trodden, Outline: k.Outline(), Top: k.Top()})
	}
	for _, o := range h.Objects {
		if o.Movement != nil {
			all = appendSweep(all, SweepOf(o))
		} else {
			all = appendObstacle(all, o)
		}
	}
	return h.appendOffGround(all)
}

// appendSweep adds the space that a moving object passes through.
func appendSweep(all []Feature, s Sweep) []Feature {
	const berth = 0.1 // m
	return append(all, Feature{
		Kind: ObstacleKind, Use: Solid, Outline: s.Outline, Top: s.High, Depth: s.High - s.Low + berth, Swept: true,
		Clearance: Clearance{Props: berth, Plants: berth, Camera: berth, Headroom: openSky},
	})
}

// appendOffGround adds the ledges and the pipes, under which the ground is kept low and bare.
func (h Hole) appendOffGround(all []Feature) []Feature {
	under := func(outline geom.Polygon, margin, level float64) []terrain.Pad {
		return []terrain.Pad{{Outline: outline, Margin: margin, Floor: math.Inf(-1), Ceiling: level - dimension.BedDepth}}
	}
	open := Clearance{Headroom: openSky}
	for _, l := range h.Ledges {
		path, level := h.flightPath(l), min(l.From.Y, l.To.Y)
		all = append(all, Feature{Kind: ObstacleKind, Use: Reserved, Outline: path, Top: level, Clearance: open, Pads: under(path, 0, level)})
	}
	for _, piece := range h.openPipes() {
		line := geom.Plan(piece[:])
		low, high := heightRange(piece[:])
		all = append(all, Feature{
			Kind: ObstacleKind, Use: Solid, Outline: line, Margin: pipeReach, Top: high + pipeReach, Clearance: open, Pads: under(line, pipeReach, low),
		})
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
