package game

import (
	"context"
	"sync"
	"time"

	"github.com/puttscape/puttscape/course"
)

// A hub connects a room to its pages' sockets and to real time.
type hub struct {
	timeout time.Duration

	mutex   sync.Mutex // guards the rest; nothing waits for the network while holding it
	room    *room
	pages   map[*page]bool
	senders []*sender // the most recently connected last
}

func newHub(c *course.Course, o Options) *hub {
	o = o.withDefaults()
	h := &hub{timeout: o.Timeout, pages: map[*page]bool{}}
	h.room = newRoom(c, o, func(work func() func()) {
		go func() { h.update(work()) }()
	})
	return h
}

// update brings the room up to the present, runs a change, and wakes the pages if anything changed.
func (h *hub) update(change func()) {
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

// run ticks the room until ctx ends.
func (h *hub) run(ctx context.Context) {
	ticker := time.NewTicker(tickPeriod)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			h.update(func() {})
		}
	}
}
