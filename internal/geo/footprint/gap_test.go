package footprint

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestGapIsThatOfThePolygonsUpToItsLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	star := func() geom.Polygon {
		p, middle, size := make(geom.Polygon, 1+random.IntN(12)), geom.Vec2{X: 8 * random.Float64(), Z: 8 * random.Float64()}, 4*random.Float64()
		for i := range p {
			p[i] = middle.Add(geom.Vec2{X: size * (0.3 + random.Float64())}.Rotate(2 * math.Pi * float64(i) / float64(len(p))))
		}
		return p
	}
	for range 2000 {
		p, q, limit := star(), star(), 5*random.Float64()
		if got, want := Gap([]geom.Polygon{p}, []geom.Polygon{q}, limit), min(p.Gap(q), limit); got != want {
			t.Fatalf("the gap from %v to %v, up to %v, is %v; want %v", p, q, limit, got, want)
		}
	}
}
