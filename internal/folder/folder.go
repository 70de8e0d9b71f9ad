// Package folder replaces the files of a course folder whole or not at all, and leaves other
// people's files alone. A manifest of checksums tells which files are ours and still as we wrote them.
package folder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/safefile"
)

const (
	// Index is the file that names the others. The moment it is replaced, the course is.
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

var signature = regexp.MustCompile(`"generator"\s*:\s*"` + Generator + `"`)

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
	was  manifest
}

// Check reports at once the likely reasons for which Replace would refuse a folder after long work.
func Check(dir string) error {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		if err := writable(nearestThere(dir)); err != nil {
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

// nearestThere returns the innermost part of a path that exists.
func nearestThere(dir string) string {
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
	unlock, err := lock(ctx, f.root)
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

// path returns a file's name as the user knows it.
func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// A state is whose a name in the folder is.
type state int

const (
	free state = iota
	ours
	theirs
	theirsButEqual // to what we would write, so it serves as it is, and stays theirs
)

// state says whose a name is. sum is the checksum of what we would write there.
func (f *folder) state(name, sum string) state {
	info, err := f.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return free
	case err != nil || !info.Mode().IsRegular():
		return theirs
	}
	file, err := f.root.Open(name)
	if err != nil {
		return theirs
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 4096)) // an error recurs below
	present, err := checksumOf(io.MultiReader(bytes.NewReader(head), file))
	switch {
	case err != nil:
		return theirs
	case f.was[entry{name, present}]:
		return ours
	case name == Index && (signature.Match(head) || f.was.lists(Index) && cutShort(head)):
		return ours // damaged or edited, but a saved course, which a new run is meant to replace
	case sum != "" && path.Dir(name) == Data:
		return ours // no one else would hit on a name that holds our checksum
	case present == sum:
		return theirsButEqual
	}
	return theirs
}

// cutShort reports whether too little is left of an index for it to bear the signature.
func cutShort(head []byte) bool {
	rest := bytes.Trim(head, "\x00")
	return len(rest) < 64 && !bytes.Contains(rest, []byte("}"))
}

// place finds the name under which a file can be written.
func (f *folder) place(name, sum string) (string, state, error) {
	s := f.state(name, sum)
	if s != theirs {
		return name, s, nil
	}
	// Other files refer to the index and to those in subfolders, so these can't step aside.
	if name != Index && !strings.Contains(name, "/") {
		const tries = 99
		extension := path.Ext(name)
		for i := 1; i <= tries; i++ {
			other := fmt.Sprintf("%s.new%d%s", strings.TrimSuffix(name, extension), i, extension)
			if i == 1 {
				other = strings.TrimSuffix(name, extension) + ".new" + extension
			}
			if s := f.state(other, sum); s != theirs {
				return other, s, nil
			}
		}
	}
	return "", theirs, f.inTheWay(name)
}

func (f *folder) inTheWay(name string) error {
	if _, err := f.root.Lstat(name); err != nil {
		return fmt.Errorf("%s: can't write it: %w", f.path(name), safefile.Cause(err))
	}
	return fmt.Errorf("%s: this is yours or was edited, so it won't be replaced; move it, or choose another folder", f.path(name))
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
