package terrain

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestReliefAndFeatureSizeAreInMetres(t *testing.T) {
	for _, l := range []Landform{
		{Relief: 3, FeatureSize: 40, Roughness: 0.2, Warp: 0.25},
		{Relief: 20, FeatureSize: 300, Roughness: 0.2},
	} {
		const hills, samplesAHill = 16, 12
		side := hills * l.FeatureSize
		f := sampled(t, side, side, l.FeatureSize/samplesAHill, l.Source(5).Eval2)
		// A hilltop is the highest ground within a third of the feature size.
		var tops, rise float64
		for i, h := range f.Heights {
			round := f.Crop(geom.Bounds(f.point(i)).Grow(l.FeatureSize / 3)).Heights
			if h == slices.Max(round) && !f.onRim(i, 1) {
				tops, rise = tops+1, rise+float64(h)
			}
		}
		if apart := side / math.Sqrt(tops); math.Abs(apart/l.FeatureSize-1) > 0.25 {
			t.Errorf("%+v: hills are %.0f m apart", l, apart)
		}
		if relief := 2 * rise / tops; math.Abs(relief/l.Relief-1) > 0.25 {
			t.Errorf("%+v: hills stand %.1f m over valleys", l, relief)
		}
	}
}

func TestEveryKindOfLandKeepsItsReliefAndIsItsOwn(t *testing.T) {
	plain := Landform{Relief: 4, FeatureSize: 30, Roughness: 0.4}
	var seen [][]float32
	for _, change := range []func(*Landform){
		func(*Landform) {},
		func(l *Landform) { l.Warp = 0.4 },
		func(l *Landform) { l.Ridges = 1 },
		func(l *Landform) { l.Dunes = 1 },
		func(l *Landform) { l.Terraces = 1 },
	} {
		l := plain
		change(&l)
		heights := sampled(t, 600, 600, 5, l.Source(1).Eval2).Heights
		if slices.ContainsFunc(seen, func(other []float32) bool { return slices.Equal(other, heights) }) {
			t.Errorf("%+v changes nothing", l)
		}
		seen = append(seen, heights)
		sorted := slices.Sorted(slices.Values(heights))
		if span := sorted[len(sorted)*39/40] - sorted[len(sorted)/40]; span < 3.6 || span > 4.4 {
			t.Errorf("%+v spans %v m", l, span)
		}
	}
}

func TestSmoothIsExactOnAPlaneAndInsideAParabola(t *testing.T) {
	for reach, f := range map[float64]formula{
		5: func(x, z float64) float64 { return 2*x - z },
		4: func(x, z float64) float64 { return x*x - x*z + z*z/2 },
	} {
		smooth := sampled(t, 10, 10, 1, f).Smooth()
		for x := -reach; x <= reach; x += 0.37 {
			if got, want := smooth.Eval2(x, -x*0.9), f(x, -x*0.9); math.Abs(got-want) > 1e-9 {
				t.Errorf("at %v: got %v, want %v", x, got, want)
			}
		}
	}
}

func TestBlurIsTheMeanOfASquare(t *testing.T) {
	f := sampled(t, 12, 7, 1, cliffs(1))
	for _, radius := range []int{0, 2, 20} {
		got := slices.Clone(f.Heights)
		blur(got, f.Cols, radius)
		for i := range got {
			side, sum := 2*radius+1, 0.0
			for k := range side * side {
				sum += f.At(f.Point(i%f.Cols+k%side-radius, i/f.Cols+k/side-radius))
			}
			if want := sum / float64(side*side); math.Abs(float64(got[i])-want) > 1e-5 {
				t.Fatalf("radius %d, sample %d: got %v, want %v", radius, i, got[i], want)
			}
		}
	}
}

func TestSampleRefusesWhatIsNoField(t *testing.T) {
	for _, cell := range []float64{0, -1, math.NaN(), 1e-3} {
		if _, err := Sample(t.Context(), formula(flat), geom.Rect{Max: geom.Vec2{X: 10, Z: 10}}, cell); err == nil {
			t.Errorf("a cell of %v was taken", cell)
		}
	}
}
