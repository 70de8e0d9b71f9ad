//go:build unix

package batch

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lock waits for a file's lock, which ends when the file is closed or its process dies. The file is
// open for writing, as NFS requires. A file system that has no locks is used without them.
func lock(ctx context.Context, file *os.File) error {
	for errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
	return nil
}
