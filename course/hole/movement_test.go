package hole

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

// gate is one face that slides along its own X, which is turned to the hole's -Z.
const gate = `begin_object
kind gate
poly 4  0 0 0  0.4 0 0  0.4 0.2 -0.1  0 0.2 -0.1   1 0.5 0
bbox 4  0 0 0  0.4 0 0  0.4 0 -0.1  0 0 -0.1
transformation slide 3 0.25 0.2  0.1 0 0  2 0 0
transformation static translate 0.2 0 1.5
transformation static rotate 90 0 1 0
end_object
`

func TestStaticTransformationsPlaceThePivotAndTheAxis(t *testing.T) {
	const slide = "transformation slide 3 0.25 0.2  0.1 0 0  2 0 0\n"
	for _, text := range []string{
		gate, swap(gate, slide, "", "end_object", slide+"end_object"), swap(gate, "\n", " "),
		swap(gate, "kind gate", `KIND: "Gate"`, "slide", "Slide"), swap(gate, "bbox", "#"),
	} {
		o := parse(t, plain+text).Holes[0].Objects[0]
		same(t, Movement{Kind: Slide, Period: 3, Phase: 0.25, Amplitude: 0.2, Pivot: v(0.2, 0, 1.4), Axis: v(0, 0, -1)}, *o.Movement)
		same(t, "gate", o.Kind)
		same(t, []int{1, 2}, o.Tiles) // it stands on the first, and slides over the second
	}
}

func TestAMisplacedObjectIsWarnedOf(t *testing.T) {
	const here = "0.2 0 1.5"
	still := swap(gate, "transformation slide", "#")
	frame := swap(still, "kind gate", "kind frame")
	across := swap(gate, "2 0 0\n", "0 0 1\n")
	for name, c := range map[string]struct {
		object   string
		warnings []string
	}{
		"overhead":         {swap(gate, here, "0.2 3 2.5"), []string{`^f:6:1: the object sweeps no tile.*3.00 m over tile 1`}},
		"buried":           {swap(gate, here, "0.2 -1 2.5"), []string{`sweeps no tile.*0.80 m under tile 1`}},
		"aside":            {swap(gate, here, "5 0 2.5", "kind gate", "intersect 1"), []string{`sweeps no tile.*4.30 m to the side of tile 1`}},
		"of no kind":       {swap(still, here, "1 0 2.5", "kind gate", ""), []string{`stands on no tile`}},
		"frame beside":     {swap(frame, here, "1 0 2.5"), nil},
		"frame far off":    {swap(frame, here, "5 0 2.5"), []string{`stands on no tile`}},
		"frame buried":     {swap(frame, here, "1 -1 2.5"), []string{`stands on no tile`}},
		"up to a rail":     {swap(across, here, "0.4 0 2.5"), nil},
		"through a rail":   {swap(across, here, "0.5 0 2.5"), []string{`passes through a rail of tile 1`}},
		"over a rail":      {swap(across, here, "0.5 0.1 2.5"), nil},
		"out over a ledge": {swap(across, here, "0.5 0 2.5") + "ledge 0.6 0 4  0.6 0 1\n", nil},
	} {
		t.Run(name, func(t *testing.T) { parse(t, plain+c.object, c.warnings...) })
	}
}

func TestAnUnknownMovementGetsASuggestion(t *testing.T) {
	for words, want := range map[string]string{"rotate": "turn", "spin": "turn", "dynamic turn": "turn", "move": "slide", "sway": "swing"} {
		parse(t, plain+swap(gate, "slide", words), `^f:10:1: .*did you mean "`+want+`"`)
	}
}

func TestBadMovementsAreRefused(t *testing.T) {
	for name, c := range map[string]struct{ old, new, fault string }{
		"no period":      {"slide 3", "slide 0", `^f:10:1: a period is from 0.5 to 600 seconds, not 0`},
		"degrees":        {"3 0.25", "3 90", `^f:10:1: a phase is a share`},
		"no phase":       {"3 0.25", "3", `^f:10:1: slide is missing 1 number`},
		"NaN":            {"slide 3", "slide NaN", `^f:10:22: "NaN" is not a number`},
		"no axis":        {"2 0 0\n", "0 0 0\n", `^f:10:1: the slide has no axis`},
		"no travel":      {"0.25 0.2", "0.25 0", `^f:10:1: a slide goes more than 0`},
		"wide swing":     {"slide 3 0.25 0.2", "swing 3 0 200", `^f:10:1: .*at most 180 degrees`},
		"turn by angle":  {"slide", "turn", `^f:10:\d+: turn has too many numbers`},
		"fast slide":     {"3 0.25 0.2", "1 0 2", `^f:10:1: the slide reaches 12.6 m/s`},
		"fast turn":      {"slide 3 0.25 0.2  0.1 0 0", "turn 1 0  0 0 2.9", `^f:10:1: the turn reaches 18.9 m/s`},
		"far pivot":      {"0.1 0 0  2", "900 0 0  2", `^f:10:1: the pivot`},
		"two movements":  {"end_object", "transformation turn 4 0 0 0 0 0 1 0 end_object", `^f:13:1: .*a movement already, on line 10`},
		"two kinds":      {"end_object", "kind bar end_object", `^f:13:1: .*the kind gate already`},
		"no kind":        {"kind gate", "kind", `^f:7:1: "" is not a kind of object`},
		"unknown kind":   {"kind gate", "kind gait", `^f:7:1: "gait" is not a kind of object; use .*gate`},
		"too many":       {gate, strings.Repeat(gate, maxMoving+1), `^f:170:1: .*limit of 20`},
		"too many faces": {"bbox", strings.Repeat("poly 3 0 0 0 1 0 0 0 1 0 1 1 1 ", 700) + "bbox", `^f:10:1: .*2104 corners in all`},
	} {
		t.Run(name, func(t *testing.T) { refused(t, plain+swap(gate, c.old, c.new), c.fault) })
	}
}

func TestTheSweepOfASailIsTheChordOfItsCircle(t *testing.T) {
	const radius, hub = 3.0, 3.1
	sail := Object{
		Faces:    []Face{{Vertices: []geom.Vec3{v(0, hub, 0), v(0, hub, 0.1), v(0, hub+radius, 0.1), v(0, hub+radius, 0)}}},
		Movement: &Movement{Kind: Turn, Period: 8, Pivot: v(0, hub, 0), Axis: v(0, 0, 1)},
	}
	for _, below := range []float64{0.3, 1, 2.3, 9} {
		under := max(hub-below, 0)
		if got, want := sail.Sweep(below).Area()/0.1, 2*math.Sqrt(radius*radius-under*under); math.Abs(got-want) > 0.02 {
			t.Errorf("below %v it sweeps %v m across, not %v", below, got, want)
		}
	}
	if got := sail.Sweep(0.09); got != nil {
		t.Errorf("under its tip it sweeps %v", got)
	}
	sail.Movement.Pivot.X = math.NaN()
	if got := sail.Sweep(9); got != nil {
		t.Errorf("about a pivot that is nowhere it sweeps %d corners", len(got))
	}
}

func TestValidateFindsFaultsOfMovementsLedgesAndPipes(t *testing.T) {
	for want, spoil := range map[string]func(h *Hole){
		"not a movement":         func(h *Hole) { h.Objects[0].Movement.Kind = "" },
		"seconds, not NaN":       func(h *Hole) { h.Objects[0].Movement.Period = math.NaN() },
		"to 1, not NaN":          func(h *Hole) { h.Objects[0].Movement.Phase = math.NaN() },
		"each way, not NaN":      func(h *Hole) { h.Objects[0].Movement.Amplitude = math.NaN() },
		"a length of NaN":        func(h *Hole) { h.Objects[0].Movement.Axis.X = math.NaN() },
		"a length of 2":          func(h *Hole) { h.Objects[0].Movement.Axis = v(0, 2, 0) },
		"the pivot":              func(h *Hole) { h.Objects[0].Movement.Pivot.X = math.NaN() },
		"takes no amplitude":     func(h *Hole) { h.Objects[0].Movement.Kind = Turn },
		"not a kind of object":   func(h *Hole) { h.Objects[0].Kind = "Gate" },
		"is not a number":        func(h *Hole) { h.Ledges[0].To.Y = math.NaN() },
		"ledge 1 lies on no":     func(h *Hole) { h.Ledges[0].To.X = 0 },
		"ledge 1 is 0.000 m":     func(h *Hole) { h.Ledges[0].To = h.Ledges[0].From },
		"201 ledges":             func(h *Hole) { h.Ledges = make([]Ledge, maxLedges+1) },
		"past the limit of 1000": func(h *Hole) { h.Tiles[1].Pipe[1].Y = math.Inf(-1) },
		"points, not 1":          func(h *Hole) { h.Tiles[1].Pipe = h.Tiles[1].Pipe[:1] },
		"leads to no tile":       func(h *Hole) { h.Tiles[1].Target = 9 },
		"climbs":                 func(h *Hole) { h.Tiles[1].Pipe[1].Y = 1 },
	} {
		h := parse(t, twoLevels+ledge+pipe+gate).Holes[0]
		spoil(&h)
		if err := h.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestMovementsLedgesAndPipesReadBackEqualWhereverTheHoleIs(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	others := swap(gate, "slide 3 0.25 0.2", "swing 2 -0.5 30", "2 0 0\n", "1 2 3\n") + swap(gate, "slide 3 0.25 0.2", "turn 4 0", "kind gate", "")
	rich := parse(t, twoLevels+"ledge -0.3 0.25 0  0.2 0.25 0\n"+pipe+gate+others).Holes[0]
	for range 40 {
		h := rich.Moved(geom.Motion{Turn: 7 * random.Float64(), Shift: geom.Vec2{X: 1e6 * random.Float64()}}, random.NormFloat64())
		f := File{Holes: []Hole{h}}
		if back, err := Parse("f", written(t, f)); err != nil || !reflect.DeepEqual(f, back) {
			t.Fatalf("%v %v\n%s", err, back.Warnings, written(t, f))
		}
	}
}

func TestTheNewerKeywordsMayStandInTitlesAndNames(t *testing.T) {
	for _, name := range []string{"One of a Kind", "Half Pipe 2", "The Ledge", "Pipe Dream"} {
		f := parse(t, name+"\nname "+name+"\n"+lane+name+"\n"+swap(plain, lane, ""), `^f:1:1: .*ignored`, `^f:4:1: .*ignored`)
		want := plainHole()
		want.Name = name
		same(t, []Hole{want}, f.Holes)
	}
}
