// Package filelock lets processes take turns, by the system's advisory locks.
package filelock

import (
	"context"
	"os"
	"time"
)

const retryPeriod = 5 * time.Millisecond

// Wait waits for a file's lock, which ends when the file is closed or its process dies. NFS locks only
// a file that is open for writing. A file system that has no locks is used without them.
func Wait(ctx context.Context, file *os.File) error {
	for busy(file) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(retryPeriod):
		}
	}
	return nil
}
