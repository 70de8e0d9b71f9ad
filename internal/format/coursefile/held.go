package coursefile

import (
	"io/fs"
	"path"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/puttscape/puttscape/internal/site"
)

// A Held is a file system in which one folder is a course that is only in memory, as if it were saved there.
// However often that course is revised, it is encoded once.
type Held struct {
	fs.FS // all else
	*holding
}

// A holding is a course, and what has been made of it.
type holding struct {
	dir    string
	course *site.Course
	saved  func() (map[string][]byte, error)

	once sync.Once
	base *Base
	err  error
}

// A Base is a course as a revision starts from it, and keeps it.
type Base struct {
	Course *site.Course      // as it is read back from the files
	Files  map[string][]byte // those of Model
}

// Hold returns a file system that has a course in the folder dir, and elsewhere is the one given.
func Hold(files fs.FS, dir string, c *site.Course) *Held {
	return &Held{files, &holding{
		dir: path.Clean(dir), course: c,
		saved: sync.OnceValues(func() (map[string][]byte, error) { return Encode(c) }),
	}}
}

// Over returns the same course in the same folder of another file system.
func (h *Held) Over(files fs.FS) *Held { return &Held{files, h.holding} }

// Prepare does now what the first revision would wait for. That revision reports any error.
func (h *Held) Prepare() { ReadBase(h, h.dir) }

// ReadBase reads the base of a revision from a folder, and drops it. Package course sets it, since only that knows
// what a revision keeps of its base's recipe.
var ReadBase func(files fs.FS, dir string)

// Open opens a file. Only one that is no input of the course has the course encoded.
func (h *Held) Open(name string) (fs.File, error) {
	inner, within := strings.CutPrefix(path.Clean(name)+"/", h.dir+"/")
	if !within {
		return h.FS.Open(name)
	}
	inner = path.Clean(inner)
	files := h.course.Source.Files
	if _, input := files[inner]; !input && inner != "." {
		var err error
		if files, err = h.saved(); err != nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: err}
		}
	}
	folder := fstest.MapFS{}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return folder.Open(inner)
}

func holdingAt(files fs.FS, dir string) *holding {
	if h, ok := files.(*Held); ok && path.Clean(dir) == h.dir {
		return h.holding
	}
	return nil
}

// HeldAt returns the course that a file system holds in memory in a folder, or nil.
func HeldAt(files fs.FS, dir string) *site.Course {
	if h := holdingAt(files, dir); h != nil {
		return new(*h.course)
	}
	return nil
}

// BaseAt returns a course, which was loaded from a folder of a file system, as the base of a revision.
func BaseAt(files fs.FS, dir string, c *site.Course) (*Base, error) {
	if h := holdingAt(files, dir); h != nil {
		h.once.Do(func() { h.base, h.err = baseOf(dir, c) })
		return h.base, h.err
	}
	return baseOf(dir, c)
}

func baseOf(dir string, c *site.Course) (*Base, error) {
	files, err := Model(c)
	if err != nil {
		return nil, err
	}
	read, err := Decode(dir, func(name string, _ int64) ([]byte, error) { return files[name], nil })
	return &Base{read, files}, err
}
