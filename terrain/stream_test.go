package terrain

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

type levelOf func(x, z float64) float64

func (f levelOf) Eval2(x, z float64) float64 { return f(x, z) }

// riverbank samples 40 by 24 m of land.
func riverbank(t *testing.T, height levelOf) *Field {
	t.Helper()
	f, err := Sample(t.Context(), height, geom.Rect{Min: geom.Vec2{Z: -12}, Max: geom.Vec2{X: 40, Z: 12}}, 0.2)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func profiled(t *testing.T, f *Field, p StreamProfile) Stream {
	t.Helper()
	s, err := NewStream([]geom.Vec2{{X: 7, Z: -2}, {X: 20, Z: 2}, {X: 33}}, StreamShape{Width: 0.8 + 0.4*float64(p.Seed%4), Meander: 0.6, Seed: p.Seed})
	if err != nil {
		t.Fatal(err)
	}
	if s, err = f.Profile(s, p); err != nil {
		t.Fatal(err)
	}
	return s
}

func tallestFall(s Stream) (tallest float64) {
	for i, p := range s.Points[1:] {
		if p.Plan().Dist(s.Points[i].Plan()) < 0.15 {
			tallest = max(tallest, s.Points[i].Y-p.Y)
		}
	}
	return tallest
}

func TestACarvedBedHoldsItsStreamOnAnyLand(t *testing.T) {
	lands := []levelOf{
		func(_, _ float64) float64 { return 1 },
		func(x, z float64) float64 { return -x/5 + z/3 },
		func(x, _ float64) float64 { return -3*math.Tanh(4*(x-18)) - x/30 },
		func(x, z float64) float64 { return math.Sin(x/2)*math.Cos(z/3) - x/12 },
	}
	for seed := range uint64(8) {
		f := riverbank(t, lands[seed/2])
		before, s := slices.Clone(f.Heights), profiled(t, f, StreamProfile{Seed: seed})
		if err := f.Carve(t.Context(), Waterworks{Streams: []Stream{s}}); err != nil {
			t.Fatal(err)
		}
		for i, p := range s.Points[1:] {
			out := s.aside(i + 1).Scale(s.Widths[i+1]/2 + 0.3)
			bed, bank := f.At(p.Plan()), min(f.At(p.Plan().Add(out)), f.At(p.Plan().Sub(out)))
			if p.Y > s.Points[i].Y || bed > p.Y-0.05 || bank < p.Y+0.02 {
				t.Fatalf("seed %d: water at %v after %v, with its bed at %.2f and a bank at %.2f", seed, p, s.Points[i].Y, bed, bank)
			}
		}
		if !slices.Equal(f.Heights[:10*f.Cols], before[:10*f.Cols]) {
			t.Errorf("seed %d: land far from the stream has moved", seed)
		}
	}
}

func TestOnlySteepLandHasFalls(t *testing.T) {
	gentle, steep := riverbank(t, func(x, _ float64) float64 { return -x / 60 }), riverbank(t, func(x, _ float64) float64 { return -x / 5 })
	if fall := tallestFall(profiled(t, gentle, StreamProfile{})); fall > 0 {
		t.Errorf("a fall of %v m at 1:60", fall)
	}
	if fall := tallestFall(profiled(t, steep, StreamProfile{})); fall < 0.3 || fall > 1.2 {
		t.Errorf("a fall of %v m at 1:5", fall)
	}
	if fall := tallestFall(profiled(t, steep, StreamProfile{Waterfall: 2})); fall < 2 || fall > 2.5 {
		t.Errorf("a fall of %v m where 2 m was asked for", fall)
	}
}

func TestAProfileMeetsItsEndsAndPassesUnderItsCeilings(t *testing.T) {
	s, err := NewStream([]geom.Vec2{{X: 5}, {X: 35}}, StreamShape{Width: 1})
	if err != nil {
		t.Fatal(err)
	}
	p := StreamProfile{Inlet: new(-0.1), Outlet: new(-2.5), Ceilings: slices.Repeat([]float64{math.Inf(1)}, len(s.Points))}
	bridge := s.Points[30].Plan()
	p.Ceilings[30] = -2
	if s, err = riverbank(t, func(x, _ float64) float64 { return -x / 20 }).Profile(s, p); err != nil {
		t.Fatal(err)
	}
	under := s.Points[slices.Index(geom.Plan(s.Points), bridge)].Y
	if first, last := s.Points[0].Y, s.Points[len(s.Points)-1].Y; first != -0.1 || under > -2 || last != -2.5 {
		t.Errorf("it runs from %v, by %v under the bridge, to %v", first, under, last)
	}
}

func TestIsotonicRegressionMatchesItsMinMaxFormula(t *testing.T) {
	values := []float64{3, 5, 4, 1, 2, 2.5, -1, 4, -3}
	for i, got := range nonIncreasing(values) {
		want := math.Inf(1)
		for from := 0; from <= i; from++ {
			sum, most := 0.0, math.Inf(-1)
			for to := from; to < len(values); to++ {
				if sum += values[to]; to >= i {
					most = max(most, sum/float64(to-from+1))
				}
			}
			want = min(want, most)
		}
		if math.Abs(got-want) > 1e-12 {
			t.Errorf("value %d is %v, want %v", i, got, want)
		}
	}
}

func TestAFoundStreamRunsDownItsValleyAndRoundWhatItAvoids(t *testing.T) {
	floor := func(x float64) float64 { return 4 * math.Sin(x/7) }
	f := riverbank(t, func(x, z float64) float64 { return 3.5 - x/10 + 0.3*math.Abs(z-floor(x)) })
	rock := geom.Polygon{{X: 20, Z: floor(20)}}
	lines, err := f.FindStreams(t.Context(), StreamSearch{Count: 2, Length: 36, Sea: new(0.0), Avoid: []geom.Polygon{rock}, Clearance: 1})
	if err != nil || len(lines) != 2 {
		t.Fatal(len(lines), err)
	}
	main := lines[0]
	for _, p := range main[len(main)/3:] {
		if d := rock.Dist(p); d < 0.99 || d > 3 && math.Abs(p.Z-floor(p.X)) > 0.6 {
			t.Fatalf("it passes %v, where the valley is at %v", p, floor(p.X))
		}
	}
	if mouth := main[len(main)-1]; f.At(mouth) >= 0 || main[0].X > 15 {
		t.Errorf("it runs from %v to %v", main[0], mouth)
	}
	end := lines[1][len(lines[1])-1]
	if f.At(end) >= 0 && !slices.ContainsFunc(main, func(p geom.Vec2) bool { return p.Dist(end) < 0.3 }) {
		t.Errorf("the second ends on dry land, at %v", end)
	}
}

func TestWithNoOutletAStreamEndsInAHollow(t *testing.T) {
	f := riverbank(t, func(x, z float64) float64 { return math.Hypot(x-30, z-2) / 10 })
	if lines, err := f.FindStreams(t.Context(), StreamSearch{Count: 1, Length: 20}); lines != nil || err != nil {
		t.Errorf("with nowhere to end: %v, %v", lines, err)
	}
	lines, err := f.FindStreams(t.Context(), StreamSearch{Count: 1, Length: 20, PondRadius: 2})
	if err != nil || len(lines) != 1 || lines[0][len(lines[0])-1].Dist(geom.Vec2{X: 30, Z: 2}) > 0.3 {
		t.Error(lines, err)
	}
}

func TestACarvedPondIsBankedBelowAndSparesAPad(t *testing.T) {
	f := riverbank(t, func(x, _ float64) float64 { return (20 - x) / 5 })
	shore := geom.Bounds(geom.Vec2{X: 17, Z: -3}, geom.Vec2{X: 23, Z: 3}).Polygon()
	pad := Pad{Outline: geom.Bounds(geom.Vec2{X: 25, Z: -1}, geom.Vec2{X: 27, Z: 1}).Polygon(), Floor: math.Inf(-1), Ceiling: -1}
	if err := f.Carve(t.Context(), Waterworks{Ponds: []Pond{{Shore: shore, Level: 0}}, Pads: []Pad{pad}}); err != nil {
		t.Fatal(err)
	}
	for i, h := range f.Heights {
		p := f.point(i)
		if d := shore.Dist(p); d < -0.1 && h >= 0 || d > 0.1 && d < 0.5 && h <= 0 || pad.Outline.Contains(p) && h > -0.999 {
			t.Fatalf("the ground is at %v at %v, %v m from the shore", h, p, d)
		}
	}
}

func TestBadStreamsAreRefused(t *testing.T) {
	f, nan := riverbank(t, func(_, _ float64) float64 { return 0 }), math.NaN()
	line := []geom.Vec2{{}, {X: 9}}
	good := Stream{Points: []geom.Vec3{{}, {X: 9}}, Widths: []float64{1, 1}}
	second := func(_ Stream, err error) error { return err }
	_, noLength := f.FindStreams(t.Context(), StreamSearch{Count: 1})
	_, noField := (*Field)(nil).FindStreams(t.Context(), StreamSearch{Count: 1, Length: 9})
	for name, err := range map[string]error{
		"no line":      second(NewStream(nil, StreamShape{Width: 1})),
		"a point":      second(NewStream([]geom.Vec2{{}, {}}, StreamShape{Width: 1})),
		"no width":     second(NewStream(line, StreamShape{})),
		"NaN":          second(NewStream([]geom.Vec2{{}, {X: nan}}, StreamShape{Width: 1})),
		"no widths":    second(f.Profile(Stream{Points: good.Points}, StreamProfile{})),
		"few ceilings": second(f.Profile(good, StreamProfile{Ceilings: []float64{1}})),
		"NaN ceiling":  second(f.Profile(good, StreamProfile{Ceilings: []float64{1, nan}})),
		"upside down":  second(f.Profile(good, StreamProfile{Inlet: new(0.0), Outlet: new(1.0)})),
		"empty field":  second(new(Field).Profile(good, StreamProfile{})),
		"uphill":       f.Carve(t.Context(), Waterworks{Streams: []Stream{{Points: []geom.Vec3{{}, {X: 9, Y: 1}}, Widths: good.Widths}}}),
		"no shore":     f.Carve(t.Context(), Waterworks{Ponds: []Pond{{}}}),
		"no length":    noLength,
		"no field":     noField,
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestOddStreamsLeaveTheFieldWhole(t *testing.T) {
	f := riverbank(t, func(x, _ float64) float64 { return -x / 9 })
	for _, points := range [][]geom.Vec3{{{X: 5}, {X: 5}, {X: 9}, {X: 9}}, {{X: -500}, {X: -400}}, {{X: 5}, {X: 9}, {X: 5}}} {
		s, err := f.Profile(Stream{Points: points, Widths: slices.Repeat([]float64{1}, len(points))}, StreamProfile{Waterfall: 0.1})
		if err == nil {
			err = f.Carve(t.Context(), Waterworks{Streams: []Stream{s}})
		}
		if err != nil || f.check() != nil {
			t.Errorf("%v: %v, %v", points, err, f.check())
		}
	}
}
