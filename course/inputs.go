package course

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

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
		data, err := textfile.Read(name, maxBytes)
		return folder.RestoreInput(name, data), err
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
	return folder.RestoreInput(name, data), nil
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
	r.paths(func(f tomlbind.Field) {
		if placed == nil && f.Value.String() == name && r.file().Locates(r, f.Key) {
			placed = r.fault(f.Key, "%w", err)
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

// maxInputBytes is the limit of the largest kind of input: a heightmap of 8,193 pixels a side, with
// four channels of 16 bits.
const maxInputBytes = 600 << 20
