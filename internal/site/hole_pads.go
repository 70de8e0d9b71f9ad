package site

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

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
