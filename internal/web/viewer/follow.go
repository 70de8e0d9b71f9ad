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
)

const (
	// settleTime lets an editor finish: it may save in several steps, with the file missing between them.
	settleTime = 120 * time.Millisecond
	// pollTime is for what sends no events: network drives, links, and folders that don't exist yet.
	pollTime = 700 * time.Millisecond
)

// A reading is the disk as one attempt at a course has seen it. It notes each file that is asked for,
// found or not, so those that are followed are just those on which the outcome depends.
type reading struct {
	mutex sync.Mutex
	seen  map[string]fs.FileInfo // by absolute path; nil for one that is missing
}

func newReading() *reading { return &reading{seen: map[string]fs.FileInfo{}} }

func absolute(name string) string {
	if whole, err := filepath.Abs(name); err == nil {
		return whole
	}
	return name
}

func (r *reading) Stat(name string) (fs.FileInfo, error) {
	info, err := os.Stat(name)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, known := r.seen[absolute(name)]; !known {
		r.seen[absolute(name)] = info
	}
	return info, err
}

func (r *reading) Open(name string) (fs.File, error) {
	if info, err := r.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.New("this is a pipe or a device, and only a file can be followed")
	}
	return os.Open(name)
}

func (r *reading) names() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Sorted(maps.Keys(r.seen))
}

// changes returns the files that have changed since they were last seen, and sees them afresh.
func (r *reading) changes() (changed []string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for name, was := range r.seen {
		now, _ := os.Stat(name) // nil stands for any reason why it can't be read
		if !sameState(was, now) {
			r.seen[name], changed = now, append(changed, name)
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

func (v *Viewer) reading() *reading {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.read
}

// follow asks for another course whenever a file that the last depended on has changed and settled.
func (v *Viewer) follow(ctx context.Context) {
	// Events only make it look sooner, so it does without them where the system has none to give.
	watcher, err := fsnotify.NewWatcher()
	var events <-chan fsnotify.Event
	var failures <-chan error
	if err == nil {
		defer func() { _ = watcher.Close() }()
		events, failures = watcher.Events, watcher.Errors
	}
	look := time.NewTimer(0)
	var pending []string
	for {
		select {
		case <-ctx.Done():
			return
		case <-failures: //nolint:errcheck // events were lost, and the next look makes up for them
		case event := <-events:
			if slices.Contains(v.reading().names(), event.Name) {
				look.Reset(settleTime)
			}
		case <-look.C:
			files := v.reading()
			if watcher != nil {
				watchFolders(watcher, files.names())
			}
			if changed := files.changes(); changed != nil {
				pending = append(pending, changed...)
				look.Reset(settleTime)
				continue
			}
			if pending != nil {
				v.filesChanged(pending)
			}
			pending = nil
			look.Reset(pollTime)
		}
	}
}

// watchFolders watches the files' folders, since an editor may save by replacing a file with another.
func watchFolders(watcher *fsnotify.Watcher, names []string) {
	for _, name := range names {
		if dir := filepath.Dir(name); !slices.Contains(watcher.WatchList(), dir) {
			_ = watcher.Add(dir) // it is polled all the same
		}
	}
}

func (v *Viewer) filesChanged(names []string) {
	v.restart(func() {
		if v.source.notice(names) {
			v.tweaks = tweaks{}
		}
	})
}
