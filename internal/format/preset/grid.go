package preset

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A grid is where a heightmap's samples lie in the world. Its numbers are round, since people type them.
type grid struct {
	first      geom.Vec2 // the file's first sample
	spacing    float64   // m
	cols, rows int       // along X and Z; rows always run towards +Z
	mirrored   bool      // columns run towards -X
}

func (g grid) point(col, row int) geom.Vec2 {
	if g.mirrored {
		col = -col
	}
	return g.first.Add(geom.Vec2{X: float64(col), Z: float64(row)}.Scale(g.spacing))
}

func (g grid) bounds() geom.Rect { return geom.Bounds(g.first, g.point(g.cols-1, g.rows-1)) }

// squareGrid covers the land with the least of some sides that gives a spacing, or else the greatest
// that is within a limit.
func squareGrid(land geom.Rect, spacing float64, most int, sides ...int) grid {
	const perMetre = 1000
	first := geom.Vec2{X: math.Floor(land.Min.X), Z: math.Floor(land.Min.Z)}
	span, side := max(land.Max.X-first.X, land.Max.Z-first.Z), sides[0]
	for _, next := range sides[1:] {
		if span/float64(side-1) > spacing && next <= most {
			side = next
		}
	}
	return grid{first: first, spacing: math.Ceil(span/float64(side-1)*perMetre) / perMetre, cols: side, rows: side}
}

// binaryGrid has sides of one more than a power of two, as most terrain tools want.
func binaryGrid(land geom.Rect, spacing float64, most int) grid {
	return squareGrid(land, spacing, most, 33, 65, 129, 257, 513, 1025, 2049, 4097)
}

// unityGrid starts at the world's greatest X, which is Unity's least.
func unityGrid(land geom.Rect, spacing float64, most int) grid {
	land.Min.X, land.Max.X = -land.Max.X, -land.Min.X
	g := binaryGrid(land, spacing, most)
	g.first.X, g.mirrored = -g.first.X, true
	return g
}

// landscapeGrid has one of the sides that Unreal's landscapes take whole.
func landscapeGrid(land geom.Rect, spacing float64, most int) grid {
	return squareGrid(land, spacing, most, 127, 253, 505, 1009, 2017, 4033)
}

// regionGrid is made of whole regions of Terrain3D, which would move or pad any other map.
func regionGrid(land geom.Rect, spacing float64, most int) grid {
	const region, finest = 256, 0.25 // samples a side; m
	for g := (grid{spacing: finest}); ; g.spacing *= 2 {
		side := region * g.spacing
		g.first = geom.Vec2{X: math.Floor(land.Min.X / side), Z: math.Floor(land.Min.Z / side)}.Scale(side)
		g.cols, g.rows = region*int(math.Floor((land.Max.X-g.first.X+g.spacing)/side)+1), region*int(math.Floor((land.Max.Z-g.first.Z+g.spacing)/side)+1)
		if max(g.cols, g.rows) <= most && 2*g.spacing > spacing {
			return g
		}
	}
}
