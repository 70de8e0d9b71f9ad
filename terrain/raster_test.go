package terrain

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
)

func TestDistancesAreThoseOfThePolygon(t *testing.T) {
	const reach = 1.7
	random, f := rng.New(1, "outlines"), &Field{Min: geom.Vec2{X: -3, Z: 2}, Cell: 0.23, Cols: 40, Rows: 31}
	for trial := range 40 {
		outline := make(geom.Polygon, 1+trial%5)
		for k := range outline {
			outline[k] = geom.Vec2{X: 14*random.Float64() - 5, Z: 11 * random.Float64()}
		}
		for i, got := range f.distancesTo(outline, reach) {
			if want := min(math.Abs(outline.Dist(f.point(i))), reach); math.Abs(float64(got)-want) > 1e-6 {
				t.Fatalf("%v is %g from %v, not %g", f.point(i), want, outline, got)
			}
		}
	}
}
