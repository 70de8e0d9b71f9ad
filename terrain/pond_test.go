package terrain

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func found(t *testing.T, f *Field, search PondSearch) []Pond {
	t.Helper()
	ponds, err := f.FindPonds(t.Context(), search)
	if err != nil {
		t.Fatal(err)
	}
	return ponds
}

func TestFloodMatchesDrainingASunkenField(t *testing.T) {
	f := sampled(t, 50, 40, 1, cliffs(2))
	want := f.layer(infinity)
	for changed := true; changed; {
		changed = false
		for i, h := range f.Heights {
			level := h
			if !f.onRim(i, 2) {
				level = infinity
				for _, step := range f.steps() {
					level = min(level, max(h, want[i+step.offset]))
				}
			}
			changed, want[i] = changed || level != want[i], level
		}
	}
	if !slices.Equal(f.fillDepressions(), want) || slices.Equal(want, f.Heights) {
		t.Error("the levels differ, or the land has no hollow")
	}
}

func TestAPondTakesTheHollowOverLowerGroundThatDrains(t *testing.T) {
	hollow := geom.Vec2{X: 8, Z: -4}
	f := sampled(t, 40, 30, 0.2, func(x, z float64) float64 {
		return 0.05*x - 0.7*math.Exp(-math.Pow(hollow.Dist(geom.Vec2{X: x, Z: z})/4, 2))
	})
	ponds := found(t, f, PondSearch{Count: 1, Area: 30})
	if len(ponds) != 1 || !ponds[0].Shore.Contains(hollow) || math.Abs(ponds[0].Shore.Area()-30) > 10 {
		t.Errorf("got %v", ponds)
	}
}

func TestFoundPondsKeepClearAndAreDugAsFound(t *testing.T) {
	for seed := range uint64(8) {
		f := sampled(t, 44, 34, 0.2, Landform{Relief: float64(seed % 3), FeatureSize: 35, Roughness: 0.4}.Source(seed).Eval2)
		search := PondSearch{Count: 3, Area: 35, Within: box(-18, -13, 18, 13), Clearance: 0.8, Seed: seed}
		for x := -12.0; x <= 12; x += 8 {
			search.Avoid = append(search.Avoid, box(x, x/3-4, x+1, x/3+4))
		}
		ponds := found(t, f, search)
		dug := graded(t, f, Earthworks{Ponds: ponds, Within: []geom.Polygon{search.Within}}).Ponds
		if len(ponds) != 3 || len(dug) != 3 {
			t.Fatalf("seed %d: found %d ponds and dug %d", seed, len(ponds), len(dug))
		}
		checkPonds(t, seed, f, nil, dug)
		for i, pond := range dug {
			for _, p := range pond.Shore {
				if d := ponds[i].Shore.Dist(p); d > 0.15 || d < -0.4 || math.Abs(f.At(p)-pond.Level) > 0.01 || search.Within.Dist(p) > -1.3 {
					t.Fatalf("seed %d: the shore strays by %v m at %v", seed, ponds[i].Shore.Dist(p), p)
				}
			}
			for _, area := range search.Avoid {
				if gap := area.Gap(pond.Shore); gap < search.Clearance {
					t.Errorf("seed %d: a pond is %v m from what it must avoid", seed, gap)
				}
			}
		}
	}
}

func TestNoRoomGivesNoPond(t *testing.T) {
	if ponds := found(t, sampled(t, 20, 20, 0.2, flat), PondSearch{Count: 2, Area: 20, Avoid: []geom.Polygon{disc(0, 0, 13)}}); len(ponds) != 0 {
		t.Errorf("got %d", len(ponds))
	}
}

func TestPondsThatOverlapShareOneLevel(t *testing.T) {
	f := sampled(t, 30, 20, 0.2, func(x, _ float64) float64 { return x / 20 })
	low := f.PondIn(disc(-2, 0, 3))
	dug := graded(t, f, Earthworks{Ponds: []Pond{f.PondIn(disc(2, 0, 3)), low}}).Ponds
	// Two circles of radius 3, 4 apart, cover 50.36 m².
	if len(dug) != 1 || math.Abs(dug[0].Level-low.Level) > 0.001 || math.Abs(dug[0].Shore.Area()-50.36) > 1.5 {
		t.Errorf("got %v", dug)
	}
}

func TestWaterThatWouldRunOutIsLowered(t *testing.T) {
	f := sampled(t, 30, 20, 0.2, flat)
	dug := graded(t, f, Earthworks{Ponds: []Pond{{Shore: disc(0, 0, 4), Level: 0.2}}}).Ponds
	if len(dug) != 1 || dug[0].Level >= 0 {
		t.Fatalf("got %v", dug)
	}
}
