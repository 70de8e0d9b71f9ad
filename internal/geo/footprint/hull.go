package footprint

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Hull returns the convex hull of some points, counter-clockwise (Andrew 1979). It leaves out any that is
// not a number, or so far off that products overflow.
func Hull(points []geom.Vec2) geom.Polygon {
	const farthest = 1e100
	sorted := slices.DeleteFunc(slices.Clone(points), func(p geom.Vec2) bool { return !(math.Abs(p.X)+math.Abs(p.Z) < farthest) })
	slices.SortFunc(sorted, func(a, b geom.Vec2) int {
		if a.X != b.X {
			return cmp.Compare(a.X, b.X)
		}
		return cmp.Compare(a.Z, b.Z)
	})
	var out geom.Polygon
	for range 2 {
		base := len(out)
		for _, p := range sorted {
			for n := len(out); n >= base+2 && out[n-1].Sub(out[n-2]).Cross(p.Sub(out[n-2])) <= 0; n-- {
				out = out[:n-1]
			}
			out = append(out, p)
		}
		out = out[:max(base, len(out)-1)]
		slices.Reverse(sorted)
	}
	return out
}
