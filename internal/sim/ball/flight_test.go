package ball

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

const falling = 9.81

// reaching returns the putt along X that has some speed left after a distance on level grass.
func reaching(v, distance float64) Shot { return Shot{Speed: math.Sqrt(v*v + 2*slowing*distance)} }

// offLip returns the putt from the tee of holetest.Jump that leaves its ramp at some speed.
func offLip(v float64) Shot { return reaching(math.Sqrt(v*v+2*pull*0.2), 2.5) }

func TestDropFliesBouncesAndRollsOn(t *testing.T) {
	const height, bounce = 0.4, 0.35
	g := NewGreen(holetest.Drop())
	for _, v := range []float64{0.3, 1, 1.5} {
		result, trace := g.Trace(g.Tee(), reaching(v, 2.5))
		off, down, fall := first(t, trace, TookOff), first(t, trace, Landed), math.Sqrt(2*height/falling)
		near(t, "the time in the air", down.Time-off.Time, fall, 1e-6)
		near(t, "the range", down.Position.X-3, v*fall, 1e-5)
		near(t, "the error half way", trace.At(off.Time+fall/2).Dist(point(3+v*fall/2, 0.75*height, 0.5)), 0, 1e-5)
		near(t, "the top of the bounce", trace.At(down.Time+bounce*fall).Y, bounce*bounce*height, 1e-6)
		// It bounces at 0.98 and 0.34 m/s, and then rolls.
		aloft := fall * (1 + 2*bounce + 2*bounce*bounce)
		near(t, "the rest", result.Lie.At.X, 3+v*aloft+v*v/(2*slowing), 1e-5)
		near(t, "its height", g.Position(result.Lie).Y, 0, 0)
	}
}

func TestBallThatCreepsOverALedgeFallsClearOfIt(t *testing.T) {
	g := NewGreen(holetest.Drop())
	if result := g.Roll(g.Tee(), reaching(0.01, 2.5)); result.Relieved || !g.Fits(result.Lie) || g.Position(result.Lie).Y != 0 {
		t.Errorf("the result is %+v", result)
	}
}

func TestJumpHasTheRangeOfAProjectile(t *testing.T) {
	g := NewGreen(holetest.Jump())
	sin, cos := math.Sincos(math.Atan(0.2))
	for _, v := range []float64{1, 1.5, 2, 3, 4} {
		result, trace := g.Trace(g.Tee(), offLip(v))
		time := (v*sin + math.Sqrt(v*v*sin*sin+2*falling*0.2)) / falling
		if reach := v * cos * time; reach > 0.4 {
			down := first(t, trace, Landed)
			near(t, "the range", down.Position.X-3, reach, 1e-5)
			near(t, "the time in the air", down.Time-first(t, trace, TookOff).Time, time, 1e-6)
		} else if result.End != Lost || result.Penalty() != 1 || result.Lie != g.Tee() {
			t.Errorf("%g m/s is too slow, and ended with %+v", v, result)
		} else if end := trace[len(trace)-1].Position; end.X > 3.4-radius+1e-6 {
			t.Errorf("at %g m/s the ball went into the far green, to %v", v, end)
		}
	}
}

// jumpSpeed is that at which a projectile from the lip of holetest.Jump comes down on the far edge.
var jumpSpeed = math.Sqrt(falling * 0.4 * 0.4 * (1 + 0.2*0.2) / (2 * (0.2 + 0.2*0.4)))

func TestBallThatClipsTheFarEdgeRollsOn(t *testing.T) {
	g := NewGreen(holetest.Jump())
	for short := 0.0; short < 0.01; short += 0.0001 {
		if result := g.Roll(g.Tee(), offLip(jumpSpeed-short)); result.End == Lost {
			t.Errorf("a ball %g m/s short of a clean jump was lost", short)
		}
	}
}

func TestLeapHasSpeedEnoughAndLittleMore(t *testing.T) {
	g := NewGreen(holetest.Jump())
	side := slices.IndexFunc(g.tiles[2].edges, func(e edge) bool { return e.ledge })
	leaps := g.Leaps(Lie{2, geom.Vec2{X: 3, Z: 0.5}}, side)
	if len(leaps) != 1 {
		t.Fatalf("the leaps are %v", leaps)
	}
	near(t, "the speed to spare", leaps[0].Speed-jumpSpeed, 0.35, 0.1)
	_, trace := g.Trace(g.Tee(), offLip(leaps[0].Speed))
	near(t, "the error of the landing", first(t, trace, Landed).Position.Plan().Dist(leaps[0].To.At), 0, 0.01)
}

func TestWhatABallLandsOn(t *testing.T) {
	// At 1.75 m/s it comes down in the middle of the first tile below.
	shot := reaching(0.5/math.Sqrt(2*0.4/falling), 2.5)
	for want, change := range map[Event]func(*hole.Hole, *hole.Tile){
		Holed:    func(h *hole.Hole, below *hole.Tile) { h.Cup, h.CupTile = below.Centre(), below.ID },
		Lost:     func(_ *hole.Hole, below *hole.Tile) { below.Surface = hole.Water },
		Vanished: func(h *hole.Hole, below *hole.Tile) { below.Surface, below.Target = hole.Transporter, h.CupTile },
	} {
		h := holetest.Drop()
		change(&h, &h.Tiles[3])
		g := NewGreen(h)
		_, trace := g.Trace(g.Tee(), shot)
		near(t, "the distance from the landing", first(t, trace, want).Position.Dist(point(3.5, 0, 0.5)), 0, 1e-5)
	}
}

func TestBallInTheAirMeetsWhatIsHighEnough(t *testing.T) {
	for height, clears := range map[float64]bool{0.15: true, 0.5: false} {
		h := holetest.Block(holetest.Drop(), geom.Rect{Min: geom.Vec2{X: 3.3}, Max: geom.Vec2{X: 3.35, Z: 1}}.Polygon())
		h.Objects[0].Faces = holetest.Cuboid(point(3.3, 0, 0), point(3.35, height, 1))
		g := NewGreen(h)
		_, trace := g.Trace(g.Tee(), reaching(2, 2.5))
		if x := first(t, trace, Landed).Position.X; (x > 3.35) != clears {
			t.Errorf("with a wall %g m high the ball came down at %g", height, x)
		}
		if !clears {
			near(t, "where it meets the wall", first(t, trace, Rebounded).Position.X, 3.3-radius, 1e-6)
		}
	}
}

func TestFootOfACliffIsAWallThoughItHasNoRail(t *testing.T) {
	h := holetest.Drop()
	h.Ledges = append(h.Ledges, hole.Ledge{From: point(3, 0, 0), To: point(3, 0, 1)})
	result := NewGreen(h).Roll(Lie{3, geom.Vec2{X: 3.5, Z: 0.5}}, Shot{Angle: math.Pi, Speed: 1.5})
	run := 0.5 - radius
	near(t, "the rest", result.Lie.At.X, 3+radius+0.49*(1.5*1.5/(2*slowing)-run), 1e-9)
}

func TestRailThatJutsOverALedgeKeepsTheBallOut(t *testing.T) {
	h := holetest.Grid(1, nil, "T ", ".C")
	h.Ledges = []hole.Ledge{{From: point(1, 0, 0), To: point(1, 0, 1)}}
	result, trace := NewGreen(h).Trace(Lie{0, geom.Vec2{X: 0.9, Z: 0.85}}, Shot{Angle: -math.Pi / 4, Speed: 2})
	near(t, "where it meets the rail", first(t, trace, Rebounded).Position.Z, 1-radius, 1e-6)
	if result.End != Lost {
		t.Errorf("the result is %+v", result)
	}
}

func TestPipeKeepsEnergyLessFriction(t *testing.T) {
	h := holetest.Pipe()
	g, pipe := NewGreen(h), h.Tiles[2].Pipe
	for _, v := range []float64{1, 3} {
		_, trace := g.Trace(g.Tee(), reaching(v, 1.5))
		in, out := first(t, trace, EnteredPipe), first(t, trace, LeftPipe)
		// The centre falls from a radius over the green to the pipe's end, over 2.2 m in plan.
		want := math.Sqrt(v*v + 2*pull*(0.6+radius-0.05) - 2*0.4*2.2)
		near(t, "the speed on leaving", out.Speed, want, 1e-9)
		const soon = 0.01
		flown := pipe[3].Sub(pipe[2]).Unit().Scale(want * soon).Sub(point(0, falling*soon*soon/2, 0))
		near(t, "the error just outside", centreOver(trace.At(out.Time+soon)).Dist(pipe[3].Add(flown)), 0, 1e-9)
		length := 0.5 + pipe[0].Dist(pipe[1]) + pipe[1].Dist(pipe[2]) + pipe[2].Dist(pipe[3])
		if mean := length / (out.Time - in.Time); mean < 0.9*v || mean > want {
			t.Errorf("from %g to %g m/s, its mean speed was %g", v, want, mean)
		}
	}
}

func TestBallFallsIntoAPipeThatStartsUnderTheGreen(t *testing.T) {
	h := holetest.Pipe()
	h.Tiles[2].Pipe = h.Tiles[2].Pipe[1:]
	g := NewGreen(h)
	_, trace := g.Trace(g.Tee(), reaching(1, 1.5))
	for _, p := range h.Tiles[2].Pipe {
		if !slices.ContainsFunc(trace, func(m Moment) bool { return centreOver(m.Position).Dist(p) < 1e-9 }) {
			t.Errorf("the ball missed %v: %v", p, trace)
		}
	}
}

func TestBallNeverSticksInALevelPipe(t *testing.T) {
	h := holetest.Grid(10, nil, "TA BC")
	h.Tiles[1].Pipe = []geom.Vec3{point(10.1, 0, 5), point(35, 0, 5)}
	g := NewGreen(h)
	result := g.Roll(g.Tee(), reaching(0.05, 5))
	near(t, "the rest", result.Lie.At.X, 35+0.5*0.5/(2*slowing), 1e-6)
}
