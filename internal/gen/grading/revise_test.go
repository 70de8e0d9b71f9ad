package grading

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/circuit"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// incline returns a plot on a plane that rises along X, and falls along Z by a tenth of that. It has no knolls or ponds.
func incline(t testing.TB, slope float64) plot {
	t.Helper()
	p := newPlot(t, landform.Land{Surveyed: true, Source: landform.LevelFunc(func(p geom.Vec2) float64 { return slope * (p.X - 22 - (p.Z+16)/10) })})
	p.Ponds = 0
	return p
}

func (p plot) course(t testing.TB) *site.Course { return new(p.shaped(t).Course(p.stakes).WithIDs()) }

func circuitOf(c *site.Course) circuit.Circuit {
	return circuit.Circuit{Gate: c.Gate, Holes: slices.Clone(c.Holes), Walkways: slices.Clone(c.Walkways), Landmarks: c.Landmarks}
}

func (p plot) revise(t testing.TB, base *site.Course, built circuit.Circuit, edits WaterEdits) (*site.Course, []Warning, error) {
	t.Helper()
	draft, err := NewDraft(base, edits, p.Options)
	if err != nil {
		return nil, nil, err
	}
	r, err := draft.Shape(t.Context(), p.stakes, built, p.Options)
	return new(r.Course(p.stakes).After(base)), r.Warnings, err
}

// revised also holds the result to what every revision promises.
func (p plot) revised(t testing.TB, base *site.Course, built circuit.Circuit, edits WaterEdits) *site.Course {
	t.Helper()
	before := slices.Clone(base.Ground.Heights)
	c, _, err := p.revise(t, base, built, edits)
	if err != nil {
		t.Fatal(err)
	} else if !slices.Equal(before, base.Ground.Heights) {
		t.Fatal("the base's ground was changed")
	}
	changed := revision.Changed(base, c).Reaching(regradeReach + c.Ground.Cell)
	for _, m := range (&grader{options: p.Options, stakes: p.stakes}).mounds() {
		changed = changed.With(m.Outline)
	}
	for i, h := range c.Ground.Heights {
		if at := pointOf(c.Ground, i); h != before[i] && !changed.Contains(at) {
			t.Fatalf("the ground at %v has moved by %.3f m, far from any change", at, h-before[i])
		}
	}
	for _, h := range c.Holes {
		v, least := h.Tiles[0].Vertices, math.Inf(1)
		for i := range 31 * 7 {
			at := v[0].Lerp(v[3], float64(i%31)/30).Add(v[1].Sub(v[0]).Scale(float64(i/31) / 6))
			least = min(least, at.Y-c.Ground.At(at.Plan()))
		}
		if least < dimension.BedDepth-0.002 || least > dimension.BedDepth+0.03 {
			t.Errorf("hole %d is %.3f m over the ground", h.Number, least)
		}
	}
	if c.Audit.SteepestBank > dimension.BankSlope {
		t.Errorf("a bank has a slope of %.3f", c.Audit.SteepestBank)
	}
	holdsItsWater(t, c)
	return c
}

func holdsItsWater(t testing.TB, c *site.Course) {
	t.Helper()
	const bank, slack = 0.35, 0.03 // m out; m
	waters := c.Waters()
	for _, pond := range c.Ponds {
		if middle := geom.Bounds(pond.Shore...).Centre(); pond.Shore.Contains(middle) && c.Ground.At(middle) > pond.Level {
			t.Errorf("%s has no bed", pond.ID)
		}
		for _, p := range pond.Shore {
			for _, out := range []geom.Vec2{{X: bank}, {X: -bank}, {Z: bank}, {Z: -bank}} {
				if at := p.Add(out); waters.Dist(at, site.Water, bank) > 0.9*bank && c.Ground.At(at) < pond.Level-slack {
					t.Fatalf("%s runs out at %v", pond.ID, at)
				}
			}
		}
	}
	for _, s := range c.Streams {
		for i, p := range s.Points[1:] {
			if p.Y > s.Points[i].Y || i < len(s.Points)-2 && c.Ground.At(p.Plan()) > s.Points[i].Y {
				t.Fatalf("%s runs uphill or underground at %v", s.ID, p)
			}
		}
	}
}

// volumes returns the true cut and fill of a course on a plot's land.
func (p plot) volumes(c *site.Course) (cut, fill float64) {
	for i, h := range c.Ground.Heights {
		by := float64(h-p.natural.Heights[i]) * c.Ground.Cell * c.Ground.Cell
		cut, fill = cut+max(-by, 0), fill+max(by, 0)
	}
	return cut, fill
}

func TestAnEmptyRevisionChangesNoBit(t *testing.T) {
	p := newPlot(t, parkland(2, 6))
	base := p.course(t)
	if c := p.revised(t, base, circuitOf(base), WaterEdits{}); c.Ground != base.Ground || !reflect.DeepEqual(c.Walls, base.Walls) ||
		!reflect.DeepEqual(c.Ponds, base.Ponds) || !reflect.DeepEqual(c.Audit, base.Audit) {
		t.Error("something was changed")
	}
}

func TestAHillsideIsHealedWhereAHoleHasGone(t *testing.T) {
	p := incline(t, 0.25)
	p.Holes = append(p.Holes, lane(7, box(4, -0.6, 10, 0.6), p.natural.Eval2(7, 0)))
	base := p.course(t)
	near := func(w site.Wall) bool { return w.Top[len(w.Top)/2].Plan().Dist(geom.Vec2{X: 7}) < 5 }
	if !slices.ContainsFunc(base.Walls, near) {
		t.Fatal("the hole has no wall to leave behind")
	}
	built := circuitOf(base)
	built.Holes = built.Holes[:6]
	c := p.revised(t, base, built, WaterEdits{})
	if want := slices.DeleteFunc(slices.Clone(base.Walls), near); !reflect.DeepEqual(c.Walls, want) {
		t.Errorf("%d walls are left, and the other holes had %d", len(c.Walls), len(want))
	}
	// The cut's banks ran on past the healing, so a shallow hollow is left, with no bench or step in it.
	var deepest, left float64
	for i, h := range c.Ground.Heights {
		if at := pointOf(c.Ground, i); box(3.5, -1, 10.5, 1).Contains(at) {
			deepest, left = max(deepest, float64(p.natural.Heights[i]-base.Ground.Heights[i])), max(left, math.Abs(float64(p.natural.Heights[i]-h)))
			if slope := c.Ground.Slope(at).X; slope < 0.1 || slope > dimension.BankSlope {
				t.Fatalf("the ground at %v has a slope of %.2f", at, slope)
			}
		}
	}
	if left > deepest/2 {
		t.Errorf("%.2f m is left of a cut of %.2f m", left, deepest)
	}
}

func TestMovedHolesAreBeddedAndTheVolumesStayTrue(t *testing.T) {
	random := rng.New(1, "moves")
	for _, trial := range []struct {
		slope, tolerance float64
		surveyed         bool
	}{{0.05, 0.1, false}, {0.2, 0.1, false}, {0.3, 0.01, true}} {
		p := incline(t, trial.slope)
		p.stakes.Ponds, p.PondLevels = []geom.Polygon{disc(-8, 0, 2)}, []*float64{nil}
		c := p.course(t)
		pond := c.Ponds[0]
		if trial.surveyed {
			p.Survey = p.natural
		}
		for range 4 {
			built, at := circuitOf(c), geom.Vec2{X: 6 + 3*random.Float64(), Z: 8 * (random.Float64() - 0.5)}
			built.Holes = append(built.Holes[:6], lane(7, box(-3, -0.6, 3, 0.6).Moved(geom.Motion{Turn: 3 * random.Float64(), Shift: at}), p.natural.At(at)))
			c = p.revised(t, c, built, WaterEdits{})
		}
		if cut, fill := p.volumes(c); math.Abs(c.Audit.Cut-cut)+math.Abs(c.Audit.Fill-fill) > trial.tolerance*(cut+fill) {
			t.Errorf("on a slope of %g the audit has %.1f m³ of cut and %.1f of fill, which are truly %.1f and %.1f", trial.slope, c.Audit.Cut, c.Audit.Fill, cut, fill)
		}
		if !reflect.DeepEqual(c.Ponds, []site.Pond{pond}) {
			t.Error("a pond that no hole came near was changed")
		}
	}
}

// brookside returns a course with a stream that runs under the middle walkway, to a pond.
func brookside(t *testing.T) (plot, *site.Course) {
	t.Helper()
	p := incline(t, 0.08)
	base := p.course(t)
	c := p.revised(t, base, circuitOf(base), WaterEdits{
		Ponds: []PondEdit{{Shore: disc(-8, 0, 2)}}, Streams: []StreamEdit{{Line: []geom.Vec2{{X: 11, Z: 1}, {X: -7}}, Width: 1}},
	})
	if len(c.Ponds) != 1 || len(c.Streams) != 1 || !bridged(c.Walkways[1]) || bridged(c.Walkways[0]) {
		t.Fatalf("there are %d ponds and %d streams, and the spans over it are %v", len(c.Ponds), len(c.Streams), c.Walkways[1].Spans)
	}
	return p, c
}

func bridged(w site.Walkway) bool {
	return slices.ContainsFunc(w.Spans, func(s site.Span) bool { return s.Support == site.OnBridge })
}

func endsIn(s site.Stream, pond site.Pond) bool {
	end := s.Points[len(s.Points)-1]
	return pond.Shore.Contains(end.Plan()) && math.Abs(end.Y-pond.Level) < 0.001
}

func TestWaterIsEditedByID(t *testing.T) {
	p, base := brookside(t)
	was := base.Streams[0]
	edited := func(t *testing.T, e WaterEdits) *site.Course { return p.revised(t, base, circuitOf(base), e) }
	t.Run("a stream follows its pond", func(t *testing.T) {
		c := edited(t, WaterEdits{Ponds: []PondEdit{{ID: "pond_01", Shore: disc(-10, -4, 1.5)}}})
		if s := c.Streams[0]; c.Ponds[0].ID != "pond_01" || s.ID != was.ID || !endsIn(s, c.Ponds[0]) || !slices.Equal(s.Points[:30], was.Points[:30]) {
			t.Errorf("%s ends at %v, and %s lies at %.2f", s.ID, s.Points[len(s.Points)-1], c.Ponds[0].ID, c.Ponds[0].Level)
		}
	})
	t.Run("a stream that has gone leaves no bed or bridge", func(t *testing.T) {
		c := edited(t, WaterEdits{Removed: []string{was.ID}})
		if len(c.Streams) > 0 || !reflect.DeepEqual(c.Ponds, base.Ponds) || bridged(c.Walkways[1]) {
			t.Errorf("there are %d streams, and the spans are %v", len(c.Streams), c.Walkways[1].Spans)
		}
		if at := (geom.Vec2{X: 7, Z: 0.8}); math.Abs(c.Ground.At(at)-p.natural.At(at)) > 0.05 || base.Ground.At(at) > p.natural.At(at)-0.2 {
			t.Errorf("its bed was at %.2f and is at %.2f, in land at %.2f", base.Ground.At(at), c.Ground.At(at), p.natural.At(at))
		}
	})
	t.Run("a stream whose pond has gone sinks", func(t *testing.T) {
		c, warnings, err := p.revise(t, base, circuitOf(base), WaterEdits{Removed: []string{"pond_01"}})
		if err != nil || len(c.Ponds) > 0 || !slices.Equal(c.Streams[0].Points, was.Points) || len(warnings) != 1 {
			t.Errorf("the error is %v, and the warnings %v", err, warnings)
		}
	})
	t.Run("a pond divides a stream", func(t *testing.T) {
		c := edited(t, WaterEdits{Ponds: []PondEdit{{Shore: disc(6, 0.7, 1.5)}}})
		if len(c.Streams) != 2 || !endsIn(c.Streams[0], c.Ponds[1]) || !reflect.DeepEqual(c.Ponds[0], base.Ponds[0]) {
			t.Fatalf("there are %d streams and %d ponds", len(c.Streams), len(c.Ponds))
		}
		if out := c.Streams[1].Points; out[0].Y != c.Ponds[1].Level || !slices.Equal(out[len(out)-20:], was.Points[len(was.Points)-20:]) {
			t.Error("the outflow is not the old stream")
		}
	})
	t.Run("a stream that moves takes its bridge along", func(t *testing.T) {
		c := edited(t, WaterEdits{Streams: []StreamEdit{{ID: was.ID, Motion: geom.Motion{Shift: geom.Vec2{Z: 3.5}}}}})
		w := c.Walkways[1]
		for _, s := range w.Spans {
			if over := w.Points[s.First].Z < 3.9 && w.Points[s.Last].Z > 3.9; over != (s.Support == site.OnBridge) {
				t.Errorf("the span from %v to %v rests on %s", w.Points[s.First], w.Points[s.Last], s.Support)
			}
		}
		if len(c.Ponds) != 1 || !endsIn(c.Streams[0], c.Ponds[0]) {
			t.Errorf("it has not been led to its pond, and there are %d", len(c.Ponds))
		}
	})
	t.Run("a pond gives way to a hole", func(t *testing.T) {
		built := circuitOf(base)
		built.Holes = append(built.Holes, lane(7, box(-11, -3, -9.8, 3), base.Ponds[0].Level+0.4))
		c := p.revised(t, base, built, WaterEdits{})
		if pond := c.Ponds[0]; pond.ID != "pond_01" || pond.Shore.Gap(built.Holes[6].Outline()[0]) < 0.7 {
			t.Errorf("%s is %.2f m from the hole", pond.ID, pond.Shore.Gap(built.Holes[6].Outline()[0]))
		}
	})
	t.Run("the quick check agrees with the refusal", func(t *testing.T) {
		for want, shore := range map[string]geom.Polygon{"hole 4": disc(0, 7, 1.5), "outside the site": disc(21, 0, 2), "the forecourt": disc(-2.5, 13, 1)} {
			_, _, err := p.revise(t, base, circuitOf(base), WaterEdits{Ponds: []PondEdit{{Label: Label{"pond[0]", "pond 1"}, Shore: shore}}})
			if quick := NewWaterFit(base).Pond(shore); err == nil || quick == nil || !strings.Contains(err.Error(), want) || !strings.Contains(quick.Error(), want) {
				t.Errorf("the refusal is %v and the check says %v, with %s in the way", err, quick, want)
			}
		}
		if err := NewWaterFit(base).Shifted(was.ID, geom.Motion{Shift: geom.Vec2{Z: 7.5}}); err == nil || !strings.Contains(err.Error(), "hole 4") {
			t.Errorf("a stream through a hole gets %v", err)
		}
	})
}

func TestAMoundMovesTheGroundAndLeavesTheHolesBedded(t *testing.T) {
	p := incline(t, 0.05)
	base, middle := p.course(t), geom.Vec2{X: 7.5, Z: 3}
	inLayout := disc(middle.X, middle.Z, 6).Moved(p.stakes.Plot.Frame().LayoutToWorld().Inverse())
	for want, m := range map[float64]Mound{
		base.Ground.At(middle) + 1: {Raise: 1}, base.Ground.At(middle) - 1.5: {Raise: -1.5}, 0.9: {Level: new(0.9)},
	} {
		m.Outline = inLayout
		p.Mounds = []Mound{m}
		c := p.revised(t, base, circuitOf(base), WaterEdits{})
		if got := c.Ground.At(middle); math.Abs(got-want) > 0.002 {
			t.Errorf("the middle of the mound is at %.3f, not %.3f", got, want)
		}
		if cut, fill := p.volumes(c); math.Abs(c.Audit.Fill-c.Audit.Cut-(fill-cut)) > 0.1 {
			t.Errorf("the audit has %.1f m³ more fill than cut, and there is %.1f", c.Audit.Fill-c.Audit.Cut, fill-cut)
		}
	}
	p.Mounds = []Mound{{Key: "revise.ground[0]", Outline: inLayout, Level: new(9.0)}}
	if _, _, err := p.revise(t, base, circuitOf(base), WaterEdits{}); err == nil || !strings.Contains(err.Error(), "revise.ground[0].level") {
		t.Errorf("a level far over the land gets %v", err)
	}
}

func TestTheGroundGrowsWithTheSiteAndKeepsWhatItHad(t *testing.T) {
	p := incline(t, 0.1)
	base := p.course(t)
	p.stakes.Plot.Boundary = box(-40, -16, 22, 16)
	c, _, err := p.revise(t, base, circuitOf(base), WaterEdits{})
	if err != nil || c.Ground.Bounds().Min.X > -40-leastSkirt {
		t.Fatalf("the ground covers %v: %v", c.Ground.Bounds(), err)
	}
	for i, h := range base.Ground.Heights {
		if at := pointOf(base.Ground, i); math.Abs(c.Ground.At(at)-float64(h)) > 1e-6 {
			t.Fatalf("the ground at %v was %g, and is %g", at, h, c.Ground.At(at))
		}
	}
}
