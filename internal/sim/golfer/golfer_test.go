package golfer

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

const rounds = 40

func play(h hole.Hole, level Level) (played []Round, mean float64) {
	g := New(h, ball.NewGreen(h), level)
	for i := range rounds {
		played = append(played, g.Play(rng.New(1, "test", i)))
		mean += float64(played[i].Score) / rounds
	}
	return played, mean
}

// opensWith returns the share of rounds whose first shot meets an event.
func opensWith(h hole.Hole, level Level, e ball.Event) (share float64) {
	green := ball.NewGreen(h)
	played, _ := play(h, level)
	for _, r := range played {
		_, trace := green.Trace(r.Strokes[0].From, r.Strokes[0].Shot)
		if slices.ContainsFunc(trace, func(m ball.Moment) bool { return m.Event == e }) {
			share += 1.0 / rounds
		}
	}
	return share
}

func TestExpertFinishesAndLevelsAreInOrder(t *testing.T) {
	var totals [Levels]float64
	for name, h := range map[string]hole.Hole{
		"straight":    holetest.Grid(1, nil, "T...C"),
		"maze":        holetest.Grid(0.6, nil, "T.....", "     .", "......", ".", ".....C"),
		"bridge":      holetest.Loop(),
		"ledge":       holetest.Grid(0.7, func(p geom.Vec2) float64 { return 0.3 * min(max(p.X-1.4, 0), 1.4) }, "T...C"),
		"causeway":    holetest.Grid(0.3, nil, "..wwwwww..", "T........C", "..wwwwww.."),
		"surfaces":    holetest.Grid(0.8, nil, "Tgsri", "    i", "    C"),
		"transporter": holetest.Grid(1, nil, "T.A", "", "CB."),
		"object":      holetest.Block(holetest.Grid(1, nil, "T..C"), geom.Polygon{{X: 2, Z: 0.15}, {X: 1.8, Z: 0.85}, {X: 2.2, Z: 0.85}}),
	} {
		for level := range Levels {
			played, mean := play(h, level)
			totals[level] += mean
			if level == Expert && slices.ContainsFunc(played, func(r Round) bool { return !r.Holed }) {
				t.Errorf("the expert failed to finish the %s", name)
			}
		}
	}
	if totals[Advanced] < 1.1*totals[Expert] || totals[Beginner] < 1.1*totals[Advanced] {
		t.Errorf("the totals, from beginner to expert, are %.1f", totals)
	}
}

func TestExpertFinishesHolesWithMoversLedgesAndPipes(t *testing.T) {
	for _, h := range holetest.Features() {
		played, mean := play(h, Expert)
		if mean > 2.2 || slices.ContainsFunc(played, func(r Round) bool { return !r.Holed }) {
			t.Errorf("%s: the expert takes %.1f strokes", h.Name, mean)
		}
	}
}

func TestBetterGolfersTimeBetter(t *testing.T) {
	// A gate as wide as the lane is up for 0.45 s of every 2 s, so only timing gets a ball through.
	h := holetest.Grid(1, nil, "T..C")
	h.Objects = []hole.Object{{
		Faces:    holetest.Cuboid(geom.Vec3{X: 1, Y: -0.18, Z: -0.1}, geom.Vec3{X: 1.02, Y: 1, Z: 1.1}),
		Movement: &hole.Movement{Kind: hole.Slide, Period: 2, Axis: geom.Vec3{Y: 1}, Amplitude: 0.3},
	}}
	const putts = 200
	green := ball.NewGreen(h)
	var through [Levels]float64
	for level := range Levels {
		g, random := New(h, green, level), rng.New(1, "test")
		for range putts {
			ready := 100 * random.Float64()
			shot := g.Putt(green.Tee(), 0, ready, random)
			if shot.Time < ready || shot.Time > ready+4 {
				t.Fatalf("the %s, ready at %g s, putted at %g s", level, ready, shot.Time)
			}
			if green.Roll(green.Tee(), shot).Lie.At.X > 1 {
				through[level] += 1.0 / putts
			}
		}
	}
	if through[Beginner] < 0.35 || through[Advanced] < through[Beginner]+0.1 || through[Expert] < max(through[Advanced]+0.05, 0.95) {
		t.Errorf("the shares of putts that got through, from beginner to expert, are %.2f", through)
	}
}

func TestExpertBanksRoundACorner(t *testing.T) {
	// No straight putt reaches the cup, so every ace is a bank shot.
	h := holetest.Grid(0.7, nil, "T..", "  .", "  C")
	played, _ := play(h, Expert)
	if aces := slices.DeleteFunc(played, func(r Round) bool { return r.Score > 1 }); len(aces) < rounds/8 {
		t.Errorf("the expert made %d aces in %d rounds", len(aces), rounds)
	}
}

func TestOnlyTheBetterGolfersGoOutOfTheirWayToATransporter(t *testing.T) {
	h := holetest.Grid(1, nil, "A.T......", "        .", "B.C......")
	if expert, beginner := opensWith(h, Expert, ball.Vanished), opensWith(h, Beginner, ball.Vanished); expert < 0.9 || beginner > 0.1 {
		t.Errorf("the expert takes it in %.2f of rounds, and the beginner in %.2f", expert, beginner)
	}
}

func TestStrikesScatterByTheLevelsErrors(t *testing.T) {
	h := holetest.Grid(1, nil, "T.C")
	green := ball.NewGreen(h)
	for level, want := range map[Level]float64{Beginner: 5, Advanced: 2.5, Expert: 1} {
		const shots = 600
		g, random, squares := New(h, green, level), rng.New(1, "test"), 0.0
		for range shots {
			// From so near, the plan is always the straight putt.
			squares += math.Pow(g.Putt(ball.Lie{Tile: 2, At: geom.Vec2{X: 2.3, Z: 0.5}}, 0, 0, random).Angle/degree, 2)
		}
		if got := math.Sqrt(squares / shots); math.Abs(got-want) > 0.1*want {
			t.Errorf("the %s aims with an error of %.2f°, want %g°", level, got, want)
		}
	}
}

func TestScoresCountPenaltiesAndStopAtTheLimit(t *testing.T) {
	played, _ := play(holetest.Grid(0.2, nil, "..wwwwwwww..", "T..........C", "..wwwwwwww.."), Beginner)
	penalties := 0
	for _, r := range played {
		want := len(r.Strokes)
		for _, s := range r.Strokes {
			if s.Result.End == ball.Lost {
				want, penalties = want+1, penalties+1
			}
		}
		if r.Holed && r.Score != want || !r.Holed && r.Score != 11 {
			t.Errorf("%d strokes with penalties scored %d; holed: %t", want, r.Score, r.Holed)
		}
	}
	if penalties == 0 {
		t.Error("no ball was lost, so penalties went untested")
	}
}

func TestALongHoleAllowsMoreStrokes(t *testing.T) {
	played, _ := play(holetest.Grid(10, nil, "T..................C"), Expert)
	if i := slices.IndexFunc(played, func(r Round) bool { return !r.Holed || r.Score < 14 }); i >= 0 {
		t.Errorf("190 m took %d strokes; holed: %t", played[i].Score, played[i].Holed)
	}
}
