package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// staging is the subfolder in which new files wait. Whatever a killed run left there is ours.
const staging = ".puttscape-staging"

// A move renames one staged file into place. The file that it replaces is kept in staging, for undo.
type move struct{ name, staged, displaced string }

// commit writes every file to staging, and only then renames them, the index last.
func (f *folder) commit(ctx context.Context, files map[string][]byte, now manifest) error {
	defer f.root.RemoveAll(staging) //nolint:errcheck // the next run tries again
	moves, err := f.stage(ctx, files, now)
	if err != nil {
		return err
	}
	for i, m := range moves {
		if err := f.apply(m); err != nil {
			for _, done := range slices.Backward(moves[:i+1]) {
				f.undo(done)
			}
			return fmt.Errorf("%s: can't replace it: %w", f.path(m.name), safefile.Cause(err))
		}
	}
	f.sync(".")
	return nil
}

func (f *folder) stage(ctx context.Context, files map[string][]byte, now manifest) ([]move, error) {
	if err := errors.Join(f.root.RemoveAll(staging), f.root.Mkdir(staging, 0o777)); err != nil {
		return nil, fmt.Errorf("%s: can't write there: %w", f.dir, safefile.Cause(err))
	}
	both := maps.Clone(f.was)
	maps.Copy(both, now)
	files = maps.Clone(files)
	files[manifestName] = both.bytes()

	var moves []move
	for i, name := range slices.SortedFunc(maps.Keys(files), inOrderOfRenaming) {
		m := move{name, path.Join(staging, strconv.Itoa(i)), path.Join(staging, "old-"+strconv.Itoa(i))}
		if err := f.write(m.staged, files[name]); err != nil {
			return nil, fmt.Errorf("%s: can't write it: %w", f.path(name), safefile.Cause(err))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// inOrderOfRenaming puts first the files that the earlier course does not use, so that the pictures
// disagree with the index for as short a time as can be.
func inOrderOfRenaming(a, b string) int {
	rank := func(name string) int {
		switch {
		case name == manifestName:
			return 0
		case strings.Contains(name, "/"):
			return 1
		case name != Index:
			return 2
		}
		return 3
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(a, b))
}

func (f *folder) write(name string, data []byte) error {
	file, err := f.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Sync(), file.Close())
}

func (f *folder) apply(m move) error {
	if err := f.root.MkdirAll(path.Dir(m.name), 0o777); err != nil {
		return err
	}
	// A second link keeps the old file without a moment in which the name is missing. Not every file
	// system has links. Nothing can fail after the index, so the old one need not be kept.
	if m.name != Index && f.root.Link(m.name, m.displaced) != nil {
		if err := f.rename(m.name, m.displaced); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := f.rename(m.staged, m.name); err != nil {
		return err
	}
	if dir := path.Dir(m.name); dir != "." {
		f.sync(dir)
	}
	return nil
}

func (f *folder) rename(from, to string) error {
	return safefile.Retry(func() error { return f.root.Rename(from, to) })
}

// undo reverses as much of a move as was made. It is the last resort, so its errors are ignored.
func (f *folder) undo(m move) {
	if _, err := f.root.Lstat(m.displaced); err == nil {
		_ = f.rename(m.displaced, m.name)
	} else if _, err := f.root.Lstat(m.staged); errors.Is(err, fs.ErrNotExist) {
		_ = f.root.Remove(m.name)
	}
	f.removeEmptyParents(m.name)
}

// sync flushes a folder's entries to disk. Not every system can do it.
func (f *folder) sync(dir string) {
	if d, err := f.root.Open(dir); err == nil {
		_ = d.Sync()
		d.Close()
	}
}
