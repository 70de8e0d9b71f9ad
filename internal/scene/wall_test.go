package scene

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func TestAWindingWallShowsNoBackOfAFace(t *testing.T) {
	s := hillside(t, 2, 0.15)
	var top []geom.Vec3
	for x := -3.0; x <= 3; x += 0.1 {
		p := geom.Vec2{X: x, Z: 0.35 * math.Sin(3*x)}
		top = append(top, p.At(s.course.Ground.At(p)+0.6))
	}
	all := drawn(func(b *mesh.Builder) { s.drawWall(b, course.Wall{Top: top, Thickness: 0.5}) })
	wantNone(t, all.gaps(all, s.land.heightAt, 3000))
}
