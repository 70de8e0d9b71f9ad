package game

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/web"
	"github.com/puttscape/puttscape/internal/web/highscore"
)

// serveGame hosts a course on loopback until the test ends or stop is called.
func serveGame(t *testing.T, c *course.Course, scene http.Handler, o Options) (g *Game, stop func()) {
	t.Helper()
	server, err := web.Listen(web.Options{})
	if err != nil {
		t.Fatal(err)
	}
	o.Scores, o.Seed = openScores(t, filepath.Join(t.TempDir(), highscore.FileName), c), func() uint64 { return 1 }
	g = assemble(server, c, scene, o)
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := g.Serve(ctx); err != nil {
			t.Error(err)
		}
	})
	stop = func() { cancel(); serving.Wait() }
	t.Cleanup(stop)
	return g, stop
}

func serveSmall(t *testing.T, timeout time.Duration) (*Game, func()) {
	return serveGame(t, smallCourse(1), http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), Options{Timeout: timeout, Speed: 100})
}

func beside(link, path string) string { return strings.Replace(link, "/?", "/"+path+"?", 1) }

// A client stands in for a page, and answers heartbeats as one does.
type client struct {
	t     *testing.T
	conn  *websocket.Conn
	inbox chan message
	err   error // why it was closed, once the inbox is
}

func dial(t *testing.T, link string, who visitor) *websocket.Conn {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), beside(link, "socket")+"&visitor="+string(who), nil) //nolint:bodyclose // the socket owns it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

func connect(t *testing.T, link string, who visitor) *client {
	t.Helper()
	c := &client{t: t, conn: dial(t, link, who), inbox: make(chan message, 10_000)}
	go func() {
		defer close(c.inbox)
		for {
			var m message
			var text []byte
			if _, text, c.err = c.conn.Read(t.Context()); c.err != nil || json.Unmarshal(text, &m) != nil {
				return
			}
			if m == (message{}) {
				c.say(`{"type":"here"}`)
			} else {
				c.inbox <- m
			}
		}
	}()
	return c
}

func (c *client) say(format string, args ...any) {
	_ = c.conn.Write(c.t.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...)) // the reader sees a failure too
}

// next returns the next message that passes a test, or false if the socket closes first.
func (c *client) next(test func(message) bool) (message, bool) {
	c.t.Helper()
	timeout := time.After(time.Minute)
	for {
		select {
		case m, open := <-c.inbox:
			if !open || test(m) {
				return m, open
			}
		case <-timeout:
			c.t.Fatal("the message never came")
		}
	}
}

func (c *client) await(test func(message) bool) message {
	c.t.Helper()
	m, open := c.next(test)
	if !open {
		c.t.Fatalf("the socket closed: %v", c.err)
	}
	return m
}

func (c *client) state(test func(*state) bool) *state {
	c.t.Helper()
	return c.await(func(m message) bool { return m.State != nil && test(m.State) }).State
}

func (c *client) refusal() string {
	c.t.Helper()
	return c.await(func(m message) bool { return m.Refused != "" }).Refused
}

func (c *client) closed() websocket.StatusCode {
	c.t.Helper()
	c.next(func(message) bool { return false })
	return websocket.CloseStatus(c.err)
}

// turn waits for the turn of the client's own player, and returns its serial.
func (c *client) turn() int {
	c.t.Helper()
	return c.state(func(st *state) bool {
		for _, s := range st.Seats {
			if s.Yours && st.Play != nil && st.Play.Step == aiming && st.Play.Seat == s.ID {
				return true
			}
		}
		return false
	}).Play.Serial
}

func inPhase(p phase) func(*state) bool { return func(st *state) bool { return st.Phase == p } }

// startTwo starts a game of the host and one guest.
func startTwo(t *testing.T, g *Game) (h, guest *client) {
	h, guest = connect(t, g.HostLink, ""), connect(t, g.GuestLink, ann)
	h.say(`{"type":"open"}`)
	guest.state(inPhase(lobby))
	guest.say(`{"type":"join","name":"Ann"}`)
	h.state(func(st *state) bool { return len(st.Seats) == 2 })
	h.say(`{"type":"start"}`)
	return h, guest
}

const acePutt = `{"type":"putt","serial":%d,"angle":0,"strength":0.42}`

func TestEveryPageSeesTheAimAndTheSameScore(t *testing.T) {
	g, _ := serveSmall(t, time.Minute)
	h, guest := startTwo(t, g)
	serial := h.turn()
	guest.state(func(st *state) bool { return st.Play != nil && st.Play.Serial == serial })
	h.say(`{"type":"aim","serial":%d,"angle":0.25,"strength":0.5}`, serial)
	if aim := guest.await(func(m message) bool { return m.Aim != nil }).Aim; aim.Angle != 0.25 || aim.Strength != 0.5 {
		t.Errorf("the guest sees the aim %+v", aim)
	}
	for text, want := range map[string]string{
		fmt.Sprintf(acePutt, serial): "not your turn", `{"type":"end"}`: "only the host",
		`{"type":"putt","strength":1e999}`: "not understood", `{"type":"here","score":1}`: "not understood", "\xff": "not understood",
	} {
		if guest.say("%s", text); !strings.Contains(guest.refusal(), want) {
			t.Errorf("%s was not refused with %q", text, want)
		}
	}
	h.say(acePutt, serial)
	guest.say(acePutt, guest.turn())
	a, b := h.state(inPhase(finished)), guest.state(inPhase(finished))
	if len(a.Best) != 2 || a.Best[1].Name != "Ann" || a.Best[1].Total != 1 || !reflect.DeepEqual(a.Best, b.Best) {
		t.Errorf("the host sees %v, and the guest %v", a.Best, b.Best)
	}
}

func TestAGuestWhoReloadsGetsTheSeatBack(t *testing.T) {
	g, _ := serveSmall(t, time.Minute)
	h, guest := startTwo(t, g)
	h.say(acePutt, h.turn())
	guest.turn()
	_ = guest.conn.Close(websocket.StatusGoingAway, "")
	if st := connect(t, g.GuestLink, bob).state(inPhase(playing)); st.Seats[1].Yours {
		t.Error("a stranger was given the seat")
	}
	guest = connect(t, g.GuestLink, ann)
	guest.say(acePutt, guest.turn())
	h.state(inPhase(finished))
}

func TestAWrongKeyOrAnotherSiteGetsNothing(t *testing.T) {
	g, _ := serveSmall(t, time.Minute)
	status := func(link, header, value string) int {
		r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, link, nil)
		if r.Header.Set(header, value); header == "Host" {
			r.Host = value
		}
		reply, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		_ = reply.Body.Close()
		return reply.StatusCode
	}
	bare, _, _ := strings.Cut(g.GuestLink, "key=")
	for path, admitted := range map[string]int{"": http.StatusOK, "scene.glb": http.StatusOK, "socket": http.StatusUpgradeRequired} {
		got := []int{
			status(beside(g.HostLink, path), "Accept", "*/*"),
			status(beside(bare, path), "Accept", "*/*"), status(beside(g.HostLink+"X", path), "Accept", "*/*"),
			status(beside(g.HostLink, path), "Origin", "http://other.example"), status(beside(g.HostLink, path), "Host", "other.example"),
		}
		if !reflect.DeepEqual(got, []int{admitted, 403, 403, 403, 403}) {
			t.Errorf("/%s: the statuses are %v", path, got)
		}
	}
	if got := status(beside(g.GuestLink, "socket")+"&visitor=host", "Accept", "*/*"); got != http.StatusBadRequest {
		t.Errorf("a guest who claims to be the host gets %d", got)
	}
	if got := status(beside(g.HostLink, highscore.FileName), "Accept", "*/*"); got != http.StatusNotFound {
		t.Errorf("a file of the folder gets %d", got)
	}
}

func TestSizesRatesAndCrowdsAreLimited(t *testing.T) {
	g, _ := serveSmall(t, time.Minute)
	h, guest := startTwo(t, g)
	guest.say(`{"type":"join","name":"%s"}`, strings.Repeat("x", maxMessage))
	if code := guest.closed(); code != websocket.StatusMessageTooBig {
		t.Errorf("a long message: closed with %v", code)
	}
	guest = connect(t, g.GuestLink, ann)
	for range 10 * commandBurst {
		guest.say(`{"type":"here"}`)
	}
	if code := guest.closed(); code != websocket.StatusPolicyViolation {
		t.Errorf("a flood: closed with %v", code)
	}
	for i := range maxSpectators {
		connect(t, g.GuestLink, bob+visitor(fmt.Sprint(i))).state(inPhase(playing))
	}
	if code := connect(t, g.GuestLink, cy).closed(); code != websocket.StatusTryAgainLater {
		t.Errorf("one watcher too many: closed with %v", code)
	}
	connect(t, g.GuestLink, ann).state(inPhase(playing))
	for range maxTabs {
		connect(t, g.HostLink, "").state(inPhase(playing))
	}
	h.closed()
}

// A stalledListener's connections take no more bytes from the server once stall is closed.
type stalledListener struct {
	net.Listener
	stall chan struct{}
}

func (l stalledListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return &stalledConn{Conn: conn, stall: l.stall, closed: make(chan struct{})}, err
}

type stalledConn struct {
	net.Conn
	stall, closed chan struct{}
	once          sync.Once
}

func (c *stalledConn) Write(p []byte) (int, error) {
	select {
	case <-c.stall:
		<-c.closed
	default:
	}
	return c.Conn.Write(p)
}

func (c *stalledConn) Close() error {
	c.once.Do(func() { close(c.closed) })
	return c.Conn.Close()
}

func TestASlowPlayerHoldsUpNoOne(t *testing.T) {
	g, _ := serveSmall(t, time.Hour)
	h, guest := startTwo(t, g)
	stall := make(chan struct{})
	slow := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { g.hub.serve(w, r, false) }))
	slow.Listener = stalledListener{slow.Listener, stall}
	slow.Start()
	t.Cleanup(slow.Close)
	connect(t, slow.URL+"/?", ann).state(inPhase(playing)) // a second tab of the guest's
	close(stall)
	h.say(acePutt, h.turn())
	guest.say(acePutt, guest.turn())
	h.state(inPhase(finished))
}

func TestASilentSocketIsDroppedAndAStoppedHostClosesThemAll(t *testing.T) {
	g, stop := serveSmall(t, 2*time.Second)
	h := connect(t, g.HostLink, "")
	h.say(`{"type":"open"}`)
	h.state(inPhase(lobby))
	silent := &client{t: t, conn: dial(t, g.GuestLink, ann)}
	silent.say(`{"type":"join","name":"Ann"}`)
	st := h.state(func(st *state) bool { return st.Notice.Text != "" })
	if st.Notice.Text != "Ann stopped answering and was dropped." || len(st.Seats) != 1 {
		t.Errorf("the host sees %+v", st)
	}
	stop()
	h.closed()
}

func TestACommandSentAgainOnANewSocketIsCarriedOutOnce(t *testing.T) {
	g, _ := serveSmall(t, time.Minute)
	send := func(sender string, commands ...string) int {
		h := connect(t, g.HostLink+"&sender="+sender, "")
		for i, kind := range commands {
			h.say(`{"type":%q,"seq":%d}`, kind, i+1)
		}
		h.await(func(m message) bool { return m.Ack == len(commands) })
		return len(g.snapshot().Seats)
	}
	got := []int{send("a", "open", "add"), send("a", "open", "add", "add"), send("b", "add")}
	if want := []int{2, 3, 4}; !reflect.DeepEqual(got, want) {
		t.Errorf("the lobby had %v players, want %v", got, want)
	}
}

func TestTheLeastRecentSenderIsForgotten(t *testing.T) {
	var h hub
	kept, forgotten := h.senderFor(ann, "kept"), h.senderFor(ann, "forgotten")
	for i := range maxSenders {
		h.senderFor(bob, fmt.Sprint(i))
		h.senderFor(ann, "kept")
	}
	if len(h.senders) != maxSenders || h.senderFor(ann, "kept") != kept || h.senderFor(bob, "kept") == kept || h.senderFor(ann, "forgotten") == forgotten {
		t.Errorf("the wrong senders are among the %d remembered", len(h.senders))
	}
}
