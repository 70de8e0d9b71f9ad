package terrain

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func levelField() *Field {
	return &Field{Min: geom.Vec2{X: -15, Z: -15}, Cell: 0.2, Cols: 151, Rows: 151, Heights: make([]float32, 151*151)}
}

func TestGradingSparesWhatIsKept(t *testing.T) {
	square := func(x float64) geom.Polygon { return geom.Bounds(geom.Vec2{X: x}).Grow(1).Polygon() }
	for _, level := range []float64{-1.2, 1.2} {
		f, kept, only := levelField(), square(4), func(p geom.Vec2) bool { return p.X > -3.1 }
		graded, err := f.Grade(t.Context(), Earthworks{
			Slope: 1.0 / 3, Pads: []Pad{{Outline: square(0), Floor: level, Ceiling: level, Solid: true}}, Kept: []Pad{{Outline: kept}}, Only: only,
		})
		if err != nil {
			t.Fatal(err)
		}
		for i, h := range f.Heights {
			if p := f.point(i); !only(p) && h != 0 || kept.Contains(p) && (h > 0 || h < -padSag-millimetre) {
				t.Fatalf("for a pad at %g, the ground at %v is at %g", level, p, h)
			}
		}
		if got := f.At(geom.Vec2{}); math.Abs(got-level) > millimetre || (len(graded.Walls) > 0) != (level < 0) {
			t.Errorf("a pad at %g lies at %g, with %d walls", level, got, len(graded.Walls))
		}
	}
}

func TestDistancesAreThoseOfTheNearestOutline(t *testing.T) {
	const reach = 4
	outlines := []geom.Polygon{{{X: -3}, {X: 2, Z: 1}, {Z: -5}}, {{X: 6, Z: 6}, {X: 20, Z: 9}}, {{X: -9, Z: 9}}}
	d := levelField().Distances(outlines, reach)
	for i, got := range d.Heights {
		p := d.point(i)
		if want := slices.Min([]float64{reach, outlines[0].Dist(p), outlines[1].Dist(p), outlines[2].Dist(p)}); math.Abs(float64(got)-want) > 1e-4 {
			t.Fatalf("%v is %g m away, not %g", p, want, got)
		}
	}
}
