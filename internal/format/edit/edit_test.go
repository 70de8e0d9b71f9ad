package edit

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
)

// straightFlight goes along X at a metre a second, for 30 s.
func straightFlight() *camera.Flight {
	f := &camera.Flight{FieldOfView: 0.8, Step: 1, Shots: []camera.Shot{
		{Kind: camera.Opening, End: 10}, {Kind: camera.Hole, Hole: 1, Start: 10, End: 18}, {Kind: camera.Hole, Hole: 2, Start: 18, End: 30},
	}}
	for i := range 35 {
		f.Positions, f.Targets = append(f.Positions, geom.Vec3{X: float64(i - 2)}), append(f.Targets, geom.Vec3{X: float64(i - 2), Z: 5})
	}
	return f
}

var subjects = []string{Course, "gate", "hole_01", "hole_02", "windmill_01"}

func tryCut(t testing.TB, dir, text string) (Edit, error) {
	path := filepath.Join(dir, "shots.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	l, err := Read(path)
	if err != nil {
		return nil, err
	}
	return l.Cut(straightFlight(), subjects)
}

func cutIn(t testing.TB, dir, text string) Edit {
	t.Helper()
	takes, err := tryCut(t, dir, text)
	if err != nil {
		t.Fatal(err)
	}
	return takes
}

const sample = `hour = "17:30"
[[shot]]
flight = "Hole 1"
from = 2
seconds = 3
fade_in = 1

[[shot]]
orbit = "windmill"
dissolve = 1
hour = 0

[[shot]]
name = "crane"
time = 40
keys = [{ eye = [0, 1, 0], target = [0, 1, -4] }, { at = 2, eye = [3, 1, 0], target = [0, 1, -4], lens = 50, roll = 10 }]

[[shot]]
title = "{name}"
fade_out = 2
`

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestShotsTakeTheirPlacesInTime(t *testing.T) {
	takes := cutIn(t, t.TempDir(), sample)
	for i, want := range []struct {
		name                       string
		start, length, hour, clock float64 // the last a second into it
	}{{"01", 0, 3, 17.5, 14}, {"02", 2, 6, 24, 3}, {"crane", 8, 2, 17.5, 41}, {"04", 10, 4, 17.5, 11}} {
		if got := takes[i]; got.Name != want.name || got.Start != want.start || got.Length != want.length || got.Hour != want.hour || got.Clock(1) != want.clock {
			t.Errorf("shot %s starts at %g, lasts %g, has the hour %g and the time %g; want %+v", got.Name, got.Start, got.Length, got.Hour, got.Clock(1), want)
		}
	}
	if x := takes[0].Camera(1).Eye.X; !near(x, 14) || takes[1].Orbit != "windmill_01" || takes.Length() != 14 {
		t.Errorf("the eye is at %g, the orbit is of %s and the film lasts %g s", x, takes[1].Orbit, takes.Length())
	}
	for _, want := range []struct {
		time              float64
		take              int
		share, brightness float64
	}{{0, 0, 0, 0}, {0.5, 0, 0, 0.5}, {2, 1, 1, 1}, {2.5, 1, 0.5, 1}, {3, 1, 0, 1}, {8 - 1e-12, 2, 0, 1}, {13, 3, 0, 0.5}} {
		take, leaving, share := takes.At(want.time)
		if take != &takes[want.take] || !near(share, want.share) || (leaving == &takes[0]) != (share > 0) || !near(take.Brightness(want.time-take.Start), want.brightness) {
			t.Errorf("at %g s shot %s shows, with %g of another; want %+v", want.time, take.Name, share, want)
		}
	}
}

func TestAListIsWrittenAsItIsRead(t *testing.T) {
	l, _, err := parse("a", []byte(strings.Replace(sample, "{name}", `It's \"[{x}, {y}]\"\nkeys = [{`, 1)))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := l.Text("a comment")
	again, c, err := parse("b", text)
	if err != nil || c.Err() != nil {
		t.Fatalf("%v, %v in\n%s", err, c, text)
	}
	if twice, _ := again.Text("a comment"); string(twice) != string(text) || again.Shots[3].Title != l.Shots[3].Title || again.Shots[2].Keys[1].Roll != 10 {
		t.Errorf("%s\nbecomes\n%s", text, twice)
	}
}

func TestMistakesNameTheirLineAndCause(t *testing.T) {
	const view = "{ eye = [0, 1, 0], target = [0, 1, 5]"
	for text, want := range map[string]string{
		"":                                    "it lists no shots",
		"[shot]\norbit = 'gate'":              "each headed [[shot]]",
		"[[shots]]\norbit = 'gate'":           "did you mean shot?",
		"[[shot]]\nseconds = 2":               "needs one of flight, orbit, keys, file or title",
		"[[shot]]\norbti = 'gate'":            `:2:1: unknown key "orbti" in [shot]; did you mean orbit?`,
		"[[shot]]\norbit = ''":                ":2:9: shot.orbit: can't be empty",
		"[[shot]]\norbit = 'gat'":             `:2:9: shot.orbit: there is nothing to orbit called "gat"; did you mean gate?`,
		"[[shot]]\norbit = 'hole:3'":          "they run from hole_01 to hole_02",
		"[[shot]]\norbit = 'volcano'":         "such as course, gate, hole_01, windmill_01",
		"[[shot]]\norbit = 'windmil'":         "did you mean windmill_01?",
		"[[shot]]\norbit = 'wndmill'":         "did you mean windmill_01?",
		"[[shot]]\ntitle = '{x} {Name}'":      ":2:9: shot.title: {Name} stands for nothing; did you mean {name}?",
		"[[shot]]\nflight = 'openning'":       "did you mean opening?",
		"[[shot]]\nto = 31":                   ":2:6: shot.to: is after the end at 30.00 s",
		"[[shot]]\nfrom = 30":                 ":2:8: shot.from: must be before the end",
		"[[shot]]\nfrom = -1":                 "must be 0 or more",
		"[[shot]]\nfrom = 3\nto = 2":          ":3:6: shot.to: must be later than from",
		"[[shot]]\nto = 3\nturn = 9":          ":3:8: shot.turn: is for a shot with orbit, not with flight",
		"[[shot]]\nto = 3\nhour = '6pm'":      `:3:8: shot.hour: "6pm" is not a time of day`,
		"[[shot]]\nto = 3\nlens = nan":        ":3:8: shot.lens: must be from 4 to 1000, not NaN",
		"[[shot]]\nto = 3\nfade_in = 4":       ":3:11: shot.fade_in: is longer than the shot",
		"[[shot]]\nto = 3\ndissolve = 1":      "the first shot has none before it",
		"[[shot]]\nto = 3\nname = 'a b'":      "names a clip",
		"[[shot]]\nkeys = []":                 "from 1 to 1000 keys",
		"[[shot]]\nfile = 'none.glb'":         `:2:8: shot.file: "none.glb": `,
		"font = 'shots.toml'\n[[shot]]\nto=1": "it is not a typeface",

		"[[shot]]\nflight = 'whole'\norbit = 'gate'":                                              ":3:9: shot.orbit: a shot can't have both flight and orbit",
		"shot = [{to = 1, name = 'a'},\n{to = 1, name = 'a'}]":                                    `:2:17: shot.name: shot 1 is called "a" too`,
		"shot = [{to = 9}, {to = 3, dissolve = 2},\n{to = 9, dissolve = 2}]":                      ":2:21: shot.dissolve: is longer than the 1 s that the shot before has",
		"shot = [{to = 9, seconds = 9000}, {to = 9, seconds = 9000}]":                             "the limit is 14400",
		"[[shot]]\nkeys = [{ eye = [0, 1, 0] }]":                                                  "needs both an eye and a target",
		"[[shot]]\nkeys = [{ eye = [0, 1], target = [0, 1, 0] }]":                                 "must be a list of 3 values, not 2",
		"[[shot]]\nkeys = [{ eye = [0, 1, inf], target = [0, 1, 0] }]":                            "must be from -10000 to 10000",
		"[[shot]]\nkeys = [" + view + ", at = 2 },\n" + view + ", at = 2 }]":                      ":3:45: shot.keys.at: must be later than key 1",
		"[[shot]]\nseconds = 2\nkeys = [" + view + ", at = 2 }, " + view + " }]":                  ":2:11: shot.seconds: leaves no time",
		"[[shot]]\nseconds = 2\nkeys = [" + view + " }, { eye = [0, 1, 5], target = [0, 1, 0] }]": "1.00 s into the shot, the eye and the target must be apart",
		strings.Repeat("[[shot]]\nto = 1\n", MaxShots+1):                                          "the limit is 1000",
	} {
		if _, err := tryCut(t, t.TempDir(), text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.200s\ngives %v, not one line with %q", text, err, want)
		}
	}
}

func TestKeysThatSpinThePictureAreWarnedOf(t *testing.T) {
	for eyes, want := range map[[2]string]string{
		{"0, 20, 5", "0, 20, -5"}:     "spins round 1.5 s into the shot",
		{"0.1, 20, 5", "0.1, 20, -5"}: "spins round 1.5 s into the shot",
		{"0, 20, -5", "0, 20, 0"}:     "spins round 3.0 s into the shot",
		{"4, 20, 5", "4, 20, -5"}:     "",
		{"0, 20, 0", "0, 40, 0"}:      "",
	} {
		text := "[[shot]]\nkeys = [{ eye = [" + eyes[0] + "], target = [0, 0, 0] }, { eye = [" + eyes[1] + "], target = [0, 0, 0] }]"
		if got := cutIn(t, t.TempDir(), text)[0].Warning; !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("from %s to %s the warning is %q, not %q", eyes[0], eyes[1], got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("[[shot]]\nseconds = 1\nease = false\n[[shot.keys]]\neye = [0, 1, 2]\ntarget = [3, 4, 5]\nat = 0.5")
	f.Fuzz(func(t *testing.T, text string) {
		l, c, err := parse("fuzz", []byte(text))
		if err != nil || c.Count() > 0 {
			return
		}
		for _, s := range l.Shots {
			if s.File != "" {
				return // it could name any file
			}
		}
		l.checkTimes(c)
		takes, err := l.Cut(straightFlight(), subjects)
		if err != nil {
			return
		} else if c.Count() > 0 {
			t.Fatalf("it can be cut, though without a course %v", c.Err())
		}
		for i := range 20 {
			time := takes.Length() * float64(i) / 20
			take, _, share := takes.At(time)
			if time -= take.Start; !(take.Length > 0 && time <= take.Length+1e-6 && share >= 0 && share <= 1) || math.IsNaN(take.Clock(time)+take.Brightness(time)) {
				t.Fatalf("at %g s into %+v the share is %g", time, take, share)
			}
		}
	})
}
