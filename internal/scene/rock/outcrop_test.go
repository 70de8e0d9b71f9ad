package rock

import (
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The masses are piled without regard to the void or the bounds. The plain reference is every face of every piece.
func TestAnOutcropKeepsToItsRoomAndLeavesOutOnlyHiddenFaces(t *testing.T) {
	b := scenetest.Hillside(t, 0, 0)
	ground := func(p geom.Vec2) float64 { return -0.3 * p.X }
	bounds, void := shape.Cuboid(shape.At(-2, -9, -1.5), shape.At(2, 3.5, 1.5)), shape.Cuboid(shape.At(-0.5, -9, -3), shape.At(0.5, 2, 3))
	for i, th := range theme.All() {
		b.Theme = th
		random := rng.New(1, "outcrop", i)
		o := NewOutcrop(b, "test", random, bounds, ground)
		o.KeepClear(void)
		for range 6 {
			at := geom.Vec2{X: spread(random, 1.8), Z: spread(random, 1)}
			o.Rise(Section{at.At(0), geom.Vec2{X: 1, Z: 0.9}}, Section{at.Scale(0.5).At(3 + spread(random, 1)), geom.Vec2{X: 0.7, Z: 0.5}})
		}
		drawn := scenetest.Drawn(o.Draw)
		whole := scenetest.Drawn(func(out *mesh.Builder) {
			pen := out.Pen(&mesh.Material{})
			for _, p := range o.pieces {
				for _, f := range p.solid {
					pen.Polygon(f.Corners...)
				}
			}
		})
		if len(drawn.Triangles) == 0 || len(drawn.Triangles) > len(whole.Triangles)*9/10 {
			t.Errorf("%s: %d of %d triangles are drawn", th.Name, len(drawn.Triangles), len(whole.Triangles))
		}
		for _, triangle := range drawn.Triangles {
			for _, p := range append(triangle.Corners[:], shape.Mean(triangle.Corners[:])) {
				if bounds.Depth(p) < -1e-4 || void.Depth(p) > 1e-4 {
					t.Fatalf("%s: there is rock at %.3f", th.Name, p)
				}
			}
		}
		for range 300 {
			eye := geom.Vec2{X: 4}.Rotate(spread(random, 4)).At(3.5 + spread(random, 2))
			target := shape.At(spread(random, 2), 1.5+spread(random, 1.5), spread(random, 1.5))
			hit, got := drawn.Cast(eye, target)
			if hit != nil && hit.Material.Cutoff > 0 {
				continue // turf stands a little proud
			}
			if _, want := whole.Cast(eye, target); got.Dist(want) > 1e-3 && want.Y > ground(want.Plan()) {
				t.Fatalf("%s: from %.2f the rock is met at %.3f, want %.3f", th.Name, eye, got, want)
			}
		}
	}
}
