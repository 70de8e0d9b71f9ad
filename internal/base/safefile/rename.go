package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Tests replace these to play the part of Windows.
var (
	rename      = os.Rename
	isTransient = isSharingError
	sleep       = time.Sleep
)

// Retry repeats a rename or a removal for about two seconds while Windows refuses it because the file is
// open. Virus scanners and indexers hold files for moments. On other systems it tries once.
func Retry(operation func() error) error {
	const longestPause = 1024 * time.Millisecond
	err := operation()
	for pause := time.Millisecond; err != nil && isTransient(err) && pause <= longestPause; pause *= 2 {
		sleep(pause)
		err = operation()
	}
	return err
}

// Rename is os.Rename, with Retry.
func Rename(from, to string) error { return Retry(func() error { return rename(from, to) }) }

// NewName returns the nth name, from 1, for a new file that can't have its own: a.new.png, a.new2.png.
func NewName(name string, n int) string {
	extension := filepath.Ext(name)
	if n == 1 {
		return strings.TrimSuffix(name, extension) + ".new" + extension
	}
	return fmt.Sprintf("%s.new%d%s", strings.TrimSuffix(name, extension), n, extension)
}

// Rescue keeps finished work that could not be put in its place, under the first NewName of path that is
// free, and returns that name. If it can't be renamed at all, it stays under its temporary name.
func (t *Temp) Rescue(path string) string {
	at := t.Path
	t.Path = "" // so that Remove leaves it
	for n := 1; ; n++ {
		other := NewName(path, n)
		if _, err := os.Lstat(other); err == nil {
			continue
		} else if errors.Is(err, fs.ErrNotExist) && Rename(at, other) == nil {
			return other
		}
		return at
	}
}
