package ball

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

var hostileHoles = flag.Int("hostile", 52, "how many holes with movers, ledges and pipes to try")

var examples = sync.OnceValue(holetest.Features)

// scaled returns how many cases to try, which is fewer in a short run.
func scaled(cases int) int {
	if testing.Short() {
		return cases / 4
	}
	return cases
}

// hostile returns one of the example holes, a lane with a cruel mover, or a crumpled hole with walls left
// open. Most get more movers, anywhere and about any axis.
func hostile(kind int, random *rand.Rand) hole.Hole {
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	lane := holetest.Grid(0.6, nil, "T..", "  .", "  C")
	slope := holetest.Grid(0.6, func(p geom.Vec2) float64 { return -0.25 * min(max(p.X-0.6, 0), 1.2) }, "T...C")
	shutter := hole.Movement{Kind: hole.Slide, Period: between(0.5, 8), Axis: point(0, 0, 1), Amplitude: 0.4}
	whirl := hole.Movement{Kind: hole.Turn, Period: between(0.5, 1), Pivot: point(1.5, 0, 0.3), Axis: point(0, 1, 0)}
	press := hole.Movement{Kind: hole.Slide, Period: between(0.5, 3), Axis: point(0, 1, 0), Amplitude: 0.2}
	holes := append(slices.Clone(examples()),
		withMover(lane, shutter, point(0.8, 0.005, 0.1), point(1, 0.2, 0.5)),
		withMover(lane, whirl, point(1.1, 0.005, 0.29), point(1.9, 0.1, 0.31)),
		withMover(lane, press, point(0.7, 0, -0.1), point(1.3, 0.1, 0.7)),
		withMover(slope, shutter, point(1.5, -0.3, -0.3), point(1.55, 0.2, 0.9)),
		crumpled(random))
	h := holes[kind%len(holes)]
	if kind%len(holes) == len(holes)-1 {
		for _, t := range h.Tiles {
			for i, n := range t.Neighbours {
				if n == 0 && random.IntN(2) == 0 {
					h.Ledges = append(h.Ledges, hole.Ledge{From: t.Vertices[i], To: t.Vertices[(i+1)%len(t.Vertices)]})
				}
			}
		}
	}
	for range random.IntN(3) {
		at := h.Tiles[1+random.IntN(len(h.Tiles)-1)].Vertices[0].Add(point(between(0, 0.5), between(0, 0.2), between(0, 0.5)))
		m := hole.Movement{Kind: hole.Turn, Period: between(0.5, 6), Phase: random.Float64(), Pivot: at}
		m.Axis = point(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
		switch random.IntN(3) {
		case 0:
			m.Kind, m.Amplitude = hole.Slide, between(0.05, 0.4)
		case 1:
			m.Kind, m.Amplitude = hole.Swing, between(5, 120)
		}
		half := point(between(0.001, 0.3), between(0.01, 0.25), between(0.001, 0.1))
		h = withMover(h, m, at.Sub(half), at.Add(half))
	}
	return h.Moved(geom.Motion{Turn: between(0, 7), Shift: geom.Vec2{X: between(-50, 50)}}, between(-5, 5))
}

// clearance returns a function for the distance from a ball on a point to the nearest of an object's boxes at a
// time. It uses the track and the boxes' corners, and none of the green's geometry.
func clearance(o hole.Object) func(p geom.Vec3, time float64) float64 {
	rest, track := holeshape.Track(*o.Movement)
	return func(p geom.Vec3, time float64) float64 {
		posed, least := track.At(rest, time), math.Inf(1)
		posed.Rotation.W *= -1
		p = posed.Rotation.Rotate(p.Add(point(0, radius, 0)).Sub(posed.Position)).Add(o.Movement.Pivot)
		for faces := range slices.Chunk(o.Faces, 6) {
			v := faces[0].Vertices
			inside := v[0]
			for _, side := range []geom.Vec3{v[1].Sub(v[0]), v[3].Sub(v[0]), faces[1].Vertices[1].Sub(v[1])} {
				inside = inside.Add(side.Scale(min(max(p.Sub(v[0]).Dot(side)/side.Dot(side), 0), 1)))
			}
			least = min(least, p.Dist(inside)-radius)
		}
		return least
	}
}

// auditRails checks that a ball passes over any rail that it crosses, and rolls only on the green.
func auditRails(h hole.Hole, trace Trace) error {
	for i, m := range trace[:len(trace)-1] {
		if !m.Flying && !piped(trace, i) && !onGreen(h, m.Position) {
			return fmt.Errorf("it rolled off the green at %v", m)
		}
		if p := trace[i+1].Position; m.Flying && underGreen(h, p) {
			return fmt.Errorf("it flew into a green from %v, to %v", m, p)
		}
	}
	for _, t := range h.Tiles {
		for j, a := range t.Vertices {
			b := t.Vertices[(j+1)%len(t.Vertices)]
			if t.Neighbours[j] != 0 || h.IsLedge(a, b) {
				continue
			}
			wall := geom.Segment{A: a.Plan(), B: b.Plan()}
			for i, m := range trace[:len(trace)-1] {
				next, way := trace[i+1], wall.B.Sub(wall.A)
				run := geom.Segment{A: m.Position.Plan(), B: next.Position.Plan()}
				in, out := way.Cross(run.A.Sub(wall.A)), way.Cross(run.B.Sub(wall.A))
				if in < 0 || !wall.Crosses(run) || m.Event == Vanished || piped(trace, i) {
					continue
				}
				at := run.A.Lerp(run.B, in/(in-out))
				y := m.Position.Lerp(next.Position, in/(in-out)).Y
				if m.Flying && m.Event != Lifted {
					y = trace.At(m.Time + in/(in-out)*(next.Time-m.Time)).Y
				}
				if over := y - t.HeightAt(at); over > -radius && over < dimension.RailHeight-radius {
					return fmt.Errorf("it went through a rail between %v and %v", m, next)
				}
			}
		}
	}
	return nil
}

func piped(trace Trace, i int) bool {
	return count(trace[:i+1], EnteredPipe) > count(trace[:i+1], LeftPipe)
}

func onGreen(h hole.Hole, p geom.Vec3) bool {
	return slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool {
		return geom.Plan(t.Vertices).Dist(p.Plan()) <= seam && math.Abs(t.HeightAt(p.Plan())-p.Y) < 1e-6
	})
}

func underGreen(h hole.Hole, p geom.Vec3) bool {
	return slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool {
		return geom.Plan(t.Vertices).Dist(p.Plan()) < -seam && p.Y < t.HeightAt(p.Plan())-radius
	})
}

// auditMovers checks that the ball's centre never enters a mover, and that a ball at rest is never touched.
func auditMovers(h hole.Hole, shot Shot, trace Trace) error {
	const samples = 150
	last := trace[len(trace)-1]
	for _, o := range h.Objects {
		if o.Movement == nil {
			continue
		}
		gap := clearance(o)
		for i := 0.0; i < samples; i++ {
			time := trace.Duration() * i / samples
			at := slices.IndexFunc(trace, func(m Moment) bool { return m.Time > time }) - 1
			if at >= 0 && trace[at].Event != Lifted && !piped(trace, at) && gap(trace.At(time), shot.Time+time) < -0.8*radius {
				return fmt.Errorf("it was inside a mover at %g s, after %v", time, trace[at])
			}
			if last.Event == Rested && gap(last.Position, o.Movement.Period*i/samples) <= 0 {
				return fmt.Errorf("it rests in a sweep, at %v", last)
			}
		}
	}
	return nil
}

func auditEnd(g *Green, from Lie, result Result, trace Trace) error {
	last := trace[len(trace)-1]
	switch {
	case last.Event != result.End || last.Event < Rested || last.Speed != 0 || !(last.Time < 60):
		return fmt.Errorf("it had not stopped in good time, at %v", last)
	case !slices.IsSortedFunc(trace, func(a, b Moment) int { return int(math.Copysign(1, a.Time-b.Time)) }):
		return fmt.Errorf("it went back in time: %v", trace)
	case result.End == Lost && (result.Lie != from || result.Penalty() != 1):
		return fmt.Errorf("it was lost, with %+v", result)
	case result.End == Rested && (!g.hasRoom(result.Lie, radius-1e-4) || g.Hazard(result.Lie.Tile) || last.Position != g.Position(result.Lie)):
		return fmt.Errorf("it rests where it can't be played, at %v", last)
	}
	return nil
}

func TestBallEndsFreeHoledOrLostWhateverMoves(t *testing.T) {
	seen := map[Event]int{}
	for seed := range scaled(*hostileHoles) {
		random := rng.New(uint64(seed), "hostile")
		h := hostile(seed, random)
		g := NewGreen(h)
		lie := g.Tee()
		if g.Swept(lie) || !g.Fits(lie) {
			continue // There is no free lie to start from.
		}
		for range 20 {
			shot := Shot{Angle: h.Cup.Plan().Sub(lie.At).Angle() + 0.3*random.NormFloat64(), Speed: MaxSpeed * random.Float64(), Time: 100 * random.Float64()}
			result, trace := g.Trace(lie, shot)
			if err := errors.Join(auditEnd(g, lie, result, trace), auditRails(h, trace), auditMovers(h, shot, trace)); err != nil {
				t.Errorf("hole %d, %v from %v: %v", seed, shot, lie, err)
				break
			}
			if again := g.Roll(lie, shot); again != result {
				t.Errorf("hole %d: the same shot gave %v and %v", seed, result, again)
			}
			for _, m := range trace {
				seen[m.Event]++
			}
			if lie = result.Lie; result.End == Holed || random.IntN(3) == 0 {
				lie = g.Tee()
			}
		}
	}
	for _, e := range []Event{Struck, TookOff, Landed, LeftPipe, Lifted, Rested, Holed, Lost} {
		if seen[e] == 0 {
			t.Errorf("event %d never happened: %v", e, seen)
		}
	}
}

func TestShotEndsWhereNoLieIsFree(t *testing.T) {
	m := hole.Movement{Kind: hole.Turn, Period: 0.5, Pivot: point(0.3, 0, 0.15), Axis: point(0, 1, 0)}
	g := NewGreen(withMover(holetest.Grid(0.3, nil, "TC"), m, point(-0.3, 0, 0.14), point(0.9, 0.1, 0.16)))
	for _, time := range []float64{0, 0.1, -7, math.NaN(), math.Inf(1)} {
		result, trace := g.Trace(g.Tee(), Shot{Speed: 3, Angle: 2, Time: time})
		if result.End != Holed && result.Lie != g.Tee() || !(trace.Duration() < 10) {
			t.Errorf("at %g s the result is %+v, after %g s", time, result, trace.Duration())
		}
	}
}
