package course

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/site"
)

// Load reads a saved course from its folder, or from the path of its course.json. Whatever the files
// hold, it returns an error or a course that is safe to draw and to play.
func Load(dir string) (*Course, error) { return LoadFS(disk{}, filepath.ToSlash(dir)) }

// LoadFS is Load for a course that is not on disk.
func LoadFS(files fs.FS, dir string) (*Course, error) {
	if files == nil {
		return nil, errNoFiles
	}
	c, err := load(files, dir)
	if err != nil {
		return nil, err
	}
	return fromSite(*c), nil
}

func load(files fs.FS, dir string) (*site.Course, error) {
	if c := coursefile.HeldAt(files, dir); c != nil {
		return c, nil
	}
	dir, err := courseFolder(files, dir)
	if err != nil {
		return nil, err
	}
	return coursefile.Decode(dir, func(name string, maxBytes int64) ([]byte, error) {
		return readFile(files, joinPath(dir, name), maxBytes)
	})
}

var errNoFiles = errors.New("the file system is nil")

// A missingError names a course folder that is not there. It is an fs.ErrNotExist.
type missingError string

func (e missingError) Error() string {
	return string(e) + ": there is no such course folder; make one with puttscape generate"
}

func (missingError) Unwrap() error { return fs.ErrNotExist }

// courseFolder returns the course folder that the user means by a path.
func courseFolder(files fs.FS, name string) (string, error) {
	if coursefile.HeldAt(files, name) != nil {
		return name, nil
	}
	info, err := fs.Stat(files, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", missingError(name)
	case err != nil:
		return "", fmt.Errorf("%s: %w", name, safefile.Cause(err))
	case !info.IsDir() && path.Base(name) == folder.Index:
		return path.Dir(name), nil
	case !info.IsDir():
		return "", fmt.Errorf("%s: this is a file; name a course folder, which puttscape generate makes", name)
	}
	if _, err := fs.Stat(files, joinPath(name, folder.Index)); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s: this is not a course folder: it has no %s", name, folder.Index)
	}
	return name, nil
}

// savedRecipe returns the recipe that made a saved course.
func savedRecipe(files fs.FS, dir string) (Recipe, error) {
	c, err := LoadFS(files, dir)
	if err != nil {
		return Recipe{}, err
	}
	if c.source.Recipe == "" {
		return Recipe{}, fmt.Errorf("%s: this course was saved without its recipe; name a recipe file", dir)
	}
	return parseSaved(c.source, files, dir)
}

// parseSaved reads the recipe of a course that was loaded from dir.
func parseSaved(s site.Source, files fs.FS, dir string) (Recipe, error) {
	dir, err := courseFolder(files, dir)
	if err != nil {
		return Recipe{}, err
	}
	return parseRecipe(files, joinPath(dir, folder.Recipe), []byte(s.Recipe), false, "")
}
