package fit

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// shortestEdge is in metres. A cut near the tip of a thin tile leaves a shorter one, which the hole format
// would refuse.
const shortestEdge = 0.002

// weld collapses the short edges of the pieces of each tile, and drops the pieces that have no area then.
func weld(tiles [][][]corner) {
	merged := map[geom.Vec3]geom.Vec3{}
	final := func(v geom.Vec3) geom.Vec3 {
		for to, ok := merged[v]; ok; to, ok = merged[v] {
			v = to
		}
		return v
	}
	for _, piece := range slices.Concat(tiles...) {
		for i, c := range piece {
			if a, b := final(c.Vec3), final(piece[(i+1)%len(piece)].Vec3); a != b && a.Plan().Dist(b.Plan()) < shortestEdge {
				merged[a] = b
			}
		}
	}
	if len(merged) == 0 {
		return
	}
	walls := map[[2]geom.Vec3]bool{}
	for t, pieces := range tiles {
		for k, piece := range pieces {
			pieces[k] = nil
			for i, c := range piece {
				if a, b := final(c.Vec3), final(piece[(i+1)%len(piece)].Vec3); a != b {
					pieces[k] = append(pieces[k], corner{Vec3: a})
					walls[[2]geom.Vec3{a, b}] = walls[[2]geom.Vec3{a, b}] || c.walled
				}
			}
		}
		tiles[t] = slices.DeleteFunc(pieces, func(piece []corner) bool { return len(piece) < 3 })
	}
	// The wall of a piece that is gone passes to the one that lay beside it.
	for _, piece := range slices.Concat(tiles...) {
		for i, c := range piece {
			piece[i].walled = walls[[2]geom.Vec3{c.Vec3, piece[(i+1)%len(piece)].Vec3}]
		}
	}
}
