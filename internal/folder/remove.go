package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/puttscape/puttscape/internal/safefile"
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
