package geom_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func Example() {
	lane := geom.Bounds(geom.Vec2{}, geom.Vec2{X: 1, Z: 4}).Polygon()
	beside := lane.Moved(geom.Motion{Turn: math.Pi / 2, Shift: geom.Vec2{X: 2.5, Z: 3}})
	fmt.Printf("%.1f m², %.1f m apart\n", beside.Area(), lane.Gap(beside))
	// Output: 4.0 m², 1.5 m apart
}

func randomPoint(r *rand.Rand) geom.Vec2 {
	return geom.Vec2{X: 10*r.Float64() - 5, Z: 10*r.Float64() - 5}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestTurnsAreRightHandedAboutY(t *testing.T) {
	r, up := rand.New(rand.NewPCG(1, 1)), geom.Vec3{Y: 1}
	for range 100 {
		a, b, angle := randomPoint(r), randomPoint(r), 6*r.Float64()-3
		if want := a.At(0).Cross(b.At(0)).Y; !near(a.Cross(b), want) {
			t.Fatalf("%v × %v = %v, want %v", a, b, a.Cross(b), want)
		}
		// Rodrigues' formula, for a vector square to the axis.
		want := a.At(0).Scale(math.Cos(angle)).Add(up.Cross(a.At(0)).Scale(math.Sin(angle))).Plan()
		if got := a.Rotate(angle); !near(got.Dist(want), 0) {
			t.Fatalf("%v turned by %v = %v, want %v", a, angle, got, want)
		}
		if !near(a.Left().Dist(a.Rotate(math.Pi/2)), 0) || !near(geom.Vec2{X: 2}.Rotate(angle).Angle(), angle) {
			t.Fatalf("Left or Angle disagrees with Rotate for %v and %v", a, angle)
		}
	}
}

func TestMotionIsRigidAndHasAnInverse(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		m := geom.Motion{Turn: 7 * r.Float64(), Shift: randomPoint(r)}
		p := geom.Polygon{randomPoint(r), randomPoint(r), randomPoint(r)}
		moved := p.Moved(m)
		if !near(moved.Area(), p.Area()) || !near(moved[0].Dist(moved[1]), p[0].Dist(p[1])) || !near(m.Inverse().Apply(moved[2]).Dist(p[2]), 0) {
			t.Fatalf("%v takes %v to %v", m, p, moved)
		}
	}
}

func TestSegmentGapMatchesSampling(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 60 {
		s, u := geom.Segment{A: randomPoint(r), B: randomPoint(r)}, geom.Segment{A: randomPoint(r), B: randomPoint(r)}
		const steps = 300
		want := math.Inf(1)
		for i := 0.0; i <= steps; i++ {
			for k := 0.0; k <= steps; k++ {
				want = min(want, s.A.Lerp(s.B, i/steps).Dist(u.A.Lerp(u.B, k/steps)))
			}
		}
		if got := s.Gap(u); got > want+1e-9 || got < want-0.05 {
			t.Fatalf("gap of %v and %v = %v, and sampling gives %v", s, u, got, want)
		}
	}
}

func TestConcavePolygon(t *testing.T) {
	ell := geom.Polygon{{}, {Z: 4}, {X: 4, Z: 4}, {X: 4, Z: 3}, {X: 1, Z: 3}, {X: 1}}
	if got := ell.Area(); got != 7 {
		t.Errorf("area = %v, want 7", got)
	}
	for p, want := range map[geom.Vec2]float64{{X: 0.25, Z: 1}: -0.25, {X: 3, Z: 2}: 1, {X: 7, Z: 8}: 5} {
		if got := ell.Dist(p); !near(got, want) {
			t.Errorf("distance at %v = %v, want %v", p, got, want)
		}
	}
	within := geom.Bounds(geom.Vec2{X: 0.4, Z: 1}, geom.Vec2{X: 0.6, Z: 2}).Polygon()
	if a, b := ell.Gap(within), within.Gap(ell); a != 0 || b != 0 {
		t.Errorf("gaps to a polygon wholly inside = %v and %v, want 0", a, b)
	}
}

func TestEmptyBoundsHoldNothing(t *testing.T) {
	unit := geom.Bounds(geom.Vec2{}, geom.Vec2{X: 1, Z: 1})
	if empty := geom.Bounds(); empty.Contains(geom.Vec2{}) || empty.Overlaps(unit) || empty.Union(unit) != unit {
		t.Errorf("%v is not empty", empty)
	}
}

func TestJSONInsistsOnTheCount(t *testing.T) {
	var v geom.Vec3
	if err := json.Unmarshal([]byte("[1, 2.5, -3]"), &v); err != nil || v != (geom.Vec3{X: 1, Y: 2.5, Z: -3}) {
		t.Errorf("read %v, %v", v, err)
	}
	if text, err := json.Marshal([]any{v, v.Plan()}); err != nil || string(text) != "[[1,2.5,-3],[1,-3]]" {
		t.Errorf("wrote %s, %v", text, err)
	}
	for _, bad := range []string{"[1, 2]", "[1, 2, 3, 4]", "[1, null, 3]", `"here"`} {
		if json.Unmarshal([]byte(bad), &v) == nil {
			t.Errorf("%s was read as a point", bad)
		}
	}
}

func TestParallelVectorsHaveNoCrossProduct(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		a, b := randomPoint(r), randomPoint(r)
		if v := a.At(b.X); a.Cross(a) != 0 || a.Dot(a.Left()) != 0 || a.Cross(b) != -b.Cross(a) || v.Cross(v) != (geom.Vec3{}) {
			t.Fatalf("the products of %v and %v have a residue", a, b)
		}
	}
}

func TestRoundingMakesNoCrossing(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for i := range 3000 {
		// Every other figure is as far from the origin as a map grid would put it.
		m := geom.Motion{Turn: 7 * r.Float64(), Shift: randomPoint(r).Scale(float64(1 + i%2*1e6))}
		segment := func(ax, az, bx, bz float64) geom.Segment {
			return geom.Segment{A: m.Apply(geom.Vec2{X: ax, Z: az}), B: m.Apply(geom.Vec2{X: bx, Z: bz})}
		}
		s, inLine := segment(0, 0, 1, 0), segment(3, 0, 7, 0)
		for name, other := range map[string]geom.Segment{
			"in line with": inLine, "overlapping": segment(0.3, 0, 2, 0), "joined to": segment(1, 0, 0, 1), "ending on": segment(0.3, 0, 1, 1),
		} {
			if s.Crosses(other) || other.Crosses(s) {
				t.Fatalf("%v crosses %v, which is %s it", s, other, name)
			}
		}
		if gap := s.Gap(inLine); math.Abs(gap-2) > 1e-6 {
			t.Fatalf("the gap from %v to %v is %v, want 2", s, inLine, gap)
		}
		if barely := segment(0.3, -1e-4, 1, 1); !s.Crosses(barely) || !barely.Crosses(s) {
			t.Fatalf("%v should cross %v", s, barely)
		}
	}
}
