package parts_test

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

func inOnePen(draw func(mesh.Pen)) *scenetest.Soup {
	return scenetest.Drawn(func(b *mesh.Builder) { draw(b.Pen(&mesh.Material{Name: "timber"})) })
}

func TestTimbersAreClosedAndFaceOutwards(t *testing.T) {
	a, b := shape.At(1, 2, 3), shape.At(3, 3, 5) // 3 m apart
	for name, c := range map[string]struct {
		volume float64
		draw   func(mesh.Pen)
	}{
		"beam":  {3 * 0.1 * 0.2, func(p mesh.Pen) { parts.Beam(p, a, b, geom.Vec3{Y: 1}, 0.1, 0.2) }},
		"log":   {3 * 1.5 * math.Sqrt(3) * 0.04, func(p mesh.Pen) { parts.Log(p, p, a, b, 0.2, 6) }},
		"post":  {2 * 2 * 0.04, func(p mesh.Pen) { parts.Log(p, p, a, a.Add(geom.Vec3{Y: 2}), 0.2, 4) }},
		"plank": {3 * 0.1, func(p mesh.Pen) { parts.Plank(p, a, 0.1, geom.Vec3{}, geom.Vec3{X: 2}, geom.Vec3{Z: 3}) }},
		"rim":   {3 * (4 - 1) * 0.1, func(p mesh.Pen) { parts.Rim(p, a, 1, 2, 0.1, 12) }},
	} {
		for _, origin := range []geom.Vec3{{}, {X: -7, Y: 5, Z: 9}} {
			if got := inOnePen(c.draw).Volume(origin); math.Abs(got-c.volume) > 1e-4 {
				t.Errorf("the %s holds %.5f m³ about %v, want %.5f", name, got, origin, c.volume)
			}
		}
	}
}

func TestRoofsShowNoBackAndNoFlicker(t *testing.T) {
	eaves, ground := geom.Vec3{Y: 1.5}, func(geom.Vec2) float64 { return 0 }
	for name, draw := range map[string]func(parts.Roof){
		"gable":   func(r parts.Roof) { r.Gable(eaves, 2, 3, 0.8) },
		"hipped":  func(r parts.Roof) { r.Hipped(eaves, 3, 2, 0.8) },
		"cone":    func(r parts.Roof) { r.Cone(eaves, 1, 0.8, 12) },
		"spire":   func(r parts.Roof) { r.Spire(eaves, 0.8, 2, 8) },
		"thatch":  func(r parts.Roof) { r.Thatch(eaves, 3, 2, 1.2) },
		"pyramid": func(r parts.Roof) { r.Thatch(eaves, 2, 2, 1.2) },
	} {
		t.Run(name, func(t *testing.T) {
			soup := inOnePen(func(p mesh.Pen) { draw(parts.Roof{Cover: p, Trim: p, Lining: p, Ridge: p, Thickness: 0.08}) })
			scenetest.WantNone(t, soup.BackFaces(soup, ground, 1500))
			scenetest.WantNone(t, soup.ZFights(soup, ground))
		})
	}
}

func TestABevelledBeamIsClosedAndLosesOnlyItsArrises(t *testing.T) {
	const length, side, bevel = 2.0, 0.2, 0.012 // m
	soup := inOnePen(func(p mesh.Pen) {
		parts.Beam(p.Within(0.003), geom.Vec3{X: 1}, geom.Vec3{X: 1, Y: 0.6 * length, Z: 0.8 * length}, geom.Vec3{X: 1}, side, side)
	})
	if got, want := soup.Volume(geom.Vec3{Z: 3}), length*(side*side-2*bevel*bevel); math.Abs(got-want) > 1e-6 {
		t.Errorf("it holds %.6f m³, want %.6f", got, want)
	}
}
