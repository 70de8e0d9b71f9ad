// Package game hosts rounds of minigolf for web pages: the lobby, the turns, the high scores, and a
// socket to each page. The pages only ask and show. The host alone rolls the ball and keeps the score.
package game

import (
	"cmp"
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/highscore"
)

// usualSilence leaves a second in hand, so that a loss is known on every screen within 15.
const usualSilence = 14 * time.Second

// patience is the share of the silence after which a page calls its host lost. It is less than the
// whole because a page looks at its clock only now and then.
const patience = 0.75

const (
	tickPeriod = 50 * time.Millisecond
	beatPeriod = time.Second // or less, if the silence is short
)

// Options set up a game. Only Scores is required.
type Options struct {
	Scores *highscore.Book
	// Silence is how long a page may say nothing before its player is dropped.
	Silence time.Duration
	// Pace divides the time that flights and rolls are given. The default is 1.
	Pace float64
	// Seed gives each round's seed. By default it is random.
	Seed func() uint64
	// Finished is told the rounds of each game that is played to the end, and Warn of what went wrong.
	Finished func([]highscore.Round)
	Warn     func(message string)
}

func (o Options) withDefaults() Options {
	o.Silence, o.Pace = cmp.Or(o.Silence, usualSilence), cmp.Or(o.Pace, 1)
	if o.Seed == nil {
		o.Seed = rand.Uint64
	}
	if o.Finished == nil {
		o.Finished = func([]highscore.Round) {}
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	return o
}

// Holes returns a course's holes, where they stand.
func Holes(c *course.Course) []hole.Hole {
	var holes []hole.Hole
	for _, h := range c.Holes {
		holes = append(holes, h.Hole)
	}
	return holes
}

// A hub joins a room to its pages and to the clock.
type hub struct {
	silence time.Duration

	mutex sync.Mutex // guards the rest; nothing waits for the network while holding it
	room  *room
	pages map[*page]bool
}

func newHub(c *course.Course, o Options) *hub {
	o = o.withDefaults()
	h := &hub{silence: o.Silence, pages: map[*page]bool{}}
	h.room = newRoom(c, o, func(work func() func()) {
		go func() { h.use(work()) }()
	})
	return h
}

// use brings the room up to the present, runs a change, and wakes the pages that have news.
func (h *hub) use(change func()) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	version, aimVersion := h.room.version, h.room.aimVersion
	h.room.tick(time.Now())
	change()
	if h.room.version != version || h.room.aimVersion != aimVersion {
		for p := range h.pages {
			p.wake()
		}
	}
}

// run keeps the room's time until ctx ends.
func (h *hub) run(ctx context.Context) {
	ticker := time.NewTicker(tickPeriod)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			h.use(func() {})
		}
	}
}
