package game

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/match"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// tableOn starts a game of the host alone, or of a computer golfer alone, on one hole.
func tableOn(t *testing.T, h hole.Hole, golfer string) *table {
	tb := newTable(t, &course.Course{Holes: []course.Hole{{Number: 1, Hole: h}}})
	tb.do(host, command{Type: "set", Seat: tb.seats[0].id, Golfer: golfer})
	tb.do(host, command{Type: "start"})
	return tb
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func TestTheHostDecidesTheMomentOfAPutt(t *testing.T) {
	// Times are from the putt's arrival.
	for name, c := range map[string]struct {
		hole          hole.Hole
		thinking      time.Duration
		pressed, want float64
	}{
		"a little late":      {holetest.Sails(), time.Second, -0.1, -0.1},
		"far in the past":    {holetest.Sails(), time.Second, -0.9, -0.25},
		"absurdly early":     {holetest.Sails(), time.Second, -1e308, -0.25},
		"in the future":      {holetest.Sails(), time.Second, 0.01, 0},
		"before the turn":    {holetest.Sails(), 100 * time.Millisecond, -0.2, -0.1},
		"with nothing timed": {holetest.Jump(), time.Second, -0.1, 0},
	} {
		tb := tableOn(t, c.hole, "")
		putt := tb.turnOf(host, tap)
		tb.wait(c.thinking)
		arrival := tb.courseTime()
		putt.Pressed, putt.Time = new(arrival+c.pressed), 99
		if tb.do(host, putt); !near(tb.round.Roll.Time-arrival, c.want) {
			t.Errorf("%s: the putt is struck at %g s, want %g", name, tb.round.Roll.Time-arrival, c.want)
		}
	}
}

func TestTheSameAimMeetsASailOrPassesByItsMoment(t *testing.T) {
	// At 4 m/s the ball takes 0.83 s to reach the sails, one of which is down every 2 s.
	for moment, passes := range map[time.Duration]bool{3150 * time.Millisecond: false, 4150 * time.Millisecond: true} {
		tb := tableOn(t, holetest.Sails(), "")
		tb.wait(moment)
		tb.play(host, match.Aim{Strength: 0.8})
		r := tb.stateFor(ann).Play.Roll
		passed := r.Path[frameRate*3/2].X > 4
		if !near(r.Time, moment.Seconds()) || passed != passes || (len(r.Knocks) == 0) != passes {
			t.Errorf("struck at %g s, the ball is at %v after 1.5 s, with the knocks %v", r.Time, r.Path[frameRate*3/2], r.Knocks)
		}
	}
}

// watch turns the clock through the present step, and returns how long that took. The course's time must never leap or go back.
func (tb *table) watch(fastest float64) time.Duration {
	tb.t.Helper()
	serial, last := tb.round.Serial, tb.courseTime()
	return tb.until(func() bool {
		st := tb.stateFor(ann)
		now := st.Clock.at(st.Now)
		if rate := (now - last) / tickPeriod.Seconds(); rate < -1e-6 || rate > fastest+1e-6 {
			tb.t.Fatalf("in one tick the course's time went from %g to %g", last, now)
		}
		last = now
		return tb.round.Serial != serial
	})
}

func TestALongRollTakesTheClockWithIt(t *testing.T) {
	downhill := func(p geom.Vec2) float64 { return -0.01 * p.X }
	tb := tableOn(t, holetest.Grid(1, downhill, "T"+strings.Repeat("i", 90), "C"), "")
	tb.play(host, match.Aim{Strength: 1})
	r, start := tb.round.Roll, tb.hostTime(tb.now)
	if r.Duration <= longestRoll || !near(tb.clock.at(start), r.Time) || !near(tb.clock.at(start+longestRoll), r.Time+r.Duration) {
		t.Fatalf("a roll of %g s from %g s is shown by the clock %+v", r.Duration, r.Time, tb.clock)
	}
	if took := tb.watch(r.Duration / longestRoll).Seconds(); took > longestRoll+resultPause+0.1 {
		t.Errorf("the roll took %g s", took)
	}
	if now := tb.hostTime(tb.now); !near(tb.clock.at(now+1)-tb.clock.at(now), 1) {
		t.Errorf("after the roll the clock is %+v", tb.clock)
	}
}

// shutGate returns a hole whose gate bars the whole lane at time 0, and opens slowly.
func shutGate(period float64) hole.Hole {
	h := holetest.Gate()
	o := &h.Objects[0]
	o.Movement.Period, o.Movement.Amplitude = period, 1
	for _, f := range o.Faces {
		for i, v := range f.Vertices {
			f.Vertices[i].Z = 0.5 + (v.Z-0.5)*2.5
		}
	}
	return h
}

func TestAComputerGolferWaitsForItsMoment(t *testing.T) {
	for _, period := range []float64{120, 600} {
		tb := tableOn(t, shutGate(period), "expert")
		tb.until(func() bool { return tb.round.Step == aiming })
		began, planned := tb.courseTime(), tb.round.Aim.Time
		took := tb.watch(period / longestWait).Seconds()
		r := tb.round.Roll
		if r.Time != planned || planned-began < 2*computerAimTime || took > longestWait+0.1 || r.Path[len(r.Path)-1].X < 4 {
			t.Errorf("with a period of %g s, it plans for %g s, putts at %g after waiting %g, and reaches %v", period, planned, r.Time, took, r.Path[len(r.Path)-1])
		}
		if early := r.Time - tb.courseTime(); early <= 0 || early > forewarning+1e-6 {
			t.Errorf("the pages are sent the putt %g s before its moment", early)
		}
	}
}

func TestAComputerGolferThatThinksPastItsMomentChoosesAnother(t *testing.T) {
	tb := tableOn(t, holetest.Sails(), "beginner")
	var thinking func() func()
	tb.background = func(work func() func()) { thinking = work }
	tb.until(func() bool { return thinking != nil })
	for plans := 0; thinking != nil; plans++ {
		if plans == 2 {
			t.Fatal("it never leaves itself the time to think")
		}
		work := thinking
		thinking = nil
		tb.wait(12 * time.Second)
		work()()
	}
	if tb.watch(4); tb.round.Roll.Time < tb.courseTime() {
		t.Errorf("at %g s it putts for %g s", tb.courseTime(), tb.round.Roll.Time)
	}
}

func rollOn(t *testing.T, h hole.Hole, speed float64) *roll {
	tb := tableOn(t, h, "")
	tb.play(host, match.Aim{Strength: speed / ball.MaxSpeed})
	return tb.round.Roll
}

func TestARollTellsOfFlightsPipesAndFalls(t *testing.T) {
	jump := rollOn(t, holetest.Jump(), 4)
	for i, p := range jump.Path {
		want := p.Y // the far side is level, at 0
		if p.X < 3 {
			want = 0
		} else if p.X < 3.4 {
			want = noFloor
		}
		if math.Abs(jump.Heights[i]-want) > 2e-4 {
			t.Fatalf("at %v the ball is said to be %g m over the green", p, jump.Heights[i])
		}
	}
	if slices.Max(jump.Heights) < 0.1 || len(jump.Knocks) == 0 || jump.Knocks[0].At.X < 3.4 || jump.Fell {
		t.Errorf("the jump rises %g m, and lands at %v", slices.Max(jump.Heights), jump.Knocks)
	}
	if short := rollOn(t, holetest.Jump(), 2.9); short.End != "lost" || !short.Fell {
		t.Errorf("a ball that falls into the gap ends %q at %v", short.End, short.Path[len(short.Path)-1])
	}
	if wet := rollOn(t, holetest.Grid(1, nil, "Tw", ".C"), 2); wet.End != "lost" || wet.Fell || wet.Heights != nil {
		t.Errorf("a ball that rolls into water gives %+v", wet)
	}
	piped := rollOn(t, holetest.Pipe(), 2.5)
	for i, p := range piped.Path {
		if inside := p.X > 2.05 && p.X < 4.15; inside && piped.Heights[i] != noFloor || p.X > 4.25 && piped.Heights[i] < 0 {
			t.Fatalf("at %v on the pipe's hole, the ball is said to be %g m over the green", p, piped.Heights[i])
		}
	}
	if end := piped.Path[len(piped.Path)-1]; end.X < 4.25 || len(piped.Jumps) > 0 {
		t.Errorf("the piped ball leaps at %v, and ends at %v", piped.Jumps, end)
	}
}

func TestARollTellsOfRelief(t *testing.T) {
	// By the manual, 47% runs 3 m, which is under the sails. They leave the lane clear as it arrives.
	tb := tableOn(t, holetest.Sails(), "")
	tb.wait(2600 * time.Millisecond)
	tb.play(host, match.Aim{Strength: 0.47})
	if r := tb.round.Roll; !r.Relieved || r.End != "rested" || tb.round.match.Card(0).Strokes != 1 {
		t.Errorf("the ball ends %q at %v, with relief %t", r.End, r.Path[len(r.Path)-1], r.Relieved)
	}
}

func TestAPingIsAnsweredInTheHostsTime(t *testing.T) {
	g, _ := serveSmall(t, time.Minute)
	guest := connect(t, g.GuestLink, ann)
	before := g.snapshot().Now
	guest.say(`{"type":"here","ping":12.5}`)
	p := guest.await(func(m message) bool { return m.Pong != nil }).Pong
	if after := g.snapshot().Now; p.Ping != 12.5 || !slices.IsSorted([]float64{before, p.Received, p.Sent, after}) {
		t.Errorf("between %g and %g s the pong is %+v", before, after, p)
	}
}

func (g *Game) snapshot() (st *state) {
	g.hub.update(func() { st = g.hub.room.stateFor(host) })
	return st
}
