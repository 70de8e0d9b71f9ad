package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/internal/web/highscore"
)

func TestAFinishedRoundIsKeptHoweverTheGameEnds(t *testing.T) {
	for name, ending := range map[string]struct {
		end    func(*table)
		reason string
	}{
		"the host ends it": {func(tb *table) { tb.do(host, command{Type: "end"}) }, "The host ended the game."},
		"the host is lost": {func(tb *table) { tb.awake = []visitor{ann, bob} }, "The host was lost, so the game is over."},
		"it is stopped":    {func(tb *table) { tb.clear("Stopped.") }, "Stopped."},
		"the rest leave": {func(tb *table) {
			tb.do(host, command{Type: "remove", Seat: tb.seats[0].id})
			tb.do(bob, command{Type: "leave"})
		}, ""},
		"everyone leaves": {func(tb *table) {
			tb.do(ann, command{Type: "leave"})
			tb.do(host, command{Type: "remove", Seat: tb.seats[0].id})
			tb.do(bob, command{Type: "leave"})
		}, "bob left the game. No players were left."},
	} {
		for _, delay := range []time.Duration{0, time.Minute} { // as her ball rolls, and in the next turn
			t.Run(fmt.Sprint(name, " after ", delay), func(t *testing.T) {
				tb := newTable(t, smallCourse(1), ann, bob)
				var reported []highscore.Round
				tb.Finished = func(rounds []highscore.Round) { reported = append(reported, rounds...) }
				tb.do(host, command{Type: "start"})
				tb.play(host, tap)
				tb.play(ann, ace)
				if onDisk := openScores(t, tb.path, tb.course).Len(); onDisk != 1 || len(tb.stateFor(bob).Best) != 0 {
					t.Errorf("as her ball rolls the file has %d rounds, and the pages show %v", onDisk, tb.best)
				}
				tb.wait(delay)
				ending.end(tb)
				tb.until(func() bool { return tb.phase == idle })
				tb.do(host, command{Type: "end"})
				tb.wait(time.Minute)
				st := tb.stateFor(ann)
				if !slices.Equal(st.Best, []record{{"ann", "", "2026-07-31", 1, true}}) || st.Reason != ending.reason {
					t.Errorf("she sees %v and %q", st.Best, st.Reason)
				}
				if onDisk := openScores(t, tb.path, tb.course).Len(); onDisk != 1 || len(reported) != 1 {
					t.Errorf("the file has %d rounds, and %v were reported", onDisk, reported)
				}
				if tb.do(host, command{Type: "open"}); tb.stateFor(ann).Reason != "" {
					t.Error("the reason outlasts the next game's opening")
				}
			})
		}
	}
}

func TestOnlyTheGuestWhoLostASeatIsToldWhyUntilTheyJoinAgain(t *testing.T) {
	tb := newTable(t, smallCourse(1), ann, bob, cy)
	tb.do(host, command{Type: "remove", Seat: tb.seats[1].id})
	tb.awake = []visitor{host, cy}
	tb.wait(time.Minute)
	reason := func(who visitor) string { return tb.stateFor(who).Reason }
	if !strings.Contains(reason(ann), "removed") || !strings.Contains(reason(bob), "dropped") || reason(cy)+reason(host) != "" {
		t.Errorf("the reasons are %q", tb.unseated)
	}
	if tb.do(bob, command{Type: "join"}); reason(bob) != "" {
		t.Errorf("with a seat again he is told %q", reason(bob))
	}
}

func TestARepeatedCommandChangesNothingAndIsNoError(t *testing.T) {
	tb := newTable(t, smallCourse(2), ann, bob)
	twice := func(who visitor, c command) {
		t.Helper()
		tb.do(who, c)
		once := tb.stateFor(who)
		tb.do(who, c)
		if diff := cmp.Diff(once, tb.stateFor(who)); diff != "" {
			t.Errorf("a second %s changed the game:\n%s", c.Type, diff)
		}
	}
	twice(bob, command{Type: "leave"})
	twice(bob, command{Type: "join"})
	twice(host, command{Type: "remove", Seat: tb.seats[2].id})
	twice(host, command{Type: "start"})
	twice(host, command{Type: "skip", Serial: tb.round.Serial})
	twice(host, tb.turnOf(host, tap))
	twice(ann, command{Type: "leave"})
	twice(host, command{Type: "end"})
	twice(host, command{Type: "open"})
}
