package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/sim/match"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/internal/web/highscore"
)

const ann, bob, cy, dee visitor = "ann-0123456789abcdef", "bob-0123456789abcdef", "cy-0123456789abcdef", "dee-0123456789abcdef"

// On the holes of smallCourse, ace drops from the tee and tap stops well short.
var ace, tap = match.Aim{Strength: 0.42}, match.Aim{Strength: 0.1}

func smallCourse(holes int) *course.Course {
	c := &course.Course{}
	for i := range holes {
		c.Holes = append(c.Holes, course.Hole{Number: i + 1, Hole: holetest.Grid(1, nil, "T.C")})
	}
	return c
}

func openScores(t testing.TB, path string, c *course.Course) *highscore.Store {
	t.Helper()
	store, _, err := highscore.Open(path, Holes(c))
	if err != nil {
		t.Fatal(err)
	}
	return store
}

// A table is a room with the usual timeouts and a clock that the test turns.
type table struct {
	*room
	t     testing.TB
	path  string
	awake []visitor // who answers heartbeats
}

func newTable(t testing.TB, c *course.Course, guests ...visitor) *table {
	tb := &table{t: t, path: filepath.Join(t.TempDir(), highscore.FileName), awake: append([]visitor{host}, guests...)}
	o := Options{Scores: openScores(t, tb.path, c), Seed: func() uint64 { return 1 }}
	tb.room = newRoom(c, o.withDefaults(), func(work func() func()) { work()() })
	tb.tick(time.Date(2026, 7, 31, 12, 0, 0, 0, time.UTC))
	tb.do(host, command{Type: "open", Name: "Host"})
	for _, who := range guests {
		tb.do(who, command{Type: "join", Name: strings.Split(string(who), "-")[0]})
	}
	return tb
}

func (tb *table) do(who visitor, c command) {
	tb.t.Helper()
	tb.expect(nil, who, c)
}

func (tb *table) expect(want error, who visitor, c command) {
	tb.t.Helper()
	if err := tb.handle(who, c); !errors.Is(err, want) {
		tb.t.Fatalf("%s, %+v: got %v, want %v", who, c, err, want)
	}
}

// until turns the clock until something holds, and returns how long that took.
func (tb *table) until(done func() bool) time.Duration {
	tb.t.Helper()
	start := tb.now
	for !done() {
		if tb.now.Sub(start) > time.Hour {
			tb.t.Fatalf("an hour on, the game is still at %+v", tb.stateFor(host))
		}
		for _, who := range tb.awake {
			tb.markSeen(who)
		}
		tb.tick(tb.now.Add(tickPeriod))
	}
	return tb.now.Sub(start)
}

func (tb *table) wait(d time.Duration) {
	end := tb.now.Add(d)
	tb.until(func() bool { return !tb.now.Before(end) })
}

// turnOf waits for a visitor's turn and returns the command for a putt in it.
func (tb *table) turnOf(who visitor, aim match.Aim) command {
	tb.t.Helper()
	tb.until(func() bool { return tb.round != nil && tb.active(who, command{Serial: tb.round.Serial}) })
	return command{Type: "putt", Serial: tb.round.Serial, Aim: aim}
}

func (tb *table) play(who visitor, aim match.Aim) {
	tb.t.Helper()
	tb.do(who, tb.turnOf(who, aim))
}

func (tb *table) card() (card string) {
	for _, s := range tb.stateFor(host).Seats {
		card += fmt.Sprint(s.Name, s.Scores)
	}
	return card
}

func TestALongFlightToTheNextTeeIsCutShort(t *testing.T) {
	c := smallCourse(2)
	c.Flight = &camera.Flight{Shots: []camera.Shot{
		{Kind: camera.Opening, End: 15}, {Kind: camera.Hole, Hole: 1, Start: 15, End: 20}, {Kind: camera.Transition, Hole: 1, Start: 20, End: 45},
	}}
	tb := newTable(t, c)
	tb.do(host, command{Type: "start"})
	for _, want := range [][2]float64{{15, 0}, {3, 3}} {
		tb.until(func() bool { return tb.round.Step == flying })
		shortcut := tb.stateFor(host).Play.Shortcut
		if took := tb.until(func() bool { return tb.round.Step != flying }); [2]float64{took.Seconds(), shortcut} != want {
			t.Errorf("the flight to hole %d took %v with a shortcut of %g s, want %v", tb.round.Hole, took, shortcut, want)
		}
		tb.play(host, ace)
	}
}

func TestAGameRunsFromTheLobbyToTheHighScoresAndBack(t *testing.T) {
	c := smallCourse(2)
	c.Flight = &camera.Flight{Shots: []camera.Shot{
		{Kind: camera.Opening, End: 7}, {Kind: camera.Hole, Hole: 1, Start: 7, End: 16}, {Kind: camera.Transition, Hole: 1, Start: 16, End: 20},
	}}
	tb := newTable(t, c, ann)
	tb.do(host, command{Type: "add", Golfer: "expert"})
	tb.do(host, command{Type: "start"})
	for _, flight := range []time.Duration{7 * time.Second, 4 * time.Second} {
		tb.until(func() bool { return tb.round.Step == flying })
		if took := tb.until(func() bool { return tb.round.Step != flying }); took != flight {
			t.Errorf("the flight to hole %d took %v, want %v", tb.round.Hole, took, flight)
		}
		tb.play(host, tap)
		tb.play(ann, ace)
		tb.play(host, ace)
	}
	tb.until(func() bool { return tb.phase == finished })
	if card := tb.card(); !strings.HasPrefix(card, "Host[2 2]ann[1 1]Ace[") {
		t.Errorf("the card is %s", card)
	}
	if best := tb.stateFor(ann).Best; len(best) != 3 || best[0] != (record{"ann", "", "2026-07-31", 2, true}) {
		t.Errorf("the high scores are %v", best)
	}
	tb.until(func() bool { return tb.phase == idle })
	nextRun := newRoom(c, Options{Scores: openScores(t, tb.path, c)}, nil)
	if best := nextRun.best; len(best) != 3 || best[0] != (record{"ann", "", "2026-07-31", 2, false}) {
		t.Errorf("in the next run the high scores are %v", best)
	}
}

func TestAScoreIsNotShownBeforeItsRoll(t *testing.T) {
	tb := newTable(t, smallCourse(1))
	tb.do(host, command{Type: "start"})
	tb.play(host, ace)
	r := tb.stateFor(host).Play.Roll
	if tb.card() != "Host[]" || r.End != "holed" || r.Path[0].X != 0.5 || math.Abs(r.Path[len(r.Path)-1].X-2.5) > 0.06 {
		t.Errorf("the card is %s during the roll %+v", tb.card(), r)
	}
}

func TestARollMarksTheLeapThroughATransporter(t *testing.T) {
	c := smallCourse(1)
	c.Holes[0].Hole = holetest.Grid(1, nil, "TA B.C")
	tb := newTable(t, c)
	tb.do(host, command{Type: "start"})
	tb.play(host, ace)
	var leaps []int
	r := tb.round.Roll
	for i := 1; i < len(r.Path); i++ {
		if r.Path[i].Dist(r.Path[i-1]) > 0.1 {
			leaps = append(leaps, i)
		}
	}
	if len(leaps) != 1 || !slices.Equal(leaps, r.Jumps) {
		t.Errorf("the path leaps at %v, but says %v", leaps, r.Jumps)
	}
}

func TestAFifthPlayerIsRefused(t *testing.T) {
	tb := newTable(t, smallCourse(1), ann, bob, cy)
	tb.expect(errFull, dee, command{Type: "join"})
	tb.expect(errFull, host, command{Type: "add", Golfer: "expert"})
	tb.do(host, command{Type: "remove", Seat: tb.seats[0].id})
	tb.expect(errGuests, dee, command{Type: "join"})
	tb.do(bob, command{Type: "leave"})
	tb.do(ann, command{Type: "join"}) // she has a seat, and gets no second
	tb.expect(errHostJoins, host, command{Type: "join"})
	tb.do(dee, command{Type: "join", Name: "dee", Golfer: "expert"})
	tb.do(host, command{Type: "start"})
	tb.expect(errNoLobby, bob, command{Type: "join"})
	if tb.card() != "ann[]cy[]dee[]" || tb.seats[2].golfer != "" {
		t.Errorf("the players are %+v", tb.stateFor(host).Seats)
	}
}

func TestOnlyTheHostRunsTheGame(t *testing.T) {
	tb := newTable(t, smallCourse(1), ann)
	tb.link = "secret"
	for _, kind := range []string{"open", "add", "set", "remove", "start", "skip", "end"} {
		tb.expect(errHostOnly, ann, command{Type: kind, Seat: tb.seats[0].id})
	}
	tb.expect(errNoSeat, host, command{Type: "set", Seat: tb.seats[1].id, Golfer: "expert"})
	tb.expect(errGolfer, host, command{Type: "add", Golfer: "wizard"})
	if st := tb.stateFor(ann); st.Host || st.Link != "" || st.Seats[0].Yours || !st.Seats[1].Yours {
		t.Errorf("a guest sees %+v", st)
	}
	tb.do(host, command{Type: "start"})
	tb.expect(errRunning, host, command{Type: "open"})
	tb.do(host, command{Type: "end"})
	if st := tb.stateFor(ann); st.Phase != idle || st.Reason != "The host ended the game." || len(st.Best) > 0 {
		t.Errorf("after the end a guest sees %+v", st)
	}
}

func TestOnlyTheActivePlayerAimsAndPutts(t *testing.T) {
	tb := newTable(t, smallCourse(1), ann)
	tb.do(host, command{Type: "add"})
	tb.do(host, command{Type: "add", Golfer: "beginner"})
	tb.expect(match.ErrTurn, host, command{Type: "putt", Aim: tap})
	tb.do(host, command{Type: "start"})
	first := tb.turnOf(host, tap)
	for _, who := range []visitor{ann, bob} {
		tb.expect(match.ErrTurn, who, first)
		if tb.do(who, command{Type: "aim", Serial: first.Serial, Aim: ace}); tb.round.Aim == ace {
			t.Errorf("%s moved the host's aim", who)
		}
	}
	tb.do(host, first)
	tb.expect(match.ErrTurn, ann, command{Type: "putt", Serial: tb.round.Serial, Aim: tap}) // while the ball rolls
	tb.expect(match.ErrTurn, host, tb.turnOf(ann, tap))
	tb.play(ann, tap)
	third := tb.turnOf(host, tap)
	if tb.do(host, first); tb.round.Step != aiming {
		t.Error("a late copy was taken for the next player's putt")
	}
	tb.do(host, third)
	tb.until(func() bool { return tb.round.Step == aiming })
	tb.expect(match.ErrTurn, host, command{Type: "putt", Serial: tb.round.Serial, Aim: tap}) // for the computer
}

func TestAnAbsurdStrengthIsRefusedAndCostsNothing(t *testing.T) {
	tb := newTable(t, smallCourse(1))
	tb.do(host, command{Type: "start"})
	for _, strength := range []float64{1.01, 1e308, -0.5} {
		o := tb.turnOf(host, match.Aim{Strength: strength})
		tb.expect(match.ErrAim, host, o)
		o.Type = "aim"
		if tb.do(host, o); tb.round.Aim.Strength == strength {
			t.Errorf("a strength of %g was shown to the others", strength)
		}
	}
	tb.play(host, ace)
	if tb.until(func() bool { return tb.phase == finished }); tb.card() != "Host[1]" {
		t.Errorf("the card is %s", tb.card())
	}
}

func TestPlayGoesOnWhenAPlayerLeaves(t *testing.T) {
	tb := newTable(t, smallCourse(2), ann, bob)
	tb.do(host, command{Type: "start"})
	tb.play(host, ace)
	tb.play(ann, ace)
	tb.do(ann, command{Type: "leave"}) // as her ball rolls
	tb.turnOf(bob, ace)
	tb.do(bob, command{Type: "leave"}) // in his turn
	tb.play(host, ace)
	tb.until(func() bool { return tb.phase == finished })
	if tb.card() != "Host[1 1]ann[1]bob[]" || len(tb.best) != 1 {
		t.Errorf("the card is %s, and the high scores are %v", tb.card(), tb.best)
	}
}

func TestASilentPlayerIsDroppedWithinFifteenSeconds(t *testing.T) {
	tb := newTable(t, smallCourse(1), ann)
	tb.do(host, command{Type: "start"})
	tb.play(host, tap)
	tb.turnOf(ann, ace)
	tb.wait(time.Minute) // thinking is not silence
	tb.awake = []visitor{host}
	tb.wait(13 * time.Second)
	if s := tb.stateFor(ann).Seats[1]; !s.Yours || !s.Away {
		t.Fatalf("after 13 s her seat is %+v", s)
	}
	tb.markSeen(ann)
	took := tb.until(func() bool { return tb.seats[1].left })
	if took < 13*time.Second || took > 15*time.Second || !tb.active(host, command{Serial: tb.round.Serial}) {
		t.Errorf("she was dropped after %v, and the game is at %+v", took, tb.round.playState)
	}
}

func TestASilentHostEndsTheGameOnlyIfOthersWait(t *testing.T) {
	tb := newTable(t, smallCourse(1), ann)
	tb.do(host, command{Type: "start"})
	tb.awake = []visitor{ann}
	if took := tb.until(func() bool { return tb.phase == idle }); took > 15*time.Second || !strings.Contains(tb.endReason, "host was lost") {
		t.Errorf("after %v the guest is told %q", took, tb.endReason)
	}
	tb.do(host, command{Type: "open"})
	tb.do(host, command{Type: "start"})
	if tb.wait(10 * time.Minute); tb.phase != playing {
		t.Errorf("a game with no guests is now %s", tb.phase)
	}
}

func TestScoresThatCannotBeSavedAreStillShown(t *testing.T) {
	tb := newTable(t, smallCourse(1))
	var warning string
	tb.Scores = openScores(t, filepath.Join(t.TempDir(), "gone", "scores"), tb.course)
	tb.Warn = func(message string) { warning = message }
	tb.do(host, command{Type: "start"})
	tb.play(host, ace)
	if tb.until(func() bool { return tb.phase == finished }); len(tb.best) != 1 || !strings.Contains(warning, "gone") || !tb.stateFor(ann).Unsaved {
		t.Errorf("the high scores are %v, and the warning is %q", tb.best, warning)
	}
}

func TestComputerGolfersOfOneLevelHaveDifferentNames(t *testing.T) {
	tb := newTable(t, smallCourse(1))
	for range 3 {
		tb.do(host, command{Type: "add", Golfer: "advanced"})
	}
	tb.do(host, command{Type: "set", Seat: tb.seats[1].id, Golfer: "advanced"})
	if got, want := tb.card(), "Host[]Chip[]Chip 2[]Chip 3[]"; got != want {
		t.Errorf("the players are %s, want %s", got, want)
	}
}

func TestNamesAreOneShortLineOfText(t *testing.T) {
	for given, want := range map[string]string{
		"<img src=x onerror=a()>":   "<img src=x onerror=a()>",
		" Ann\r\n\x1b[2J\u202eLee ": "Ann [2J Lee",
		strings.Repeat("é", 500):    strings.Repeat("é", maxName),
		" \t":                       "Player 2",
	} {
		tb := newTable(t, smallCourse(1))
		if tb.do(ann, command{Type: "join", Name: given}); tb.seats[1].name != want {
			t.Errorf("%q became %q, want %q", given, tb.seats[1].name, want)
		}
	}
}

// Each line of the input is a visitor's initial and a message. Time passes between lines.
func FuzzMessages(f *testing.F) {
	const start = `h{"type":"add","golfer":"expert"}` + "\n" + `h{"type":"start"}` + "\n"
	f.Add(start + `h{"type":"putt","angle":0,"strength":0.42}` + "\n" + `a{"type":"aim","angle":1,"strength":1}` + "\n" + `a{"type":"leave"}`)
	f.Add(start + `h{"type":"putt","strength":1e999}` + "\n" + `h{"type":"remove","seat":1}` + "\n" + `h{"type":"remove","seat":2}` + "\n" + `h{"type":"end"}`)
	f.Add(`b{"type":"join","name":"\u0000<b>"}` + "\n" + `h{"type":"set","seat":1,"golfer":"beginner"}` + "\n" + `h{"type":"skip"}` + "\nhnull\na[")
	f.Fuzz(func(t *testing.T, script string) {
		tb := newTable(t, smallCourse(2), ann)
		tb.awake = append(tb.awake, bob, cy)
		for line := range strings.Lines(script[:min(len(script), 4096)]) {
			who := map[byte]visitor{'h': host, 'a': ann, 'b': bob, 'c': cy}[line[0]]
			o, err := parseCommand([]byte(line[1:]))
			if err != nil || who == "" {
				continue
			}
			if o.Serial == 0 && tb.round != nil {
				o.Serial = tb.round.Serial
			}
			before, _ := json.Marshal(tb.stateFor(who))
			refusal := tb.handle(who, o)
			after, err := json.Marshal(tb.stateFor(who))
			if err != nil || refusal != nil && string(before) != string(after) || len(tb.seats) > maxSeats || tb.guests() > maxGuests {
				t.Fatalf("%q, refused with %v, took the game from %s to %s (%v)", line, refusal, before, after, err)
			}
			tb.wait(4 * time.Second)
		}
		// Whatever was said, a game can be played out.
		tb.until(func() bool {
			for _, who := range tb.awake {
				if tb.round != nil {
					_ = tb.handle(who, command{Type: "putt", Serial: tb.round.Serial, Aim: ace}) // refused but for one
				}
			}
			return tb.phase != playing
		})
	})
}
