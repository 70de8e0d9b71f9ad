package ball

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A Shot is one stroke.
type Shot struct {
	Angle float64 // radians in plan, as geom.Vec2.Angle gives them
	Speed float64 // m/s; it is held between 0 and MaxSpeed
	Luck  uint64  // seeds the deflections on sand and gravel
	Time  float64 // s on the course's clock, which poses what moves
}

// A Result is how a shot ends.
type Result struct {
	End Event // Rested, Holed or Lost
	// Lie is where the next stroke is played from. A lost ball is dropped where it lay before.
	Lie Lie
	// Miss is how near to the cup the ball came while on the cup's tile or one beside it, in metres.
	// It is infinite if the ball was on none of them.
	Miss float64
	// Timed says that the ball came so near a moving object that the moment of the putt may matter.
	Timed bool
	// Hindered says that a moving object struck the ball, or that the ball stopped in its way.
	Hindered bool
	// Relieved says that the ball was lifted to its lie.
	Relieved bool
}

// Penalty returns the strokes that the shot costs besides its own.
func (r Result) Penalty() int {
	if r.End == Lost {
		return 1
	}
	return 0
}

// Roll plays a shot. The same lie and shot always give the same result.
func (g *Green) Roll(from Lie, s Shot) Result {
	r := roller{green: g}
	return r.roll(from, s)
}

// Trace is Roll, and also returns the ball's path.
func (g *Green) Trace(from Lie, s Shot) (Result, Trace) {
	r := roller{green: g, tracing: true}
	result := r.roll(from, s)
	return result, r.trace
}

const (
	// bend is the most that gravity may change the velocity in one chord, as a share of the speed.
	bend = 0.16
	// stallSpeed is the speed below which a ball on a slope has stopped, if only for an instant.
	stallSpeed = 0.01 // m/s
	// restingSpeed is the speed, square to a rail or a crease, below which a ball that is pressed against
	// it stops bouncing and runs along it. It would otherwise bounce without end in a finite time.
	restingSpeed = 0.04 // m/s
	// guidedRun is how far a ball runs along a rail or a crease before it is set free again.
	guidedRun = 0.05 // m
	// A ball that rolls less than wedged in wedgedRuns runs is caught in a corner.
	wedged     = 1e-4 // m
	wedgedRuns = 32
	// drift is a speed across a slope that is too small to bend a ball's path.
	drift = 0.001 // m/s
	// maxRuns bounds the work of one shot, whatever the hole.
	maxRuns = 100_000
	// maxClock is the latest moment of a putt, some thirty years; any later counts as 0.
	maxClock = 1e9 // s
	// longRun is longer than any tile.
	longRun = 1000.0 // m
)

// A roller is a ball in motion.
type roller struct {
	green   *Green
	Lie     // off the ground, where it was last on it
	from    Lie
	heading geom.Vec3 // of length 1; along the tile while it rolls
	speed   float64
	start   float64 // s on the course's clock at the putt
	time    float64 // s since then
	lately  float64 // m rolled since the last test for being wedged

	guided  bool      // the next run follows a rail or a crease
	leaving geom.Vec3 // the normal of the rail or edge that the last run ended on, or zero
	lipped  bool      // it is over the cup and has already failed to drop
	loose   float64   // m left to roll on a loose surface before the next deflection
	luck    uint64
	grains  int   // deflections so far
	spent   []int // the targets of the transporters that this shot has left or arrived by
	miss    float64
	end     Event // Rolled until the shot is over

	flying, piped bool
	aloft         geom.Vec3 // the point under the ball while it is either
	hops          int       // parabolas so far

	blow              impact  // the one that ends the present run, if any does
	probes            int     // measurements of bodies so far
	blows, quickBlows int     // from moving objects: in all, and lately in quick succession
	lastBlow          float64 // s since the putt
	waits             int     // for a blow, at rest
	timed, relieved   bool

	tracing bool
	trace   Trace
}

func (r *roller) roll(from Lie, s Shot) Result {
	r.Lie, r.luck, r.loose, r.miss = from, s.Luck, grain/2, math.Inf(1)
	r.heading = r.tile().along(geom.Vec2{X: 1})
	if s.Speed > 0 && math.Abs(s.Angle) <= math.MaxFloat64 { // false for NaN too
		r.heading, r.speed = r.tile().along(geom.Vec2{X: 1}.Rotate(s.Angle)), min(s.Speed, MaxSpeed)
	}
	if r.from = from; math.Abs(s.Time) <= maxClock {
		r.start = s.Time
	}
	r.note(Rolled)
	r.leaveMovers()
	for runs := 1; r.end == Rolled; runs++ {
		if runs%wedgedRuns == 0 {
			if !r.flying && (runs > maxRuns || r.lately < wedged) {
				r.rest()
				continue
			}
			r.lately = 0
		}
		if r.flying {
			r.fly()
		} else {
			r.run()
		}
	}
	if r.end == Lost {
		r.Lie = from
	}
	return Result{End: r.end, Lie: r.Lie, Miss: r.miss, Timed: r.timed, Hindered: r.blows+r.waits > 0, Relieved: r.relieved}
}

func (r *roller) tile() *tile { return &r.green.tiles[r.Tile] }

// position returns the point under the ball.
func (r *roller) position() geom.Vec3 {
	if r.flying || r.piped {
		return r.aloft
	}
	return r.green.Position(r.Lie)
}

// note adds a moment to the trace, if there is one. It is kept small enough to be inlined.
func (r *roller) note(e Event) {
	if r.tracing {
		r.record(e)
	}
}

func (r *roller) record(e Event) {
	r.trace = append(r.trace, Moment{r.time, r.position(), r.speed, e, r.flying})
}

func (r *roller) finish(e Event) {
	r.speed, r.end = 0, e
	r.note(e)
}

// rest deals with a ball that has stopped. That ends the shot, unless a moving object comes to strike it.
func (r *roller) rest() {
	const contact = 1e-5 // m by which a ball against a rail may overlap it
	switch r.speed = 0; {
	case r.drops(0):
	case r.tile().movers != nil && r.green.Swept(r.Lie):
		r.awaitBlow()
	case r.hops > 0 && !r.green.hasRoom(r.Lie, radius-contact):
		r.relieve()
	default:
		r.finish(Rested)
	}
}

// run moves the ball along one straight line and deals with what it meets there.
func (r *roller) run() {
	t := r.tile()
	if t.underCup && !r.lipped && r.drops(0) {
		return
	}
	if r.speed < stallSpeed && !r.setOff(t) {
		r.rest()
		return
	}
	line, limit, curved := r.course(t)
	gain := t.gravity.Dot(line) - t.friction // m/s²
	halt := math.Inf(1)
	if gain < 0 {
		halt = r.speed * r.speed / (-2 * gain)
	}
	limit = min(limit, halt)
	if t.scatter > 0 {
		limit = min(limit, r.loose)
	}
	s := t.cast(r.At, line.Plan(), limit)
	var struck, overCup bool
	if t.movers != nil {
		s, struck = r.meetMovers(t, line, gain, s)
	}
	if t.byCup {
		s, overCup = r.passCup(t, line.Plan(), s)
	}

	speed, time := 0.0, 0.0
	if s.reach < halt {
		speed = math.Sqrt(max(r.speed*r.speed+2*gain*s.reach, 0))
	}
	if s.reach > 0 {
		time = 2 * s.reach / (r.speed + speed)
	}
	if curved {
		r.heading = r.heading.Scale(r.speed).Add(t.gravity.Sub(line.Scale(t.friction)).Scale(time)).Unit()
	}
	r.At, r.speed, r.time = r.At.Add(line.Plan().Scale(s.reach)), speed, r.time+time
	r.guided, r.leaving, r.lately = false, geom.Vec3{}, r.lately+s.reach
	if t.scatter > 0 {
		r.loose -= s.reach
	}

	switch {
	case overCup:
		r.meetCup(t)
	case struck:
		r.takeBlow(t, r.blow)
	case s.side != none:
		r.cross(t, &t.edges[s.side])
	case s.away != geom.Vec2{}:
		r.rebound(t, s.away)
	case t.scatter > 0 && r.loose <= 0:
		r.scatter(t)
	default:
		r.note(Rolled)
	}
}

// setOff points a ball that has all but stopped down the slope, or down the rail or crease that
// guides it. It reports whether gravity then overcomes friction.
func (r *roller) setOff(t *tile) bool {
	pull := t.gravity
	if r.guided = r.guided && pull.Dot(r.leaving) < 0; r.guided {
		pull = r.heading.Scale(t.gravity.Dot(r.heading))
	}
	if pull.Len() <= t.friction {
		return false
	}
	r.heading = pull.Unit()
	return true
}

// course returns the direction of the next run and the farthest that it may go. On a slope that is
// a chord of the ball's curve.
func (r *roller) course(t *tile) (line geom.Vec3, limit float64, curved bool) {
	if r.guided {
		return r.heading, guidedRun, false
	}
	if t.pull < parallel {
		return r.heading, longRun, false
	}
	along := t.gravity.Dot(r.heading) / t.pull
	if aside := 1 - along*along; aside < 1e-12 || along > 0 && aside*r.speed*r.speed < drift*drift {
		r.heading = t.gravity.Scale(math.Copysign(1/t.pull, along))
		return r.heading, longRun, false
	}
	time := r.speed * min(bend/t.pull, 2*bend/t.friction)
	if back := -t.gravity.Dot(r.leaving); back > 0 {
		// A chord that went past the top of a low hop would start into what the ball has just left.
		time = min(time, max(r.speed*r.heading.Dot(r.leaving), restingSpeed)/back)
	}
	// Aim the chord for the stretch that will really be rolled, and let it run on a little so that
	// it does meet whatever ends that stretch.
	limit = r.speed * time
	if s := t.cast(r.At, r.heading.Plan(), limit); s.reach < limit {
		time, limit = s.reach/r.speed, min(limit, 1.25*s.reach+0.001)
	}
	change := t.gravity.Sub(r.heading.Scale(t.friction)).Scale(time / 2)
	return r.heading.Scale(r.speed).Add(change).Unit(), limit, true
}
