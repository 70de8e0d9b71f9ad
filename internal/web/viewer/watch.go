package viewer

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

const (
	// debounce lets an editor finish: it may save in several steps, with the file missing between them.
	debounce = 120 * time.Millisecond
	// pollInterval is for places that send no events: network drives, links, and folders that don't exist yet.
	pollInterval = 700 * time.Millisecond
)

// A trackingFS is the disk as one build has seen it. It records each file that is asked for, found or
// not, so the files that are watched are exactly the build's dependencies.
type trackingFS struct {
	safefile.Disk
	mutex sync.Mutex
	seen  map[string]fs.FileInfo // by absolute path; nil for one that is missing
}

func newTrackingFS() *trackingFS { return &trackingFS{seen: map[string]fs.FileInfo{}} }

func absolute(name string) string {
	if whole, err := filepath.Abs(name); err == nil {
		return whole
	}
	return name
}

func (t *trackingFS) Stat(name string) (fs.FileInfo, error) {
	info, err := os.Stat(name)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if _, known := t.seen[absolute(name)]; !known {
		t.seen[absolute(name)] = info
	}
	return info, err
}

func (t *trackingFS) Open(name string) (fs.File, error) {
	if info, err := t.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.New("this is a pipe or a device, and only a file can be followed")
	}
	return os.Open(name)
}

func (t *trackingFS) names() []string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.Sorted(maps.Keys(t.seen))
}

// changes returns the files that have changed since they were last recorded, and records their new state.
func (t *trackingFS) changes() (changed []string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for name, was := range t.seen {
		now, _ := os.Stat(name) // nil stands for any reason why it can't be read
		if !sameState(was, now) {
			t.seen[name], changed = now, append(changed, name)
		}
	}
	return changed
}

func sameState(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.IsDir() && b.IsDir() || os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}

func (v *Viewer) tracked() *trackingFS {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.files
}

// watch rebuilds the course when one of its dependencies has changed and then stayed the same for a moment.
func (v *Viewer) watch(ctx context.Context) {
	// Events only bring the next poll forward, so a system that has none is still served.
	watcher, err := fsnotify.NewWatcher()
	var events <-chan fsnotify.Event
	var failures <-chan error
	if err == nil {
		defer func() { _ = watcher.Close() }()
		events, failures = watcher.Events, watcher.Errors
	}
	poll := time.NewTimer(0)
	var pending []string
	previous := v.tracked()
	for {
		select {
		case <-ctx.Done():
			return
		case <-failures: // Events were lost, and the next poll makes up for them
		case event := <-events:
			if slices.Contains(v.tracked().names(), event.Name) {
				poll.Reset(debounce)
			}
		case <-poll.C:
			files := v.tracked()
			if watcher != nil {
				watchFolders(watcher, files.names())
			}
			changed := files.changes()
			if files != previous {
				// A build that started just after a change has recorded the file's new state as its first.
				changed, previous = append(changed, among(previous.changes(), files.names())...), files
			}
			if len(changed) > 0 {
				pending = append(pending, changed...)
				poll.Reset(debounce)
				continue
			}
			if pending != nil {
				v.filesChanged(ctx, pending)
			}
			pending = nil
			poll.Reset(pollInterval)
		}
	}
}

// among returns the names that are also in a sorted list.
func among(names, sorted []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		_, found := slices.BinarySearch(sorted, name)
		return !found
	})
}

// watchFolders watches the files' folders, since an editor may save by replacing a file with another.
func watchFolders(watcher *fsnotify.Watcher, names []string) {
	for _, name := range names {
		if dir := filepath.Dir(name); !slices.Contains(watcher.WatchList(), dir) {
			_ = watcher.Add(dir) // it is polled all the same
		}
	}
}

func (v *Viewer) filesChanged(ctx context.Context, names []string) {
	v.mutex.Lock()
	// An asset is no input of the course, so a saved one need not be generated again.
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(v.assetFiles, name) })
	v.mutex.Unlock()
	next, replaced := v.source.after(ctx, names) // only this goroutine writes the source
	v.rebuild(func() {
		if v.source = next; replaced {
			v.tweaks = tweaks{}
		}
	})
}
