package render

import (
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// wallShot looks at the square that upright makes.
func wallShot() Shot {
	return Shot{Camera: Camera{Eye: at(0, 0, 12), FOV: 0.4}, Width: 160, Height: 160}
}

func upright(m *mesh.Material) *mesh.Part {
	return quad(m, at(-2, -2, 0), at(2, -2, 0), at(2, 2, 0), at(-2, 2, 0))
}

func TestAWallThatTheSunGrazesDoesNotShadeItself(t *testing.T) {
	for _, cosine := range []float64{0.03, 0.06, 0.1, 0.15} {
		scene := sceneOf(upright(paint(1, 1, 1)))
		scene.Sun.Towards = at(0.7, 0.7, cosine).Unit()
		with, without := mustDraw(t, mustNew(t, scene, Options{NoOcclusion: true}), wallShot()), mustDraw(t, mustNew(t, scene, plain()), wallShot())
		if d := greatestDifference(with, without); d > 1 {
			t.Errorf("at a cosine of %v, shadows change it by %d levels", cosine, d)
		}
	}
}

func TestNoSunComesThroughAnArtistsBoardWithTwoSides(t *testing.T) {
	draw := func(twoSided bool) *mesh.Scene {
		m := paint(1, 1, 1)
		m.DoubleSided, m.Authored = twoSided, &mesh.AuthoredMaterial{}
		scene := sceneOf(upright(m))
		scene.Sun.Towards = at(0, 0.6, -0.8)
		return scene
	}
	one, two := mustDraw(t, mustNew(t, draw(false), plain()), wallShot()), mustDraw(t, mustNew(t, draw(true), plain()), wallShot())
	if d := greatestDifference(one, two); d > 0 {
		t.Errorf("its shaded side is brighter by %d levels", d)
	}
}
