package playtest

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/golfer"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func run(t *testing.T, rounds int, holes ...hole.Hole) []Report {
	t.Helper()
	reports, err := Run(t.Context(), holes, Options{Rounds: rounds, Seed: UsualSeed})
	if err != nil {
		t.Fatal(err)
	}
	return reports
}

func TestTalliesMatchTheRounds(t *testing.T) {
	for level, tally := range run(t, sampleRounds, holetest.Grid(0.3, nil, "..wwww..", "T......C"))[0].Levels {
		var strokes, aces, holed, lost float64
		for _, r := range tally.Sample {
			strokes += float64(r.Score)
			for _, s := range r.Strokes {
				lost += float64(s.Result.Penalty())
			}
			if r.Holed {
				holed++
			}
			if r.Holed && len(r.Strokes) == 1 {
				aces++
			}
		}
		if want := (Tally{strokes / sampleRounds, aces / sampleRounds, holed / sampleRounds, lost / sampleRounds, 0, 0, tally.Sample}); !reflect.DeepEqual(tally, want) {
			t.Errorf("the %s's tally is %v, want %v", golfer.Level(level), tally, want)
		}
	}
}

func TestReportsDependOnNeitherCoresNorCompany(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	h := holetest.Grid(0.8, nil, "Tg.", "  C")
	alone := run(t, 40, h)[0]
	runtime.GOMAXPROCS(8)
	if second := run(t, 40, holetest.Loop(), h)[1]; !reflect.DeepEqual(alone.Levels, second.Levels) {
		t.Error("the tallies differ")
	}
}

func TestAssessAgreesWithTheUsualPlaytest(t *testing.T) {
	holes := []hole.Hole{holetest.Grid(1, nil, "T.C"), holetest.Grid(1, nil, "T...", "   C"), holetest.Grid(0.6, nil, "T...", "   .", "C..."), holetest.Loop()}
	for i, r := range run(t, UsualRounds, holes...) {
		if a := Assess(holes[i]); !a.Playable || a.Par != r.Par || len(r.Flags) > 0 {
			t.Errorf("hole %d is assessed as %+v, and playtests at par %d with flags %v", i+1, a, r.Par, r.Flags)
		}
	}
}

func TestFlagsSayWhatIsWrong(t *testing.T) {
	withPar := func(h hole.Hole, par int) hole.Hole {
		h.Par = par
		return h
	}
	drowned := holetest.Grid(1, nil, "T.C")
	drowned.Tiles[2].Surface = hole.Water
	chasm := holetest.Jump()
	for _, tile := range chasm.Tiles[3:] {
		for i := range tile.Vertices {
			tile.Vertices[i].X += 3
		}
	}
	chasm.Cup.X += 3
	shut := shutter(3, 0.05)
	cliff := func(p geom.Vec2) float64 { return min(max(p.X-1, 0), 2) }
	for want, h := range map[string]hole.Hole{
		"par is 6":                         withPar(holetest.Grid(1, nil, "T.C"), 6),
		"par is 1":                         withPar(holetest.Loop(), 1),
		"no chain of linked tiles":         holetest.Grid(1, nil, "T.w.C"),
		"which is water":                   drowned,
		"tile 1; the way on climbs 2.00 m": holetest.Grid(1, cliff, "T..C"),
		"no putt over a ledge":             chasm,
		"a moving object spoils":           shut,
		"end in water or a pit":            holetest.Grid(0.1, nil, "T"+strings.Repeat("g", 100)+"C", " "+strings.Repeat("w", 100)),
	} {
		flags := run(t, 4, h)[0].Flags
		flags = slices.DeleteFunc(flags, func(f Flag) bool { return f.Kind == "queue" })
		if len(flags) != 1 || !strings.Contains(flags[0].Message, want) || (flags[0].Kind == "par") != strings.HasPrefix(want, "par") {
			t.Errorf("got %v, want a flag that says %q", flags, want)
		} else if flags[0].Kind == "unfinished" {
			if a := Assess(h); a.Playable || a.Steady {
				t.Errorf("a hole with the flag %q is assessed as %+v", want, a)
			}
		}
	}
}

// shutter returns a lane with a gate as wide as itself, which rises and sinks by an amplitude.
func shutter(period, amplitude float64) hole.Hole {
	h := holetest.Gate()
	gate := &h.Objects[0]
	gate.Faces = holetest.Cuboid(geom.Vec3{X: 3.475, Y: -0.1, Z: -0.1}, geom.Vec3{X: 3.525, Y: 0.5, Z: 1.1})
	gate.Movement = &hole.Movement{Kind: hole.Slide, Period: period, Axis: geom.Vec3{Y: 1}, Amplitude: amplitude}
	return h
}

func TestHolesThatHoldUpAQueueAreFlagged(t *testing.T) {
	causeway := holetest.Grid(0.2, nil, "..wwwwwwww..", "T..........C", "..wwwwwwww..")
	causeway.Par = 2
	for _, c := range []struct {
		hole hole.Hole
		want string
	}{
		{causeway, `^it would hold up a queue: beginners average [4-9]\.\d strokes on a par 2.*; balls lost in a round: [1-4]\.\d$`},
		{shutter(120, 0.3), `beginners wait [2-9]\d s a round`},
		{shutter(4, 0.3), `^$`},
		{holetest.Jump(), `^$`},
	} {
		got := ""
		for _, f := range run(t, 24, c.hole)[0].Flags {
			if f.Kind != "par" {
				got += f.Message
			}
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("got %q, want %s", got, c.want)
		}
		if par := cmp.Or(c.hole.Par, Rate(c.hole).Par); Queues(c.hole, par) != (got != "") {
			t.Errorf("the short playtest disagrees with the flag %q", got)
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Run(ctx, []hole.Hole{holetest.Loop()}, Options{Rounds: maxRounds, Progress: func(float64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
