// Package web serves the browser pages: it listens, checks keys and origins, and holds the pages'
// embedded files and the scenes that they draw. Nothing that it serves comes from disk.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	shutdownGrace  = 2 * time.Second // for replies under way when the server stops
	maxHeaderBytes = 64 << 10        // browsers also send the cookies of other programs on localhost
)

// Options say where a server listens and how it is reached.
type Options struct {
	// Address is HOST:PORT, or either alone. Without a host it is loopback, though ":PORT" is every
	// interface; without a port, any free one.
	Address string
	// Public is the address that browsers use from behind a router or proxy, as a URL or HOST:PORT.
	Public string
}

// A Server serves one page to those who hold a key.
type Server struct {
	listener net.Listener
	name     string   // the host as it was given
	public   *url.URL // or nil
	routes   *http.ServeMux
}

// Listen opens a server's port. Requests wait there until Serve is called.
func Listen(options Options) (*Server, error) {
	host, port, err := splitAddress(options.Address)
	if err != nil {
		return nil, err
	}
	public, err := parsePublic(options.Public)
	if err != nil {
		return nil, err
	}
	address := net.JoinHostPort(host, port)
	listener, err := net.Listen("tcp", address)
	if failed, ok := errors.AsType[*os.SyscallError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return nil, fmt.Errorf("can't listen on %s: %w; choose another address or port with --listen", address, err)
	}
	return &Server{listener: listener, name: host, public: public, routes: http.NewServeMux()}, nil
}

// Handle adds a route, written as for http.ServeMux. The server checks Host and Origin; the key is
// for Require to check.
func (s *Server) Handle(pattern string, handler http.Handler) { s.routes.Handle(pattern, handler) }

// Serve answers requests until ctx ends, as the context of every request then does.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler: s.guard(s.routes), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		ErrorLog: log.New(io.Discard, "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close() // only the connections of clients that have stalled are left
	}
	if err := <-failed; !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Close gives up the port. It does no harm after Serve.
func (s *Server) Close() { _ = s.listener.Close() }
