package render

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func meshOf(parts ...*mesh.Part) *mesh.Mesh { return &mesh.Mesh{Parts: parts} }

// spin returns a track that turns once about Y in 8 s.
func spin() *pose.Track {
	track := &pose.Track{Period: 8}
	for i := range 4 {
		track.Rotations = append(track.Rotations, pose.Key[pose.Quat]{Time: 2 * float64(i), Value: pose.Yaw(math.Pi / 2 * float64(i))})
	}
	return track
}

// carousel returns a floor with a still roof over its middle, and a tile that an arm holds 2 m out and 2 m up.
func carousel(arm mesh.Node) *mesh.Scene {
	scene := sceneOf(floor(paint(0.4, 0.4, 0.4), 0, 9), floor(paint(0, 0, 0.4), 1, 0.4))
	arm.Children = []*mesh.Node{{Position: at(2, 0, 0), Mesh: meshOf(floor(glowing(0.5, 0, 0), 0, 0.3))}}
	scene.Roots = append(scene.Roots, &mesh.Node{Position: at(0, 2, 0), Children: []*mesh.Node{&arm}})
	return scene
}

func TestAMovingThingAndItsShadowAreWhereTheClosedFormPutsThem(t *testing.T) {
	r, shot := mustNew(t, carousel(mesh.Node{Track: spin()}), Options{NoOcclusion: true}), fromAbove(16, 160)
	tileAt := func(time float64) geom.Vec3 { return at(2*math.Cos(math.Pi*time/4), 2, -2*math.Sin(math.Pi*time/4)) }
	shadowOf := func(p geom.Vec3) geom.Vec3 { return at(p.X-p.Y*0.6/0.8, 0, p.Z) }
	for _, shot.Time = range []float64{1.5, 5.2, -6, 1002.5} {
		img := mustDraw(t, r, shot)
		sunny := colourAt(img, shot, at(3, 0, 3)).G
		checkLight(t, "the tile", colourAt(img, shot, tileAt(shot.Time)).R, 0.5)
		for what, p := range map[string]geom.Vec3{"tile": tileAt(shot.Time), "roof": at(0, 1, 0)} {
			if got := colourAt(img, shot, shadowOf(p)).G; got > sunny-40 {
				t.Errorf("at %v s the %s's shadow is %d, and the sunny floor %d", shot.Time, what, got, sunny)
			}
		}
		if got := colourAt(img, shot, shadowOf(tileAt(shot.Time+4))).G; got != sunny {
			t.Errorf("at %v s the floor across from the shadow is %d, not %d", shot.Time, got, sunny)
		}
	}
}

func greatestDifference(a, b *image.RGBA) (most uint8) {
	for i, x := range a.Pix {
		most = max(most, max(x, b.Pix[i])-min(x, b.Pix[i]))
	}
	return most
}

// The still scene takes none of the paths that motion does, so it is the plain version of them.
func TestAPoseLooksLikeAStillSceneByDayAndNightAndInWater(t *testing.T) {
	water := &mesh.Material{Colour: [4]float32{0, 0.1, 0.2, 0.6}, Blend: true, Flow: [2]float32{1, 0}}
	shot := Shot{Camera: Camera{Eye: at(0, 3, 9), FOV: 0.9}, Width: 160, Height: 120, Time: 3}
	for _, hour := range []float64{15, 24} {
		draw := func(arm mesh.Node) *image.RGBA {
			scene := carousel(arm)
			scene.Roots = append(scene.Roots, &mesh.Node{Position: at(0, 0, 3), Mesh: meshOf(floor(water, 0.05, 2.5))})
			scene.Roots[1].Children[0].Children[0].Mesh.Parts[0].Material.DoubleSided = true
			r := mustNew(t, scene, Options{Sun: lighting.SunAt(hour, geom.Vec2{Z: -1})})
			mustDraw(t, r, Shot{Camera: shot.Camera, Width: shot.Width, Height: shot.Height})
			return mustDraw(t, r, shot)
		}
		if d := greatestDifference(draw(mesh.Node{Track: spin()}), draw(mesh.Node{Rotation: pose.Yaw(0.75 * math.Pi)})); d > 2 {
			t.Errorf("at %v o'clock the pictures differ by %d", hour, d)
		}
	}
}

func TestStillShadowsAreKeptWhileThingsMove(t *testing.T) {
	r, shot := mustNew(t, carousel(mesh.Node{Track: spin()}), Options{}), fromAbove(16, 100)
	mustDraw(t, r, shot)
	r.stillShadows.casters = nil // a page that is drawn again will be blank
	shot.Time = 3
	if want := mustDraw(t, mustNew(t, carousel(mesh.Node{Track: spin()}), Options{}), shot); !bytes.Equal(mustDraw(t, r, shot).Pix, want.Pix) {
		t.Error("the second picture did not reuse the still shadows of the first")
	}
}

func TestSizeOnScreenPicksTheLevelOfDetail(t *testing.T) {
	// The levels are red, green, blue and nothing. Scaled, the finest has a diagonal of 5 m.
	level := func(r, g, b float32) *mesh.Mesh { return meshOf(floor(glowing(r, g, b), 0, 0.5)) }
	m := level(0.4, 0, 0)
	m.LODs = []mesh.LOD{{Mesh: level(0, 0.4, 0), Below: 40}, {Mesh: level(0, 0, 0.4), Below: 20}, {Below: 10}}
	for _, track := range []*pose.Track{nil, spin()} {
		scene := sceneOf()
		scene.Roots = []*mesh.Node{{Mesh: m, Scale: at(3, 1, -4), Track: track}}
		r := mustNew(t, scene, plain())
		for pixels, want := range map[float64][3]float64{41: {0.4, 0, 0}, 39: {0, 0.4, 0}, 21: {0, 0.4, 0}, 19: {0, 0, 0.4}, 11: {0, 0, 0.4}, 9: {}} {
			for _, side := range []int{20, 50} {
				shot := fromAbove(5*float64(side)/2/math.Tan(0.3)/pixels, side)
				got := colourAt(mustDraw(t, r, shot), shot, geom.Vec3{})
				for k, channel := range []uint8{got.R, got.G, got.B} {
					checkLight(t, "a channel", channel, want[k])
				}
			}
		}
	}
}

func TestOnlyTheFinestLevelCastsShadowsAndHidesThings(t *testing.T) {
	scene, m := sceneOf(floor(paint(0.4, 0.4, 0.4), 0, 9)), meshOf(floor(paint(1, 0, 0), 4, 0.2))
	m.LODs = []mesh.LOD{{Mesh: meshOf(floor(paint(1, 0, 0), 4, 1)), Below: 1000}}
	scene.Roots = append(scene.Roots, &mesh.Node{Mesh: m})
	r, shot := mustNew(t, scene, Options{NoOcclusion: true}), fromAbove(16, 200)
	img := mustDraw(t, r, shot)
	if under, beside, sunny := colourAt(img, shot, at(-3, 0, 0)).G, colourAt(img, shot, at(-3, 0, 0.7)).G, colourAt(img, shot, at(3, 0, 3)).G; under > sunny-40 || beside != sunny {
		t.Errorf("the floor is %d in the finest level's shadow, %d in the other's and %d in the sun", under, beside, sunny)
	}
	if r.Hidden(at(0.7, 9, 0), []geom.Vec3{at(0.7, 1, 0)}) != 0 {
		t.Error("the coarse level hides a point")
	}
}

// A slab whose vertices are moved by hand has the normal of its own corners, whatever the scale.
func TestNormalsAreRightUnderUnevenAndMirroredScale(t *testing.T) {
	corners := []geom.Vec3{at(-1, 0.5, 1), at(1, -0.3, 1), at(1, -0.5, -1), at(-1, 0.3, -1)}
	for _, s := range []geom.Vec3{at(3, 0.5, 1), at(-1, 2, 1), at(-2, 0.3, -1), at(1, 0.001, -1), at(1, 0, 1)} {
		var moved []geom.Vec3
		for _, c := range corners {
			moved = append(moved, at(c.X*s.X, c.Y*s.Y, c.Z*s.Z))
		}
		if s.X*s.Z < 0 {
			moved[1], moved[3] = moved[3], moved[1]
		}
		scaled, shot := sceneOf(quad(paint(0.3, 0.3, 0.3), corners...)), fromAbove(9, 40)
		scaled.Roots[0].Scale = s
		want := colourAt(mustDraw(t, mustNew(t, sceneOf(quad(paint(0.3, 0.3, 0.3), moved...)), plain()), shot), shot, geom.Vec3{}).R
		if got := colourAt(mustDraw(t, mustNew(t, scaled, plain()), shot), shot, geom.Vec3{}).R; want < 50 || max(got, want)-min(got, want) > 1 {
			t.Errorf("scaled by %v the slab is %d, not %d", s, got, want)
		}
	}
}

func TestASheetMadeByScalingTakesShadowsWhereTheyFall(t *testing.T) {
	scene, shot := sceneOf(floor(paint(0.4, 0.4, 0.4), 0, 1)), fromAbove(16, 200)
	scene.Roots[0].Scale = at(9, 0.001, 9)
	scene.Roots = append(scene.Roots, &mesh.Node{Mesh: meshOf(floor(paint(1, 0, 0), 2, 0.3))})
	img := mustDraw(t, mustNew(t, scene, Options{NoOcclusion: true}), shot)
	if shaded, sunny := colourAt(img, shot, at(-1.5, 0, 0)).G, colourAt(img, shot, at(3, 0, 3)).G; shaded > sunny-40 {
		t.Errorf("the sheet is %d in the shadow and %d in the sun", shaded, sunny)
	}
}
