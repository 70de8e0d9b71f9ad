package ball

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func point(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// withMover returns a hole with a moving box added.
func withMover(h hole.Hole, m hole.Movement, lo, hi geom.Vec3) hole.Hole {
	h.Objects = append(slices.Clone(h.Objects), hole.Object{Movement: &m, Faces: holetest.Cuboid(lo, hi)})
	return h
}

// court is one level tile, 10 m square, so that nothing but a mover is near its middle.
func court() hole.Hole { return holetest.Grid(10, nil, "TC") }

// leaving returns the ball's velocity in plan just after a moment on level ground.
func leaving(trace Trace, m Moment) geom.Vec2 {
	return trace.At(m.Time + 1e-3).Sub(m.Position).Plan().Unit().Scale(m.Speed)
}

func TestBodiesArePosedByTheTrack(t *testing.T) {
	random := rng.New(1, "poses")
	vector := func() geom.Vec3 { return point(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
	for i := range 90 {
		m := hole.Movement{
			Kind: []hole.MovementKind{hole.Turn, hole.Slide, hole.Swing}[i%3], Period: 0.5 + 9*random.Float64(),
			Phase: 2*random.Float64() - 1, Pivot: vector(), Axis: vector().Unit(), Amplitude: []float64{0, 3, 180}[i%3] * random.Float64(),
		}
		if i%2 == 0 {
			m.Axis = point(0, -1, 0)
		}
		corner := vector()
		b := newMover(hole.Object{Movement: &m, Faces: holetest.Cuboid(corner, corner.Add(point(1, 1, 1)))})
		for range 10 {
			time := 100 * random.NormFloat64()
			by, _ := b.progress(time)
			got := b.moved(b.place(corner), by)
			near(t, "the distance from the track's pose", b.frame.Point(got).Dist(holeshape.Pose(m, time).Point(corner)), 0, 1e-7)
			near(t, "the distance outside the zone", b.zone.dist(got), 0, 0)
		}
	}
}

// A bar turns into a ball that lies at some distance from its axis. Its face then moves square to itself at
// ω times the distance along it, and the ball leaves at 1 + e times that.
func TestBlowFromATurningBar(t *testing.T) {
	const period, half = 4.0, 0.025
	m := hole.Movement{Kind: hole.Turn, Period: period, Pivot: point(5, 0, 4), Axis: point(0, 1, 0)}
	g := NewGreen(withMover(court(), m, point(5, 0.005, 4-half), point(6, 0.1, 4+half)))
	for _, arm := range []float64{0.3, 0.6, 0.9} {
		for _, start := range []float64{0, 0.25, 400} {
			const bearing, rate = 1.2, 2 * math.Pi / period
			_, trace := g.Trace(Lie{0, m.Pivot.Plan().Add(geom.Vec2{X: arm}.Rotate(bearing))}, Shot{Time: start})
			blow, short := first(t, trace, Struck), math.Asin((half+radius)/arm)
			near(t, "the time of the blow", blow.Time, (bearing-short)/rate-math.Mod(start, period), 1e-6)
			want := geom.Vec2{X: 1.7 * rate * arm * math.Cos(short)}.Rotate(bearing - short + math.Pi/2)
			near(t, "the error of the velocity", leaving(trace, blow).Dist(want), 0, 1e-6)
		}
	}
}

// A ball rolls aslant into a gate that comes to meet it. Between two of its 24 keys a gate slides steadily.
func TestBlowFromASlidingGate(t *testing.T) {
	const period, amplitude, v, angle, gap = 24.0, 2.0, 2.0, 0.4, 1.0
	m := hole.Movement{Kind: hole.Slide, Period: period, Axis: point(-1, 0, 0), Amplitude: amplitude}
	g := NewGreen(withMover(court(), m, point(2+gap+radius, 0.005, 3), point(3.1, 0.3, 7)))
	result, trace := g.Trace(Lie{0, geom.Vec2{X: 2, Z: 5}}, Shot{Angle: angle, Speed: v})
	u, cos := amplitude*math.Sin(2*math.Pi/24), math.Cos(angle)
	closing := v*cos + u
	time := (closing - math.Sqrt(closing*closing-2*slowing*cos*gap)) / (slowing * cos)
	arriving := geom.Vec2{X: v - slowing*time}.Rotate(angle)
	blow := first(t, trace, Struck)
	near(t, "the time of the blow", blow.Time, time, 1e-6)
	near(t, "the error of the velocity", leaving(trace, blow).Dist(geom.Vec2{X: -u - 0.7*(arriving.X+u), Z: arriving.Z}), 0, 1e-6)
	if !result.Hindered || !result.Timed {
		t.Errorf("the result is %+v", result)
	}
}

func TestSailsBarTheWayOnlyWhenTheyAreDown(t *testing.T) {
	g, plain := NewGreen(holetest.Sails()), NewGreen(holetest.Grid(1, nil, "T.....C"))
	const v, putts = 3.0, 80
	arrival := (v - math.Sqrt(v*v-2*slowing*3)) / slowing
	hindered := 0.0
	for i := range putts {
		// A sail is straight down every 2 s.
		late := 2 * float64(i) / putts
		result := g.Roll(g.Tee(), Shot{Speed: v, Time: late - arrival})
		if off := min(late, 2-late); off < 0.1 && !result.Hindered || off > 0.2 && result.Hindered {
			t.Errorf("%.2f s after a sail was down, the result is %+v", late, result)
		}
		if result.Hindered {
			hindered++
		} else if want := plain.Roll(g.Tee(), Shot{Speed: v}).Lie; result.Lie != want {
			t.Errorf("a ball that no sail touched ran to %v, not %v", result.Lie, want)
		}
	}
	near(t, "the share of the time that is blocked", g.Blocked(Lie{3, geom.Vec2{X: 3, Z: 0.5}}, geom.Vec2{X: 4, Z: 0.5}), hindered/putts, 0.05)
	if g.Roll(g.Tee(), Shot{Speed: 1}).Timed {
		t.Error("time matters to a putt that stops far short")
	}
}

func TestBallThatStopsInASlowSweepGetsRelief(t *testing.T) {
	h := holetest.Gate()
	h.Objects[0].Movement.Period = 600
	g := NewGreen(h)
	from := Lie{3, geom.Vec2{X: 3.51, Z: 0.2}}
	result, trace := g.Trace(from, Shot{})
	if result.End != Rested || !result.Relieved || result.Penalty() != 0 || count(trace, Lifted) != 1 {
		t.Fatalf("the result is %+v, by %v", result, trace)
	}
	// The far side of the gate is nearer to the ball, but also to the cup.
	near(t, "the distance back from the gate", 3.475-radius-result.Lie.At.X, 0.04, 0.04)
	near(t, "the distance aside", result.Lie.At.Z, from.At.Z, 0.05)
}

func TestBallSqueezedAgainstARailGetsRelief(t *testing.T) {
	m := hole.Movement{Kind: hole.Slide, Period: 4, Axis: point(0, 0, 1), Amplitude: 0.5}
	g := NewGreen(withMover(holetest.Grid(1, nil, "T...C"), m, point(2.3, 0.005, 0.3), point(2.7, 0.3, 0.7)))
	result, trace := g.Trace(Lie{2, geom.Vec2{X: 2.5, Z: 0.9}}, Shot{})
	if count(trace, Struck) == 0 || count(trace, Rebounded) == 0 || !result.Relieved || result.Lie.At.X > 2.3-radius {
		t.Errorf("the result is %+v, by %v", result, trace)
	}
}

func TestBallIsNeverLeftInsideAMover(t *testing.T) {
	drum := func(h hole.Hole, x, z float64) *Green {
		m := hole.Movement{Kind: hole.Turn, Period: 6, Pivot: point(x, 0, z), Axis: point(0, 1, 0)}
		return NewGreen(withMover(h, m, point(x-0.2, -0.1, z-0.2), point(x+0.2, 0.3, z+0.2)))
	}
	const reach = 0.2*math.Sqrt2 + radius
	h := holetest.Grid(1, nil, "T.A", "", "CB.")
	near(t, "the way from a covered tee to where play starts", drum(h, 0.5, 0.5).Tee().At.Dist(h.Tee.Plan()), reach+0.04, 0.04)
	g := drum(h, 1.5, 2.5)
	if result := g.Roll(g.Tee(), Shot{Speed: 2}); !result.Relieved || result.Lie.At.Dist(geom.Vec2{X: 1.5, Z: 2.5}) < reach {
		t.Errorf("a ball that was sent into a drum ended with %+v", result)
	}
}

func TestMoverOnAnotherLevelIsNotMet(t *testing.T) {
	m := hole.Movement{Kind: hole.Turn, Period: 1, Pivot: point(1.5, 0, 2.5), Axis: point(0, 1, 0)}
	g := NewGreen(withMover(holetest.Loop(), m, point(1.1, 0.405, 2.45), point(1.9, 0.5, 2.55)))
	near(t, "the roll under the bridge", g.Roll(g.Tee(), Shot{Speed: 1.4}).Lie.At.X-0.5, 1.4*1.4/(2*slowing), 1e-9)
}

// On each of these holes play goes east past the gate, although the cup lies to the west of it.
func TestReliefKeepsToTheBallsSideOfAGate(t *testing.T) {
	m := hole.Movement{Kind: hole.Slide, Period: 600, Axis: point(0, 0, 1), Amplitude: 0.3}
	for name, rows := range map[string][]string{
		"hairpin":            {"T.....", "     .", "C....."},
		"bend at the gate":   {"T...", "   .", "C..."},
		"way by transporter": {"T....A", "", "C.B"},
	} {
		g := NewGreen(withMover(holetest.Grid(1, nil, rows...), m, point(2.475, 0.005, 0.3), point(2.525, 0.3, 0.7)))
		for _, z := range []float64{0.1, 0.2, 0.85} {
			result := g.Roll(Lie{2, geom.Vec2{X: 2.51, Z: z}}, Shot{})
			if x := result.Lie.At.X; !result.Relieved || x > 2.475-radius || x < 2.35 {
				t.Errorf("%s, from %v m across the lane: the result is %+v", name, z, result)
			}
		}
	}
}
