package camera

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

// archway returns two posts and a lintel over a passage.
func archway(p Passage, height float64) []Obstacle {
	const halfWidth, post, headroom = 0.75, 0.4, 2.1
	aside := p.To.Sub(p.From).Plan().Unit().Left()
	beam := func(out float64, radius, depth float64) Obstacle {
		shift := aside.Scale(out).At(height)
		return Obstacle{Top: []geom.Vec3{p.From.Add(shift), p.To.Add(shift)}, Radius: radius, Depth: depth}
	}
	return []Obstacle{beam(-halfWidth-post, post, 0), beam(halfWidth+post, post, 0), beam(0, halfWidth, height-headroom)}
}

// rollAlong returns a ball that goes down a line, slowing as it goes.
func rollAlong(hole int, points []geom.Vec3, start, period float64) Roll {
	const steps = 200
	r, l := Roll{Hole: hole, Start: start, Period: period, Step: 0.02}, newLine(points)
	for i := range steps + 1 {
		t := float64(i) / steps
		r.Path = append(r.Path, l.at(l.length()*t*(1.7-0.7*t)).Sub(geom.Vec3{Y: subjectHeight - 0.02}))
	}
	return r
}

// park returns a ring of nine straight holes on level ground, with a gate, a tower beside hole 7, a
// gatehouse over hole 4, and a ball for each hole. Hole 2's ball and hole 8's must be timed.
func park() *Site {
	const holes, radius = 9, 16
	site := &Site{Gate: &Passage{From: geom.Vec3{X: radius, Z: 9}, To: geom.Vec3{X: radius, Z: 8.3}}}
	site.Obstacles = archway(*site.Gate, 3.4)
	for i := range holes {
		on := func(share float64) geom.Vec3 {
			return geom.Vec2{X: radius}.Rotate(2 * math.Pi * (float64(i) + share) / holes).At(0)
		}
		line := []geom.Vec3{on(0), on(0.68)}
		site.Lines = append(site.Lines, line)
		site.Rolls = append(site.Rolls, rollAlong(i+1, line, 0.4, map[int]float64{2: 5, 8: 7.3}[i+1]))
	}
	fourth := site.Lines[3]
	way := Passage{From: fourth[0].Lerp(fourth[1], 0.35), To: fourth[0].Lerp(fourth[1], 0.6), Hole: 4}
	tower := Sight{Foot: site.Lines[6][0].Lerp(site.Lines[6][1], 0.5).Scale(0.75), Height: 9, Radius: 1.4, Hole: 7}
	site.Passages, site.Sights = []Passage{way}, []Sight{tower}
	site.Obstacles = append(append(site.Obstacles, archway(way, 4)...), Obstacle{Top: []geom.Vec3{tower.at(1)}, Radius: tower.Radius})
	return site
}

// inPicture returns a point's place in the picture, whose edges are at -1 and 1.
func inPicture(f *Flight, pose Pose, p geom.Vec3) bool {
	forward, right, up := axes(pose)
	to := p.Sub(pose.Position)
	half := to.Dot(forward) * math.Tan(f.FieldOfView/2)
	x, y := to.Dot(right)/half/(16.0/9), to.Dot(up)/half
	return half > 0 && math.Abs(x) < 1 && math.Abs(y) < 1
}

// passes reports whether a stretch of a flight goes through a passage from end to end, at about a person's height.
func passes(poses []Pose, p Passage) bool {
	at := func(end geom.Vec3) int {
		return slices.IndexFunc(poses, func(pose Pose) bool {
			height := pose.Position.Y - end.Y
			return pose.Position.Plan().Dist(end.Plan()) < 0.35 && height > 1.1 && height < 1.7
		})
	}
	return at(p.From) >= 0 && at(p.To) > at(p.From)
}

// checkDirected checks what holds of any directed flight.
func checkDirected(t *testing.T, site *Site, f *Flight) {
	t.Helper()
	checkMotion(t, f)
	if err := f.Validate(); err != nil {
		t.Fatal(err)
	}
	if least := site.Clearance(f); least < 0.4 {
		t.Errorf("the camera comes within %.3f m of something", least)
	}
	for i, s := range f.Shots {
		if s.Move == "" || s.Kind == Hole && i > 1 && s.Move == f.Shots[i-2].Move {
			t.Errorf("%s has the move %q, which is none or that of the hole before", s.Name(), s.Move)
		}
	}
	for _, r := range f.Rolls {
		shot := f.Shots[2*r.Hole-1]
		if shot.Move != followMove || r.Start < shot.Start || r.Start+r.duration() > shot.End {
			t.Errorf("the ball of hole %d rolls from %.1f s for %.1f s, in the shot %+v", r.Hole, r.Start, r.duration(), shot)
		}
		for i, p := range r.Path {
			pose := f.At(r.Start + float64(i)*r.Step)
			if !inPicture(f, pose, p) || pose.Position.Dist(p)*math.Tan(f.FieldOfView/2) > 2.6 {
				t.Fatalf("after %.2f s the ball of hole %d is out of the picture, or too small at %.1f m", float64(i)*r.Step, r.Hole, pose.Position.Dist(p))
			}
		}
	}
}

// checkInTime checks that each ball is struck a whole number of periods from when it was offered.
func checkInTime(t *testing.T, f *Flight) (timed int) {
	t.Helper()
	for _, r := range f.Rolls {
		if r.Period > 0 {
			if timed++; math.Abs(math.Remainder(r.Start-0.4, r.Period)) > 1e-9 {
				t.Errorf("the ball of hole %d is struck at %g s, which is out of time with its period of %g s", r.Hole, r.Start, r.Period)
			}
		}
	}
	return timed
}

func TestADirectedFlightUsesItsRange(t *testing.T) {
	site := park()
	f := plan(t, site, Options{Directed: true})
	checkDirected(t, site, f)
	during := func(shot int) []Pose { return frames(f, f.Shots[shot].Start, f.Shots[shot].End) }
	if !passes(during(0), *site.Gate) || !passes(during(7), site.Passages[0]) {
		t.Errorf("it doesn't go through both the gate and the gatehouse: %+v", f.Shots)
	}
	tower, swept := site.Sights[0], 0.0
	poses := frames(f, f.Shots[12].Start, f.Shots[13].End)
	for i, pose := range poses[1:] {
		foot := inPicture(f, pose, tower.Foot)
		if top := inPicture(f, pose, tower.at(1)); foot && top {
			swept += math.Remainder(pose.Position.Sub(tower.Foot).Plan().Angle()-poses[i].Position.Sub(tower.Foot).Plan().Angle(), 2*math.Pi)
		}
	}
	if math.Abs(swept) < 60*deg {
		t.Errorf("it goes only %.0f° round the tower with the whole of it in view", swept/deg)
	}
	all, level, moves := frames(f, 0, f.Duration()), 0, map[string]bool{}
	for _, pose := range all {
		if forward, _, _ := axes(pose); -forward.Y/forward.Plan().Len() <= math.Tan(f.FieldOfView/2)/2 {
			level++
		}
	}
	for _, s := range f.Shots {
		if s.Kind == Hole {
			moves[s.Move] = true
		}
	}
	if 2*level < len(all) || len(moves) < 5 || len(f.Rolls) != 3 || checkInTime(t, f) != 2 {
		t.Errorf("%d of %d frames show the horizon, the holes' moves are %v, and %d balls roll", level, len(all), moves, len(f.Rolls))
	}
}

func TestABallIsFollowedInTimeAtAnyPaceAndThroughAnyLens(t *testing.T) {
	for _, o := range []Options{{Pace: 0.25}, {Pace: 2, FieldOfView: 1.3}, {Pace: 0.7, FieldOfView: 0.4}} {
		t.Run(fmt.Sprint(o.Pace), func(t *testing.T) {
			site := park()
			site.Lines, site.Rolls, site.Passages, site.Sights, o.Directed = site.Lines[:3], site.Rolls[:3], nil, nil, true
			f := plan(t, site, o)
			if checkDirected(t, site, f); checkInTime(t, f) != 1 {
				t.Errorf("the ball that must be timed doesn't roll: %+v", f.Shots)
			}
		})
	}
}

func TestDirectedFlightsKeepClearAndShowEveryHole(t *testing.T) {
	sites := awkwardSites()
	for seed := range 6 {
		sites[fmt.Sprint("forest ", seed)] = forest(uint64(seed), 1+seed, 25*(seed%3))
	}
	for name, site := range sites {
		t.Run(name, func(t *testing.T) {
			f := plan(t, site, Options{Directed: true})
			checkDirected(t, site, f)
			for i, line := range site.Lines {
				poses := frames(f, f.Shots[2*i+1].Start, f.Shots[2*i+1].End)
				for _, p := range []geom.Vec3{line[0], line[len(line)-1]} {
					if !slices.ContainsFunc(poses, func(pose Pose) bool { return room(site, pose.Position) >= 0.4 && shows(site, f, pose, p) }) {
						t.Errorf("the shot of hole %d never shows %v", i+1, p)
					}
				}
			}
		})
	}
}

func TestTheCameraPassesUnderABridge(t *testing.T) {
	// Two holes face each other across a gorge, and a deck spans it between them.
	site := &Site{
		Lines:    [][]geom.Vec3{{{X: -11}, {X: -4.5}}, {{X: 4.5}, {X: 11}}},
		Ground:   func(p geom.Vec2) float64 { return -3.5 * min(max(3.5-math.Abs(p.X), 0), 1) },
		Passages: []Passage{{From: geom.Vec3{Y: -3.5, Z: -0.5}, To: geom.Vec3{Y: -3.5, Z: 0.5}}},
	}
	site.Obstacles = []Obstacle{{Top: []geom.Vec3{{X: -4}, {X: 4}}, Radius: 0.5, Depth: 0.8}}
	f := plan(t, site, Options{Directed: true})
	checkDirected(t, site, f)
	if !slices.ContainsFunc(frames(f, 0, f.Duration()), func(p Pose) bool { return math.Abs(p.Position.Z) < 0.3 && p.Position.Y < -1.2 }) {
		t.Errorf("it never passes under the deck: %+v", f.Shots)
	}
}

func TestADirectedFlightIsTheSameOnAnyNumberOfCores(t *testing.T) {
	site, o := forest(4, 3, 20), Options{Directed: true, Seed: 3}
	several := plan(t, site, o)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !reflect.DeepEqual(several, plan(t, site, o)) {
		t.Error("one core plans another flight")
	}
}

func TestDirectingRefusesBadInput(t *testing.T) {
	lines := [][]geom.Vec3{{{}, {X: 4}}}
	for want, site := range map[string]Site{
		"gate":    {Lines: lines, Gate: &Passage{}},
		"passage": {Lines: lines, Passages: []Passage{{To: geom.Vec3{X: math.NaN()}}}},
		"sight":   {Lines: lines, Sights: []Sight{{}}},
		"ground":  {Lines: lines, Ground: func(geom.Vec2) float64 { return math.NaN() }},
	} {
		if _, err := Plan(t.Context(), &site, Options{Directed: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Plan(ctx, &Site{Lines: lines}, Options{Directed: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled plan gave %v", err)
	}
}
