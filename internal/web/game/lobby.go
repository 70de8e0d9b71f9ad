package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/internal/sim/golfer"
)

func (r *room) open(c command) error {
	switch r.phase {
	case lobby:
		return nil
	case playing:
		return errRunning
	}
	r.clear("")
	r.phase = lobby
	return r.add(command{Name: c.Name})
}

func (r *room) add(c command) error { return r.sit(host, c) }

func (r *room) join(who visitor, c command) error {
	switch {
	case who == host:
		return errHostJoins
	case r.seatOf(who) != nil:
		return nil
	case r.phase == lobby && len(r.seats) < maxSeats && r.guests() == maxGuests:
		return errGuests
	}
	return r.sit(who, command{Name: c.Name})
}

func (r *room) sit(who visitor, c command) error {
	switch {
	case r.phase != lobby:
		return errNoLobby
	case len(r.seats) == maxSeats:
		return errFull
	}
	s := &seat{id: r.nextSerial(), owner: who}
	for r.find(func(other *seat) bool { return other.colour == s.colour }) != nil {
		s.colour++
	}
	if err := r.setPlayer(s, c); err != nil {
		return err
	}
	r.seats = append(r.seats, s)
	r.markSeen(who)
	delete(r.unseated, who)
	return nil
}

// setPlayer sets a seat's name and golfer. A player who gives no name gets one that no one else has.
func (r *room) setPlayer(s *seat, c command) error {
	name := fmt.Sprintf("Player %d", s.colour+1)
	if c.Golfer != "" {
		level, ok := levelNamed(c.Golfer)
		if !ok {
			return errGolfer
		}
		name = [golfer.Levels]string{"Divot", "Chip", "Ace"}[level]
	}
	for base, n := name, 2; r.find(func(other *seat) bool { return other != s && other.name == name }) != nil; n++ {
		name = fmt.Sprintf("%s %d", base, n)
	}
	given := cleanName(c.Name)
	s.name, s.named, s.golfer = cmp.Or(given, name), given != "", c.Golfer
	return nil
}

func levelNamed(name string) (golfer.Level, bool) {
	for level := range golfer.Levels {
		if level.String() == name {
			return level, true
		}
	}
	return 0, false
}

func (r *room) set(c command) error {
	if r.phase != lobby {
		return errNoLobby
	}
	s := r.find(func(s *seat) bool { return s.id == c.Seat && s.owner == host })
	if s == nil {
		return errNoSeat
	}
	return r.setPlayer(s, c)
}

func (r *room) remove(c command) error {
	s := r.find(func(s *seat) bool { return s.id == c.Seat })
	if s == nil || r.phase == finished {
		return nil
	}
	notice := ""
	if s.owner != host || r.phase == playing {
		notice = "The host removed " + s.name + "."
	}
	if s.owner != host {
		r.unseated[s.owner] = "The host removed you."
	}
	r.vacate(s, notice)
	return nil
}

func (r *room) leave(who visitor) error {
	if s := r.seatOf(who); s != nil && r.phase != finished {
		r.vacate(s, s.name+" left the game.")
	}
	return nil
}

// vacate takes a player out of the lobby or the round, and announces why unless notice is empty.
func (r *room) vacate(s *seat, notice string) {
	if s.owner != host {
		delete(r.lastSeen, s.owner)
	}
	if r.phase == playing && r.find(func(other *seat) bool { return other != s }) == nil {
		r.clear(notice + " No players were left.")
		return
	}
	if notice != "" {
		r.announce(notice)
	}
	player := slices.Index(r.seats, s)
	if r.phase == lobby {
		r.seats = slices.Delete(r.seats, player, player+1)
		return
	}
	s.left = true
	r.withdraw(player)
}
