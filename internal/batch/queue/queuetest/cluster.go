package queuetest

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// StartCluster starts a cluster of some servers, and waits until it has a leader that knows them all.
func StartCluster(t testing.TB, size int) []*Server {
	t.Helper()
	// Each needs a route before it starts. The first server's leads to a port that the test holds and
	// never answers on, and the others' lead to the first.
	placeholder := listen(t)
	seed := placeholder.Addr()
	servers := make([]*Server, size)
	for i := range servers {
		servers[i] = Start(t, func(o *server.Options) {
			o.ServerName = fmt.Sprint("node", i)
			o.Cluster = server.ClusterOpts{Name: "test", Host: loopback, Port: server.RANDOM_PORT}
			o.Routes = []*url.URL{{Scheme: "nats", Host: seed.String()}}
		})
		seed = servers[0].running.ClusterAddr()
	}
	Await(t, "a cluster", func() bool {
		return slices.ContainsFunc(servers, func(s *Server) bool { return len(s.running.JetStreamClusterPeers()) == size })
	})
	return servers
}

// Leads reports whether the server is the leader of a stream.
func (s *Server) Leads(stream string) bool {
	return s.running.JetStreamIsStreamLeader(server.DEFAULT_GLOBAL_ACCOUNT, stream)
}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}
