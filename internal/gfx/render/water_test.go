package render

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	painter "github.com/puttscape/puttscape/internal/gfx/texture"
)

func pondWater() *mesh.Material {
	flat := painter.NormalMap(4, 4, func(_, _ float64) float64 { return 0 })
	return &mesh.Material{Colour: [4]float32{3: 1}, Roughness: 0.1, Blend: true, Flow: [2]float32{0.1, 0}, NormalMap: &mesh.Texture{Image: flat}}
}

func TestFoamMovesWithItsFlowOverTheWater(t *testing.T) {
	const side = 100 // pixels, which the sheet just fills
	stripe := painter.PaintTranslucent(64, 64, func(_, v float64) (painter.RGB, float64) {
		return painter.Grey(1), painter.Step(0.06, 0.04, math.Abs(v-0.25))
	})
	foam := &mesh.Material{Colour: [4]float32{1, 1, 1, 1}, Roughness: 1, Blend: true, Flow: [2]float32{0, 0.2}, Texture: &mesh.Texture{Image: stripe}}
	// The water hides all that is drawn before it, and its middle is the nearer.
	r := mustNew(t, sceneOf(floor(foam, 1, 1), floor(pondWater(), 1.001, 1)), plain())
	for _, time := range []float64{0, 1, 2.5, 5} {
		img := mustDraw(t, r, Shot{Camera: Camera{Eye: at(0, 11, 0), FOV: 2 * math.Atan(0.1)}, Width: side, Height: side, Time: time})
		sum, count := 0.0, 0.0
		for y := range side {
			if img.RGBAAt(side/2, y).G > 150 {
				sum, count = sum+float64(y)+0.5, count+1
			}
		}
		if want := side * math.Mod(0.25+0.2*time, 1); !(math.Abs(sum/count-want) < 1) {
			t.Errorf("after %v s the stripe is at row %v, not %v", time, sum/count, want)
		}
	}
}

func TestPondsAtTwoLevelsEachMirrorAboutTheirOwn(t *testing.T) {
	for _, roll := range []float64{0, 0.5} {
		checkMirrors(t, Camera{Eye: at(0, 5, 14), Target: at(0, 0, 0), FOV: 0.9, Roll: roll})
	}
}

func checkMirrors(t *testing.T, camera Camera) {
	const side = 200
	ponds := [][2]float64{{-3, 0.5}, {3, 2.5}} // X and level
	var parts []*mesh.Part
	for _, pond := range ponds {
		x, y := pond[0], pond[1]
		parts = append(parts, quad(pondWater(), at(x-2.5, y, 7), at(x+2.5, y, 7), at(x+2.5, y, -1), at(x-2.5, y, -1)),
			quad(glowing(1, 0, 0), at(x-0.4, y+0.7, 0), at(x+0.4, y+0.7, 0), at(x+0.4, y+1.3, 0), at(x-0.4, y+1.3, 0)))
	}
	img := mustDraw(t, mustNew(t, sceneOf(parts...), plain()), Shot{Camera: camera, Width: side, Height: side})
	right, up, forward := camera.Axes()
	for _, pond := range ponds {
		for depth, lit := range map[float64]bool{0.2: false, 1: true, 1.8: false} {
			to := at(pond[0], pond[1]-depth, 0).Sub(camera.Eye)
			k := side / 2 / math.Tan(camera.FOV/2) / to.Dot(forward)
			c := img.RGBAAt(int(side/2+k*to.Dot(right)), int(side/2-k*to.Dot(up)))
			if red := int(c.R) > int(c.G)+50; red != lit {
				t.Errorf("with a roll of %v, %v m under the pond at %v m, the colour is %v", camera.Roll, depth, pond[1], c)
			}
		}
	}
}
