package web

import (
	"fmt"
	"image"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site"
)

// square returns a level square whose UVs run from 0 to 1 along X and Z.
func square(m *mesh.Material, half float64) *mesh.Mesh {
	var b mesh.Builder
	b.Pen(m).Span(2*half).Mapped(func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.X + half, V: p.Z + half} },
		at(-half, 0, half), at(half, 0, half), at(half, 0, -half), at(-half, 0, -half))
	return b.Mesh("square")
}

// halves returns a texture whose left and right differ.
func halves(left, right texture.RGB, rightAlpha float64) *mesh.Texture {
	return &mesh.Texture{Clamp: true, Image: texture.PaintTranslucent(32, 32, func(u, _ float64) (texture.RGB, float64) {
		if u < 0.5 {
			return left, 1
		}
		return right, rightAlpha
	})}
}

// yard returns a floor with one of each thing that the light has to do with, in the evening.
func yard() *mesh.Scene {
	white := texture.Grey(1)
	plain := func(m mesh.Material) *mesh.Mesh {
		m.Colour, m.Roughness = [4]float32{0.4, 0.4, 0.4, 1}, 1
		return square(&m, 0.9)
	}
	// Red twigs a texel wide cover a quarter of this. Their averaged alpha is under the cutoff.
	twigs := texture.PaintTranslucent(256, 256, func(u, v float64) (texture.RGB, float64) {
		return texture.RGB{1, 0, 0}, texture.Step(0.74, 0.75, math.Mod(u*u*2311+v*v*1733+u*v*977, 1))
	})
	lamp := func(l mesh.Light) *mesh.Mesh {
		m := slab(0.05, 0, 0, 0, 0)
		l.Strength, l.Range, l.AfterDark = 4, 4, true
		m.Lights = []mesh.Light{l}
		return m
	}
	shuttle := &pose.Track{Period: 4, Positions: []pose.Key[geom.Vec3]{{Value: at(-4, 1, 4.5)}, {Time: 2, Value: at(4, 1, 4.5)}}}
	return &mesh.Scene{
		Sun:     mesh.Sun{Towards: at(0.6, 0.8, 0), Colour: white, AtHour: at(0, 0.12, -1).Unit()},
		Horizon: mesh.Horizon{Level: -0.1, Sky: [3]float32{0.1, 0.3, 0.8}, Haze: [3]float32{0.6, 0.7, 0.8}, Ground: [3]float32{0.1, 0.3, 0.1}},
		Roots: []*mesh.Node{
			{Name: "floor", Mesh: slab(9, 0, 0.2, 0.35, 0.2)},
			{Name: "leaf", Position: at(-3, 1, -3), Mesh: plain(mesh.Material{Texture: halves(white, texture.RGB{}, 0), Cutoff: 0.5, DoubleSided: true})},
			{Name: "twigs", Position: at(0, 0.1, -3.5), Mesh: plain(mesh.Material{Texture: &mesh.Texture{Image: twigs}, Cutoff: 0.5, DoubleSided: true})},
			{Name: "sign", Position: at(3, 0.1, -3), Mesh: plain(mesh.Material{
				Emissive: [3]float32{0, 0, 1.5}, NightGlow: [3]float32{5, 0, 0}, EmissiveMap: halves(white, texture.RGB{}, 1),
			})},
			{Name: "metal", Position: at(-3.5, 0.1, 1.5), Mesh: plain(mesh.Material{Metallic: 1, RoughnessMap: halves(texture.RGB{0, 0.2, 1}, texture.RGB{0, 1, 0}, 1)})},
			{Name: "lantern", Position: at(0, 1.6, 0), Mesh: lamp(mesh.Light{Colour: [3]float32{1, 0.6, 0.2}})},
			{Name: "shade", Position: at(0.7, 0.8, 0), Mesh: slab(0.3, 0, 0.3, 0.3, 0.3)},
			{Name: "spot", Position: at(3.5, 1.5, 1.5), Mesh: lamp(mesh.Light{Colour: white, Direction: at(0, -1, 0), InnerCone: 0.3, OuterCone: 0.5})},
			{Name: "cart", Track: shuttle, Children: []*mesh.Node{{Name: "torch", Mesh: lamp(mesh.Light{Colour: [3]float32{1, 0, 1}})}}},
		},
	}
}

// worstBlock returns the square of a few pixels in which two pictures' mean colours differ most, and by how much in 255.
// It leaves out those that touch a rectangle.
func worstBlock(a, b image.Image, ignored image.Rectangle) (where image.Point, most float64) {
	const block = 12
	for i := range side / block * side / block {
		corner := image.Pt(i%(side/block), i/(side/block)).Mul(block)
		var sum geom.Vec3
		for k := range block * block {
			x, y := corner.X+k%block, corner.Y+k/block
			sum = sum.Add(rgb(a.At(x, y)).Sub(rgb(b.At(x, y))))
		}
		if off := sum.Len() / (block * block); off > most && !ignored.Overlaps(image.Rect(0, 0, block, block).Add(corner)) {
			where, most = corner, off
		}
	}
	return where, most
}

// twigsIn returns the pixels that the yard's twigs lie over, in a view from above.
func twigsIn(shot render.Shot) image.Rectangle {
	x0, y0 := pixelOf(shot, at(-0.9, 0.1, -4.4))
	x1, y1 := pixelOf(shot, at(0.9, 0.1, -2.6))
	return image.Rect(int(x0), int(y0), int(x1), int(y1))
}

// matches holds the page's frame of the yard to our picture of it, at a time of day or at its own, and returns the frame.
func (p stagePage) matches(shot render.Shot, timeOfDay string, ignored image.Rectangle) image.Image {
	const tolerance = 14
	var options render.Options
	if timeOfDay != "" {
		options.Sun = lighting.SunAt(timesOfDay[timeOfDay], site.Plot{}.Frame().Towards(0))
	}
	renderer, err := render.New(p.t.Context(), yard(), options)
	if err != nil {
		p.t.Fatal(err)
	}
	picture, err := renderer.Draw(p.t.Context(), shot)
	if err != nil {
		p.t.Fatal(err)
	}
	page := p.show(shot)
	where, off := worstBlock(page, picture, ignored)
	p.t.Logf("at %q, from %v, the page differs most from our picture at %v, by %.1f", timeOfDay, shot.Eye, where, off)
	if off > tolerance {
		p.t.Errorf("that should be within %d", tolerance)
	}
	return page
}

func theLightIsThatOfOurPictures(t *testing.T, p stagePage) {
	skywards := render.Shot{Camera: render.Camera{Eye: at(0, 1.6, 14), Target: at(0, 3.5, 0), FOV: 0.9}, Width: side, Height: side, Time: 2}
	downwards := above(18, 0.25)
	p.load(yard())
	p.matches(skywards, "", image.Rectangle{})
	// The twigs are far finer than pixels, so each way of drawing has a grain of its own. Only their cover must hold.
	twigs, red := twigsIn(downwards), 0.0
	page := p.matches(downwards, "", twigs.Inset(-6))
	floor := rgb(page.At(twigs.Min.X, twigs.Min.Y-12)).Y
	for i := range twigs.Dx() * twigs.Dy() {
		red += 1 - rgb(page.At(twigs.Min.X+i%twigs.Dx(), twigs.Min.Y+i/twigs.Dx())).Y/floor
	}
	if share := red / float64(twigs.Dx()*twigs.Dy()); share < 0.15 || share > 0.4 {
		t.Errorf("twigs that cover a quarter of their card hide %.2f of the floor", share)
	}

	p.Eval(`stage.relight("/light.json?at=night")`, nil)
	p.matches(skywards, "night", image.Rectangle{})
	p.load(yard()) // the next scene keeps the time of day
	p.matches(downwards, "night", image.Rectangle{})

	for point, height := range map[geom.Vec3]float64{at(-3.4, 1, -3): 1, at(-2.6, 1, -3): 0} {
		var picked geom.Vec3
		x, y := pixelOf(downwards, point)
		if p.Eval(fmt.Sprintf("stage.pick(%v, %v)", x, y), &picked); math.Abs(picked.Y-height) > 1e-3 {
			t.Errorf("a ray to %v of the leaf stops at %v, not at a height of %v", point, picked, height)
		}
	}
}

func TestAnUnknownTimeOfDayIsRefused(t *testing.T) {
	answer := httptest.NewRecorder()
	(&Scene{lights: otherLights(yard(), geom.Vec2{Z: -1})}).ServeLight(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/?at=teatime", nil))
	if answer.Code != http.StatusBadRequest || !strings.Contains(answer.Body.String(), "day, evening, night") {
		t.Errorf("the answer is %d, %q", answer.Code, answer.Body)
	}
}
