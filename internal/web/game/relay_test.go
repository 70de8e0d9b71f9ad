package game

import (
	"context"
	"net"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A relay is a TCP proxy in front of a game. It loses data without closing, as a cut network does.
type relay struct {
	link             string
	loseUp, loseDown atomic.Bool // towards the game, and towards the page

	mutex sync.Mutex
	conns []net.Conn
}

func newRelay(t *testing.T, link string) *relay {
	game, err := url.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{link: strings.Replace(link, game.Host, listener.Addr().String(), 1)}
	context.AfterFunc(t.Context(), func() { _ = listener.Close(); r.restore() })
	go func() {
		for {
			page, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", game.Host)
			if err != nil {
				_ = page.Close()
				continue
			}
			r.mutex.Lock()
			r.conns = append(r.conns, page, server)
			r.mutex.Unlock()
			go forward(server, page, &r.loseUp)
			go forward(page, server, &r.loseDown)
		}
	}()
	return r
}

func forward(to, from net.Conn, lose *atomic.Bool) {
	defer func() { _ = to.Close() }()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		if !lose.Load() {
			_, _ = to.Write(buffer[:n]) // the opposite direction sees a failure too
		}
	}
}

// restore ends a cut. The connections that it broke are closed, and new ones work.
func (r *relay) restore() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, conn := range r.conns {
		_ = conn.Close()
	}
	r.conns = nil
	r.loseUp.Store(false)
	r.loseDown.Store(false)
}
