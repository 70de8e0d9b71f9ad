package raster

import (
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestFieldDistancesMatchThePolygons(t *testing.T) {
	shape := geom.Polygon{{X: -6, Z: -5}, {X: -4, Z: 7}, {X: 0.3, Z: 1}, {X: 6, Z: 4.1}}
	c := New(geom.Rect{}.Grow(20), 0.25, 100)
	c.AddPolygon(shape, 1)
	c.Chamfer()
	c.Each(c.Bounds(), func(p geom.Vec2, value *float32) {
		if got, want := float64(*value), max(shape.Dist(p), 0); got < want-1e-4 || got > 1.09*want+1e-4 {
			t.Fatalf("at %v the field has %v, and the distance is %v", p, got, want)
		}
	})
}
