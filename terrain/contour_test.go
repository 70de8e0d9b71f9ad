package terrain

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestTheContourOfAConeIsACircleRoundIt(t *testing.T) {
	lines := sampled(t, 20, 20, 0.2, func(x, z float64) float64 { return -math.Hypot(x, z) }).Contours(-6)
	if len(lines) != 1 || lines[0][0] != lines[0][len(lines[0])-1] {
		t.Fatalf("got %d lines, or one that is open", len(lines))
	}
	if area := geom.Polygon(lines[0]).Area(); math.Abs(area-36*math.Pi) > 0.05 {
		t.Errorf("it encloses %v m², counter-clockwise", area)
	}
}

func TestContoursAreLevelUnbrokenAndHaveHighGroundOnTheLeft(t *testing.T) {
	const level = 0.3
	for seed := range uint64(10) {
		f := sampled(t, 60, 40, 2, cliffs(seed))
		crossings := 0
		for i, h := range f.Heights {
			if (i+1)%f.Cols != 0 && (h > level) != (f.Heights[i+1] > level) {
				crossings++
			}
			if i >= f.Cols && (h > level) != (f.Heights[i-f.Cols] > level) {
				crossings++
			}
		}
		inner := f.Bounds().Grow(-1e-9)
		for _, line := range f.Contours(level) {
			first, last := line[0], line[len(line)-1]
			if crossings -= len(line); first == last {
				crossings++
			} else if inner.Contains(first) || inner.Contains(last) {
				t.Fatalf("seed %d: a line runs from %v to %v", seed, first, last)
			}
			for i, p := range line[1:] {
				uphill := geom.Vec2{X: 1e-6} // along the side of a cell that p is on
				if math.Mod(p.X, f.Cell) == 0 {
					uphill = uphill.Left()
				}
				if f.At(p.Add(uphill)) < level {
					uphill = uphill.Scale(-1)
				}
				if math.Abs(f.At(p)-level) > 1e-6 || p.Sub(line[i]).Cross(uphill) <= 0 {
					t.Fatalf("seed %d: wrong at %v", seed, p)
				}
			}
		}
		if crossings != 0 {
			t.Errorf("seed %d: %d crossings are on no line", seed, crossings)
		}
	}
}
