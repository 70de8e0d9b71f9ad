package folder

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

const (
	// lockName is the file that is locked on Windows, which can't lock a folder.
	lockName     = ".puttscape-lock"
	lockInterval = 5 * time.Millisecond
)

// A heldKey is the context key of a folder that is held. Its value is the checksum of the index then.
type heldKey string

// Hold locks a folder for a run that reads its course and then replaces it, so that no other run's
// course is lost in between. If it must wait for another run, it first calls waiting, which may be nil.
//
// Replace, given the returned context, does not lock again. It refuses if the index has changed all the
// same, as by an editor or on a disk without locks. A folder that does not exist is not held.
func Hold(ctx context.Context, dir string, waiting func()) (held context.Context, release func(), err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return ctx, func() {}, nil //nolint:nilerr // Check and Replace report it
	}
	if release, err = lock(ctx, dir, waiting); err != nil {
		return nil, nil, err
	}
	return context.WithValue(ctx, heldKey(dir), indexChecksum(dir)), release, nil
}

// lockUnlessHeld locks a folder for one change.
func lockUnlessHeld(ctx context.Context, dir string) (unlock func(), err error) {
	switch sum, held := ctx.Value(heldKey(dir)).(string); {
	case !held:
		return lock(ctx, dir, nil)
	case sum != indexChecksum(dir):
		return nil, fmt.Errorf("%s: it changed during this run, so it is left alone; run the command again, or choose another folder", filepath.Join(dir, Index))
	}
	return func() {}, nil
}

// indexChecksum returns "" for an index that is missing, truncated or not a plain file.
func indexChecksum(dir string) string {
	f, err := open(dir)
	if err != nil {
		return ""
	}
	defer f.close()
	if data, ok := f.read(Index); ok && !truncated(data) {
		return checksum(data)
	}
	return ""
}

// lock waits until no other run is writing to the folder. A file system that has no locks is used
// without them, so the only error is that of ctx.
func lock(ctx context.Context, dir string, waiting func()) (unlock func(), err error) {
	l := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		l = flock.New(filepath.Join(dir, lockName))
	}
	if locked, err := l.TryLock(); !locked && err == nil {
		if waiting != nil {
			waiting()
		}
		if locked, _ = l.TryLockContext(ctx, lockInterval); !locked && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return func() {
		_ = l.Unlock()
		if l.Path() != dir {
			_ = os.Remove(l.Path()) // Windows refuses if the next run has it open
		}
	}, nil
}
