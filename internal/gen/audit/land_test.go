package audit

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/terrain"
)

// onLand returns a course of one level lane, 6 m along X and 1 m wide, whose middle is at the origin.
func onLand(height func(p geom.Vec2) float64) site.Course {
	const side = 201
	ground := &terrain.Field{Min: geom.Vec2{X: -20, Z: -20}, Cell: 0.2, Cols: side, Rows: side}
	for i := range side * side {
		ground.Heights = append(ground.Heights, float32(height(ground.Point(i%side, i/side))))
	}
	lane := site.Hole{Number: 1, Hole: holetest.Grid(1, nil, "T....C")}
	lane.Hole = lane.Moved(geom.Motion{Shift: lane.Tee.Lerp(lane.Cup, 0.5).Plan().Scale(-1)}, 0)
	return site.Course{
		Ground: ground, Holes: []site.Hole{lane}, Site: site.Plot{Boundary: geom.Rect{}.Grow(8).Polygon()},
		Gate: site.Gate{Position: geom.Vec3{Z: 8}, Inward: geom.Vec2{Z: -1}, Forecourt: geom.Bounds(geom.Vec2{X: -2, Z: 8}, geom.Vec2{X: 2, Z: 6}).Polygon()},
	}
}

// stepped returns ground just under the lane and the gate, and at a height beside them.
func stepped(beside float64) func(geom.Vec2) float64 {
	return func(p geom.Vec2) float64 {
		if math.Abs(p.X) < 3 && math.Abs(p.Z) < 0.5 || math.Abs(p.X) < 1.9 && p.Z > 6 {
			return -0.06
		}
		return beside
	}
}

// broken returns the first fault that some rules find.
func (c *judged) broken(rules ...func(*judged)) error {
	c.faults = nil
	for _, rule := range rules {
		rule(c)
	}
	return first(c.faults)
}

func wantFault(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestEachDropNeedsItsGuard(t *testing.T) {
	for _, c := range []struct {
		drop           float64
		stripped, want string
	}{
		{1, "", ""}, {0.7, "hole_01", ""}, {0.8, "hole_01", "hole 1 has no guard"}, {1, "walkway_01_00", "to the gate has no guard"},
		{1, "forecourt", "the forecourt has no guard"}, {1, "approach", "the approach has no guard"},
	} {
		course := onLand(stepped(-c.drop))
		course.Walkways = []site.Walkway{{
			From: 1, Points: []geom.Vec3{{Z: 0.54}, {Z: 6}}, Spans: []site.Span{{Last: 1, Kind: site.Path, Support: site.OnGround}},
			Left: []geom.Vec2{{X: 0.52, Z: 0.54}, {X: 0.52, Z: 6}}, Right: []geom.Vec2{{X: -0.52, Z: 0.54}, {X: -0.52, Z: 6}},
		}}
		j := judge(course)
		wantFault(t, j.broken((*judged).passageRule), "")
		var kept []site.Feature
		for f := range j.features.All(site.Tangible) {
			if f.Kind != site.GuardKind || f.ID != c.stripped {
				kept = append(kept, *f)
			}
		}
		j.features = site.NewFeatures(kept...)
		wantFault(t, j.broken((*judged).guardRule), c.want)
	}
}

func TestAGuardMayNotShutTheGate(t *testing.T) {
	j := judge(onLand(stepped(0)))
	j.features = site.NewFeatures(site.Feature{Kind: site.GuardKind, Name: "a guard", Use: site.Overhead, Top: 0.9, Outline: geom.Polygon{{X: -1, Z: 8}, {X: 1, Z: 8}}})
	wantFault(t, j.broken((*judged).passageRule), "a guard stands across the gate")
}

func TestOnlyTheWallsOfTheApproachCrossTheBoundary(t *testing.T) {
	for want, top := range map[string][]geom.Vec3{
		"": {{X: 2, Z: 7}, {X: 2, Z: 12}}, "crosses the boundary": {{X: 7, Z: -3}, {X: 9, Z: -3}}, "a retaining wall": {{X: 7.9}, {X: 7.9, Z: -3}},
	} {
		c := onLand(stepped(0))
		c.Walls = []site.Wall{{Top: top, Thickness: 0.6}}
		wantFault(t, judge(c).broken((*judged).wallRule), want)
	}
}

func TestATrenchAndAPerchAreMisfitsButAShelfAndAHollowAreNot(t *testing.T) {
	for _, c := range []struct {
		land func(geom.Vec2) float64
		want string
	}{
		{stepped(3), "[hole 1 lies in a trench 3.0 m deep]"},
		{stepped(-2), "[hole 1 stands 2.0 m over the ground, on posts or masonry]"},
		{stepped(1), "[]"},
		{func(p geom.Vec2) float64 { return stepped(math.Copysign(3, p.Z))(p) }, "[]"},
		{func(p geom.Vec2) float64 { return math.Abs(p.Z) / 3 }, "[]"},
	} {
		if got := fmt.Sprint(Misfits(onLand(c.land))); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestWaterRunsDownhillAndOffTheHoles(t *testing.T) {
	stream := func(x, rise float64) []site.Stream {
		return []site.Stream{{Points: []geom.Vec3{{X: x, Y: -1, Z: -4}, {X: x, Y: -1 + rise, Z: 4}}, Widths: []float64{1, 1}}}
	}
	for want, spoil := range map[string]func(*site.Course){
		"":                          func(c *site.Course) { c.Streams, c.Sea = stream(5, -0.1), &site.Sea{Level: -1} },
		"stream 1 runs uphill":      func(c *site.Course) { c.Streams = stream(5, 0.01) },
		"a stream lies over hole 1": func(c *site.Course) { c.Streams = stream(3.4, 0) },
		"hole 1 lies under the sea": func(c *site.Course) { c.Sea = &site.Sea{Level: 0.1} },
	} {
		c := onLand(stepped(0))
		spoil(&c)
		wantFault(t, judge(c).broken((*judged).waterRule), want)
	}
}

func TestAStreamIsCrossedOnlyOnABridge(t *testing.T) {
	c := onLand(stepped(0))
	c.Streams = []site.Stream{{Points: []geom.Vec3{{X: -5, Y: -1, Z: 3}, {X: 5, Y: -1, Z: 3}}, Widths: []float64{1, 1}}}
	w := site.Walkway{Points: []geom.Vec3{{Z: 2}, {Z: 3}, {Z: 4}}}
	for support, want := range map[string]string{site.OnBridge: "", site.OnPosts: "a stretch in the water", site.OnGround: "a stretch in the water"} {
		if got := judge(c).spanProblem(w, site.Span{Last: 2, Kind: site.Path, Support: support}); got != want {
			t.Errorf("on %s: got %q, want %q", support, got, want)
		}
	}
}

func TestWaterAreaCountsAStreamAndTheSeaWithinTheBoundary(t *testing.T) {
	c := onLand(func(p geom.Vec2) float64 { return min(5-p.X, 0) })
	c.Sea, c.Streams = &site.Sea{Level: -0.9}, []site.Stream{{}}
	for x := -12.0; x <= 12; x += 0.5 {
		c.Streams[0].Points, c.Streams[0].Widths = append(c.Streams[0].Points, geom.Vec3{X: x, Z: 4}), append(c.Streams[0].Widths, 1.5)
	}
	if got, want := waterArea(c), 14*1.5+2*16.0; math.Abs(got-want) > 0.07*want {
		t.Errorf("got %v m², want %v", got, want)
	}
}
