package footprint

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Crossings returns each X at which a polygon's outline crosses the line at z, in rising order. They
// come in pairs, between which the line is inside. It reuses the storage of spare.
func Crossings(spare []float64, p geom.Polygon, z float64) []float64 {
	xs := spare[:0]
	for i := range p {
		if e := p.Edge(i); (e.A.Z > z) != (e.B.Z > z) {
			xs = append(xs, e.A.X+float64((z-e.A.Z)/(e.B.Z-e.A.Z)*(e.B.X-e.A.X)))
		}
	}
	slices.Sort(xs)
	return xs
}
