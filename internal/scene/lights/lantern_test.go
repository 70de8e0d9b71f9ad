package lights

import (
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func TestEachLanternGetsOneLightInItsOwnColour(t *testing.T) {
	glass := &mesh.Material{Name: glassName, NightGlow: [3]float32{4, 0, 2}}
	window := &mesh.Material{Name: "window", NightGlow: [3]float32{1, 1, 1}}
	var b mesh.Builder
	middles, half := []geom.Vec3{{Y: 2}, {X: 1, Y: 2}}, geom.Vec3{X: 0.1, Y: 0.1, Z: 0.1}
	for _, middle := range middles {
		b.Pen(glass).Box(middle.Sub(half), middle.Add(half))
	}
	b.Pen(window).Box(geom.Vec3{}, half)
	m := b.Mesh("gate")
	Kindle([]*mesh.Node{{Mesh: m}, {Children: []*mesh.Node{{Mesh: m}}}})
	if len(m.Lights) != len(middles) {
		t.Fatalf("there are %d lights", len(m.Lights))
	}
	for i, l := range m.Lights {
		if l.Position.Dist(middles[i]) > 1e-6 || l.Colour != [3]float32{1, 0, 0.5} || l.Radius < half.Len() || !l.AfterDark {
			t.Errorf("light %d is %+v", i, l)
		}
	}
}
