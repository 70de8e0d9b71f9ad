package footprint

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func box(x0, z0, x1, z1 float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
}

func TestMapMatchesExactDistances(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	point := func(side float64) geom.Vec2 {
		return geom.Vec2{X: side * (r.Float64() - 0.5), Z: side * (r.Float64() - 0.5)}
	}
	for range 20 {
		var parts []geom.Polygon
		for range 1 + r.IntN(6) {
			parts = append(parts, geom.Polygon{point(3), point(3), point(3)}.Moved(geom.Motion{Shift: point(6)}))
		}
		const reach = 3
		m := NewMap(parts, reach)
		for range 500 {
			p, want := point(16), math.Inf(1)
			for _, part := range parts {
				want = min(want, part.Dist(p))
			}
			// Interpolation cuts across ridges, which errs on the safe side; it must not overstate.
			got := m.At(p)
			if want > 0.5 && got > want+0.01 || want > 0 && got < min(want, reach)-m.Cell || want < -m.Cell && got > m.Cell/2 {
				t.Fatalf("distance at %v = %v, want %v, for %v", p, got, want, parts)
			}
		}
	}
}

func TestAreaFollowsSteinersFormula(t *testing.T) {
	m := NewMap([]geom.Polygon{box(0, 0, 2, 3), box(2, 0, 5, 3)}, 2)
	if got, want := m.Area(1.5), 15+16*1.5+math.Pi*1.5*1.5; math.Abs(got-want) > 0.02*want {
		t.Errorf("area = %v, want %v", got, want)
	}
	if len(m.Edges) != 6 {
		t.Errorf("two boxes side by side have %d outer edges, want 6", len(m.Edges))
	}
}

func TestIntrusionIsTheIntegralOfDepth(t *testing.T) {
	m := NewMap([]geom.Polygon{box(0, 0, 20, 4)}, 2)
	for _, c := range []struct {
		z      float64
		inside bool
		want   float64
	}{{5.1, false, 0}, {4.6, false, 0.4 * 10}, {2, true, 0}, {3.5, true, 0.5 * 10}} {
		if got := m.Intrusion(geom.Vec2{X: 5, Z: c.z}, geom.Vec2{X: 15, Z: c.z}, 1, c.inside); math.Abs(got-c.want) > 0.05*c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestCourtyardDoorsAreNotOpen(t *testing.T) {
	ring := NewMap([]geom.Polygon{box(0, 0, 6, 1), box(0, 5, 6, 6), box(0, 1, 1, 5), box(5, 1, 6, 5)}, 2)
	gauge, inner, outer := Gauge{HalfWidth: 0.5, Stub: 0.7, Clearance: 0.65}, 0, 0
	for _, d := range ring.Doors(gauge, 0.5) {
		onOutside := math.Abs(box(0, 0, 6, 6).Dist(d.At)) < 1e-9
		if ring.Open(d, gauge) != onOutside {
			t.Errorf("the door at %v is open: %v", d.At, !onOutside)
		}
		if onOutside {
			outer++
		} else {
			inner++
		}
	}
	if inner == 0 || outer == 0 {
		t.Errorf("found %d inner and %d outer doors", inner, outer)
	}
}
