package ball

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// The published figures, written out so that a change to the package's own would be caught.
const (
	slowing = 0.92
	pull    = 9.81 * 5 / 7
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.9g, want %.9g", what, got, want)
	}
}

func count(trace Trace, e Event) (n int) {
	for _, m := range trace {
		if m.Event == e {
			n++
		}
	}
	return n
}

func first(t *testing.T, trace Trace, e Event) Moment {
	t.Helper()
	i := slices.IndexFunc(trace, func(m Moment) bool { return m.Event == e })
	if i < 0 {
		t.Fatalf("no event %d in %v", e, trace)
	}
	return trace[i]
}

func TestStoppingDistanceAndTime(t *testing.T) {
	g := NewGreen(holetest.Grid(1, nil, "CT.............."))
	for _, v := range []float64{0.1, 1, 2.5, 5} {
		result, trace := g.Trace(g.Tee(), Shot{Speed: v})
		near(t, "the distance", result.Lie.At.X-1.5, v*v/(2*slowing), 1e-9)
		near(t, "the time", trace.Duration(), v/slowing, 1e-6)
		for _, share := range []float64{0, 0.1, 0.5, 0.9, 1} {
			s := share * v / slowing
			near(t, "the place on the way", trace.At(s).X-1.5, v*s-slowing*s*s/2, 1e-6)
		}
	}
}

func TestUpASlopeAndBack(t *testing.T) {
	for _, slope := range []float64{0.1, 0.3} {
		g := NewGreen(holetest.Grid(1, func(p geom.Vec2) float64 { return slope * p.X }, "C   ", " ....T..."))
		sin, cos := math.Sincos(math.Atan(slope))
		const v = 2.0
		up := v * v / (2 * (pull*sin + slowing*cos))
		result, trace := g.Trace(g.Tee(), Shot{Speed: v})
		top := 2 * up / v
		near(t, "the climb", trace.At(top).X-5.5, up*cos, 1e-6)
		if down := pull*sin - slowing*cos; down < 0 {
			near(t, "the rest on a gentle slope", result.Lie.At.X-5.5, up*cos, 1e-6)
		} else {
			near(t, "the place a second after the top", trace.At(top+1).X-5.5, (up-down/2)*cos, 1e-6)
			near(t, "the rest against the bottom rail", result.Lie.At.X, 1+radius, 1e-6)
		}
	}
}

// TestBreakAcrossASlope compares the chords with plain integration in tiny steps.
func TestBreakAcrossASlope(t *testing.T) {
	for _, slope := range []float64{0.03, 0.1, 0.25} {
		g := NewGreen(holetest.Grid(10, func(p geom.Vec2) float64 { return slope * p.X }, "C..", ".T.", "..."))
		sin, cos := math.Sincos(math.Atan(slope))
		for angle := 0.2; angle < math.Pi; angle += 0.4 {
			_, trace := g.Trace(g.Tee(), Shot{Angle: angle, Speed: 2.5})
			// X is measured along the slope here.
			v := geom.Vec2{X: math.Cos(angle) / cos, Z: -math.Sin(angle)}.Unit().Scale(2.5)
			var p geom.Vec2
			const dt, until = 1e-4, 3.0
			for s := 0.0; s < until && v.Len() > 1e-3; s += dt {
				v = v.Add(geom.Vec2{X: -pull * sin}.Sub(v.Unit().Scale(slowing * cos)).Scale(dt))
				p = p.Add(v.Scale(dt))
			}
			want := g.Tee().At.Add(geom.Vec2{X: p.X * cos, Z: p.Z})
			near(t, "the distance from the true place", trace.At(until).Plan().Dist(want), 0, 0.005*p.Len()+0.003)
		}
	}
}

func TestRebound(t *testing.T) {
	g := NewGreen(holetest.Grid(1, nil, "CT........", "..........", ".........."))
	const v, angle = 3.0, 0.6
	run := (0.5 - radius) / math.Sin(angle)
	arrival := math.Sqrt(v*v - 2*slowing*run)
	leaving := geom.Vec2{X: math.Cos(angle), Z: 0.7 * math.Sin(angle)}.Scale(arrival)
	want := geom.Vec2{X: 1.5 + run*math.Cos(angle), Z: radius}.Add(leaving.Scale(leaving.Len() / (2 * slowing)))
	near(t, "the distance from the true rest", g.Roll(g.Tee(), Shot{Angle: angle, Speed: v}).Lie.At.Dist(want), 0, 1e-9)
}

func TestReboundFromACorner(t *testing.T) {
	open := holetest.Grid(1, nil, "T..", "...", "..C")
	for name, g := range map[string]*Green{
		"a wall's":    NewGreen(holetest.Grid(1, nil, "T..", ". .", "..C")),
		"an object's": NewGreen(holetest.Block(open, geom.Rect{Min: geom.Vec2{X: 1, Z: 1}, Max: geom.Vec2{X: 2, Z: 2}}.Polygon())),
	} {
		const v = 1.6
		run := math.Sqrt(0.5) - radius
		back := 0.49 * (v*v - 2*slowing*run) / (2 * slowing)
		along := 0.5 + (run-back)*math.Sqrt(0.5)
		end := g.Roll(g.Tee(), Shot{Angle: -math.Pi / 4, Speed: v}).Lie.At
		near(t, "the error of a rebound from "+name+" corner", end.Dist(geom.Vec2{X: along, Z: along}), 0, 1e-6)
	}
}

func TestCaptureSpeed(t *testing.T) {
	g := NewGreen(holetest.Grid(1, nil, "TC......"))
	for _, offset := range []float64{0, 0.02, -0.03, 0.04} {
		limit := 1.63 * (1 - offset*offset/(0.054*0.054))
		from := Lie{0, geom.Vec2{X: 0.5, Z: 0.5 + offset}}
		reaching := func(v float64) Shot { return Shot{Speed: math.Sqrt(v*v + 2*slowing)} }
		if end := g.Roll(from, reaching(0.999*limit)).End; end != Holed {
			t.Errorf("just under the limit at offset %g, the ball ended with event %d", offset, end)
		}
		result, trace := g.Trace(from, reaching(1.001*limit))
		if result.End != Rested || count(trace, LippedOut) != 1 {
			t.Errorf("just over the limit at offset %g, the ball did %v", offset, trace)
		}
		if swing := result.Lie.At.Z - from.At.Z; offset != 0 && swing*offset >= 0 {
			t.Errorf("at offset %g the rim swung the ball by %g m, not round the cup", offset, swing)
		}
	}
}

func TestNoCaptureFromAnotherLevelOrThroughAWall(t *testing.T) {
	h := holetest.Loop()
	h.Cup, h.CupTile = geom.Vec3{X: 1.5, Y: 0.4, Z: 2.5}, h.Tiles[len(h.Tiles)-2].ID
	g := NewGreen(h)
	result := g.Roll(g.Tee(), Shot{Speed: 1.7})
	near(t, "the roll under the bridge", result.Lie.At.X-0.5, 1.7*1.7/(2*slowing), 1e-9)
	near(t, "its height", g.Position(result.Lie).Y, 0, 0)
	// Over the bridge, the walls of the lane beneath are not felt, and the cup is.
	result = g.Roll(Lie{0, geom.Vec2{X: 1.5, Z: 0.5}}, Shot{Angle: -math.Pi / 2, Speed: 2.1})
	if result.End != Holed {
		t.Errorf("a putt across the bridge ended at %v", result)
	}
}

func TestSurfacesSlowTheBallInOrder(t *testing.T) {
	last := 0.0
	for _, kind := range "srg.i" {
		lane := "CT" + string(slices.Repeat([]rune{kind}, 8))
		g := NewGreen(holetest.Grid(1, nil, lane))
		x := g.Roll(g.Tee(), Shot{Speed: 2}).Lie.At.X
		if x < last+0.1 {
			t.Errorf("on %q the ball ran to %.2f m, and on the slower surface to %.2f m", kind, x, last)
		}
		last = x
	}
}

func TestLooseSurfacesDeflectByLuck(t *testing.T) {
	for lane, loose := range map[string]bool{"CTss": true, "CTggggg": true, "CTrrr": false, "CT......": false} {
		g := NewGreen(holetest.Grid(1, nil, lane))
		var sum, widest float64
		const shots = 200
		for luck := range uint64(shots) {
			shot := Shot{Speed: 3, Luck: luck}
			result := g.Roll(g.Tee(), shot)
			if again, _ := g.Trace(g.Tee(), shot); again != result {
				t.Fatalf("the same shot gave %v and %v", result, again)
			}
			aside := (result.Lie.At.Z - 0.5) / (result.Lie.At.X - 2)
			sum, widest = sum+aside, max(widest, math.Abs(aside))
		}
		if (widest > 0.02) != loose || widest > 0.3 || math.Abs(sum/shots) > 0.02 {
			t.Errorf("on %q the ball strayed by up to %.3f of its run, %.3f on average", lane, widest, sum/shots)
		}
	}
}

func TestHazardsEndTheShot(t *testing.T) {
	for _, lane := range []string{"T.w.C", "T.p.C"} {
		g := NewGreen(holetest.Grid(1, nil, lane))
		result, trace := g.Trace(g.Tee(), Shot{Speed: 4})
		if result.End != Lost || result.Penalty() != 1 || result.Lie != g.Tee() {
			t.Errorf("on %q the shot ended with %v", lane, result)
		}
		near(t, "where the ball is lost", trace[len(trace)-1].Position.X, 2, 1e-9)
	}
}

func TestTransporterKeepsSpeedAndDirection(t *testing.T) {
	g := NewGreen(holetest.Grid(1, nil, "TA", "", "CB..."))
	result, trace := g.Trace(g.Tee(), Shot{Speed: 2})
	near(t, "the speed on arrival", first(t, trace, Appeared).Speed, math.Sqrt(4-slowing), 1e-9)
	near(t, "the distance from the true rest", result.Lie.At.Dist(geom.Vec2{X: 1 + 4/(2*slowing), Z: 2.5}), 0, 1e-9)
}

func TestBallRollsOffAPadOfSeveralTiles(t *testing.T) {
	g := NewGreen(holetest.Grid(1, nil, "TAA", "", "CBB.."))
	near(t, "the rest", g.Roll(g.Tee(), Shot{Speed: 2.2}).Lie.At.Dist(geom.Vec2{X: 1 + 2.2*2.2/(2*slowing), Z: 2.5}), 0, 1e-9)
}

func TestTransportersCannotTrapTheBall(t *testing.T) {
	// The ball arrives above the end that it left, and rolls down to it again.
	g := NewGreen(holetest.Grid(1, func(p geom.Vec2) float64 { return -0.3 * p.X }, "B.TA.", "", "C"))
	result, trace := g.Trace(g.Tee(), Shot{Speed: 1})
	if count(trace, Vanished) != 1 || result.End != Rested {
		t.Errorf("the ball was sent on %d times, and ended with %v", count(trace, Vanished), result)
	}
	near(t, "the rest at the foot of the slope", result.Lie.At.X, 5-radius, 1e-6)
}

func TestAbsurdShotsAreHeldToTheLimits(t *testing.T) {
	g := NewGreen(holetest.Grid(1, nil, "CT..."))
	if hardest := g.Roll(g.Tee(), Shot{Speed: MaxSpeed}); g.Roll(g.Tee(), Shot{Speed: math.Inf(1)}) != hardest {
		t.Error("an endless speed is not the hardest putt")
	}
	for _, s := range []Shot{{Speed: -1}, {Speed: math.NaN()}, {Speed: 1, Angle: math.NaN()}, {Speed: 1, Angle: math.Inf(1)}} {
		if result := g.Roll(g.Tee(), s); result.Lie != g.Tee() {
			t.Errorf("%v moved the ball to %v", s, result.Lie)
		}
	}
}

func TestGapNarrowerThanTheBallStopsIt(t *testing.T) {
	for gap, passes := range map[float64]bool{0.04: false, 0.046: true} {
		h := holetest.Grid(1, nil, "T...C")
		h = holetest.Block(h, geom.Rect{Min: geom.Vec2{X: 1.2}, Max: geom.Vec2{X: 1.4, Z: 0.5 - gap/2}}.Polygon())
		h = holetest.Block(h, geom.Rect{Min: geom.Vec2{X: 1.2, Z: 0.5 + gap/2}, Max: geom.Vec2{X: 1.4, Z: 1}}.Polygon())
		g := NewGreen(h)
		if x := g.Roll(g.Tee(), Shot{Speed: 2}).Lie.At.X; (x > 1.4) != passes || g.Clear(g.Tee(), g.Cup()) != passes {
			t.Errorf("with a gap of %g m the ball ran to %g m", gap, x)
		}
	}
}
