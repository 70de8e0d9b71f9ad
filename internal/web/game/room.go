package game

import (
	"errors"
	"slices"
	"time"

	"github.com/puttscape/puttscape/course"
)

const (
	maxSeats  = 4
	maxGuests = 3 // with a seat
)

// A visitor is one browser tab, known across reloads by a secret that it made up. All the host's
// tabs are the one visitor, host.
type visitor string

const host visitor = "host"

type phase string

const (
	idle     phase = "idle"
	lobby    phase = "lobby"
	playing  phase = "playing"
	finished phase = "finished"
)

// The reasons for which a command is refused.
var (
	errHostOnly  = errors.New("only the host can do that")
	errNoLobby   = errors.New("the lobby is not open")
	errRunning   = errors.New("a game is in progress")
	errFull      = errors.New("the game is full: it has four players")
	errGuests    = errors.New("the game is full: it has three remote players")
	errHostJoins = errors.New("the host adds players, and can't join as a guest")
	errNoSeat    = errors.New("there is no such player")
	errEmpty     = errors.New("a game needs a player")
	errGolfer    = errors.New("a computer golfer is a beginner, advanced or an expert")
)

type seat struct {
	id     int
	owner  visitor
	name   string
	named  bool   // the name was given, not made up
	golfer string // a level, or "" for a person
	colour int
	left   bool
}

// A room is the game without its network. It changes only when it is given a command or told the
// time, and one goroutine at a time may use it.
type room struct {
	Options
	course *course.Course
	link   string // for the host to share, if guests can reach the game
	// background runs slow work on another goroutine, then calls its result with sole use of the room.
	background func(work func() func())

	epoch    time.Time // of the first tick
	now      time.Time
	clock    clock
	phase    phase
	seats    []*seat
	round    *round                // while playing and finished
	lastSeen map[visitor]time.Time // when the host and each guest with a seat last spoke
	best     []record
	notice   notice
	// endReason says why the last game ended early, and unseated why a guest lost a seat in this one.
	endReason string
	unseated  map[visitor]string
	// serial numbers the seats, steps and notices.
	serial int
	// version and aimVersion count the changes to the state, and to the aim alone.
	version, aimVersion int
}

func newRoom(c *course.Course, o Options, background func(func() func())) *room {
	r := &room{Options: o, course: c, background: background, phase: idle, lastSeen: map[visitor]time.Time{}, unseated: map[visitor]string{}, version: 1}
	r.rank(o.Scores.Len())
	return r
}

func (r *room) nextSerial() int {
	r.serial++
	return r.serial
}

func (r *room) announce(text string) {
	r.notice = notice{r.nextSerial(), text}
	r.version++
}

// handle carries out a command, or says why not. A command whose result already holds, or whose step
// has passed, is not an error: a repeated press and a slow network both send those.
func (r *room) handle(who visitor, c command) error {
	r.markSeen(who)
	switch c.Type {
	case "here":
		return nil
	case "aim":
		r.aim(who, c)
		return nil
	}
	err := r.change(who, c)
	if err == nil {
		r.version++
	}
	return err
}

func (r *room) change(who visitor, c command) error {
	switch c.Type {
	case "join":
		return r.join(who, c)
	case "leave":
		return r.leave(who)
	case "putt":
		return r.putt(who, c)
	}
	hostCommands := map[string]func(command) error{
		"open": r.open, "add": r.add, "set": r.set, "remove": r.remove, "start": r.start, "skip": r.skip, "end": r.end,
	}
	switch do := hostCommands[c.Type]; {
	case do == nil:
		return errCommand
	case who != host:
		return errHostOnly
	default:
		return do(c)
	}
}

// markSeen records that a visitor is still connected.
func (r *room) markSeen(who visitor) {
	if who != host && r.seatOf(who) == nil {
		return
	}
	if r.away(who) {
		r.version++
	}
	r.lastSeen[who] = r.now
}

// away reports whether a visitor has missed a few heartbeats.
func (r *room) away(who visitor) bool { return r.now.Sub(r.lastSeen[who]) > r.Timeout/4 }

// seatOf returns the seat that a guest holds, or nil.
func (r *room) seatOf(guest visitor) *seat {
	return r.find(func(s *seat) bool { return s.owner == guest && guest != host })
}

// find returns the first seat that is still held and passes a test, or nil.
func (r *room) find(test func(*seat) bool) *seat {
	for _, s := range r.seats {
		if !s.left && test(s) {
			return s
		}
	}
	return nil
}

func (r *room) guests() (n int) {
	for _, s := range r.seats {
		if s.owner != host && !s.left {
			n++
		}
	}
	return n
}

func (r *room) end(command) error {
	switch {
	case r.phase == playing:
		r.clear("The host ended the game.")
	case r.phase == lobby && r.guests() > 0:
		r.clear("The host cancelled the game.")
	case r.phase != idle:
		r.clear("")
	}
	return nil
}

// clear returns to no game in progress. The pages show the reason until the next game opens.
func (r *room) clear(reason string) {
	if r.phase == playing {
		r.publishResults()
	}
	r.endReason = reason
	clear(r.unseated)
	r.phase, r.seats, r.round = idle, nil, nil
	r.lastSeen = map[visitor]time.Time{host: r.lastSeen[host]}
	r.version++
}

// tick moves the room's clock on, and does what is then due.
func (r *room) tick(now time.Time) {
	before := r.awayCount()
	if r.now = now; r.epoch.IsZero() {
		r.epoch = now
	}
	if r.phase == lobby || r.phase == playing {
		r.dropTimedOut()
	}
	if r.round != nil && !r.round.until.IsZero() && !now.Before(r.round.until) {
		r.proceed()
	}
	if r.awayCount() != before {
		r.version++
	}
}

// awayCount counts the seats whose owners are away.
func (r *room) awayCount() (n int) {
	for _, s := range r.seats {
		if !s.left && r.away(s.owner) {
			n++
		}
	}
	return n
}

func (r *room) dropTimedOut() {
	silent := func(who visitor) bool { return r.now.Sub(r.lastSeen[who]) >= r.Timeout }
	// With no guests waiting, the game outlasts the host's timeout.
	if silent(host) && r.guests() > 0 {
		r.clear("The host was lost, so the game is over.")
	}
	for _, s := range slices.Clone(r.seats) {
		if s.owner != host && !s.left && silent(s.owner) {
			r.unseated[s.owner] = "Your page stopped answering, so you were dropped."
			r.vacate(s, s.name+" stopped answering and was dropped.")
		}
	}
}
