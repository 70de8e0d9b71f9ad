package mesh

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Smooth shades each gentle bend in what has been built as a curve. Faces of one material that meet
// at a vertex at less than an angle, in radians, share a normal there. Large faces weigh most, so
// that they still look flat.
func (b *Builder) Smooth(angle float64) {
	least := math.Cos(angle)
	for _, part := range b.parts {
		weights := make([]float64, len(part.Positions))
		for t := range slices.Chunk(part.Indices, 3) {
			origin := Widen(part.Positions[t[0]])
			area := Widen(part.Positions[t[1]]).Sub(origin).Cross(Widen(part.Positions[t[2]]).Sub(origin)).Len()
			for _, i := range t {
				weights[i] = max(weights[i], area)
			}
		}
		// The vertices at each place are chained, from the last back to the first.
		places, last, previous := firstAtPlace(part.Positions), make([]int, len(weights)), make([]int, len(weights))
		for i, p := range places {
			previous[i], last[p] = last[p]-1, i+1
		}
		normals := slices.Clone(part.Normals)
		for i, p := range places {
			own := Widen(normals[i])
			var sum geom.Vec3
			for k := last[p] - 1; k >= 0; k = previous[k] {
				if other := Widen(normals[k]); own.Dot(other) >= least {
					sum = sum.Add(other.Scale(weights[k]))
				}
			}
			if sum != (geom.Vec3{}) {
				part.Normals[i] = Narrow(sum.Unit())
			}
		}
	}
}
