package walkway

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// wander returns a line from door to door with a few legs of random lengths and turns.
func wander(r *rand.Rand) []geom.Vec2 {
	along := geom.Vec2{Z: 1}
	line := []geom.Vec2{{}, along}
	for range 1 + r.IntN(3) {
		along = along.Rotate(3*r.Float64() - 1.5)
		line = append(line, line[len(line)-1].Add(along.Scale(2+18*r.Float64())))
	}
	return append(line, line[len(line)-1].Add(along.Rotate(3*r.Float64()-1.5)))
}

func TestAccessibleWalkwaysKeepTheStandard(t *testing.T) {
	r, ramps, turns := rand.New(rand.NewPCG(21, 0)), 0, 0
	for n := range 300 {
		c, ok := routeGauge.round(wander(r), []float64{1, 3, 40}[n%3])
		if !ok {
			t.Fatalf("line %d can't be rounded", n)
		}
		if n%2 == 0 {
			c.Broaden(nil)
		}
		reach := c.Room().Reach(true)
		rise := reach * []float64{1, -1, r.Float64(), -0.9, 0}[n%5]
		w, err := c.Build(Setting{To: End{Level: rise}, Ground: flat})
		if err != nil {
			t.Fatalf("line %d: %v", n, err)
		}
		w = w.Joining(1, 2) // as it is saved
		if last := len(w.Points) - 1; w.Points[0].Y != 0 || math.Abs(w.Points[last].Y-rise) > 1e-4 || w.Points[last].Y != w.Points[last-1].Y {
			t.Errorf("line %d ends at %v and %v, for a rise of %v", n, w.Points[0].Y, w.Points[last].Y, rise)
		}
		checkSlopes(t, w)
		a, b := checkRamps(t, w)
		if ramps, turns = ramps+a, turns+b; t.Failed() {
			t.Fatalf("in line %d", n)
		}
		if _, err := c.Build(Setting{To: End{Level: reach + 0.001}, Ground: flat}); err == nil {
			t.Errorf("line %d climbs past its reach", n)
		}
	}
	if ramps < 50 || turns < 5 {
		t.Errorf("only %d ramps were tried, and %d turns between ramps", ramps, turns)
	}
}

// checkSlopes measures both edges of every quad.
func checkSlopes(t *testing.T, w site.Walkway) {
	t.Helper()
	limits := map[string]float64{site.Apron: 1.0 / 48, site.Landing: 1.0 / 48, site.Path: 1.0 / 20, site.Ramp: 1.0 / 12}
	for _, s := range w.Spans {
		for i := s.First; i < s.Last; i++ {
			rise, run := math.Abs(w.Points[i+1].Y-w.Points[i].Y), min(w.Left[i].Dist(w.Left[i+1]), w.Right[i].Dist(w.Right[i+1]))
			if limit, allowed := limits[s.Kind]; !allowed || rise > limit*run {
				t.Errorf("a %s rises %v in %v", s.Kind, rise, run)
			}
		}
	}
}

// checkRamps measures the landings and the handrails at both ends of each run. It counts the runs, and the turns between two.
func checkRamps(t *testing.T, w site.Walkway) (runs, turns int) {
	t.Helper()
	const rails = 2 * 0.077 // m of the width
	across := func(i int) geom.Vec2 { return w.Left[i].Sub(w.Right[i]) }
	// beyond returns the length from the end of a run that is straight on, as wide, and passes a test.
	beyond := func(end, step int, passes func(site.Span) bool) (length float64) {
		for i := end; i+step >= 0 && i+step < len(w.Points); i += step {
			s := w.Spans[slices.IndexFunc(w.Spans, func(s site.Span) bool { return s.Last > min(i, i+step) })]
			if across(i+step).Dist(across(end)) > 0.005 || s.Kind == site.Ramp || s.Kind == site.Path || !passes(s) {
				break
			}
			length += w.Points[i].Plan().Dist(w.Points[i+step].Plan())
		}
		return length
	}
	previous := -1
	for _, s := range w.Spans {
		if s.Kind != site.Ramp {
			continue
		}
		if runs++; !s.Handrail || math.Abs(w.Points[s.Last].Y-w.Points[s.First].Y) > 0.76 {
			t.Errorf("a run from %v to %v, with a handrail: %v", w.Points[s.First].Y, w.Points[s.Last].Y, s.Handrail)
		}
		for _, end := range [][2]int{{s.First, -1}, {s.Last, 1}} {
			landing, railed := beyond(end[0], end[1], func(site.Span) bool { return true }), beyond(end[0], end[1], func(s site.Span) bool { return s.Handrail })
			if landing < 1.525 || railed < 0.305+0.21 { // the scene's rail is set off, and bends down
				t.Errorf("a landing of %v m, with %v m of handrail", landing, railed)
			}
		}
		if previous >= 0 && across(previous).Unit().Dist(across(s.First).Unit()) > 0.05 {
			if turns++; max(across(previous).Len(), across(s.First).Len()) < 1.525+rails {
				t.Error("two ramps turn with no square between them")
			}
		}
		previous = s.Last
	}
	return runs, turns
}

func TestRampIsBroadOnlyWhereThereIsRoom(t *testing.T) {
	for _, wall := range []float64{0.8, 1.0} {
		c, _ := routeGauge.round([]geom.Vec2{{}, {Z: 1}, {Z: 13}, {Z: 14}}, 1)
		c.Broaden(Obstacles{{geom.Segment{A: geom.Vec2{X: wall, Z: 5}, B: geom.Vec2{X: wall, Z: 6}}, 0.05}})
		w, err := c.Build(Setting{To: End{Level: 0.74}, Ground: flat})
		if err != nil {
			t.Fatal(err)
		}
		runs, _ := checkRamps(t, w)
		if width := geom.Bounds(w.Outline()...).Size().X; runs != 1 || (width > 1.7) != (wall == 1) {
			t.Errorf("beside a wall at %v m there are %d runs, %v m wide", wall, runs, width)
		}
	}
}

func TestRetracedRouteClimbsAsFar(t *testing.T) {
	c, _ := routeGauge.round([]geom.Vec2{{}, {Z: 1}, {X: 12, Z: 9}, {X: 13, Z: 9}}, 1)
	reach := c.Room().Reach(true)
	w, err := c.Build(Setting{To: End{Level: reach}, Ground: flat})
	if err != nil {
		t.Fatal(err)
	}
	if again := Retrace(w.Joining(1, 2)).Room().Reach(true); math.Abs(again-reach) > 0.02 {
		t.Errorf("it climbs %v m, and retraced %v m", reach, again)
	}
}
