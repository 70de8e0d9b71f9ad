package render

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"runtime"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// pixelAt returns the pixel in which a point shows, by the plain formula for a pinhole.
func pixelAt(shot Shot, p geom.Vec3) (x, y int) {
	right, up, forward := shot.Axes()
	to := p.Sub(shot.Eye)
	k := float64(shot.Height) / 2 / math.Tan(shot.FOV/2) / to.Dot(forward)
	return int(float64(shot.Width)/2 + k*to.Dot(right)), int(float64(shot.Height)/2 - k*to.Dot(up))
}

func colourAt(img *image.RGBA, shot Shot, p geom.Vec3) color.RGBA {
	return img.RGBAAt(pixelAt(shot, p))
}

func checkLight(t *testing.T, what string, got uint8, want float64) {
	t.Helper()
	if level := 255 * toSRGB(want); math.Abs(float64(got)-level) > 2 {
		t.Errorf("%s shows as %d, not %.0f", what, got, level)
	}
}

func fromAbove(height float64, side int) Shot {
	return Shot{Camera: Camera{Eye: at(0, height, 0), FOV: 0.6}, Width: side, Height: side}
}

// stripes returns a texture that is white on the left half of each repeat, and black on the right.
func stripes(side, repeats int) *mesh.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		v := uint8(255 * (1 - i%side*2*repeats/side%2))
		copy(img.Pix[4*i:], []byte{v, v, v, 255})
	}
	return &mesh.Texture{Image: img}
}

// onWhite is the light on a level white surface under sceneOf's sun, in the sun and out of it.
func onWhite(r *Renderer) (sunlit, shaded float64) {
	sky := float64(r.light.ambient(vec{y: 1}).x)
	return sky + 0.8*lighting.SunStrength, sky
}

func TestAShadowFallsAlongTheSunsRays(t *testing.T) {
	// A slab 1 m wide and 0.8 m up, under a sun at 3:4, shades x from -1.1 to -0.1 and z from -0.5 to 0.5.
	r := mustNew(t, sceneOf(floor(paint(0.3, 0.3, 0.3), 0, 50), floor(paint(1, 0, 0), 0.8, 0.5)), Options{NoOcclusion: true})
	sunlit, shaded := onWhite(r)
	for _, eye := range []geom.Vec3{at(-3, 0.7, 0.1), at(-2.5, 0.75, 2), at(-3, 0.6, -2)} {
		shot := Shot{Camera: Camera{Eye: eye, Target: at(-0.6, 0, 0), FOV: 0.5}, Width: 400, Height: 300}
		img := mustDraw(t, r, shot)
		const near = 0.06 // m from the edge
		for _, side := range [][2]geom.Vec3{{at(-1.1, 0, 0), at(1, 0, 0)}, {at(-0.1, 0, 0), at(-1, 0, 0)}, {at(-0.6, 0, 0.5), at(0, 0, -1)}, {at(-0.6, 0, -0.5), at(0, 0, 1)}} {
			checkLight(t, "just inside the shadow", colourAt(img, shot, side[0].Add(side[1].Scale(near))).R, 0.3*shaded)
			checkLight(t, "just outside the shadow", colourAt(img, shot, side[0].Sub(side[1].Scale(near))).R, 0.3*sunlit)
		}
	}
}

func TestShadowsSoftenWithDistanceFromTheirCaster(t *testing.T) {
	penumbra := func(height float64) (pixels int) {
		x := height * 0.75
		slab := quad(paint(1, 1, 1), at(x, height, 9), at(x+9, height, 9), at(x+9, height, -9), at(x, height, -9))
		r := mustNew(t, sceneOf(floor(paint(0.3, 0.3, 0.3), 0, 50), slab), Options{NoOcclusion: true})
		img := mustDraw(t, r, Shot{Camera: Camera{Eye: at(0, 0.25, 0), FOV: 1.4}, Width: 200, Height: 200})
		for x := range 200 {
			if v := img.RGBAAt(x, 100).R; v < img.RGBAAt(0, 100).R-2 && v > img.RGBAAt(199, 100).R+2 {
				pixels++
			}
		}
		return pixels
	}
	if near, far := penumbra(0.3), penumbra(6); near < 2 || near > 12 || far < 4*near {
		t.Errorf("the edge is %d pixels wide under a low slab and %d under a high one", near, far)
	}
}

func TestOpenGroundNeitherShadesNorOccludesItself(t *testing.T) {
	for _, sun := range []geom.Vec3{at(0.6, 0.8, 0), at(0.7, 0.2, 0.68).Unit()} {
		scene := sceneOf(quad(paint(0.3, 0.3, 0.3), at(-90, -9, 90), at(90, 9, 90), at(90, 9, -90), at(-90, -9, -90)))
		scene.Sun.Towards = sun
		shot := Shot{Camera: Camera{Eye: at(0, 1, 0), Target: at(0, 0, -2), FOV: 0.8}, Width: 160, Height: 90}
		with, without := mustDraw(t, mustNew(t, scene, Options{}), shot), mustDraw(t, mustNew(t, scene, plain()), shot)
		if greatestDifference(with, without) > 1 { // the slope bounces a little light on itself
			t.Errorf("with the sun at %v, a bare slope is darkened", sun)
		}
	}
}

func TestOcclusionDarkensTheFootOfAWall(t *testing.T) {
	scene := sceneOf(floor(paint(0.3, 0.3, 0.3), 0, 50), quad(paint(1, 1, 1), at(-9, 0, 0), at(9, 0, 0), at(9, 3, 0), at(-9, 3, 0)))
	shot := Shot{Camera: Camera{Eye: at(0, 2, 3), Target: at(0, 0, 0.5), FOV: 0.8}, Width: 200, Height: 200}
	r := mustNew(t, scene, Options{NoShadows: true})
	img := mustDraw(t, r, shot)
	sunlit, _ := onWhite(r)
	open := colourAt(img, shot, at(0, 0, 1.2)).R
	checkLight(t, "open floor", open, 0.3*sunlit)
	if foot := colourAt(img, shot, at(0, 0, 0.05)).R; foot > open-8 {
		t.Errorf("the floor is %d at the wall's foot and %d in the open", foot, open)
	}
}

func TestTexturesFollowPerspective(t *testing.T) {
	// The stripes' edge crosses the middle of a strip that starts behind the eye.
	m := paint(0.3, 0.3, 0.3)
	m.Texture = stripes(512, 1)
	r := mustNew(t, sceneOf(quad(m, at(2, 0, 4), at(2, 0, -12), at(-2, 0, -12), at(-2, 0, 4))), plain())
	shot := Shot{Camera: Camera{Eye: at(0, 1.5, 0), Target: at(0, 0, -4), FOV: 0.7}, Width: 300, Height: 300}
	img := mustDraw(t, r, shot)
	sunlit, _ := onWhite(r)
	for _, x := range []float64{-1, 0, 1} {
		checkLight(t, "just short of the edge", colourAt(img, shot, at(x, 0, -3.88)).R, 0.3*sunlit)
		checkLight(t, "just past the edge", colourAt(img, shot, at(x, 0, -4.12)).R, 0)
	}
}

func TestFineStripesAverageInLinearLight(t *testing.T) {
	m := paint(0.3, 0.3, 0.3)
	m.Texture = stripes(256, 128)
	r := mustNew(t, sceneOf(floor(m, 0, 1)), plain())
	img := mustDraw(t, r, fromAbove(2, 23))
	sunlit, _ := onWhite(r)
	for x := range 23 {
		checkLight(t, "a pixel of many stripes", img.RGBAAt(x, 11).R, 0.15*sunlit)
	}
}

func TestStripesThatRunAwayStaySharpAtAGrazingAngle(t *testing.T) {
	// At the target a stripe is 3 pixels wide, and a pixel's footprint is five times as long as it is wide.
	m := paint(0.3, 0.3, 0.3)
	m.Texture = stripes(1024, 128)
	r := mustNew(t, sceneOf(floor(m, 0, 4)), plain())
	img := mustDraw(t, r, Shot{Camera: Camera{Eye: at(0, 1, 5), FOV: 0.2}, Width: 100, Height: 100})
	least, most := uint8(255), uint8(0)
	for x := 40; x < 60; x++ {
		least, most = min(least, img.RGBAAt(x, 50).R), max(most, img.RGBAAt(x, 50).R)
	}
	if most-least < 80 {
		t.Errorf("the stripes range only from %d to %d", least, most)
	}
}

func TestANormalMapsGreenPointsUpTheImage(t *testing.T) {
	m := paint(0.3, 0.3, 0.3)
	m.NormalMap = &mesh.Texture{Image: &image.NRGBA{Pix: []byte{128, 204, 230, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}}
	scene := sceneOf(floor(m, 0, 1)) // the image's top is towards -Z
	scene.Sun.Towards = at(0, 0.8, -0.6)
	r := mustNew(t, scene, plain())
	want := 0.3 * float64(lighting.SunStrength+r.light.ambient(vec{0, 0.8, -0.6}).x)
	checkLight(t, "a surface tilted to face the sun", mustDraw(t, r, fromAbove(2, 8)).RGBAAt(4, 4).R, want)
}

func TestTranslucentLayersBlendInOrderWithoutSeams(t *testing.T) {
	veil := func(r, g, b float32) *mesh.Material {
		m := glowing(r/2, g/2, b/2) // what a surface emits is not thinned by its alpha
		m.Blend, m.Colour[3] = true, 0.5
		return m
	}
	scene := sceneOf(floor(veil(0.4, 0, 0), 1, 5), floor(glowing(0, 0, 0.4), 0, 5), floor(veil(0, 0.4, 0), 0.5, 5), floor(veil(1, 1, 1), -1, 5))
	img := mustDraw(t, mustNew(t, scene, plain()), fromAbove(3, 16))
	for i := range 16 * 16 {
		c := img.RGBAAt(i%16, i/16)
		checkLight(t, "the top layer", c.R, 0.2)
		checkLight(t, "the middle layer", c.G, 0.1)
		checkLight(t, "the floor", c.B, 0.1)
	}
}

func TestWaterMirrorsOnlyWhatStandsAboveIt(t *testing.T) {
	water := &mesh.Material{Colour: [4]float32{0, 0, 0, 1}, Blend: true, Flow: [2]float32{1, 0}}
	post := quad(glowing(0.6, 0, 0), at(0.5, -3, -2), at(1, -3, -2), at(1, 1, -2), at(0.5, 1, -2))
	sunk := quad(glowing(0, 0.6, 0), at(-9, -3, 3), at(9, -3, 3), at(9, -0.1, 3), at(-9, -0.1, 3))
	shot := Shot{Camera: Camera{Eye: at(0, 1, 4), FOV: 0.8}, Width: 201, Height: 151}
	img := mustDraw(t, mustNew(t, sceneOf(floor(water, 0, 6), post, sunk), plain()), shot)
	if c := colourAt(img, shot, at(0.75, -0.85, -2)); c.R < 100 || c.G > 30 {
		t.Errorf("the post's image is %v", c)
	}
	for _, p := range []geom.Vec3{at(0.75, -1.15, -2), at(0.35, -0.5, -2), at(1.15, -0.5, -2)} {
		if c := colourAt(img, shot, p); int(c.R) > int(c.B)+20 || int(c.G) > int(c.B)+20 {
			t.Errorf("beside the post's image, at %v, the water is %v", p, c)
		}
	}
}

func TestAnEdgePixelTakesItsShareOfEachSide(t *testing.T) {
	scene := sceneOf(quad(glowing(0.4, 0, 0), at(0, 0, 5), at(5, 0, 5), at(5, 0, -5), at(0, 0, -5)))
	img := mustDraw(t, mustNew(t, scene, plain()), fromAbove(2, 5))
	for x, want := range []float64{0, 0, 0.2, 0.4, 0.4} {
		checkLight(t, "a pixel by the edge", img.RGBAAt(x, 2).R, want)
	}
}

func TestAMovingPictureSpreadsASpeckAndKeepsItsLight(t *testing.T) {
	speck := image.NewRGBA(image.Rect(0, 0, 3, 3))
	speck.SetRGBA(1, 1, color.RGBA{64, 128, 192, 255})
	got, err := soften(t.Context(), speck)
	for i, k := range []uint8{1, 6, 1, 6, 36, 6, 1, 6, 1} {
		if c := got.RGBAAt(i%3, i/3); err != nil || c.R != k || c.G != 2*k || c.B != 3*k {
			t.Errorf("pixel %d is %v, not %d times (1, 2, 3); the error is %v", i, c, k, err)
		}
	}
}

func TestNodesPlaceTheirMeshesAndBackFacesAreCulled(t *testing.T) {
	tile := &mesh.Mesh{Parts: []*mesh.Part{floor(glowing(0.4, 0, 0), 0, 0.1)}}
	scene := sceneOf()
	scene.Roots = []*mesh.Node{
		{Position: at(1, 0, 0), Rotation: pose.Yaw(math.Pi / 2), Scale: at(2, 1, 1), Children: []*mesh.Node{{Mesh: tile, Position: at(0.5, 0, 0)}}},
		{Mesh: tile, Position: at(-1, 0, 0), Scale: at(-1, 1, 1)},
		{Mesh: tile, Position: at(0, 0, 1), Scale: at(1, -1, 1)},
		{Mesh: tile, Buried: true},
	}
	r, shot := mustNew(t, scene, plain()), fromAbove(6, 200)
	img := mustDraw(t, r, shot)
	checkLight(t, "the turned child", colourAt(img, shot, at(1, 0, -1.15)).R, 0.4)
	checkLight(t, "beside it", colourAt(img, shot, at(1.15, 0, -1)).R, 0)
	checkLight(t, "the mirrored tile", colourAt(img, shot, at(-1, 0, 0)).R, 0.4)
	checkLight(t, "the tile that faces away", colourAt(img, shot, at(0, 0, 1)).R, 0)
	checkLight(t, "the buried tile", colourAt(img, shot, at(0, 0, 0)).R, 0)
	for p, want := range map[geom.Vec3]int{at(1, -1, -1.15): 1, at(1, 0.1, -1.15): 0, at(1, -1, -1.25): 0} {
		if got := r.Hidden(at(p.X, 5, p.Z), []geom.Vec3{p}); got != want {
			t.Errorf("%v is hidden %d times, not %d", p, got, want)
		}
	}
}

func TestThePlainJoinsTheTerrainWithoutASeam(t *testing.T) {
	scene := sceneOf(floor(paint(0.1, 0.3, 0.05), 2, 20))
	scene.Horizon = mesh.Horizon{Level: 2, Ground: [3]float32{0.1, 0.3, 0.05}, Haze: [3]float32{0.7, 0.8, 0.9}, Sky: [3]float32{0.2, 0.4, 0.8}}
	img := mustDraw(t, mustNew(t, scene, Options{}), Shot{Camera: Camera{Eye: at(0, 30, 40), Target: at(0, 2, -20), FOV: 0.3}, Width: 40, Height: 200})
	for y := 80; y < 120; y++ {
		if a, b := img.RGBAAt(20, y-1).G, img.RGBAAt(20, y).G; max(a, b)-min(a, b) > 2 {
			t.Fatalf("green steps from %d to %d at row %d", a, b, y)
		}
	}
}

func TestPixelsDependOnNeitherCoresNorEarlierPictures(t *testing.T) {
	water := &mesh.Material{Colour: [4]float32{0, 0.1, 0.2, 0.6}, Blend: true, Flow: [2]float32{1, 0}, NormalMap: stripes(8, 1)}
	scene := sceneOf(hills(40), floor(water, -1, 30))
	scene.Sun.Towards = at(0.9, 0.3, 0).Unit()
	shot := Shot{Camera: Camera{Eye: at(3, 6, 25), FOV: 0.9}, Width: 301, Height: 170, Time: 2}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustDraw(t, mustNew(t, scene, Options{}), shot)
	runtime.GOMAXPROCS(8)
	r := mustNew(t, scene, Options{})
	mustDraw(t, r, fromAbove(40, 250))
	if !bytes.Equal(mustDraw(t, r, shot).Pix, want.Pix) {
		t.Error("the pictures differ")
	}
	if shot.Time += 0.3; bytes.Equal(mustDraw(t, r, shot).Pix, want.Pix) {
		t.Error("nothing moves with time")
	}
}

func TestShadowPagesAreDroppedAsTheCameraMovesOn(t *testing.T) {
	r := mustNew(t, sceneOf(floor(paint(1, 1, 1), 0, 900)), Options{NoOcclusion: true})
	most := 0
	for i := range 200 {
		x := 4 * float64(i)
		mustDraw(t, r, Shot{Camera: Camera{Eye: at(x, 0.2, 0), Target: at(x, 0, 0), FOV: 2}, Width: 100, Height: 50})
		most = max(most, len(r.stillShadows.pages))
	}
	if most < keptPages || most > keptPages+50 {
		t.Errorf("at most %d pages were kept, and the limit is %d", most, keptPages)
	}
}

func TestBadShotsAreRefused(t *testing.T) {
	r, good := mustNew(t, sceneOf(), Options{}), fromAbove(1, 1)
	mustDraw(t, r, good)
	for name, spoil := range map[string]func(*Shot){
		"no width": func(s *Shot) { s.Width = 0 }, "too high": func(s *Shot) { s.Height = MaxSide + 1 },
		"no direction": func(s *Shot) { s.Eye = s.Target }, "nowhere": func(s *Shot) { s.Eye.X = math.NaN() },
		"no lens": func(s *Shot) { s.FOV = 0 }, "no time": func(s *Shot) { s.Time = math.NaN() },
	} {
		shot := good
		spoil(&shot)
		if _, err := r.Draw(t.Context(), shot); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Draw(ctx, good); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled picture gives %v", err)
	}
}

func TestManySightlinesAreHiddenAsEachIsAlone(t *testing.T) {
	var nodes []*mesh.Node
	var points []geom.Vec3
	slab := &mesh.Mesh{Parts: []*mesh.Part{floor(&mesh.Material{Colour: [4]float32{1, 1, 1, 1}}, 0, 0.4)}}
	for i := range 200 {
		spot := geom.Vec2{X: 0.02 * float64(i)}.Rotate(2.4 * float64(i))
		if points = append(points, spot.At(0)); i%9 == 0 {
			nodes = append(nodes, &mesh.Node{Mesh: slab, Position: spot.At(1), Scale: at(1, 1, 0.5+0.005*float64(i))})
		}
	}
	r, err := New(t.Context(), &mesh.Scene{Roots: nodes, Sun: mesh.Sun{Towards: at(0, 1, 0)}}, Options{NoOcclusion: true})
	if err != nil {
		t.Fatal(err)
	}
	eye, alone := at(3, 6, -2), 0
	for i := range points {
		alone += r.Hidden(eye, points[i:i+1])
	}
	if got := r.Hidden(eye, points); got != alone || alone < 20 || alone > 180 {
		t.Errorf("%d points are hidden together, and %d one by one", got, alone)
	}
}
