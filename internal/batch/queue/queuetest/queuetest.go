// Package queuetest runs NATS servers on loopback, inside a test.
package queuetest

import (
	"net"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const loopback = "127.0.0.1"

// A Server is a server with JetStream, which lasts as long as a test.
type Server struct {
	URL     string
	t       testing.TB
	options server.Options
	running *server.Server
}

// Start starts a server on a free port. adjust, unless it is nil, may change its options.
func Start(t testing.TB, adjust func(*server.Options)) *Server {
	t.Helper()
	s := &Server{t: t, options: server.Options{
		Host: loopback, Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoLog: true, NoSigs: true,
	}}
	if adjust != nil {
		adjust(&s.options)
	}
	s.start()
	address := s.running.Addr().(*net.TCPAddr)
	s.options.Port, s.URL = address.Port, "nats://"+address.String()
	t.Cleanup(s.Stop)
	return s
}

func (s *Server) start() {
	s.t.Helper()
	var err error
	if s.running, err = server.NewServer(s.options.Clone()); err != nil {
		s.t.Fatal(err)
	}
	if s.running.Start(); !s.running.ReadyForConnections(time.Minute) {
		s.t.Fatal("the NATS server didn't start")
	}
}

// Stop stops the server.
func (s *Server) Stop() {
	s.running.Shutdown()
	s.running.WaitForShutdown()
}

// Restart stops the server and starts it again, with its disk or without.
func (s *Server) Restart(keepDisk bool) {
	s.t.Helper()
	if s.Stop(); !keepDisk {
		s.options.StoreDir = s.t.TempDir()
	}
	s.start()
}

// JetStream returns a client of the test's own.
func (s *Server) JetStream() jetstream.JetStream {
	s.t.Helper()
	conn, err := nats.Connect(s.URL, nats.NoReconnect())
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	if err != nil {
		s.t.Fatal(err)
	}
	return js
}

// SetLease waits for the first consumer, and changes how long its jobs may go without word.
func (s *Server) SetLease(lease time.Duration) {
	s.t.Helper()
	js, ctx := s.JetStream(), s.t.Context()
	Await(s.t, "a consumer", func() bool {
		stream, err := js.Stream(ctx, "PUTTSCAPE")
		if err != nil {
			return false
		}
		for info := range stream.ListConsumers(ctx).Info() {
			info.Config.AckWait = lease
			_, err = stream.UpdateConsumer(ctx, info.Config)
			return err == nil
		}
		return false
	})
}

// InHand returns how many jobs workers have taken and not finished.
func (s *Server) InHand() (jobs int) {
	info, err := s.running.Jsz(&server.JSzOptions{Accounts: true, Streams: true, Consumer: true})
	if err != nil {
		s.t.Fatal(err)
	}
	for _, account := range info.AccountDetails {
		for _, stream := range account.Streams {
			for _, consumer := range stream.Consumer {
				jobs += consumer.NumAckPending
			}
		}
	}
	return jobs
}

// CheckCleared fails the test unless the server holds an empty queue and nothing else.
func (s *Server) CheckCleared() {
	s.t.Helper()
	streams, seen := s.JetStream().ListStreams(s.t.Context()), 0
	for info := range streams.Info() {
		if seen++; info.Config.Name != "PUTTSCAPE" || info.State.Msgs > 0 {
			s.t.Errorf("the server still has %s, with %d messages", info.Config.Name, info.State.Msgs)
		}
	}
	if seen == 0 {
		s.t.Errorf("the server lists no queue: %v", streams.Err())
	}
}

// Await returns once something is so, and fails the test if it never is.
func Await(t testing.TB, what string, so func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !so(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}
