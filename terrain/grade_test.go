package terrain

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func disc(x, z, radius float64) (outline geom.Polygon) {
	for i := range 64 {
		outline = append(outline, geom.Vec2{X: radius}.Rotate(float64(i)*math.Pi/32).Add(geom.Vec2{X: x, Z: z}))
	}
	return outline
}

func box(left, top, right, bottom float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: left, Z: top}, geom.Vec2{X: right, Z: bottom}).Polygon()
}

func levelPad(outline geom.Polygon, level float64) Pad {
	return Pad{Outline: outline, Floor: level, Ceiling: level, Solid: true}
}

func flat(_, _ float64) float64 { return 0 }

func graded(t testing.TB, f *Field, works Earthworks) Grading {
	t.Helper()
	works.Slope = 1.0 / 3
	result, err := f.Grade(t.Context(), works)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestARoundPadOnLevelLandMovesTheEarthOfAFrustum(t *testing.T) {
	const radius, height, slope = 3.0, 0.9, 0.31
	top := radius + 0.2*math.Sqrt2 + shoulder
	foot := top + height/slope
	want := math.Pi * height * (top*top + top*foot + foot*foot) / 3
	for _, level := range []float64{height, -height} {
		f := sampled(t, 30, 30, 0.2, flat)
		got := graded(t, f, Earthworks{Pads: []Pad{levelPad(disc(0, 0, radius), level)}})
		if math.Abs(got.Fill-got.Cut-want*level/height) > 0.03*want || min(got.Cut, got.Fill) > 0.01 {
			t.Errorf("level %v: cut %.1f m³ and fill %.1f m³, for a frustum of %.1f m³", level, got.Cut, got.Fill, want)
		}
		if len(got.Walls) != 0 || got.SteepestBank < 0.3 || got.SteepestBank > 1.0/3 {
			t.Errorf("level %v: %d walls, and banks of %v", level, len(got.Walls), got.SteepestBank)
		}
		for _, p := range disc(0, 0, radius) {
			if miss := f.At(p) - level; miss > 0.001 || miss < -padSag-0.001 {
				t.Fatalf("level %v: the pad is %v m out at %v", level, miss, p)
			}
		}
	}
}

func TestADeepPitIsWalledAllRound(t *testing.T) {
	f := sampled(t, 30, 30, 0.2, flat)
	walls := graded(t, f, Earthworks{Pads: []Pad{levelPad(disc(0, 0, 3), -3)}}).Walls
	if len(walls) != 1 || walls[0].Top[0].Plan() != walls[0].Top[len(walls[0].Top)-1].Plan() {
		t.Fatalf("got %d walls, or one that is open", len(walls))
	}
	for _, p := range walls[0].Top {
		face := p.Plan().Len() - walls[0].Thickness/2
		if math.Abs(face-3-verge) > 0.05 || math.Abs(f.At(p.Plan().Unit().Scale(face))+3) > 0.05 {
			t.Fatalf("the wall's face is %v m out, where the ground is at %v", face, f.At(p.Plan().Unit().Scale(face)))
		}
	}
}

func TestOnAHillsideOnlyTheUphillSideIsWalled(t *testing.T) {
	f := sampled(t, 30, 30, 0.2, func(x, _ float64) float64 { return x / 2 })
	walls := graded(t, f, Earthworks{Pads: []Pad{levelPad(disc(0, 0, 3), 0)}}).Walls
	if len(walls) != 1 {
		t.Fatalf("got %d walls", len(walls))
	}
	top := walls[0].Top
	for _, end := range []geom.Vec3{top[0], top[len(top)-1]} {
		if math.Abs(end.Y-f.At(end.Plan())) > 0.001 || math.Abs(end.X) > 1.2 {
			t.Errorf("the wall ends at %v, over ground at %v", end, f.At(end.Plan()))
		}
	}
	if middle := top[len(top)/2]; middle.X < 3 || math.Abs(middle.Y-middle.X/2-0.2) > 0.1 {
		t.Errorf("the middle of the wall is at %v", middle)
	}
}

func TestMasonryHoldsTheEarthBesideALowerPad(t *testing.T) {
	f := sampled(t, 30, 30, 0.2, flat)
	graded(t, f, Earthworks{Pads: []Pad{levelPad(box(-2, -9, -1, 9), -1), levelPad(box(0, -9, 1, 9), 0.5)}})
	for x, want := range map[float64]float64{-1.5: -1, -0.1: -0.85, 0.5: 0.5, 1.2: 0.5} {
		if got := f.Eval2(x, 0); math.Abs(got-want) > 0.05 {
			t.Errorf("at x = %v the ground is at %v, want %v", x, got, want)
		}
	}
}

// scattered returns land of some relief, with lanes and ponds on it at careless heights.
func scattered(t testing.TB, seed uint64) (*Field, Earthworks) {
	random := rand.New(rand.NewPCG(seed, 0))
	relief := []float64{0, 1, 2.5, 6, 15}[seed%5]
	land := Landform{Relief: relief, FeatureSize: 35, Roughness: 0.4, Warp: 0.3}.Source(seed)
	f := sampled(t, 50, 40, []float64{0.2, 0.2, 0.5}[seed%3], land.Eval2)
	works := Earthworks{Within: []geom.Polygon{box(-16, -12, 16, 12)}, KeepClear: []geom.Polygon{disc(14, 10, 2)}}
	for range 14 {
		at := geom.Vec2{X: random.Float64()*22 - 11, Z: random.Float64()*14 - 7}
		outline := box(-3, -0.6, 3, 0.6).Moved(geom.Motion{Turn: random.Float64() * 7, Shift: at})
		pad := levelPad(outline, f.At(at)+random.NormFloat64()*0.4)
		switch random.IntN(5) {
		case 0:
			pad.Floor, pad.Solid = math.Inf(-1), false
		case 1:
			works.Ponds = append(works.Ponds, Pond{Shore: disc(at.X, at.Z, 1+2*random.Float64())})
			continue
		}
		works.Pads = append(works.Pads, pad)
	}
	trial := f.Crop(f.Bounds())
	graded(t, trial, Earthworks{Pads: works.Pads, Within: works.Within, KeepClear: works.KeepClear})
	for i, pond := range works.Ponds {
		works.Ponds[i].Level = min(f.PondIn(pond.Shore).Level, trial.PondIn(pond.Shore).Level)
	}
	return f, works
}

func underAWall(walls []Wall, p geom.Vec2) bool {
	for _, w := range walls {
		for k := 1; k < len(w.Top); k++ {
			if (geom.Segment{A: w.Top[k-1].Plan(), B: w.Top[k].Plan()}).Dist(p) <= w.Thickness/2 {
				return true
			}
		}
	}
	return false
}

func TestGradingKeepsItsPromisesOnAnyLand(t *testing.T) {
	for seed := range uint64(30) {
		f, works := scattered(t, seed)
		before := f.Crop(f.Bounds())
		result := graded(t, f, works)
		checkPads(t, seed, f, works.Pads, result.Walls)
		checkBanks(t, seed, before, f, works, result)
		checkPonds(t, seed, f, works.Ponds, result.Ponds)
		for i, h := range f.Heights {
			moved, p := float64(h-before.Heights[i]), f.point(i)
			if moved == 0 {
				continue
			}
			beyond := max(works.Within[0].Dist(p), -works.KeepClear[0].Dist(p))
			if beyond > featherReach+f.Cell || beyond > 0 && (moved > 0.001 || moved < -featherDepth-0.001) {
				t.Fatalf("seed %d: land %.2f m over the line moved by %v m", seed, beyond, moved)
			}
		}
	}
}

func checkPads(t *testing.T, seed uint64, f *Field, pads []Pad, walls []Wall) {
	t.Helper()
	for _, pad := range pads {
		for u := 0.0; u <= 1; u += 1.0 / 64 {
			for v := 0.0; v <= 1; v += 1.0 / 8 {
				p := pad.Outline[0].Lerp(pad.Outline[3], u).Lerp(pad.Outline[1].Lerp(pad.Outline[2], u), v)
				if f.At(p) > pad.Ceiling+0.001 {
					t.Fatalf("seed %d: a pad is %v m under the ground at %v", seed, f.At(p)-pad.Ceiling, p)
				}
			}
		}
		for _, w := range walls {
			for _, p := range w.Top {
				if d := pad.Outline.Dist(p.Plan()); d < w.Thickness/2-0.03 && p.Y > pad.Ceiling {
					t.Fatalf("seed %d: a wall is %v m from a pad at %v", seed, d, p)
				}
			}
		}
	}
}

// checkBanks looks for ground in the open that is over 1:3 and was made so.
func checkBanks(t *testing.T, seed uint64, before, after *Field, works Earthworks, result Grading) {
	t.Helper()
	slope := func(f *Field, p geom.Vec2) float64 {
		const e = 0.01
		return math.Hypot(f.Eval2(p.X+e, p.Z)-f.Eval2(p.X-e, p.Z), f.Eval2(p.X, p.Z+e)-f.Eval2(p.X, p.Z-e)) / (2 * e)
	}
	for i := range after.Heights {
		p := after.point(i).Add(geom.Vec2{X: after.Cell / 2, Z: after.Cell / 2})
		made, natural := slope(after, p), slope(before, p)
		// A cell on the edge of the works is part bank and part land, and may have a lip on steep land.
		allowed := 1.0 / 3
		if natural > 0.2 {
			allowed = 1.3*natural + leastStep/after.Cell
		}
		if made <= allowed || underAWall(result.Walls, p) ||
			slices.ContainsFunc(works.Pads, func(pad Pad) bool { return pad.Solid && pad.Outline.Dist(p) < after.Cell/2 }) {
			continue
		}
		t.Errorf("seed %d: a slope of %.3f at %v, where it was %.3f", seed, made, p, natural)
		return
	}
	if result.SteepestBank > 1.0/3 {
		t.Errorf("seed %d: the steepest bank is %v", seed, result.SteepestBank)
	}
}

func checkPonds(t *testing.T, seed uint64, f *Field, asked, got []Pond) {
	t.Helper()
	for _, pond := range asked {
		middle := geom.Bounds(pond.Shore...).Centre()
		if !slices.ContainsFunc(got, func(p Pond) bool { return p.Shore.Contains(middle) && f.At(middle) < p.Level }) {
			t.Errorf("seed %d: the pond at %v is dry", seed, middle)
		}
	}
	for _, pond := range got {
		if pond.Shore.Area() <= 0 {
			t.Errorf("seed %d: a shore runs clockwise", seed)
		}
		for i, h := range f.Heights {
			// Any sample under the water's level just outside the shore would be a leak.
			if p := f.point(i); float64(h) < pond.Level-0.02 && geom.Bounds(pond.Shore...).Grow(1).Contains(p) {
				if d := pond.Shore.Dist(p); d > 0.1 && d < max(f.Cell, 0.25) {
					t.Errorf("seed %d: the pond leaks at %v", seed, p)
					break
				}
			}
		}
	}
}

func TestGradeRefusesASlopeThatIsNotOne(t *testing.T) {
	if _, err := sampled(t, 5, 5, 1, flat).Grade(t.Context(), Earthworks{}); err == nil {
		t.Error("no error")
	}
}

func TestNoWorksChangeNothing(t *testing.T) {
	f := sampled(t, 5, 5, 1, cliffs(1))
	before := slices.Clone(f.Heights)
	if result := graded(t, f, Earthworks{}); result.Cut+result.Fill != 0 || !slices.Equal(before, f.Heights) {
		t.Errorf("got %+v", result)
	}
}
