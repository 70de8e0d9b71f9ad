package site

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// TallestBase is the most masonry, in metres, that a lane stands on above the banks of its own hole.
const TallestBase = 1.1

// LowestPost is the least height over the ground, in metres, at which a lane stands on posts. A lower one has a solid base.
const LowestPost = 0.31

// pads returns the ground that each tile needs. It follows the tile's slope, just under the felt, so a
// hole's hills and tiers are mounds. Under a deck the land stays as it is, unless it is in the way.
func (h Hole) pads() [][]terrain.Pad {
	const (
		baseMargin = 0.06 // from a tile to the face of the masonry under its rail
		underDeck  = 0.3  // kept open under a deck, for its beams
	)
	all := make([][]terrain.Pad, len(h.Tiles))
	for i, decked := range h.Decks() {
		t := h.Tiles[i]
		tilt, level := bedOf(t)
		pad := terrain.Pad{Outline: geom.Plan(t.Vertices), Margin: baseMargin, Tilt: tilt, Solid: !decked}
		switch {
		case decked:
			pad.Floor, pad.Ceiling = math.Inf(-1), level-underDeck
		case t.Surface == hole.Water || t.Surface == hole.Pit || t.Surface == hole.Ice:
			pad.Floor, pad.Ceiling = level-dimension.PadDepth, level-dimension.PadDepth
		default:
			pad.Floor, pad.Ceiling = level-dimension.BedDepth, level-dimension.BedDepth
		}
		if all[i] = []terrain.Pad{pad}; t.ID == h.CupTile {
			all[i] = append(all[i], terrain.Pad{
				Outline: geom.Polygon{h.Cup.Plan()}, Margin: dimension.CupRadius, Tilt: tilt, Floor: math.Inf(-1), Ceiling: h.Cup.Y - dimension.PadDepth,
			})
		}
	}
	return all
}

// bedOf returns the highest plane under a tile that slopes as it does, but no more than a bank may. Its
// level is that of its lowest corner.
func bedOf(t hole.Tile) (tilt geom.Vec2, level float64) {
	if n := t.Normal(); n.Y > 0 {
		tilt = n.Plan().Scale(-1 / max(n.Y, n.Plan().Len()/dimension.BankSlope))
	}
	atOrigin, least := math.Inf(1), math.Inf(1)
	for _, v := range t.Vertices {
		atOrigin, least = min(atOrigin, v.Y-v.Plan().Dot(tilt)), min(least, v.Plan().Dot(tilt))
	}
	return tilt, atOrigin + least
}

// Decks reports which tiles no earth can come up to: those that pass over another lane, and those that
// tower over one.
func (h Hole) Decks() []bool {
	decks, lows := make([]bool, len(h.Tiles)), make([]float64, len(h.Tiles))
	outlines, bounds := h.Outline(), make([]geom.Rect, len(h.Tiles))
	for i, t := range h.Tiles {
		lows[i], _ = heightRange(t.Vertices)
		bounds[i] = geom.Bounds(outlines[i]...)
	}
	for i, t := range h.Tiles {
		_, high := heightRange(t.Vertices)
		for k := 0; k < len(h.Tiles) && !decks[i]; k++ {
			if k == i || high-lows[k] < dimension.PadDepth {
				continue
			}
			reach := (lows[i] - lows[k] - TallestBase) / dimension.BankSlope
			decks[i] = reach > 0 && bounds[i].Grow(reach).Overlaps(bounds[k]) && outlines[i].Gap(outlines[k]) < reach ||
				bounds[i].Overlaps(bounds[k]) && passesOver(t, h.Tiles[k])
		}
	}
	return decks
}

// Rise is the height of the hole's highest corner over its lowest.
func (h Hole) Rise() float64 {
	var corners []geom.Vec3
	for _, t := range h.Tiles {
		corners = append(corners, t.Vertices...)
	}
	low, high := heightRange(corners)
	return high - low
}

// passesOver reports whether a part of one tile lies above another. Tiles that only touch in plan don't count.
func passesOver(upper, lower hole.Tile) bool {
	const leastArea = 0.002 // m²
	shared, window := geom.Plan(upper.Vertices), geom.Plan(lower.Vertices)
	for i := range window {
		shared = leftPart(shared, window.Edge(i))
	}
	return shared.Area() > leastArea &&
		slices.ContainsFunc(shared, func(p geom.Vec2) bool { return upper.HeightAt(p)-lower.HeightAt(p) > dimension.PadDepth })
}

// leftPart returns the part of a convex outline that lies to the left of a line.
func leftPart(outline geom.Polygon, line geom.Segment) (part geom.Polygon) {
	side := func(p geom.Vec2) float64 { return line.B.Sub(line.A).Cross(p.Sub(line.A)) }
	for i := range outline {
		e := outline.Edge(i)
		from, to := side(e.A), side(e.B)
		if from > 0 {
			part = append(part, e.A)
		}
		if (from > 0) != (to > 0) {
			part = append(part, e.A.Lerp(e.B, from/(from-to)))
		}
	}
	return part
}

func heightRange(points []geom.Vec3) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	return low, high
}
