// Package queue spreads the jobs of a batch over workers, through a NATS server with JetStream.
//
// All batches share one work queue, on which each build of the program has a consumer. Each batch
// has a bucket, for its order and for results on their way back. A worker stores
// a result before it acknowledges the job, so a job that is neither queued nor answered was lost,
// and the batch sends it again. That one rule covers a worker that stops, a server that loses its
// disk and a batch that resumes.
package queue

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"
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
	// line is held while an object is sent or fetched, so that one window bounds all the data in flight.
	line *semaphore.Weighted
	// firstBackoff is the longest wait after the store first refuses a result.
	firstBackoff time.Duration

	mutex       sync.Mutex
	epoch       context.Context // ends when the connection next breaks
	cancelEpoch context.CancelFunc
}

// Dial connects to a server. note is told, from any goroutine, of what a user would want to know.
func Dial(server Server, note func(string)) (*Link, error) {
	l := &Link{server: server, note: note, line: semaphore.NewWeighted(1), firstBackoff: heartbeat / 2}
	l.endEpoch()
	options, err := server.options()
	if err != nil {
		return nil, err
	}
	const pingInterval = 10 * time.Second
	l.conn, err = nats.Connect(server.URL, append(options,
		nats.Name("puttscape"), nats.MaxReconnects(-1), nats.ReconnectWait(heartbeat/2), nats.PingInterval(pingInterval),
		nats.ReconnectBufSize(-1), // so that a publish fails while there is no connection
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) {
			l.endEpoch()
			note(fmt.Sprintf("lost the connection to %s; waiting for it to return", server))
		}),
		nats.ReconnectHandler(func(*nats.Conn) { note(fmt.Sprintf("connected to %s again", server)) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				note(l.explain(err).Error())
			}
		}))...)
	if err != nil {
		return nil, l.explain(err)
	}
	if l.js, err = jetstream.New(l.conn); err != nil {
		l.Close()
		return nil, l.explain(err)
	}
	return l, nil
}

// Close ends the connection.
func (l *Link) Close() { l.conn.Close() }

// endEpoch cancels the requests that are waiting on a connection which has broken.
func (l *Link) endEpoch() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.cancelEpoch != nil {
		l.cancelEpoch()
	}
	l.epoch, l.cancelEpoch = context.WithCancel(context.Background())
}

// within returns a context that also ends after a time, or when the connection breaks, so that no
// call waits for an answer that can't come.
func (l *Link) within(ctx context.Context, limit time.Duration) (context.Context, func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	ctx, cancel := context.WithTimeout(ctx, limit)
	stop := context.AfterFunc(l.epoch, cancel)
	return ctx, func() { stop(); cancel() }
}
