package safefile

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	tempPrefix = ".puttscape-part-"
	lockSuffix = "-lock"
	// abandonedAfter is how long a temporary file must be idle before it is removed, where no lock can
	// show that its writer is dead: it is another machine's, or the file system has no locks.
	abandonedAfter = 24 * time.Hour
)

// tempName matches the names of temporary files and folders, and of their locks. Its group is the part
// that a file and its lock share. The last two forms are those of earlier versions, which took no lock.
var tempName = regexp.MustCompile(`^(\.puttscape-(?:part-[0-9a-f]{8}-[A-Z2-7]{10}|part-[A-Z2-7]{10}|frames-\d+))(?:-lock|\.[^.]*)?$`)

// A Temp is a reserved name for a temporary file or folder. A locked file beside it shows that its
// writer is alive. The lock is a file of its own because on Windows and SMB it would block writing.
type Temp struct {
	Path string
	lock *flock.Flock
}

// Reserve returns an unused name in dir with the given extension. It first removes the temporary files
// that killed processes have left there.
func Reserve(dir, extension string) (*Temp, error) {
	removeAbandoned(dir)
	for {
		stem := filepath.Join(dir, hostPrefix()+rand.Text()[:10])
		lock := lockOf(stem)
		locked, err := lock.TryLock()
		if _, unwritable := errors.AsType[*fs.PathError](err); unwritable {
			return nil, err
		}
		// Any other error means that the file system has no locks. Another process may take a new lock
		// file for an abandoned one before it is locked, and then we try another name.
		if _, gone := os.Lstat(lock.Path()); err != nil || locked && !errors.Is(gone, fs.ErrNotExist) {
			return &Temp{stem + extension, lock}, nil //nolint:nilerr // a file system with no locks is still written to
		}
		_ = lock.Unlock()
	}
}

// Remove removes whatever has the name, and gives the name up.
func (t *Temp) Remove() {
	if t.Path != "" {
		_ = os.RemoveAll(t.Path) // the next run tries again
	}
	removeLock(t.lock)
}

func hostPrefix() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%s%.4x-", tempPrefix, sha256.Sum256([]byte(host)))
}

func lockOf(stem string) *flock.Flock {
	// NFS locks only a file that is open for writing.
	return flock.New(stem+lockSuffix, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// removeLock unlinks a lock file while it is still held, or on Windows, which can't, once it is closed.
func removeLock(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}

// removeAbandoned removes the temporary files in dir whose writers are dead. It is best effort.
func removeAbandoned(dir string) {
	names, recent := map[string][]string{}, map[string]bool{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".puttscape-") {
			continue
		}
		if match := tempName.FindStringSubmatch(entry.Name()); match != nil {
			stem := match[1]
			names[stem] = append(names[stem], entry.Name())
			if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < abandonedAfter {
				recent[stem] = true
			}
		}
	}
	for stem, group := range names {
		// Some shared disks lock only within each machine.
		if recent[stem] && !strings.HasPrefix(stem, hostPrefix()) {
			continue
		}
		lock := lockOf(filepath.Join(dir, stem))
		if locked, err := lock.TryLock(); !locked && (err == nil || recent[stem]) {
			continue
		}
		for _, name := range group {
			if name != stem+lockSuffix {
				_ = os.RemoveAll(filepath.Join(dir, name))
			}
		}
		removeLock(lock)
	}
}
