package game

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"
)

// The limits on each page.
const (
	maxMessage    = 1024 // bytes
	commandRate   = 50   // a second, on average; a page sends its aim 20 times a second at most
	commandBurst  = 400  // enough for what piles up behind a stalled network
	maxSpectators = 16   // of guests without a seat
	maxTabs       = 4    // of one visitor; a further one takes the place of the oldest
	// A guest's secret is too long to be guessed, or to be mistaken for the host.
	minSecret, maxSecret = 16, 64
)

// A page is one socket. It has no queue: its writer sends the room as it then is, so a slow page
// skips what it missed, takes no more memory and holds up no one.
type page struct {
	sender     *sender
	who        visitor
	number     int // in order of arrival
	woken      chan struct{}
	disconnect context.CancelFunc

	// The hub's mutex guards these.
	version, aimVersion int // as last sent
	acked               int // the sequence number last acknowledged
	refusal             string
	pong                *pong // for the latest ping, until it is sent
}

func (p *page) wake() {
	select {
	case p.woken <- struct{}{}:
	default:
	}
}

// serve talks to one page until it goes. The request's key, Host and Origin are checked already.
func (h *hub) serve(w http.ResponseWriter, r *http.Request, isHost bool) {
	who := host
	if !isHost {
		who = visitor(r.URL.Query().Get("visitor"))
		if len(who) < minSecret || len(who) > maxSecret {
			http.Error(w, "The page did not say which visitor it is.", http.StatusBadRequest)
			return
		}
	}
	senderID := r.URL.Query().Get("sender")
	if len(senderID) > maxSecret {
		http.Error(w, "The page's sender ID is too long.", http.StatusBadRequest)
		return
	}
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }() // there is no one left to tell of an error
	conn.SetReadLimit(maxMessage)
	ctx, disconnect := context.WithCancel(r.Context())
	defer disconnect()
	p := &page{who: who, woken: make(chan struct{}, 1), disconnect: disconnect}
	if !h.admit(p, senderID) {
		_ = conn.Close(websocket.StatusTryAgainLater, "too many people are watching")
		return
	}
	defer h.update(func() { delete(h.pages, p) })
	go func() {
		h.write(ctx, p, conn)
		disconnect()
	}()
	h.read(ctx, p, conn)
}

// admit adds a page if there is room, which there always is for the host and for a guest with a seat.
func (h *hub) admit(p *page, senderID string) (admitted bool) {
	h.update(func() {
		var oldest *page
		tabs, watching := 0, 0
		for other := range h.pages {
			if other.who != host && h.room.seatOf(other.who) == nil {
				watching++
			}
			if other.who == p.who {
				tabs++
				if oldest == nil || other.number < oldest.number {
					oldest = other
				}
			}
		}
		if tabs >= maxTabs {
			oldest.disconnect()
			delete(h.pages, oldest)
		}
		if admitted = p.who == host || h.room.seatOf(p.who) != nil || watching < maxSpectators; admitted {
			p.number, h.pages[p] = h.room.nextSerial(), true
			p.sender = h.senderFor(p.who, senderID)
			h.room.markSeen(p.who)
			p.wake()
		}
	})
	return admitted
}

// read handles a page's commands until it times out, breaks a limit or disconnects.
func (h *hub) read(ctx context.Context, p *page, conn *websocket.Conn) {
	limiter := rate.NewLimiter(commandRate, commandBurst)
	for {
		waiting, stop := context.WithTimeout(ctx, h.timeout)
		_, text, err := conn.Read(waiting)
		stop()
		if err != nil {
			return
		}
		if !limiter.Allow() {
			_ = conn.Close(websocket.StatusPolicyViolation, "too many messages")
			return
		}
		c, err := parseCommand(text)
		h.update(func() {
			if err == nil && p.sender.accept(c.Seq) {
				err = h.room.handle(p.who, c)
			}
			if err != nil {
				p.refusal = err.Error()
			}
			if c.Ping != nil {
				p.pong = &pong{Ping: *c.Ping, Received: h.room.hostTime(h.room.now)}
			}
			if err != nil || c.Seq != 0 || c.Ping != nil {
				p.wake()
			}
		})
	}
}

// write keeps a page up to date, with a heartbeat for it to answer, until it can't be reached.
func (h *hub) write(ctx context.Context, p *page, conn *websocket.Conn) {
	const minHeartbeats = 14 // within one timeout
	ticker := time.NewTicker(min(heartbeatPeriod, h.timeout/minHeartbeats))
	defer ticker.Stop()
	for {
		due := []message{{}}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-p.woken:
			due = h.unsent(p)
		}
		for _, m := range due {
			// A write that blocks ends with the socket, once the page has been silent too long.
			if text, err := json.Marshal(m); err != nil || conn.Write(ctx, websocket.MessageText, text) != nil {
				return
			}
		}
	}
}

// unsent returns the messages that bring a page up to date.
func (h *hub) unsent(p *page) (due []message) {
	h.update(func() {
		r := h.room
		if p.pong != nil { // it goes first, so that it waits behind no long message
			p.pong.Sent = r.hostTime(r.now)
			due, p.pong = append(due, message{Pong: p.pong}), nil
		}
		if p.version != r.version {
			due = append(due, message{State: r.stateFor(p.who)})
		} else if p.aimVersion != r.aimVersion && r.round != nil {
			due = append(due, message{Aim: &liveAim{r.round.Serial, r.round.Aim}})
		}
		if p.refusal != "" {
			due = append(due, message{Refused: p.refusal})
		}
		if p.acked != p.sender.last {
			due = append(due, message{Ack: p.sender.last})
		}
		p.version, p.aimVersion, p.refusal, p.acked = r.version, r.aimVersion, "", p.sender.last
	})
	return due
}
