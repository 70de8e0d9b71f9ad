package camera

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// forest returns holes that wander over hills, among trees that stand as near as half a metre to them.
func forest(seed uint64, holes, treesEach int) *Site {
	random := rng.New(seed, "forest")
	site := &Site{Ground: func(p geom.Vec2) float64 { return 1.5*math.Sin(p.X/7) + math.Cos(p.Z/5) }}
	var at geom.Vec2
	var lanes []geom.Segment
	for range holes {
		heading := geom.Vec2{X: 1}.Rotate(5 * (random.Float64() - 0.5))
		at = at.Add(geom.Vec2{X: 3.5}.Rotate(2 * (random.Float64() - 0.5)))
		line := []geom.Vec3{at.At(site.Ground(at) + 0.1)}
		for range 1 + random.IntN(4) {
			next := at.Add(heading.Scale(1 + 2*random.Float64()))
			lanes = append(lanes, geom.Segment{A: at, B: next})
			at, heading = next, heading.Rotate(3*(random.Float64()-0.5))
			line = append(line, at.At(site.Ground(at)+0.1+0.5*random.Float64()))
		}
		site.Lines = append(site.Lines, line)
	}
	for _, line := range site.Lines {
		for range treesEach {
			foot := line[0].Plan().Add(geom.Vec2{X: 12 * math.Sqrt(random.Float64())}.Rotate(7 * random.Float64()))
			height := 1 + 6*random.Float64()
			if radius := height / 4; !slices.ContainsFunc(lanes, func(s geom.Segment) bool { return s.Dist(foot) < radius+0.5 }) {
				site.Obstacles = append(site.Obstacles, Obstacle{Top: []geom.Vec3{foot.At(site.Ground(foot) + height)}, Radius: radius})
			}
		}
	}
	return site
}

// room is the plain distance from p to the ground below and to a forest's cylinders.
func room(site *Site, p geom.Vec3) float64 {
	least := p.Y - site.ground(p.Plan())
	for _, o := range site.Obstacles {
		aside, above := max(p.Plan().Dist(o.Top[0].Plan())-o.Radius, 0), max(p.Y-o.Top[0].Y, 0)
		least = min(least, math.Sqrt(aside*aside+above*above))
	}
	return least
}

// frames returns the poses of a stretch of a flight, 30 to the second.
func frames(f *Flight, from, to float64) (poses []Pose) {
	for t := from; t <= to; t += 1.0 / 30 {
		poses = append(poses, f.At(t))
	}
	return poses
}

func axes(p Pose) (forward, right, up geom.Vec3) {
	forward = p.Target.Sub(p.Position).Unit()
	right = forward.Cross(geom.Vec3{Y: 1}).Unit()
	return forward, right, right.Cross(forward)
}

func shows(site *Site, f *Flight, pose Pose, p geom.Vec3) bool {
	forward, right, up := axes(pose)
	p.Y += 0.1
	to := p.Sub(pose.Position)
	half := to.Dot(forward) * math.Tan(f.FieldOfView/2)
	if to.Len() > 10 || math.Abs(to.Dot(up)) > half || math.Abs(to.Dot(right)) > half*16/9 {
		return false
	}
	for t := 0.0; t < 1; t += 0.01 {
		if room(site, pose.Position.Lerp(p, t)) <= 0 {
			return false
		}
	}
	return true
}

func checkMotion(t *testing.T, f *Flight) {
	t.Helper()
	poses := frames(f, -1, f.Duration()+1)
	var before geom.Vec3
	for i := 1; i+1 < len(poses); i++ {
		a, b, c := poses[i-1].Position, poses[i].Position, poses[i+1].Position
		acceleration := a.Add(c).Sub(b.Scale(2)).Scale(30 * 30)
		f0, r0, u0 := axes(poses[i-1])
		f1, r1, u1 := axes(poses[i])
		turn := math.Acos(min((f0.Dot(f1)+r0.Dot(r1)+u0.Dot(u1)-1)/2, 1)) * 30 / deg
		if speed, jolt := a.Dist(b)*30, acceleration.Dist(before); speed > 12 || acceleration.Len() > 5 || turn > 45 || jolt > 0.6 {
			t.Fatalf("at %.2f s the camera makes %.1f m/s, %.1f m/s² and %.0f°/s, and its acceleration jumps by %.2f",
				float64(i)/30-1, speed, acceleration.Len(), turn, jolt)
		}
		before = acceleration
	}
}

func checkFlight(t *testing.T, site *Site, f *Flight) {
	t.Helper()
	checkMotion(t, f)
	least := 2.0
	for _, pose := range frames(f, 0, f.Duration()) {
		least = min(least, room(site, pose.Position))
	}
	if reported := site.Clearance(f); least < 0.4 || reported > least+1e-6 || reported < 0.7*least {
		t.Errorf("the camera comes within %.3f m of something, and reports %.3f m", least, reported)
	}
	for _, s := range f.Shots {
		if s.Kind != Hole {
			continue
		}
		line := site.Lines[s.Hole-1]
		seen := func(p geom.Vec3, from, to float64) bool {
			return slices.ContainsFunc(frames(f, from, to), func(pose Pose) bool { return shows(site, f, pose, p) })
		}
		third := (s.End - s.Start) / 3
		if tee, cup := seen(line[0], s.Start, s.Start+third), seen(line[len(line)-1], s.End-third, s.End); !tee || !cup {
			t.Errorf("%s shows its tee: %t, and its cup: %t", s.Name(), tee, cup)
		}
	}
}

func plan(t testing.TB, site *Site, o Options) *Flight {
	t.Helper()
	f, err := Plan(t.Context(), site, o)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestFlightsAreClearSmoothAndShowEveryHole(t *testing.T) {
	styles := []Options{{}, {Pace: 2}, {Pace: 0.5, FieldOfView: 1.3}, {FieldOfView: 0.35}}
	for seed := range 12 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			site := forest(uint64(seed), 1+seed%5, 25*(seed%3))
			checkFlight(t, site, plan(t, site, styles[seed%len(styles)]))
		})
	}
}

func awkwardSites() map[string]*Site {
	var well []Obstacle
	for i := range 24 {
		well = append(well, Obstacle{Top: []geom.Vec3{geom.Vec2{X: 3}.Rotate(float64(i) * 15 * deg).At(6)}, Radius: 0.5})
	}
	return map[string]*Site{
		"tee on the cup":     {Lines: [][]geom.Vec3{{{}, {}}, {{}, {}}}},
		"cup over the tee":   {Lines: [][]geom.Vec3{{{}, {Y: 3}}}},
		"a very long hole":   {Lines: [][]geom.Vec3{{{}, {X: 200}}}},
		"holes far apart":    {Lines: [][]geom.Vec3{{{}, {X: 4}}, {{X: 400}, {X: 400, Z: 4}}}},
		"down a well":        {Lines: [][]geom.Vec3{{{X: -1}, {X: 1}}, {{X: 8}, {X: 12}}}, Obstacles: well},
		"under a steep hill": {Lines: [][]geom.Vec3{{{X: 1}, {X: 5}}}, Ground: func(p geom.Vec2) float64 { return max(-p.X, 0) * 0.9 }},
	}
}

func TestAwkwardSites(t *testing.T) {
	for name, site := range awkwardSites() {
		t.Run(name, func(t *testing.T) { checkFlight(t, site, plan(t, site, Options{})) })
	}
}

func TestCupUnderADeckIsSeenFromTheSide(t *testing.T) {
	// The deck runs back over the whole lane, so no view from behind will do.
	deck := Obstacle{Top: []geom.Vec3{{X: 1, Y: 0.8, Z: -0.5}, {X: 1, Y: 0.8, Z: 0.5}, {X: 6, Y: 0.8, Z: 0.5}, {X: 6, Y: 0.8, Z: -0.5}}, Depth: 0.1}
	f := plan(t, &Site{Lines: [][]geom.Vec3{{{}, {X: 5}}}, Obstacles: []Obstacle{deck}}, Options{})
	to := f.At(f.Shots[1].End - 0.7).Position.Sub(geom.Vec3{X: 5, Y: 0.1})
	if passes := (geom.Vec2{X: 5}).Add(to.Plan().Scale(0.6 / to.Y)); geom.Plan(deck.Top).Contains(passes) {
		t.Errorf("the line of sight meets the deck at %v", passes)
	}
}

func TestShotsTellTheStory(t *testing.T) {
	site := forest(1, 3, 0)
	site.Landmarks = []geom.Vec3{{X: -12, Y: 4, Z: 9}}
	f := plan(t, site, Options{})
	var names []string
	speed := func(at float64) float64 { return f.At(at).Position.Dist(f.At(at+0.01).Position) / 0.01 }
	for _, s := range f.Shots {
		names = append(names, s.Name())
		start, middle, end := f.At(s.Start).Position, f.At((s.Start+s.End)/2).Position, f.At(s.End).Position
		if s.Kind == Hole && speed(s.Start+1) > 0.3 {
			t.Errorf("%s makes %.2f m/s where it should pause", s.Name(), speed(s.Start+1))
		}
		if s.Kind == Transition && (middle.Y < max(start.Y, end.Y)+1 || speed((s.Start+s.End)/2) < 1) {
			t.Errorf("%s doesn't rise and sweep: %v, %v, %v", s.Name(), start, middle, end)
		}
	}
	if got, want := strings.Join(names, " "), "opening hole_01 transition_01 hole_02 transition_02 hole_03 closing"; got != want {
		t.Errorf("the shots are %s, want %s", got, want)
	}
	for _, pose := range []Pose{f.At(0), f.At(f.Duration())} {
		forward, right, up := axes(pose)
		for _, p := range append(slices.Concat(site.Lines...), site.Landmarks...) {
			to := p.Sub(pose.Position)
			if half := to.Dot(forward) * math.Tan(f.FieldOfView/2); math.Abs(to.Dot(up)) > half || math.Abs(to.Dot(right)) > half*16/9 {
				t.Errorf("the wide shot from %v leaves out %v", pose.Position, p)
			}
		}
	}
}

func TestTheOpeningLooksPastATreeThatStandsBeforeTheCourse(t *testing.T) {
	site := forest(1, 3, 0)
	blocked := func(p Pose) (share float64) {
		forward, right, up := axes(p)
		for i := range 15 * 9 {
			ray := forward.Add(right.Scale(float64(i%15-7) * 0.1)).Add(up.Scale(float64(i/15-4) * 0.1))
			for along := 0.0; along < 12; along += 0.1 {
				q, tree := p.Position.Add(ray.Scale(along)), site.Obstacles[0]
				if q.Y < tree.Top[0].Y && q.Plan().Dist(tree.Top[0].Plan()) < tree.Radius {
					share += 1.0 / (15 * 9)
					break
				}
			}
		}
		return share
	}
	open := plan(t, site, Options{}).At(0)
	_, right, _ := axes(open)
	site.Obstacles = []Obstacle{{Top: []geom.Vec3{open.Position.Lerp(open.Target, 0.25).Add(right.Scale(2))}, Radius: 1.5}}
	if before, after := blocked(open), blocked(plan(t, site, Options{}).At(0)); before < 0.15 || after > before/3 {
		t.Errorf("the tree fills %.2f of the opening, and would fill %.2f of one planned without it", after, before)
	}
}

func TestPaceSetsTheDuration(t *testing.T) {
	site := forest(2, 3, 10)
	slow, usual, fast := plan(t, site, Options{Pace: 0.5}).Duration(), plan(t, site, Options{}).Duration(), plan(t, site, Options{Pace: 2}).Duration()
	if slow < 1.7*usual || slow > 2.01*usual || fast > 0.85*usual {
		t.Errorf("at half, usual and double pace the flight lasts %.0f, %.0f and %.0f s", slow, usual, fast)
	}
}

func TestFlightRepeatsAndSurvivesJSON(t *testing.T) {
	site := forest(3, 2, 10)
	f := plan(t, site, Options{Seed: 5})
	data, err := json.Marshal(f)
	if err != nil {
		t.Fatal(err)
	}
	var back Flight
	if err := json.Unmarshal(data, &back); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(&back, plan(t, site, Options{Seed: 5})) {
		t.Error("the flight that was read back differs from one planned again")
	}
	if reflect.DeepEqual(f, plan(t, site, Options{Seed: 6})) {
		t.Error("another seed gives the same flight")
	}
}

func TestPlanRefusesBadInput(t *testing.T) {
	lines := [][]geom.Vec3{{{}, {X: 4}}}
	for want, c := range map[string]struct {
		Site
		Options
	}{
		"no lines":      {},
		"hole 1":        {Site: Site{Lines: [][]geom.Vec3{{{}}}}},
		"hole 2":        {Site: Site{Lines: [][]geom.Vec3{lines[0], {{}, {X: math.NaN()}}}}},
		"obstacle 0":    {Site: Site{Lines: lines, Obstacles: []Obstacle{{}}}},
		"ground":        {Site: Site{Lines: lines, Ground: func(geom.Vec2) float64 { return math.NaN() }}},
		"pace":          {Site{Lines: lines}, Options{Pace: -1}},
		"field of view": {Site{Lines: lines}, Options{FieldOfView: 45}},
	} {
		if _, err := Plan(t.Context(), &c.Site, c.Options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Plan(ctx, &Site{Lines: lines}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled plan gave %v", err)
	}
}

// BenchmarkPlan reports the time for each hole, which should not grow with their number.
func BenchmarkPlan(b *testing.B) {
	for i := range 4 {
		holes, o := []int{18, 360}[i%2], Options{Directed: i >= 2}
		b.Run(fmt.Sprintf("%s/%d", []string{"high", "directed"}[i/2], holes), func(b *testing.B) {
			site := forest(1, holes, 25)
			for b.Loop() {
				plan(b, site, o)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*holes), "ms/hole")
		})
	}
}
