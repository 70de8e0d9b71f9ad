// Package queue spreads the jobs of a batch over workers, through a NATS server with JetStream.
//
// All batches share one work queue, on which each version of the program has a consumer. Each batch
// has a bucket in the object store, for its order and for results on their way back. A worker stores
// a result before it acknowledges the job, so a job that is neither queued nor answered was lost,
// and the batch sends it again. That one rule covers a worker that stops, a server that loses its
// disk and a batch that resumes.
package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A Server says how to reach NATS, with the settings of its own command line.
type Server struct {
	URL            string // several may be given, with commas between; each may hold a user and password, or a token
	User, Password string
	Token          string
	// The paths of a credentials file, an NKey seed, a client's certificate and its key, and the
	// certificate of an authority to trust.
	Credentials, NKey, Certificate, Key, Authority string
	TLSFirst                                       bool
}

// userInfo takes all up to the last @, since a password may hold anything.
var userInfo = regexp.MustCompile(`(?s)^([a-z]+://)?.*@`)

// String returns the server's URL without its secrets.
func (s Server) String() string { return userInfo.ReplaceAllString(s.URL, "$1") }

func (s Server) options() (options []nats.Option, err error) {
	when := func(given bool, option nats.Option) {
		if given {
			options = append(options, option)
		}
	}
	if (s.Certificate == "") != (s.Key == "") {
		return nil, errors.New("a client's certificate and its key go together: give both --tlscert and --tlskey")
	}
	when(s.User != "", nats.UserInfo(s.User, s.Password))
	when(s.Token != "", nats.Token(s.Token))
	when(s.Credentials != "", nats.UserCredentials(s.Credentials))
	when(s.Certificate != "", nats.ClientCert(s.Certificate, s.Key))
	when(s.Authority != "", nats.RootCAs(s.Authority))
	when(s.TLSFirst, nats.TLSHandshakeFirst())
	if s.NKey != "" {
		var option nats.Option
		option, err = nats.NkeyOptionFromSeed(s.NKey)
		when(err == nil, option)
	}
	return options, err
}

// A Link is a connection to a server. Once made, it is made again whenever it breaks.
type Link struct {
	server Server
	note   func(string)
	conn   *nats.Conn
	js     jetstream.JetStream

	mutex   sync.Mutex
	spell   context.Context // ends when the connection next breaks
	breakUp context.CancelFunc
}

// Dial connects to a server. note is told, from any goroutine, of what a user would want to know.
func Dial(server Server, note func(string)) (*Link, error) {
	l := &Link{server: server, note: note}
	l.newSpell()
	options, err := server.options()
	if err != nil {
		return nil, err
	}
	const pingGap = 10 * time.Second
	l.conn, err = nats.Connect(server.URL, append(options,
		nats.Name("puttscape"), nats.MaxReconnects(-1), nats.ReconnectWait(beat/2), nats.PingInterval(pingGap),
		nats.ReconnectBufSize(-1), // so that nothing seems sent that wasn't
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) {
			l.newSpell()
			note(fmt.Sprintf("lost the connection to %s; waiting for it to return", server))
		}),
		nats.ReconnectHandler(func(*nats.Conn) { note(fmt.Sprintf("connected to %s again", server)) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				note(l.failed(err).Error())
			}
		}))...)
	if err != nil {
		return nil, l.failed(err)
	}
	if l.js, err = jetstream.New(l.conn); err != nil {
		l.Close()
		return nil, l.failed(err)
	}
	return l, nil
}

// Close ends the connection.
func (l *Link) Close() { l.conn.Close() }

func (l *Link) newSpell() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.breakUp != nil {
		l.breakUp()
	}
	l.spell, l.breakUp = context.WithCancel(context.Background())
}

// within returns a context that also ends after a time, or when the connection breaks, so that no
// call waits for an answer that can't come.
func (l *Link) within(ctx context.Context, limit time.Duration) (context.Context, func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	ctx, cancel := context.WithTimeout(ctx, limit)
	stop := context.AfterFunc(l.spell, cancel)
	return ctx, func() { stop(); cancel() }
}

// failed words an error of the server's for a user.
func (l *Link) failed(err error) error {
	switch text := err.Error(); {
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("%s: no NATS server answers there; start one with nats-server -js", l.server)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, nats.ErrNoResponders):
		return fmt.Errorf("%s: JetStream doesn't answer; start the server with nats-server -js", l.server)
	case errors.Is(err, nats.ErrAuthorization), strings.Contains(strings.ToLower(text), nats.AUTHORIZATION_ERR):
		return fmt.Errorf("%s: the server refuses these credentials; give them in the URL, or with --creds or --nkey", l.server)
	case strings.HasPrefix(text, "parse "): // which would quote the password
		return fmt.Errorf("%s: this is not a URL such as nats://host:4222; escape any odd character in a password", l.server)
	}
	return fmt.Errorf("%s: %w", l.server, err)
}

// A patience decides when errors have gone on too long. Time without a connection doesn't count.
type patience struct {
	link  *Link
	since time.Time
}

// bear waits a moment after an error, and returns it only if there is no use in trying again.
func (p *patience) bear(ctx context.Context, err error) error {
	const limit = 2 * time.Minute
	if p.link.conn.IsClosed() {
		return p.link.failed(cmp.Or(p.link.conn.LastError(), err))
	}
	if p.since.IsZero() || !p.link.conn.IsConnected() {
		p.since = time.Now()
	} else if time.Since(p.since) > limit {
		return p.link.failed(err)
	}
	select {
	case <-ctx.Done():
	case <-time.After(beat / 2):
	}
	return ctx.Err()
}

func (p *patience) reset() { p.since = time.Time{} }
