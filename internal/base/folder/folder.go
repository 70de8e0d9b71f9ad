// Package folder replaces the files of a course folder whole or not at all, and leaves other
// people's files alone. A manifest of checksums tells which files are ours and still as we wrote them.
package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

const (
	// Index is the file that names the others. Replacing it commits the new course.
	Index = "course.json"
	// Recipe is what made the course.
	Recipe = "recipe.toml"
	// Holes holds the course's holes in the hole format.
	Holes = "holes.golf"
	// Generator is the value of the index's "generator" field, by which it is known as ours.
	Generator = "puttscape"
	// Data is the subfolder of the data files, which are named by their content.
	Data = "data"
	// Inputs is the subfolder of the recipe's files, each in a folder named by its content.
	Inputs = "inputs"
)

// A Result says what Replace did.
type Result struct {
	// Names gives the name that each file has in the folder. It differs from the one asked for where
	// someone else's file has that name.
	Names    map[string]string
	Warnings []string
}

// A folder is a course folder, open for writing.
type folder struct {
	dir  string
	root *os.Root // no name in a manifest can reach outside it
	was  manifest // as it was when this run began
}

// Check reports at once the likely reasons for which Replace would refuse a folder after long work.
func Check(dir string) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		if err := writable(nearestExisting(dir)); err != nil {
			return fmt.Errorf("%s: can't make a folder there: %w", dir, err)
		}
		return nil
	}
	f, err := open(dir)
	if err != nil {
		return err
	}
	defer f.close()
	if err := writable(dir); err != nil {
		return fmt.Errorf("%s: can't write there: %w", dir, err)
	}
	if err := f.readManifest(); err != nil {
		return err
	}
	_, _, err = f.place(Index, "")
	return err
}

// nearestExisting returns the longest prefix of a path that exists.
func nearestExisting(dir string) string {
	for {
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}

// Marked reports whether dir has an index or a manifest, as even a damaged course folder does.
func Marked(dir string) bool {
	return slices.ContainsFunc([]string{Index, manifestName}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// Foreign reports whether a course folder has a file of this name that is not as we wrote it.
func Foreign(dir, name string) bool {
	f, err := open(dir)
	if err != nil {
		return false
	}
	defer f.close()
	return f.readManifest() == nil && len(f.was) > 0 && f.state(name, "") == theirs
}

// Replace makes files, by their slash-separated names, the course in dir. One of them is the Index.
// If it fails or ctx ends, the earlier course is left whole.
func Replace(ctx context.Context, dir string, files map[string][]byte) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Result{}, fmt.Errorf("%s: can't make a folder there: %w", dir, safefile.Cause(err))
	}
	f, err := open(dir)
	if err != nil {
		return Result{}, err
	}
	defer f.close()
	unlock, err := lockUnlessHeld(ctx, dir)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	if err := f.readManifest(); err != nil {
		return Result{}, err
	}

	result, now, changes := Result{Names: map[string]string{}}, manifest{}, map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sum := checksum(files[name])
		at, state, err := f.place(name, sum)
		if err != nil {
			return Result{}, err
		}
		if result.Names[name] = at; at != name {
			result.Warnings = append(result.Warnings,
				fmt.Sprintf("%s is yours or was edited, so it is left alone; the new one is %s", f.path(name), f.path(at)))
		}
		if state != theirsButEqual {
			now[entry{at, sum}], changes[at] = true, files[name]
		}
	}
	if err := f.commit(ctx, changes, now); err != nil {
		return Result{}, err
	}
	result.Warnings = append(result.Warnings, f.removeStale(result.Names, now)...)
	return result, nil
}

func open(dir string) (*folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: can't put a course there: %w", dir, safefile.Cause(err))
	}
	return &folder{dir: dir, root: root}, nil
}

func (f *folder) close() { _ = f.root.Close() } // nothing is written through this handle

// read returns the content of a plain file, unless it is missing, unreadable or too large to be ours.
func (f *folder) read(name string) (data []byte, ok bool) {
	const maxBytes = 600 << 20
	if info, err := f.root.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil, false
	}
	data, err := f.root.ReadFile(name)
	return data, err == nil
}

// path returns a file's name as the user knows it.
func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }
