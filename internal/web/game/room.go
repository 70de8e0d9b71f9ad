package game

import (
	"errors"
	"fmt"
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

// The reasons for which an order is refused.
var (
	errHostOnly = errors.New("only the host can do that")
	errNoLobby  = errors.New("the lobby is not open")
	errRunning  = errors.New("a game is in progress")
	errFull     = errors.New("the game is full: it has four players")
	errGuests   = errors.New("the game is full: it has three remote players")
	errSeated   = errors.New("you have a seat already")
	errNoSeat   = errors.New("there is no such player")
	errEmpty    = errors.New("a game needs a player")
	errGolfer   = errors.New("a computer golfer is a beginner, advanced or an expert")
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

// A room is the game without its network. It changes only when it is given an order or told the
// time, and one goroutine at a time may use it.
type room struct {
	Options
	course *course.Course
	link   string // for the host to share, if guests can reach the game
	// background runs slow work elsewhere, and then the function that it returns as the room's user.
	background func(work func() func())

	now   time.Time
	phase phase
	seats []*seat
	round *round                // while playing and finished
	heard map[visitor]time.Time // when the host and each guest with a seat last spoke
	best  []record
	news  notice
	// serial numbers the seats, steps and notices.
	serial int
	// version and aimVersion count the changes to the state, and to the aim alone.
	version, aimVersion int
}

func newRoom(c *course.Course, o Options, background func(func() func())) *room {
	r := &room{Options: o, course: c, background: background, phase: idle, heard: map[visitor]time.Time{}, version: 1}
	r.rank(o.Scores.Len())
	return r
}

func (r *room) nextSerial() int {
	r.serial++
	return r.serial
}

func (r *room) announce(format string, args ...any) {
	r.news = notice{r.nextSerial(), fmt.Sprintf(format, args...)}
	r.version++
}

// obey carries out an order, or says why not.
func (r *room) obey(who visitor, o order) error {
	r.hear(who)
	switch o.Type {
	case "here":
		return nil
	case "aim":
		r.aim(who, o)
		return nil
	}
	err := r.change(who, o)
	if err == nil {
		r.version++
	}
	return err
}

func (r *room) change(who visitor, o order) error {
	switch o.Type {
	case "join":
		return r.join(who, o)
	case "leave":
		return r.leave(who)
	case "putt":
		return r.putt(who, o)
	}
	hosts := map[string]func(order) error{
		"open": r.open, "add": r.add, "set": r.set, "remove": r.remove, "start": r.start, "skip": r.skip, "end": r.end,
	}
	switch do := hosts[o.Type]; {
	case do == nil:
		return errOrder
	case who != host:
		return errHostOnly
	default:
		return do(o)
	}
}

// hear notes a sign of life.
func (r *room) hear(who visitor) {
	if who != host && r.seatOf(who) == nil {
		return
	}
	if r.away(who) {
		r.version++
	}
	r.heard[who] = r.now
}

// away reports whether a visitor has missed a few heartbeats.
func (r *room) away(who visitor) bool { return r.now.Sub(r.heard[who]) > r.Silence/4 }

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

func (r *room) end(order) error {
	if r.phase == playing || r.phase == lobby && r.guests() > 0 {
		r.announce("The host ended the game.")
	}
	r.clear()
	return nil
}

// clear returns to no game in progress.
func (r *room) clear() {
	r.phase, r.seats, r.round = idle, nil, nil
	r.heard = map[visitor]time.Time{host: r.heard[host]}
	r.version++
}

// tick moves the room's clock on, and does what is then due.
func (r *room) tick(now time.Time) {
	before := r.absent()
	r.now = now
	if r.phase == lobby || r.phase == playing {
		r.dropSilent()
	}
	if r.round != nil && !r.round.until.IsZero() && !now.Before(r.round.until) {
		r.proceed()
	}
	if r.absent() != before {
		r.version++
	}
}

// absent counts the seats whose owners are away.
func (r *room) absent() (n int) {
	for _, s := range r.seats {
		if !s.left && r.away(s.owner) {
			n++
		}
	}
	return n
}

func (r *room) dropSilent() {
	silent := func(who visitor) bool { return r.now.Sub(r.heard[who]) >= r.Silence }
	// A host who keeps no one waiting may come back at any time.
	if silent(host) && r.guests() > 0 {
		r.announce("The host was lost, so the game is over.")
		r.clear()
	}
	for _, s := range slices.Clone(r.seats) {
		if s.owner != host && !s.left && silent(s.owner) {
			r.announce("%s stopped answering and was dropped.", s.name)
			r.vacate(s)
		}
	}
}
