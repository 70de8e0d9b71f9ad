package access

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func xz(x, z float64) geom.Vec2 { return geom.Vec2{X: x, Z: z} }

func box(x0, z0, x1, z1 float64) geom.Polygon { return geom.Bounds(xz(x0, z0), xz(x1, z1)).Polygon() }

// placings are some ways to set a floor askew to the grid.
func placings() (all []geom.Motion) {
	random := rng.New(1, "placings")
	for range 12 {
		all = append(all, geom.Motion{Turn: 2 * math.Pi * random.Float64(), Shift: xz(40*random.Float64()-20, 40*random.Float64()-20)})
	}
	return append(all, geom.Motion{})
}

func wantFault(t *testing.T, got *Fault, clause Clause, text string) {
	t.Helper()
	if got == nil && clause != "" || got != nil && (got.Clause != clause || !strings.Contains(got.Error(), text)) {
		t.Errorf("got %v, want %q of clause %q", got, text, clause)
	}
}

func TestTheWidthOfTheRouteIsExactAtAnyAngle(t *testing.T) {
	for _, m := range placings() {
		for width, want := range map[float64]Clause{0.917: "", 0.913: WidthClause} {
			f := Floor{Finished: true}
			for _, part := range []geom.Polygon{box(-2, -1, 0, 1), box(0, -width/2, 6, width/2), box(6, -1, 8, 1)} {
				f.AddPaving(part.Moved(m), 0)
			}
			wantFault(t, f.Survey(m.Apply(xz(-1, 0))).Blocked(m.Apply(xz(7, 0))), want, "0.913 m wide")
		}
	}
}

// A rectangle gets round a square corner between two corridors if its width and half its length are under √2 times theirs.
func TestAChairNeedsRoomToTurnACorner(t *testing.T) {
	needed := (ChairWidth + ChairLength/2) / math.Sqrt2
	for _, m := range placings() {
		for width, want := range map[float64]Clause{needed + 0.11: "", needed - 0.02: WidthClause} {
			f := Floor{Finished: true}
			f.AddPaving(box(-3, 0, width, width).Moved(m), 0)
			f.AddPaving(box(0, width, width, 4).Moved(m), 0)
			wantFault(t, f.Survey(m.Apply(xz(-2, width/2))).Blocked(m.Apply(xz(width/2, 3))), want, "no room to turn")
		}
	}
}

// lane returns a hole of tiles 0.4 m square, with a kerb at each end.
func lane(m geom.Motion, height func(geom.Vec2) float64, rows ...string) (h site.Hole, in, out site.Kerb) {
	const cell = 0.4
	h.Hole = holetest.Grid(cell, height, rows...).Moved(m, 0)
	kerb := func(p, out geom.Vec2) site.Kerb {
		door := m.Apply(p).At(0)
		if height != nil {
			door.Y = height(p)
		}
		return h.KerbAt(door, out.Rotate(m.Turn), 1.1)
	}
	return h, kerb(xz(0, 0.6), xz(-1, 0)), kerb(xz(cell*float64(len(rows[0])), 0.6), xz(1, 0))
}

var plain = []string{
	"....................",
	"..T.................",
	"....................",
	"................C...",
}

// ramp returns heights that rise evenly between two values of X.
func ramp(from, to, rise float64) func(geom.Vec2) float64 {
	return func(p geom.Vec2) float64 { return rise * min(max((p.X-from)/(to-from), 0), 1) }
}

func TestEachFaultOfAHoleIsFoundAtAnyAngle(t *testing.T) {
	across := func(tile string) (rows []string) {
		for _, row := range plain {
			rows = append(rows, row[:9]+tile+row[10:])
		}
		return rows
	}
	for name, c := range map[string]struct {
		rows   []string
		height func(geom.Vec2) float64
		clause Clause
		text   string
		x      float64 // about where
	}{
		"level":            {rows: plain},
		"a gentle slope":   {rows: plain, height: ramp(2, 6, 0.2)},
		"1:4 for 100 mm":   {rows: plain, height: ramp(3.2, 3.6, 0.1)},
		"a short ramp":     {rows: plain, height: ramp(3.2, 4.8, 0.13)},
		"rough":            {across("r"), nil, SurfaceClause, "rough", 3.6},
		"sand":             {across("s"), nil, SurfaceClause, "sand", 3.6},
		"steeper than 1:4": {plain, ramp(3.2, 3.6, 0.11), GreenRouteClause, "1:3.6", 3.2},
		"1:6 for 130 mm":   {plain, ramp(3.2, 4, 0.13), GreenRouteClause, "rises 0.13 m", 3.2},
		"a long ramp":      {plain, ramp(2.4, 5.6, 0.26), ReachClause, "a ball can rest 1.6", 4},
		"a sloping tee":    {plain, ramp(0.4, 3.2, 0.1), StartClause, "no level space", 1},
		"a narrow tee":     {[]string{plain[0], plain[1], plain[2], "        ........C..."}, nil, StartClause, "no level space", 1},
	} {
		for _, m := range placings()[10:] {
			h, in, out := lane(m, c.height, c.rows...)
			var got *Fault
			if r := Measure(h, nil, in, out); r.Faults != nil {
				got = &r.Faults[0]
			}
			t.Run(name, func(t *testing.T) {
				if wantFault(t, got, c.clause, c.text); got != nil && math.Abs(m.Inverse().Apply(got.At).X-c.x) > 0.2 {
					t.Errorf("the fault is at %v, and not near x = %g", m.Inverse().Apply(got.At), c.x)
				}
			})
		}
	}
}

func TestAChairDoesNotCrossASlopeSideways(t *testing.T) {
	for _, m := range placings()[8:] {
		for slope, want := range map[float64]Clause{1.0 / 50: "", 1.0 / 30: SlopeClause} {
			var f Floor
			var corners []geom.Vec3
			for _, p := range box(0, 0, 6, 2) {
				corners = append(corners, m.Apply(p).At(slope*p.Z))
			}
			f.addSurface(corners, false, nil)
			wantFault(t, f.Survey(m.Apply(xz(1, 1))).Blocked(m.Apply(xz(5, 1))), want, "1:48 across")
		}
	}
}

// A ball in an alley too narrow for a chair is as far from the route as the alley is deep.
func TestReachIsTheDepthOfAnAlley(t *testing.T) {
	for _, m := range placings()[8:] {
		for depth := 1; depth <= 3; depth++ {
			h, in, out := lane(m, nil, slices.Concat(plain, slices.Repeat([]string{"        ."}, depth))...)
			r := Measure(h, nil, in, out)
			// The corner of a space goes into the alley by half its width at most.
			deepest := 0.4 * float64(depth)
			if r.Reach.Farthest > deepest || r.Reach.Farthest < deepest-0.25 || (r.Faults != nil) != (depth == 3) {
				t.Errorf("in an alley %.1f m deep, the reach is %.3f m: %v", deepest, r.Reach.Farthest, r.Faults)
			}
			for _, space := range append(r.Reach.Spaces, r.Start) {
				for _, p := range space.Outline() {
					if !slices.ContainsFunc(append(h.Outline(), box(-1.7, 0, 9.7, 1.2).Moved(m)), func(tile geom.Polygon) bool { return tile.Dist(p) < 0.02 }) {
						t.Errorf("a space has a corner off the floor, at %v", m.Inverse().Apply(p))
					}
				}
			}
		}
	}
}

func TestObjectsBarTheRouteBelowHeadHeight(t *testing.T) {
	for bottom, want := range map[float64]Clause{0: WidthClause, 1.9: WidthClause, 2.1: ""} {
		h, in, out := lane(geom.Motion{}, nil, plain...)
		post := holetest.Cuboid(geom.Vec3{X: 4, Z: 1.55}, geom.Vec3{X: 4.1, Y: 2.2, Z: 1.6})
		beam := holetest.Cuboid(geom.Vec3{X: 4, Y: bottom}, geom.Vec3{X: 4.1, Y: 2.2, Z: 1.6})
		h.Hole = holetest.Block(h.Hole, box(4, 1.55, 4.1, 1.6))
		h.Objects[0].Faces = append(post, beam...)
		var f Floor
		h.Kerbs = [][]geom.Vec3{in, out}
		f.AddHole(h)
		from, to := f.AddApron(in), f.AddApron(out)
		wantFault(t, f.Survey(from).Blocked(to), want, "an obstacle")
	}
}

func TestEveryShotEndsAtARestingPlace(t *testing.T) {
	valley := func(p geom.Vec2) float64 { return 0.3*math.Abs(p.X-4) + 0.05*p.Z }
	for _, h := range []hole.Hole{
		holetest.Grid(0.4, valley, plain...),
		holetest.Block(holetest.Grid(0.4, func(p geom.Vec2) float64 { return -0.2 * p.X }, plain...), box(3, 0.2, 3.3, 1.2)),
		holetest.Grid(0.4, func(p geom.Vec2) float64 { return 0.2*p.X + 0.2*p.Z }, "..T.", ".rr.", "...C"),
	} {
		places, green, random := restingPlaces(h), ball.NewGreen(h), rng.New(1, "shots")
		if all := len(restingPlaces(holetest.Grid(0.4, nil, plain...))); len(places) > all/5 {
			t.Errorf("a steep hole has %d resting places, and a level one %d", len(places), all)
		}
		for range 200 {
			r := green.Roll(green.Tee(), ball.Shot{Angle: 2 * math.Pi * random.Float64(), Speed: 4 * random.Float64()})
			at := green.Position(r.Lie)
			if r.End == ball.Rested && !slices.ContainsFunc(places, func(p geom.Vec3) bool { return p.Dist(at) < restStride }) {
				t.Fatalf("a ball rests at %v, far from all the resting places", at)
			}
		}
	}
}

func BenchmarkMeasure(b *testing.B) {
	h, in, out := lane(geom.Motion{Turn: 0.5}, ramp(2, 6, 0.2), slices.Concat(plain, []string{plain[0]})...)
	for b.Loop() {
		Measure(h, nil, in, out)
	}
}
