package game

import (
	"context"
	"net/http"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/web"
)

// A Game is a course that is open for play.
type Game struct {
	// HostLink opens the page that can start and end games, and GuestLink one that can join them.
	HostLink, GuestLink string
	// Shared says whether GuestLink is of use on other machines.
	Shared bool

	server *web.Server
	hub    *hub
}

// New puts the page, the course's scene and the game's socket on a server.
func New(ctx context.Context, server *web.Server, c *course.Course, o Options) (*Game, error) {
	if c.Flight != nil { // the players bring their own balls
		c = new(*c)
		c.Flight = new(*c.Flight)
		c.Flight.Rolls = nil
	}
	built, err := web.NewScene(ctx, c, scene.Assets{Paths: o.Assets, Warn: o.Warn})
	if err != nil {
		return nil, err
	}
	return assemble(server, c, built, o), nil
}

func assemble(server *web.Server, c *course.Course, glb http.Handler, o Options) *Game {
	hostKey, guestKey := web.NewKey(), web.NewKey()
	g := &Game{HostLink: server.LocalLink(hostKey), GuestLink: server.Link(guestKey), server: server, hub: newHub(c, o)}
	if g.Shared = !server.Loopback() || g.GuestLink != server.LocalLink(guestKey); g.Shared {
		g.hub.room.link = g.GuestLink
	}
	socket := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { g.hub.serve(w, r, hostKey.Matches(web.KeyOf(r))) })
	server.Page("play", hostKey, guestKey)
	server.Handle("GET /scene.glb", web.Require(glb, hostKey, guestKey))
	server.Handle("GET /socket", web.Require(socket, hostKey, guestKey))
	return g
}

// Serve hosts games until ctx ends.
func (g *Game) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go g.hub.run(ctx)
	err := g.server.Serve(ctx)
	g.hub.update(func() { g.hub.room.clear("Puttscape was stopped.") }) // this also waits for a round that is being saved
	return err
}
