package brief

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// siteArea is the ground in m² that the recipe offers to holes, or 0 if the holes set the site's size.
func (r Reader) siteArea() float64 {
	boundary := r.Recipe.Boundary()
	taken := slices.Concat(r.Recipe.KeepClear(), r.Recipe.Retained().Ground(), r.handPonds())
	if boundary == nil || taken == nil {
		return boundary.Area()
	}
	const samples = 200 // each way
	bounds, free := geom.Bounds(boundary...), 0
	size := bounds.Size()
	for row := 0.5; row < samples; row++ {
		for col := 0.5; col < samples; col++ {
			p := bounds.Min.Add(geom.Vec2{X: size.X * col / samples, Z: size.Z * row / samples})
			if boundary.Contains(p) && !slices.ContainsFunc(taken, func(area geom.Polygon) bool { return area.Contains(p) }) {
				free++
			}
		}
	}
	return max(size.X*size.Z*float64(free)/(samples*samples), 1)
}
