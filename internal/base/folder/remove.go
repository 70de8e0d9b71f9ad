package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// Remove removes the files that Replace wrote in dir and that are unchanged, but not dir itself. The
// caller should Hold it. The manifest goes last, so that another call can finish one that was interrupted.
func Remove(dir string) error {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	f, err := open(dir)
	if err != nil {
		return err
	}
	defer f.close()
	if err := f.readManifest(); err != nil {
		return err
	}
	referenced := f.referenced(nil)
	for _, name := range append(f.was.names(), manifestName) {
		if name == manifestName || f.state(name, "") == ours && !referenced(name) {
			if err := f.remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%s: can't remove it: %w", f.path(name), safefile.Cause(err))
			}
		}
		f.removeEmptyParents(name)
	}
	return nil
}

func (f *folder) remove(name string) error {
	return safefile.Retry(func() error { return f.root.Remove(name) })
}

// removeStale removes the files of earlier courses that this one does not use, and returns warnings.
// The course is saved by now, so nothing here is an error.
func (f *folder) removeStale(asked map[string]string, now manifest) (warnings []string) {
	used := slices.Collect(maps.Values(asked))
	referenced := f.referenced(used)
	for _, name := range f.was.names() {
		if slices.Contains(used, name) {
			continue
		}
		if f.sameFileName(name, used) {
			now.keep(f.was, name)
			continue
		}
		switch f.state(name, "") {
		case ours:
			if referenced(name) {
				now.keep(f.was, name) // to be removed once nothing names it
			} else if err := f.remove(name); err != nil {
				warnings = append(warnings, fmt.Sprintf("%s is of an earlier course, but can't be removed: %v", f.path(name), safefile.Cause(err)))
				now.keep(f.was, name)
			}
		case theirs:
			if asked[name] == "" { // otherwise Replace has warned of it
				warnings = append(warnings, f.path(name)+" was edited, so it is left alone, but it is no longer used")
			}
		}
		f.removeEmptyParents(name)
	}
	if err := safefile.Write(f.path(manifestName), now.bytes()); err != nil {
		warnings = append(warnings, err.Error())
	}
	return warnings
}

func (f *folder) removeEmptyParents(name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := f.root.Lstat(dir); err != nil || !info.IsDir() || f.root.Remove(dir) != nil {
			return
		}
	}
}
