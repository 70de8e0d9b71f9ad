package measure

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func TestReachCutsTrianglesAtTheLevel(t *testing.T) {
	var b mesh.Builder
	b.Pen(&mesh.Material{}).Lathe(geom.Vec3{}, 8, mesh.Ring{Radius: 1}, mesh.Ring{Radius: 3, Y: 4})
	funnel := b.Mesh("funnel")
	for level, want := range map[float64]float64{0: 1, 1: 1.5, 3: 2.5, math.Inf(1): 3} {
		if got := Reach(funnel, level); math.Abs(got-want) > 1e-5 {
			t.Errorf("under %g it reaches %g, not %g", level, got, want)
		}
	}
}

func TestACoarserLevelCountsTowardsTheBounds(t *testing.T) {
	box := func(half float64) *mesh.Mesh {
		var b mesh.Builder
		b.Pen(&mesh.Material{}).Box(geom.Vec3{X: -half, Z: -1}, geom.Vec3{X: 1, Y: 2, Z: 1})
		return b.Mesh("box")
	}
	m := box(1)
	m.LODs = []mesh.LOD{{Mesh: box(3), Below: 50}, {Below: 5}}
	if got, want := Bounds(m), (Box{geom.Vec3{X: -3, Z: -1}, geom.Vec3{X: 1, Y: 2, Z: 1}}); got != want {
		t.Errorf("its bounds are %v, not %v", got, want)
	}
}

func TestAnOpeningIsBlockedByWhatCrossesItWithNoCornerInside(t *testing.T) {
	way := Opening{Width: 1, Sill: 0.1, Top: 2}
	for name, c := range map[string]struct {
		least, most geom.Vec3
		scale       float64
		blocks      bool
	}{
		"a wall":         {geom.Vec3{X: -5}, geom.Vec3{X: 5, Y: 5, Z: 1}, 1, true},
		"a rail":         {geom.Vec3{X: -5, Y: 1}, geom.Vec3{X: 5, Y: 1.01, Z: 1}, 1, true},
		"a lintel":       {geom.Vec3{X: -5, Y: 2.1}, geom.Vec3{X: 5, Y: 3, Z: 1}, 1, false},
		"a small lintel": {geom.Vec3{X: -5, Y: 2.1}, geom.Vec3{X: 5, Y: 3, Z: 1}, 0.9, true},
		"a jamb":         {geom.Vec3{X: 0.6}, geom.Vec3{X: 1, Y: 3, Z: 1}, 1, false},
	} {
		var b mesh.Builder
		b.Pen(&mesh.Material{}).Box(c.least, c.most)
		if got := Blocks(b.Mesh(name), c.scale, way); got != c.blocks {
			t.Errorf("%s blocks the way: %v", name, got)
		}
	}
}
