package terrain

import (
	"math"
	"slices"
	"testing"
)

func eroded(t *testing.T, f *Field, amount float64) *Field {
	t.Helper()
	f = f.Crop(f.Bounds())
	if err := f.Erode(t.Context(), 1, amount); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestRainMovesEarthDownhillAndLosesNone(t *testing.T) {
	before := sampled(t, 80, 80, 0.8, Landform{Relief: 3, FeatureSize: 35, Roughness: 0.4}.Source(1).Eval2)
	lastMoved := 0.0
	for _, amount := range []float64{0.5, 1, 4} {
		var gained, moved, lifted float64
		for i, h := range eroded(t, before, amount).Heights {
			change := float64(h - before.Heights[i])
			gained, moved, lifted = gained+change, moved+math.Abs(change), lifted+change*float64(before.Heights[i])
		}
		if math.Abs(gained) > moved/1000 || moved <= lastMoved || lifted > -moved/10 {
			t.Errorf("amount %v: gained %v of %v moved, and lifted it by %v", amount, gained, moved, lifted)
		}
		lastMoved = moved
	}
}

func TestNoRainAndLevelLandChangeNothing(t *testing.T) {
	for amount, f := range map[float64]*Field{0: sampled(t, 20, 20, 1, cliffs(1)), 1: sampled(t, 20, 20, 1, flat)} {
		if !slices.Equal(eroded(t, f, amount).Heights, f.Heights) {
			t.Errorf("amount %v changed the land", amount)
		}
	}
}

func TestACliffSlumpsToTheTalus(t *testing.T) {
	f := sampled(t, 20, 4, 0.5, func(x, _ float64) float64 { return math.Copysign(1.5, x+0.25) })
	for range 500 {
		f.slump()
	}
	for x := -9.0; x < 9; x += 0.5 {
		if got, want := f.Eval2(x, 0), min(max((x+0.25)*talus, -1.5), 1.5); math.Abs(got-want) > 0.05 {
			t.Errorf("at %v: got %v, want %v", x, got, want)
		}
	}
}
