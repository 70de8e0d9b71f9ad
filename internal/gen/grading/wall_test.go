package grading

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

func TestAWallThatJustOverstepsTheBoundaryIsDrawnBack(t *testing.T) {
	plot := []geom.Polygon{geom.Rect{}.Grow(10).Polygon()}
	for z, want := range map[float64]float64{9.5: 9.5, 9.9: 9.83, -9.9: -9.83, 11: 11} {
		for _, p := range tuckedIn(terrain.Wall{Top: []geom.Vec3{{Z: z}, {X: 1, Z: z}}, Thickness: 0.4}, plot) {
			if math.Abs(p.Z-want) > 1e-9 {
				t.Errorf("a wall at %g stands at %g, not %g", z, p.Z, want)
			}
		}
	}
}
