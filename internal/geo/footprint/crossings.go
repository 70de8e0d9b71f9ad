package footprint

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/scanline"
)

// Crossings returns each X at which a polygon's outline crosses the line at z, in rising order. They
// come in pairs, between which the line is inside. It reuses the storage of spare.
func Crossings(spare []float64, p geom.Polygon, z float64) []float64 {
	xs := spare[:0]
	for i := range p {
		e := p.Edge(i)
		if x, crosses := scanline.Crossing(e.A.X, e.A.Z, e.B.X, e.B.Z, z); crosses {
			xs = append(xs, x)
		}
	}
	slices.Sort(xs)
	return xs
}
