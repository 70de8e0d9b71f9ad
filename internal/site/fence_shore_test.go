package site

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestTheFenceIsLeftOutWhereTheLandBoundsTheSite(t *testing.T) {
	square := geom.Rect{}.Grow(10).Polygon()
	const front = 6.24 // m that the gate takes
	for name, c := range map[string]struct {
		Course
		length float64
	}{
		"island":        {Course{Ground: landOf(func(p geom.Vec2) float64 { return -0.4 * max(square.Dist(p), 0) }), Sea: &Sea{Level: -1.5}}, 2*gateWing - front},
		"under a cliff": {Course{Ground: landOf(func(p geom.Vec2) float64 { return 3 * max(-p.Z-12, 0) })}, 60 - front},
		"over a cliff":  {Course{Ground: landOf(func(p geom.Vec2) float64 { return -3 * max(-p.Z-12, 0) })}, 80 - front},
	} {
		c.Gate, c.Site.Boundary = gateAt(geom.Vec2{Z: 10}), square
		length := 0.0
		for _, r := range c.Fence() {
			length += r.Length()
		}
		if math.Abs(length-c.length) > 1 {
			t.Errorf("%s: %.1f m of fence, want %.1f", name, length, c.length)
		}
	}
}
