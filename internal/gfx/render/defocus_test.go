package render

import (
	"image"
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/srgb"
)

// blurred runs depth of field on a square picture, given each pixel's light and radius.
func blurred(t *testing.T, side int, pixel func(x, y int) (light float32, radius float64)) func(x, y int) float64 {
	t.Helper()
	d := newDefocus(make([]halfVec, side*side), image.Pt(side, side))
	for i := range d.sharp {
		light, radius := pixel(i%side, i/side)
		d.sharp[i].set(grey(light))
		d.set(i%side, i/side, radius)
	}
	if err := d.apply(t.Context()); err != nil {
		t.Fatal(err)
	}
	return func(x, y int) float64 { return float64(d.sharp[y*side+x].y.float()) }
}

func TestAHighlightBecomesAnEvenDiscWithAllItsLight(t *testing.T) {
	const side, middle, lamp = 140, 66, 1000
	for _, radius := range []float64{2.5, -4, 8, 13, -30, 47} {
		light := blurred(t, side, func(x, y int) (float32, float64) {
			if x == middle && y == middle {
				return lamp, radius
			}
			return 0, radius
		})
		r, total := math.Abs(radius), 0.0
		even, soft := lamp/(math.Pi*r*r), 1+0.3*r
		for i := range side * side {
			got, away := light(i%side, i/side), math.Hypot(float64(i%side-middle), float64(i/side-middle))
			if away < r-soft && math.Abs(got/even-1) > 0.2 || away > r+soft && got > even/50 {
				t.Fatalf("radius %g: %.1f pixels out the light is %g; within the disc it should be %g", radius, away, got, even)
			}
			total += got
		}
		// The picture's edge cuts the widest disc's neighbourhood, which is made up for.
		if math.Abs(total/lamp-1) > 0.03 && r < 40 {
			t.Errorf("radius %g: the disc holds %g of the light", radius, total/lamp)
		}
	}
}

func TestWhatIsSharpNeitherLeaksIntoBlurBehindItNorIsCoveredByIt(t *testing.T) {
	light := blurred(t, 80, func(x, _ int) (float32, float64) {
		if x < 37 {
			return 5, 0
		}
		return 0.1, 14
	})
	for x := range 80 {
		if want := map[bool]float64{true: 5, false: 0.1}[x < 37]; math.Abs(light(x, 40)-want) > 1e-3 {
			t.Errorf("column %d is %g, not %g", x, light(x, 40), want)
		}
	}
}

func TestNearBlurSpreadsEvenlyOverBothSidesOfItsOutline(t *testing.T) {
	for _, radius := range []float64{5, 20} {
		light := blurred(t, 100, func(x, _ int) (float32, float64) {
			if x < 48 {
				return 1, -radius
			}
			return 0.2, 0
		})
		for x := range 100 {
			// This is the share of a disc that lies beyond a chord.
			h := min(max((float64(x)+0.5-48)/radius, -1), 1)
			want := 0.2 + 0.8*(math.Acos(h)-h*math.Sqrt(1-h*h))/math.Pi
			if math.Abs(light(x, 50)-want) > 0.02 {
				t.Errorf("radius %g: column %d is %.3f, not %.3f", radius, x, light(x, 50), want)
			}
		}
	}
}

func TestASlopeThroughTheFocusShowsNoSeamsBetweenLayers(t *testing.T) {
	// Blurring leaves a linear ramp of light as it is, whatever the radius.
	ramp := func(x int) float64 { return 0.1 + float64(x)/100 }
	light := blurred(t, 96, func(x, y int) (float32, float64) { return float32(ramp(x)), float64(48-y) / 3 })
	for y := range 96 {
		for x := 24; x < 72; x++ {
			if math.Abs(light(x, y)-ramp(x)) > 0.003 {
				t.Fatalf("(%d, %d) is %g, not %g", x, y, light(x, y), ramp(x))
			}
		}
	}
}

// wall returns an upright square that faces +Z.
func wall(m *mesh.Material, centre geom.Vec3, half float64) *mesh.Part {
	return quad(m, centre.Add(at(-half, -half, 0)), centre.Add(at(half, -half, 0)), centre.Add(at(half, half, 0)), centre.Add(at(-half, half, 0)))
}

func TestBlurHasTheThinLensCircleOfConfusion(t *testing.T) {
	const side, fov, focus, fNumber = 128, 0.2, 4.0, 0.35
	for _, depth := range []float64{2.5, 12} {
		speck := depth * math.Tan(fov/2) * 2 / side // a pixel on each side of the axis
		r := mustNew(t, sceneOf(wall(glowing(8, 8, 8), at(0, 9, -depth), speck), wall(glowing(0, 0, 0), at(0, 9, -depth-0.001), 9)), plain())
		img := mustDraw(t, r, Shot{Camera: Camera{Eye: at(0, 9, 0), Target: at(0, 9, -focus), FOV: fov}, Width: side, Height: side, Aperture: fNumber})
		// The mean square distance from the middle of an even disc is half the square of its radius.
		var total, moment float64
		for i := range side * side {
			light, x, y := srgb.Decode(float64(img.Pix[4*i])/255), float64(i%side)+0.5-side/2, float64(i/side)+0.5-side/2
			total, moment = total+light, moment+light*(x*x+y*y)
		}
		// By the lens equation, with the sensor where the focus is sharp.
		sensor := 0.012 / math.Tan(fov/2)
		focalLength := 1 / (1/sensor + 1/focus)
		sharpAt := 1 / (1/focalLength - 1/depth)
		want := sensor / fNumber * math.Abs(sharpAt-sensor) / sharpAt / 0.024 * side / 2
		if got := math.Sqrt(2 * moment / total); math.Abs(got/want-1) > 0.06 {
			t.Errorf("at %g m the blur's radius is %.1f pixels, not %.1f", depth, got, want)
		}
	}
}

func TestEachStopOfExposureDoublesTheLight(t *testing.T) {
	r := mustNew(t, sceneOf(floor(glowing(0.1, 1.6, 0), 0, 50)), plain())
	shot := fromAbove(2, 4)
	shot.Exposure = -2
	pixel := mustDraw(t, r, shot).RGBAAt(1, 1)
	checkLight(t, "red", pixel.R, 0.025)
	checkLight(t, "green, which would have been rolled off", pixel.G, 0.4)
}
