package terrain

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestATiltedPadIsGradedToItsPlane(t *testing.T) {
	f, tilt := sampled(t, 30, 30, 0.2, flat), geom.Vec2{X: 0.12, Z: -0.05}
	pad := Pad{Outline: box(-5, -1, 5, 1), Floor: -0.65, Ceiling: -0.65, Tilt: tilt}
	result := graded(t, f, Earthworks{Pads: []Pad{pad}})
	for i := range 101 * 21 {
		p := geom.Vec2{X: float64(i%101)/10 - 5, Z: float64(i/101)/10 - 1}
		if miss := f.At(p) - p.Dot(tilt); miss > millimetre || miss < -0.04 {
			t.Fatalf("the pad is %v m out at %v", miss, p)
		}
	}
	if len(result.Walls) != 0 || result.SteepestBank > 1.0/3 {
		t.Errorf("%d walls, and banks of %v", len(result.Walls), result.SteepestBank)
	}
}

func TestACutTooDeepForAWallIsAFaceOfRock(t *testing.T) {
	f := sampled(t, 30, 30, 0.2, flat)
	result := graded(t, f, Earthworks{Pads: []Pad{levelPad(disc(0, 0, 3), -3)}, TallestWall: 1.3})
	if len(result.Walls) != 0 || result.SteepestBank > 1.0/3 {
		t.Errorf("%d walls, and banks of %v", len(result.Walls), result.SteepestBank)
	}
	for _, out := range disc(0, 0, 1) {
		if slope := (f.At(out.Scale(4.2)) - f.At(out.Scale(3.7))) / 0.5; math.Abs(slope-faceSlope) > 0.25 {
			t.Fatalf("towards %v the face has a slope of %v", out, slope)
		}
	}
}

func TestLimitedWallsAreLowAndStayWithinTheirLand(t *testing.T) {
	walls := 0
	for seed := range uint64(10) {
		f, works := scattered(t, seed)
		works.TallestWall = 1.3
		result := graded(t, f, works)
		checkPads(t, seed, f, works.Pads, result.Walls)
		checkPonds(t, seed, f, works.Ponds, result.Ponds)
		for _, w := range result.Walls {
			walls++
			for _, p := range w.Top {
				if works.Within[0].Dist(p.Plan()) > 0.05-w.Thickness/2 || p.Y-f.At(p.Plan()) > works.TallestWall {
					t.Fatalf("seed %d: a wall is at %v, over ground at %v", seed, p, f.At(p.Plan()))
				}
			}
		}
	}
	if walls == 0 {
		t.Error("no wall was built")
	}
}
