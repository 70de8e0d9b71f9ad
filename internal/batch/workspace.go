package batch

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
)

const (
	seedLocks    = 16 // how many locks the seeds share
	lockInterval = 5 * time.Millisecond
)

// A Workspace is a locked subfolder, in which files are made before they take their names. What a
// killed run leaves in one is cleared by the next to take it.
type Workspace struct {
	folder *Folder
	dir    string
	lock   *flock.Flock
}

// Workspace waits for the workspace of a name, which no other process or goroutine then holds.
func (f *Folder) Workspace(ctx context.Context, name string) (*Workspace, error) {
	// Some shared disks lock only within each machine, so machines keep their files apart.
	host, _ := os.Hostname()
	return f.workspace(ctx, name, name+"-"+folder.Tag([]byte(host)))
}

func (f *Folder) seedWorkspace(ctx context.Context, r Record) (*Workspace, error) {
	return f.workspace(ctx, fmt.Sprint("seeds-", uint64(r.Seed)%seedLocks), r.Folder())
}

func (f *Folder) workspace(ctx context.Context, lockName, name string) (*Workspace, error) {
	w := &Workspace{folder: f, dir: f.Path(path.Join(workName, name))}
	// NFS locks only a file that is open for writing.
	w.lock = flock.New(f.Path(path.Join(workName, lockName+".lock")), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if err := w.enter(ctx); err != nil {
		_ = w.lock.Unlock()
		return nil, fmt.Errorf("%s: can't write there: %w", f.dir, safefile.Cause(err))
	}
	return w, nil
}

// enter takes the lock and empties the workspace. A file system that has no locks is used without them.
func (w *Workspace) enter(ctx context.Context) error {
	if err := os.MkdirAll(filepath.Dir(w.dir), 0o777); err != nil {
		return err
	}
	// A free lock is taken even if ctx has ended, so that a finished seed is still recorded.
	locked, err := w.lock.TryLock()
	if !locked && err == nil {
		if locked, err = w.lock.TryLockContext(ctx, lockInterval); !locked && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if _, unopened := errors.AsType[*fs.PathError](err); unopened {
		return err
	}
	return cmp.Or(os.RemoveAll(w.dir), os.Mkdir(w.dir, 0o777))
}

// sweep clears the seeds' workspaces that killed runs have left.
func (f *Folder) sweep(ctx context.Context) error {
	entries, err := os.ReadDir(f.Path(workName))
	for _, entry := range entries {
		var r Record
		if n, _ := fmt.Sscanf(entry.Name(), "seed-%d", &r.Seed); n == 1 {
			space, err := f.seedWorkspace(ctx, r)
			if err != nil {
				return err
			}
			space.Close()
		}
	}
	return err
}

// Close clears the workspace and lets the next have it.
func (w *Workspace) Close() {
	_ = os.RemoveAll(w.dir) // the next to take it tries again
	_ = w.lock.Unlock()
}

// Stage writes a file in the workspace, and returns a function that moves it into the batch's folder.
// name is the one that it is meant for. The writer is buffered.
func (w *Workspace) Stage(name string, write func(io.Writer) error) (commit func(name string) error, err error) {
	file, err := os.OpenFile(filepath.Join(w.dir, path.Base(name)), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return nil, w.failed(name, err)
	}
	buffer := bufio.NewWriter(file)
	if err := cmp.Or(write(buffer), buffer.Flush(), file.Sync(), file.Close()); err != nil {
		return nil, w.failed(name, err)
	}
	return func(name string) error { return w.move(file.Name(), name) }, nil
}

// Write replaces a file of the batch, whole or not at all.
func (w *Workspace) Write(name string, write func(io.Writer) error) error {
	commit, err := w.Stage(name, write)
	if err != nil {
		return err
	}
	return commit(name)
}

func (w *Workspace) write(name string, data []byte) error {
	return w.Write(name, func(to io.Writer) error {
		_, err := to.Write(data)
		return err
	})
}

func (w *Workspace) move(from, name string) error {
	to := w.folder.Path(name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(to), 0o777), safefile.Rename(from, to)); err != nil {
		return w.failed(name, err)
	}
	return nil
}

func (w *Workspace) failed(name string, err error) error {
	return fmt.Errorf("%s: can't write it: %w", w.folder.Path(name), safefile.Cause(err))
}
