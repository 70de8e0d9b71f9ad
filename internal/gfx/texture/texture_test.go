package texture

import (
	"image/color"
	"math"
	"testing"

	"github.com/puttscape/puttscape/internal/base/rng"
)

func TestEverySRGBByteSurvivesLinearLight(t *testing.T) {
	img := Paint(256, 1, func(u, _ float64) RGB { return Linear(color.Gray{uint8(u * 256)}) })
	for x := range 256 {
		if got := img.NRGBAAt(x, 0); got != (color.NRGBA{uint8(x), uint8(x), uint8(x), 255}) {
			t.Errorf("%d came back as %v", x, got)
		}
	}
	if got := Linear(color.Gray{128})[0]; math.Abs(float64(got)-0.21586) > 1e-5 {
		t.Errorf("middle grey is %v in linear light", got)
	}
}

func TestPaintHoldsWildColoursInRange(t *testing.T) {
	img := Paint(1, 1, func(_, _ float64) RGB { return RGB{-3, 7, float32(math.NaN())} })
	if got := img.NRGBAAt(0, 0); got != (color.NRGBA{0, 255, 0, 255}) {
		t.Errorf("got %v", got)
	}
}

func TestNormalMapMatchesTheDerivative(t *testing.T) {
	const side, amplitude, turn = 128, 0.1, 2 * math.Pi
	img := NormalMap(side, side, func(u, v float64) float64 { return amplitude * (math.Sin(turn*u) + math.Sin(turn*v)) })
	for y := range side {
		for x := range side {
			// The normal leans away from rising ground, and v runs down while green runs up.
			right := -amplitude * turn * math.Cos(turn*(float64(x)+0.5)/side)
			up := amplitude * turn * math.Cos(turn*(float64(y)+0.5)/side)
			length, got := math.Sqrt(right*right+up*up+1), img.NRGBAAt(x, y)
			for i, want := range []float64{right, up, 1} {
				if channel := []uint8{got.R, got.G, got.B}[i]; math.Abs(float64(channel)/127.5-1-want/length) > 0.01 {
					t.Fatalf("pixel %d, %d is %v", x, y, got)
				}
			}
		}
	}
}

func TestPatternsHaveNoSeam(t *testing.T) {
	const hair = 1e-7
	for name, pattern := range map[string]func(u, v float64) float64{
		"noise":   func(u, v float64) float64 { return Noise(1, u, v, 5, 1) },
		"fractal": func(u, v float64) float64 { return Fractal(2, u, v, 3, 4, 4) },
		"cells":   func(u, v float64) float64 { return Cells(3, u, v, 4, 6, 1).Dist },
	} {
		least, most := 1.0, 0.0
		for i := range 200 {
			at := float64(i) / 200
			if math.Abs(pattern(1-hair, at)-pattern(0, at)) > 1e-4 || math.Abs(pattern(at, 1-hair)-pattern(at, 0)) > 1e-4 {
				t.Fatalf("%s has a seam at %v", name, at)
			}
			least, most = min(least, pattern(at, 3*at)), max(most, pattern(at, 3*at))
		}
		if most-least < 0.25 {
			t.Errorf("%s runs only from %v to %v", name, least, most)
		}
	}
}

func TestCellsWithoutJitterAreAGrid(t *testing.T) {
	random := rng.New(1, "cells")
	for range 200 {
		u, v := random.Float64(), random.Float64()
		x, y := math.Mod(4*u, 1)-0.5, math.Mod(3*v, 1)-0.5
		got := Cells(1, u, v, 4, 3, 0)
		if math.Abs(got.Dist-math.Hypot(x, y)) > 1e-9 || math.Abs(got.Edge-(0.5-max(math.Abs(x), math.Abs(y)))) > 1e-9 {
			t.Fatalf("at %v, %v in its square: %+v", x, y, got)
		}
	}
}

func TestAStrokeKeepsItsAreaAcrossTheEdges(t *testing.T) {
	const side = 256
	for seed := range uint64(20) {
		s := Scatter{Seed: seed, Count: 1, Length: 0.6, Width: 0.25, Spread: math.Pi}
		at, covered := s.Draw(side), 0.0
		for i := range side * side {
			if at((float64(i%side)+0.5)/side, (float64(i/side)+0.5)/side).Depth > 0 {
				covered += 1.0 / (side * side)
			}
		}
		// Two parabolas enclose two thirds of their rectangle.
		size := 0.75 + 0.5*Hash(seed, 0, 2)
		if want := s.Length * s.Width * size * size * 2 / 3; math.Abs(covered/want-1) > 0.02 {
			t.Errorf("seed %d: it covers %v, not %v", seed, covered, want)
		}
	}
}

func TestRampAndTint(t *testing.T) {
	for at, want := range map[float64]RGB{-1: {}, 0.25: Grey(0.5), 0.5: Grey(1), 0.75: {1, 0.5, 0.5}, 2: {1, 0, 0}} {
		if got := Ramp(at, RGB{}, Grey(1), RGB{1, 0, 0}); got != want {
			t.Errorf("the ramp at %v is %v", at, got)
		}
	}
	if got := Tint(RGB{0.5, 0.5, 0}, RGB{0.25, 0.75, 0}); got != (RGB{0.5, 1, 1}) {
		t.Errorf("the tint is %v", got)
	}
}

func TestAGrainyNormalMapLosesOnlyItsLowestBits(t *testing.T) {
	const side, height = 64, 0.01
	surface := func(u, v float64) float64 { return height * Noise(1, u, v, 24, 24) }
	img, levels := NormalMap(side, side, surface), map[uint8]bool{}
	for i := range side * side {
		u, v := (float64(i%side)+0.5)/side, (float64(i/side)+0.5)/side
		right, up := (surface(u-1.0/side, v)-surface(u+1.0/side, v))*side/2, (surface(u, v+1.0/side)-surface(u, v-1.0/side))*side/2
		got := img.Pix[4*i]
		if levels[got%4] = true; math.Abs(float64(got)/127.5-1-right/math.Sqrt(right*right+up*up+1)) > 0.025 {
			t.Fatalf("pixel %d has a red of %d, for a slope of %.3f", i, got, right)
		}
	}
	if len(levels) != 1 {
		t.Errorf("the lowest bits take %d values", len(levels))
	}
}
