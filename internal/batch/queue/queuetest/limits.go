package queuetest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// StartWithLimits starts a server whose clients share one account, with JetStream limits as a
// configuration file gives them, such as "max_file: 1M".
func StartWithLimits(t testing.TB, limits string) *Server {
	t.Helper()
	path := filepath.Join(t.TempDir(), "nats.conf")
	text := "no_auth_user: guest\naccounts { A { users: [{user: guest}], jetstream {" + limits + "} } }\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Start(t, func(o *server.Options) {
		if err := o.ProcessConfigFile(path); err != nil {
			t.Fatal(err)
		}
	})
}
