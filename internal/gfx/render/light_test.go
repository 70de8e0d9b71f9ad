package render

import (
	"bytes"
	"image/color"
	"math"
	"runtime"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// outdoors puts parts on a sandy plain under a blue sky.
func outdoors(parts ...*mesh.Part) *mesh.Scene {
	scene := sceneOf(parts...)
	scene.Horizon = mesh.Horizon{Ground: [3]float32{0.5, 0.4, 0.25}, Sky: [3]float32{0.15, 0.38, 0.8}, Haze: [3]float32{0.66, 0.78, 0.85}}
	return scene
}

// lampLit puts parts where no light comes but that of some lamps.
func lampLit(t *testing.T, options Options, lights []mesh.Light, parts ...*mesh.Part) *Renderer {
	scene := sceneOf(parts...)
	scene.Sun.Colour, scene.Roots[0].Mesh.Lights = [3]float32{}, lights
	r := mustNew(t, scene, options)
	r.light.skylight, r.light.bounce = [len(r.light.skylight)]vec{}, vec{}
	return r
}

func TestAPyramidInShadowKeepsItsForm(t *testing.T) {
	stone, apex := paint(0.6, 0.6, 0.6), at(0, 4, 0)
	corners := []geom.Vec3{at(-2, 0, 2), at(2, 0, 2), at(2, 0, -2), at(-2, 0, -2)}
	parts := []*mesh.Part{floor(paint(0.5, 0.4, 0.25), 0, 15)}
	for i, a := range corners {
		parts = append(parts, quad(stone, a, corners[(i+1)%4], apex, apex))
	}
	// The faces to -X and +Z are both turned from the sun, and are equally steep.
	scene := outdoors(parts...)
	scene.Sun.Towards = at(0.8, 0.45, -0.3).Unit()
	shot := Shot{Camera: Camera{Eye: at(-7, 2, 7), Target: at(0, 1.5, 0), FOV: 0.6}, Width: 80, Height: 80}
	img := mustDraw(t, mustNew(t, scene, Options{}), shot)
	back, side := colourAt(img, shot, at(-1.25, 1.5, 0)), colourAt(img, shot, at(0, 1.5, 1.25))
	warmth := func(c color.RGBA) float64 { return float64(c.R) / float64(c.B) }
	if int(side.G) < int(back.G)+12 || warmth(side) <= warmth(back) {
		t.Errorf("the face that looks into the shadow is %v, and the one that looks over sunlit sand %v", back, side)
	}
}

func TestALampsPoolFollowsTheInverseSquareWithinItsCone(t *testing.T) {
	lamp := mesh.Light{Position: at(0, 2, 0), Colour: [3]float32{1, 1, 1}, Strength: 3, Range: 30, Direction: at(0, -1, 0), InnerCone: 0.9, OuterCone: 1}
	shot := fromAbove(14, 201)
	img := mustDraw(t, lampLit(t, Options{NoOcclusion: true}, []mesh.Light{lamp}, floor(paint(0.3, 0.3, 0.3), 0, 9)), shot)
	for _, x := range []float64{0, 1, 2.4} {
		squared := x*x + 4
		want := 0.3 * lamp.Strength * (lampWrap + (1-lampWrap)*2/math.Sqrt(squared)) / (squared + lighting.LampSoftening)
		checkLight(t, "the pool", colourAt(img, shot, at(x, 0, 0)).R, want)
	}
	checkLight(t, "outside the cone", colourAt(img, shot, at(3.3, 0, 0)).R, 0)
}

func TestALampsShadowsMatchRaysThroughEachFaceOfItsCube(t *testing.T) {
	random, centre := rng.New(1, "panels"), at(0, 1.5, 0)
	somewhere := func() geom.Vec3 { return at(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Unit() }
	// Small panels that face the lamp shade the six walls of a room, and the walls are seen from the lamp's side.
	var room mesh.Builder
	room.Pen(paint(1, 1, 1)).Box(centre.Sub(at(2, 2, 2)), centre.Add(at(2, 2, 2)))
	parts := room.Mesh("room").Parts
	for range 30 {
		out := somewhere()
		u := out.Cross(somewhere()).Unit().Scale(0.2)
		middle, v := centre.Add(out), out.Cross(u)
		parts = append(parts, quad(paint(1, 1, 1), middle.Sub(u), middle.Sub(v), middle.Add(u), middle.Add(v)))
	}
	r := lampLit(t, Options{NoOcclusion: true}, []mesh.Light{{Position: centre, Strength: 1, Range: 9}}, parts...)
	w := &worker{frame: &frame{lens: lens{focal: 500}}}
	lamp, counts := &tileLamp{lamp: &r.stillLamps[0]}, map[int]int{}
	for range 1500 {
		out := narrow(somewhere())
		face := faceOf(out)
		_, _, forward := cubeFace(face)
		p := out.scale(2 / out.dot(forward)).wide().Add(centre)
		s := &surface{material: &material{}, position: narrow(p), smooth: forward.scale(-1), facing: forward.scale(-1), depth: 20 * random.Float32()}
		// The point is judged only if those round it agree, since a shadow's edge is soft.
		around := []geom.Vec3{p}
		for i := range 12 {
			right, down, _ := cubeFace(face)
			sin, cos := math.Sincos(float64(i) * math.Pi / 6)
			around = append(around, centre.Lerp(p.Add(right.wide().Scale(0.15*cos)).Add(down.wide().Scale(0.15*sin)), 0.85))
		}
		hidden, lit := r.Hidden(centre, around), w.lamplit(lamp, s)
		if counts[hidden]++; hidden == 0 && lit < 0.9 || hidden == len(around) && lit > 0.1 {
			t.Errorf("%d rays to %.2f are stopped, and it has %.2f of the light", hidden, p, lit)
		}
	}
	if counts[0] < 300 || counts[13] < 30 {
		t.Errorf("only %d points were clearly lit and %d clearly shaded", counts[0], counts[13])
	}
}

func TestALampShinesThroughACutOutsGapsAndItsOwnGlass(t *testing.T) {
	card := paint(1, 1, 1)
	card.Texture, card.Cutoff = stripes(64, 1), 0.5
	for i := 0; i < len(card.Texture.Image.Pix); i += 4 {
		card.Texture.Image.Pix[i+3] = card.Texture.Image.Pix[i]
	}
	lamp := mesh.Light{Position: at(0, 2, 0), Colour: [3]float32{1, 1, 1}, Strength: 3, Range: 9, Radius: 0.3}
	r := lampLit(t, Options{NoOcclusion: true}, []mesh.Light{lamp}, floor(paint(1, 1, 1), 0, 9), floor(card, 0.95, 0.5), floor(paint(1, 1, 1), 1.8, 0.2))
	shot := Shot{Camera: Camera{Eye: at(0, 0.9, 3), FOV: 0.8}, Width: 120, Height: 90}
	img := mustDraw(t, r, shot)
	if solid, gap := colourAt(img, shot, at(-0.5, 0, 0)).R, colourAt(img, shot, at(0.5, 0, 0)).R; solid > 5 || gap < 150 {
		t.Errorf("the floor is %d under the card and %d under its gap", solid, gap)
	}
}

func TestANightIsTheSameOnAnyCoresAndWhetherItsLampMovesOrNot(t *testing.T) {
	shot := Shot{Camera: Camera{Eye: at(3, 6, 14), Target: at(0, 2, 0), FOV: 0.9}, Width: 201, Height: 130}
	draw := func(cores int, lamp mesh.Node, options Options) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		scene := outdoors(floor(paint(0.5, 0.5, 0.5), 0, 9), floor(paint(1, 0, 0), 1, 1))
		lamp.Mesh = &mesh.Mesh{Lights: []mesh.Light{{Position: at(2, 3, 0), Colour: [3]float32{1, 0.6, 0.2}, Strength: 30, AfterDark: true}}}
		scene.Roots, scene.Sun.AtHour = append(scene.Roots, &lamp), at(0, -0.6, 0.8)
		return mustDraw(t, mustNew(t, scene, options), shot).Pix
	}
	if !bytes.Equal(draw(1, mesh.Node{}, Options{}), draw(8, mesh.Node{}, Options{})) {
		t.Error("the pictures differ between cores")
	}
	direct := Options{NoOcclusion: true}
	if !bytes.Equal(draw(2, mesh.Node{}, direct), draw(2, mesh.Node{Track: spin()}, direct)) {
		t.Error("a lamp at the start of its track lights the scene differently")
	}
}

func TestBloomKeepsItsLightWhereverASpeckFalls(t *testing.T) {
	const side, bright, strength = 200, 5, 0.5
	for shift := range 8 {
		light := make([]halfVec, side*side)
		light[100*side+96+shift].set(grey(bright))
		if err := bloom(t.Context(), light, side, side, strength); err != nil {
			t.Fatal(err)
		}
		var total, moment float64
		for i, l := range light {
			total, moment = total+float64(l.x.float()), moment+float64(l.x.float())*float64(i%side)
		}
		if want := bright + strength*(bright-bloomThreshold); math.Abs(total-want) > 0.01 || math.Abs(moment/total-float64(96+shift)) > 0.01 {
			t.Errorf("shifted by %d, the light is %.3f and not %.3f, about x = %.2f", shift, total, want, moment/total)
		}
	}
}

func TestStarsKeepTheirLightAsTheyCrossThePixels(t *testing.T) {
	const pixel, side = 0.0012, 60
	least, most := math.Inf(1), 0.0
	for step := range 10 {
		var total float64
		for i := range side * side {
			x, y := float32(i%side)+0.1*float32(step), float32(i/side)+0.037*float32(step)
			total += float64(starlight(vec{x * pixel, 1, y * pixel}.unit(), pixel).y)
		}
		least, most = min(least, total), max(most, total)
	}
	if !(least > 0 && most < 1.1*least) {
		t.Errorf("a few stars give from %.4f to %.4f", least, most)
	}
}

func TestThousandsOfLampsTakeBoundedMemory(t *testing.T) {
	var lights []mesh.Light
	for i := range 2500 {
		lights = append(lights, mesh.Light{Position: at(float64(i%50-25), 0.5, float64(i/50-25)), Colour: [3]float32{1, 1, 1}, Strength: 1, Range: 1})
	}
	r, shot := lampLit(t, Options{NoOcclusion: true}, lights, floor(paint(1, 1, 1), 0, 30)), fromAbove(80, 150)
	if corner := mustDraw(t, r, shot).RGBAAt(3, 3); corner.R < 50 {
		t.Errorf("under the farthest lamps the floor is %v", corner)
	}
	if pages := len(r.stillShadows.pages); pages == 0 || pages > 6*mostShadowedLamps+50 {
		t.Errorf("%d pages were drawn", pages)
	}
}
