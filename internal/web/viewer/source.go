package viewer

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
)

// A source is what the user asked to see.
type source struct {
	path   string // with forward slashes
	folder bool
	// edited is set when the recipe in a course folder, or one of its inputs, is saved after the course.
	edited bool
}

func sourceAt(name string) source {
	if filepath.Base(name) == folder.Index {
		name = filepath.Dir(name)
	}
	info, err := os.Stat(name)
	// What is missing and not named as a recipe is best reported as a missing course.
	isFolder := err == nil && info.IsDir() || err != nil && filepath.Ext(name) == ""
	return source{path: filepath.ToSlash(name), folder: isFolder}
}

// saved reports whether there is a saved course to show in place of generating one.
func (s source) saved() bool { return s.folder && !s.edited }

// file returns the name of the recipe that can be edited.
func (s source) file() string {
	if s.folder {
		return filepath.ToSlash(filepath.Join(s.path, folder.Recipe))
	}
	return s.path
}

func (s source) recipe(files fs.FS) (course.Recipe, error) {
	if s.folder {
		// Both are looked at so that both are followed, whichever is read.
		_, _ = fs.Stat(files, s.file())
		_, _ = fs.Stat(files, filepath.Join(s.path, folder.Index))
	}
	if s.saved() {
		return course.ReadRecipeFS(files, s.path)
	}
	return course.ReadRecipeFS(files, s.file())
}

// notice takes account of files that have changed, and reports whether the folder has a new course.
func (s *source) notice(changed []string) (replaced bool) {
	if !s.folder {
		return false
	}
	if slices.Contains(changed, absolute(filepath.Join(s.path, folder.Index))) {
		s.edited = false
		return true
	}
	isInput := func(name string) bool { return path.Base(path.Dir(filepath.ToSlash(name))) != folder.Data }
	s.edited = s.edited || slices.ContainsFunc(changed, isInput)
	return false
}
