package kit

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func TestSnowLiesThickOnWhatFacesTheSkyAndNowhereElse(t *testing.T) {
	const roof = 2.0 // m
	for _, fall := range []float64{0, 0.4, 1} {
		b := builderWith(t, nil)
		b.Theme = new(*b.Theme)
		b.Theme.Ground.Snow = fall
		m := b.NewModel()
		m.In(m.Stone).Box(geom.Vec3{X: -2, Y: -0.1, Z: -2}, geom.Vec3{X: 2, Z: 2})        // a floor
		m.In(m.Stone).Box(geom.Vec3{X: -0.5, Z: -0.5}, geom.Vec3{X: 0.5, Y: 1, Z: 0.5})   // a table
		m.In(m.Roof).Box(geom.Vec3{X: -1, Y: 1.9, Z: -1}, geom.Vec3{X: 1, Y: roof, Z: 1}) // and what shelters it
		shelter := m.Mesh("shelter")
		b.LaySnow(shelter, 0.1)
		covered, depth := 0.0, 0.0
		for _, part := range shelter.Parts[2:] {
			for indices := range slices.Chunk(part.Indices, 3) {
				corners := cornersOf(part, indices)
				covered, depth = covered+geom.Plan(corners[:]).Area(), max(depth, corners[0].Y-roof)
				if corners[0].Y < roof || mesh.Normal(corners[:]).Dot(mesh.Widen(part.Normals[indices[0]])) <= 0 {
					t.Errorf("a fall of %v leaves snow at %.2f, facing %.2f", fall, corners[0], mesh.Normal(corners[:]))
				}
			}
		}
		if math.Abs(covered-4*math.Ceil(fall)) > 1e-4 || math.Abs(depth-fall*deepestSnow) > 1e-4 {
			t.Errorf("a fall of %v covers %.3f m², %.3f m deep", fall, covered, depth)
		}
	}
}
