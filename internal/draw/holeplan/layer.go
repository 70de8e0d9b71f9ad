package holeplan

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// layers groups tiles so that each is in a later group than any that it passes over. A bridge and
// its walls are then drawn over the walls of the lane beneath.
func layers(tiles []hole.Tile) [][]hole.Tile {
	const overhang = 0.01 // m, so that a ramp hides the wall that runs under its top edge
	outlines, bounds := make([]geom.Polygon, len(tiles)), make([]geom.Rect, len(tiles))
	var covers [][2]int // upper, lower
	for i, t := range tiles {
		for _, v := range t.Vertices {
			outlines[i] = append(outlines[i], v.Plan().Add(v.Sub(t.Centre()).Plan().Unit().Scale(overhang)))
		}
		bounds[i] = geom.Bounds(outlines[i]...)
		for j := range i {
			if !bounds[i].Overlaps(bounds[j]) {
				continue
			}
			p, ok := shared(outlines[i], outlines[j])
			if above := t.HeightAt(p) - tiles[j].HeightAt(p); ok && above > dimension.RailHeight {
				covers = append(covers, [2]int{i, j})
			} else if ok && above < -dimension.RailHeight {
				covers = append(covers, [2]int{j, i})
			}
		}
	}
	// Tiles can cover each other in a cycle, so the number of layers is capped.
	const mostLayers = 8
	depth := make([]int, len(tiles))
	for range mostLayers {
		for _, pair := range covers {
			depth[pair[0]] = min(max(depth[pair[0]], depth[pair[1]]+1), mostLayers-1)
		}
	}
	groups := make([][]hole.Tile, mostLayers)
	for i, t := range tiles {
		groups[depth[i]] = append(groups[depth[i]], t)
	}
	return groups
}

// shared returns a point that two polygons have in common.
func shared(a, b geom.Polygon) (geom.Vec2, bool) {
	for i := range a {
		for j := range b {
			if e, f := a.Edge(i), b.Edge(j); e.Crosses(f) {
				across := f.B.Sub(f.A)
				return e.A.Lerp(e.B, f.A.Sub(e.A).Cross(across)/e.B.Sub(e.A).Cross(across)), true
			}
		}
	}
	if b.Contains(a[0]) {
		return a[0], true
	}
	return b[0], a.Contains(b[0])
}
