package course

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/puttscape/puttscape/internal/folder"
	"github.com/puttscape/puttscape/internal/safefile"
	"github.com/puttscape/puttscape/internal/textfile"
)

// maxInputBytes is the limit of the largest kind of input: a heightmap of 8,193 pixels a side, with
// four channels of 16 bits.
const maxInputBytes = 600 << 20

const recipeHeading = `# The recipe of the course in this folder, with the command line's settings filled in.
# "puttscape generate recipe.toml" makes the same course again.

`

// A source is what a course was made from, as it is saved beside it. A course that was put together
// by hand has none.
type source struct {
	recipe string            // TOML, with paths that lead to the files
	files  map[string][]byte // by their names in the course folder
}

// inputs holds what one run of the generator has read, by the paths in the recipe.
type inputs struct {
	mutex   sync.Mutex
	files   map[string][]byte
	courses map[string]map[string][]byte
}

// disk is the operating system's files, by any path that it accepts.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// readFile refuses a file of more than maxBytes. Its errors start with the name.
func readFile(files fs.FS, name string, maxBytes int64) ([]byte, error) {
	if _, ok := files.(disk); ok {
		return textfile.Read(name, maxBytes)
	}
	f, err := files.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, safefile.Cause(err))
	}
	defer f.Close()
	data, err := textfile.ReadAll(f, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, safefile.Cause(err))
	}
	return data, nil
}

// files returns where the recipe's inputs are.
func (r *Recipe) files() fs.FS {
	if r.origin == nil {
		return disk{}
	}
	return r.origin.files
}

// inputs locks and returns what the job has read.
func (j *job) inputs() (in *inputs, unlock func()) {
	if j.recipe.inputs == nil {
		j.recipe.inputs = &inputs{}
	}
	in = j.recipe.inputs
	in.mutex.Lock()
	if in.files == nil {
		in.files, in.courses = map[string][]byte{}, map[string]map[string][]byte{}
	}
	return in, in.mutex.Unlock
}

// read returns a file that the recipe names, and keeps it to be saved beside the course. The caller
// must not change the bytes.
func (j *job) read(name string, maxBytes int64) ([]byte, error) {
	in, unlock := j.inputs()
	defer unlock()
	if data, ok := in.files[name]; ok && int64(len(data)) <= maxBytes {
		return data, nil
	}
	data, err := readFile(j.recipe.files(), name, maxBytes)
	if err != nil {
		return nil, j.recipe.inputError(name, err)
	}
	in.files[name] = data
	return data, nil
}

// inputError puts before an error the place in the recipe's file that names the input, if any does.
func (r *Recipe) inputError(name string, err error) error {
	var placed error
	r.paths(func(s setting) {
		if placed == nil && s.value.String() == name && r.offset(s.key) >= 0 {
			placed = r.fault(s.key, "%w", err)
		}
	})
	return cmp.Or(placed, err)
}

// base returns the course that the recipe revises, as a copy of the caller's own. It is kept to be
// saved beside the new course, but without its own source, so revisions of revisions don't nest.
func (j *job) base() (*Course, error) {
	in, unlock := j.inputs()
	defer unlock()
	dir := j.recipe.Revise.From
	if in.courses[dir] == nil {
		c, err := LoadFS(j.recipe.files(), dir)
		if err != nil {
			return nil, j.recipe.inputError(dir, err)
		}
		c.source = source{}
		if in.courses[dir], err = c.model(); err != nil {
			return nil, err
		}
	}
	return decodeCourse(dir, func(name string, _ int64) ([]byte, error) { return in.courses[dir][name], nil })
}

// source returns what the job's course was made from. It is called when every stage is done.
func (j *job) source() (source, error) {
	j.course.Name = j.name()
	r := j.recipe
	r.Name, r.Theme = j.course.Name, cmp.Or(r.Theme, j.course.Theme)
	text, files, err := j.portable(r)
	if err != nil {
		return source{}, err
	}
	return source{recipeHeading + string(bytes.TrimSpace(text)) + "\n", files}, nil
}

// portable returns a recipe as TOML, and the inputs that its paths then lead to.
func (j *job) portable(r Recipe) (text []byte, files map[string][]byte, err error) {
	r, files = r.clone(), map[string][]byte{}
	var errs []error
	r.paths(func(s setting) {
		saved, err := j.saveInput(s, files)
		s.value.SetString(saved)
		errs = append(errs, err)
	})
	text, err = toml.Marshal(r)
	return text, files, errors.Join(append(errs, err)...)
}

// saveInput adds an input to the files of a course folder, and returns its name there. A subfolder
// named by content lets it keep its own name, which may tell its format or name its hole.
func (j *job) saveInput(s setting, files map[string][]byte) (string, error) {
	if s.path == coursePath {
		if _, err := j.base(); err != nil {
			return "", err
		}
		base := j.recipe.inputs.courses[s.value.String()]
		dir := path.Join(folder.Inputs, folder.Tag(base[folder.Index]))
		for _, name := range slices.Sorted(maps.Keys(base)) {
			files[path.Join(dir, name)] = base[name]
		}
		return dir, nil
	}
	data, err := j.read(s.value.String(), maxInputBytes)
	name := path.Join(folder.Inputs, folder.Tag(data), portableName(s.value.String()))
	files[name] = data
	return name, err
}

// portableName returns the last part of a path, in characters that every system allows in a name.
func portableName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == unicode.ReplacementChar || strings.ContainsRune(`:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	return cmp.Or(strings.TrimRight(name, ". "), "_")
}
