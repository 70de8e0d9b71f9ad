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

// Remove removes the files that Replace wrote in dir and that are unchanged, and then dir if that
// empties it. The manifest goes last, so that another call can finish one that was cut short.
func Remove(dir string) error {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	f, err := open(dir)
	if err != nil {
		return err
	}
	err = f.removeOurs()
	f.close()
	_ = os.Remove(dir) // it stays if it holds someone else's files
	return err
}

func (f *folder) removeOurs() error {
	if err := f.readManifest(); err != nil {
		return err
	}
	for _, name := range append(f.was.names(), manifestName) {
		if name == manifestName || f.state(name, "") == ours {
			if err := f.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%s: can't remove it: %w", f.path(name), safefile.Cause(err))
			}
		}
		f.removeEmptyParents(name)
	}
	return nil
}

// removeStale removes the files of earlier courses that this one does not use, and returns warnings.
// The course is saved by now, so nothing here is an error.
func (f *folder) removeStale(asked map[string]string, now manifest) (warnings []string) {
	used := slices.Collect(maps.Values(asked))
	for _, name := range f.was.names() {
		if slices.Contains(used, name) {
			continue
		}
		if f.goesBy(name, used) {
			now.keep(f.was, name)
			continue
		}
		switch f.state(name, "") {
		case ours:
			if err := f.root.Remove(name); err != nil {
				warnings = append(warnings, fmt.Sprintf("%s is of an earlier course, but can't be removed: %v", f.path(name), safefile.Cause(err)))
				now.keep(f.was, name)
			}
		case theirs:
			if asked[name] == "" { // or it has been spoken of already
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
