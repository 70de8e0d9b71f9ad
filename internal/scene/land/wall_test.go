package land

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

func TestAWindingWallShowsNoBackOfAFace(t *testing.T) {
	s := New(scenetest.Hillside(t, 2, 0.15))
	var top []geom.Vec3
	for x := -3.0; x <= 3; x += 0.1 {
		p := geom.Vec2{X: x, Z: 0.35 * math.Sin(3*x)}
		top = append(top, p.At(s.Course.Ground.At(p)+0.6))
	}
	all := scenetest.Drawn(func(b *mesh.Builder) { s.drawWall(b, site.Wall{Top: top, Thickness: 0.5}) })
	scenetest.WantNone(t, all.BackFaces(all, s.Terrain.HeightAt, 3000))
}

func TestARingOfWallIsClosedDownToTheGround(t *testing.T) {
	s := New(scenetest.Hillside(t, 2, 0.15))
	top := shape.Flat(shape.Regular(geom.Vec2{}, 3, 40, 0), 0.5)
	all := scenetest.Drawn(func(b *mesh.Builder) { s.drawWall(b, site.Wall{Top: append(top, top[0]), Thickness: 0.5}) })
	for _, out := range shape.Regular(geom.Vec2{}, 1, 97, 0) {
		for _, c := range []struct{ from, face float64 }{{4, 3.25}, {2, 2.75}} {
			y := s.Course.Ground.At(out.Scale(c.face)) - 0.05
			if hit, p := all.Cast(out.Scale(c.from).At(y), out.Scale(3).At(y)); hit == nil || math.Abs(p.Plan().Len()-c.face) > 0.02 {
				t.Fatalf("from %v m out along %.2f, the wall's foot is at %.2f", c.from, out, p)
			}
		}
		if _, y := all.Under(out.Scale(3.15).At(2)); math.Abs(y-0.5) > 1e-6 {
			t.Fatalf("the coping is at %v", y)
		}
	}
	scenetest.WantNone(t, all.ZFights(all, s.Terrain.HeightAt))
}
