package course

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/puttscape/puttscape/internal/safefile"
)

// A source is what a course was made from: the recipe as resolved, and the files that it names.
type source struct {
	recipe Recipe
	files  map[string][]byte
}

// inputs holds the files that one run of the generator has read, by their paths in the recipe.
type inputs struct {
	mutex sync.Mutex
	files map[string][]byte
}

// read returns a file that the recipe names, and keeps it to be saved beside the course. The caller
// must not change the bytes.
func (j *job) read(path string, maxBytes int64) ([]byte, error) {
	if j.recipe.inputs == nil {
		j.recipe.inputs = &inputs{}
	}
	in := j.recipe.inputs
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if data, ok := in.files[path]; ok {
		return data, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, safefile.Cause(err))
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, safefile.Cause(err))
	}
	if int64(len(data)) > maxBytes {
		return nil, fmt.Errorf("%s: it is past the limit of %d MB", path, maxBytes>>20)
	}
	if in.files == nil {
		in.files = map[string][]byte{}
	}
	in.files[path] = data
	return data, nil
}

// source returns what the job's course was made from. It is called when every stage is done.
func (j *job) source() (source, error) { return source{j.recipe, j.recipe.inputs.files}, nil }
