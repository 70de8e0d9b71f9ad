package lighting

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func sunAt(hour float64) geom.Vec3 { return SunAt(hour, geom.Vec2{Z: -1}) }

func meadow() *mesh.Scene {
	return &mesh.Scene{
		Sun:     mesh.Sun{Towards: at(0.6, 0.8, 0), Colour: [3]float32{1, 0.9, 0.7}},
		Horizon: mesh.Horizon{Ground: [3]float32{0.15, 0.3, 0.05}, Sky: [3]float32{0.15, 0.38, 0.8}, Haze: [3]float32{0.66, 0.78, 0.85}},
	}
}

func TestTheSunRisesInTheEast(t *testing.T) {
	if dawn, noon := sunAt(6), sunAt(12); dawn.X < 0.9 || noon.Dist(at(0, math.Sqrt(3)/2, 0.5)) > 1e-9 {
		t.Errorf("the sun is at %v at six and %v at noon", dawn, noon)
	}
}

func TestSkylightMatchesABruteForceIntegral(t *testing.T) {
	random := rng.New(1, "normals")
	for _, hour := range []float64{9, 18, 19.3, 24} {
		d := New(meadow(), sunAt(hour))
		sky := atmosphere{fineDay(meadow()).atHeight(sunAt(hour).Y, midnightBlue), d.Bearing, d.Disc.Towards}
		const rays = 3000
		directions, lights := make([]geom.Vec3, rays), make([]texture.RGB, rays)
		for i := range rays {
			y := (float64(i) + 0.5) / rays
			directions[i] = geom.Vec2{X: math.Sqrt(1 - y*y)}.Rotate(float64(i) * math.Pi * (3 - math.Sqrt(5))).At(y)
			lights[i] = sky.radiance(directions[i])
		}
		for range 40 {
			normal := at(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Unit()
			var want texture.RGB
			for i, direction := range directions {
				want = sum(want, lights[i].Scale(2*max(direction.Dot(normal), 0)/rays))
			}
			got, scale := d.Skylight.At(normal.Dot(d.Bearing), normal.Y), d.Skylight.At(0, 1)
			for c := range got {
				if math.Abs(float64(got[c]-want[c])) > 0.05*float64(scale[c]) {
					t.Fatalf("at %v o'clock a surface facing %.2f has %.3f, not %.3f", hour, normal, got, want)
				}
			}
		}
	}
}

func TestLightChangesWithoutAJumpAllDay(t *testing.T) {
	onGround := func(hour float64) float64 {
		d := New(meadow(), sunAt(hour))
		return sum(d.Skylight.At(0, 1), d.Sun.Scale(d.Towards.Y)).Luminance()
	}
	last := onGround(15)
	for hour := 15.0; hour < 22; hour += 0.05 {
		light := onGround(hour)
		if !(light > 0.03 && light < 1.2*last && last < 1.25*light) {
			t.Errorf("at %.2f the light goes from %.3f to %.3f", hour, last, light)
		}
		last = light
	}
}

func TestAScenesHourNightAndOvercastAreFollowed(t *testing.T) {
	scene := meadow()
	fine := New(scene, geom.Vec3{})
	scene.Horizon.Overcast = 1
	if dull := New(scene, geom.Vec3{}); dull.Sun[0] > fine.Sun[0]/5 || dull.Skylight.At(0, 1)[0] < 2*fine.Skylight.At(0, 1)[0] {
		t.Errorf("under cloud the sun is %v and the sky %v", dull.Sun, dull.Skylight.At(0, 1))
	}
	scene.Horizon.Overcast, scene.Horizon.Night, scene.Sun.AtHour = 0, [3]float32{0.05, 0, 0.02}, sunAt(23)
	night := New(scene, geom.Vec3{})
	if shade := night.Skylight.At(0, 1); night.Dark != 1 || night.Stars != 1 || night.Towards.Y < 0.3 || shade[0] < shade[2] {
		t.Errorf("a red night has darkness %v, stars %v, the moon at %v and skylight %v", night.Dark, night.Stars, night.Towards, shade)
	}
	if noon := New(scene, sunAt(12)); noon.Dark != 0 || fine.Dark != 0 {
		t.Error("a moved sun doesn't win over the scene's hour")
	}
}

func TestLampsFollowTheirNodesAndTheDark(t *testing.T) {
	m := &mesh.Mesh{Lights: []mesh.Light{{Position: at(1, 0, 0), Direction: at(1, 0, 0), Strength: 2}, {Strength: 3, Range: 5, AfterDark: true}}}
	nodes := []*mesh.Node{{Position: at(0, 4, 0), Rotation: pose.Yaw(math.Pi), Scale: at(2, 2, 2), Children: []*mesh.Node{{Mesh: m}, {Mesh: m, Buried: true}}}}
	byDay, _ := New(meadow(), sunAt(12)).Lamps(nodes, 0)
	if len(byDay) != 1 || byDay[0].Position.Dist(at(-2, 4, 0)) > 1e-9 || byDay[0].Direction.Dist(at(-1, 0, 0)) > 1e-9 || byDay[0].Range < 5 {
		t.Errorf("by day the lamps are %+v", byDay)
	}
	if byNight, _ := New(meadow(), sunAt(24)).Lamps(nodes, 0); len(byNight) != 2 || byNight[1].Strength != 3 || byNight[1].Range != 5 {
		t.Errorf("by night the lamps are %+v", byNight)
	}
}

// square returns a level square that faces up.
func square(m mesh.Material, middle geom.Vec3, half float64) *mesh.Node {
	var b mesh.Builder
	b.Pen(&m).Polygon(at(-half, 0, half), at(half, 0, half), at(half, 0, -half), at(-half, 0, -half))
	return &mesh.Node{Mesh: b.Mesh("square"), Position: middle}
}

func mustVolume(t *testing.T, d *Daylight, nodes ...*mesh.Node) *Volume {
	t.Helper()
	v, err := d.Volume(t.Context(), nodes)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestARoofHidesItsShareOfTheSky(t *testing.T) {
	grey := mesh.Material{Colour: [4]float32{0.3, 0.3, 0.3, 1}}
	const height = 3.0
	for _, half := range []float64{1.5, 3, 6} {
		v := mustVolume(t, New(meadow(), geom.Vec3{}), square(grey, at(0, 0, 0), 15), square(grey, at(0, height+finestCell, 0), half))
		// This is the view factor from a point to a parallel square that is centred over it.
		k := half / math.Hypot(half, height)
		want := 1 - 4/math.Pi*k*math.Atan(k)
		if got := float64(v.Ambient[4*v.index(at(0, finestCell, 0))+3]) / 255; math.Abs(got-want) > 0.2 {
			t.Errorf("under a roof %v m wide %.2f of the sky is open, not %.2f", 2*half, got, want)
		}
		if open := v.Ambient[4*v.index(at(14, finestCell, 14))+3]; open < 250 {
			t.Errorf("far from the roof the sky is %d", open)
		}
	}
}

func TestBounceAndGlowTakeTheColourOfWhatIsNear(t *testing.T) {
	red, blue := mesh.Material{Colour: [4]float32{0.8, 0, 0, 1}}, mesh.Material{Colour: [4]float32{0, 0, 0.8, 1}}
	neon := mesh.Material{NightGlow: [3]float32{0, 4, 0}}
	nodes := []*mesh.Node{square(red, at(-5, 0, 0), 5), square(blue, at(5, 0, 0), 5), square(neon, at(0, 0.1, 4), 0.2)}
	light := func(v *Volume, pix []byte, p geom.Vec3) []byte { return pix[4*v.index(p):][:3] }
	day := mustVolume(t, New(meadow(), geom.Vec3{}), nodes...)
	overRed, overBlue := light(day, day.Ambient, at(-5, 1, 0)), light(day, day.Ambient, at(5, 1, 0))
	if overRed[0] < 2*overRed[2] || overBlue[2] < overBlue[0] || day.Glow != nil {
		t.Errorf("the bounce is %v over red and %v over blue, and there are %d bytes of glow by day", overRed, overBlue, len(day.Glow))
	}
	night := mustVolume(t, New(meadow(), sunAt(24)), nodes...)
	if near, far := light(night, night.Glow, at(0.5, 0.1, 4)), light(night, night.Glow, at(0, 0.1, 0)); near[0] != 0 || near[1] < 40 || slices.Max(far) != 0 {
		t.Errorf("the glow is %v by a green light and %v away from it", near, far)
	}
}

func TestAVolumeIsBoundedOnAnySite(t *testing.T) {
	d := New(meadow(), geom.Vec3{})
	if v := mustVolume(t, d, &mesh.Node{}); v != nil {
		t.Error("an empty scene has a volume")
	}
	if v := mustVolume(t, d, square(mesh.Material{}, geom.Vec3{}, 5000)); len(v.Ambient) > 4*mostCells {
		t.Errorf("a site 10 km wide has %v cells", v.Size)
	}
}

func TestTheWeatherMovesOnlyTheClouds(t *testing.T) {
	in := func(weather uint64) *Daylight {
		return New(&mesh.Scene{Sun: mesh.Sun{Towards: geom.Vec3{X: 1, Y: 1}}, Horizon: mesh.Horizon{Weather: weather}}, geom.Vec3{})
	}
	a, b := in(1), in(2)
	if a.Clouds.Shift == b.Clouds.Shift {
		t.Errorf("both have their clouds at %v", a.Clouds.Shift)
	}
	if b.Clouds.Shift = a.Clouds.Shift; *a != *b {
		t.Error("the light differs too")
	}
}
