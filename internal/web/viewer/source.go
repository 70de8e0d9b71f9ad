package viewer

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing/fstest"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
)

// A source is what the user asked to see: a recipe file, a course folder, or with no path, the trial recipe.
type source struct {
	path   string // with forward slashes
	folder bool
	// recipeName is the file in a course folder that is watched as its recipe.
	recipeName string
	// edited is set when the recipe in a course folder, or one of its inputs, is saved after the course.
	edited bool
}

func sourceAt(ctx context.Context, name string) source {
	if name == "" {
		return source{recipeName: folder.Recipe}
	}
	if filepath.Base(name) == folder.Index {
		name = filepath.Dir(name)
	}
	info, err := os.Stat(name)
	// What is missing and not named as a recipe is best reported as a missing course.
	isFolder := err == nil && info.IsDir() || err != nil && filepath.Ext(name) == ""
	s := source{path: filepath.ToSlash(name), folder: isFolder, recipeName: folder.Recipe}
	if isFolder {
		s.recipeName = s.findRecipe(ctx)
	}
	return s
}

// saved reports whether there is a saved course to show in place of generating one.
func (s source) saved() bool { return s.folder && !s.edited }

func (s source) join(name string) string { return filepath.ToSlash(filepath.Join(s.path, name)) }

// file returns the name of the recipe that can be edited.
func (s source) file() string {
	if s.folder {
		return s.join(s.recipeName)
	}
	return s.path
}

// trialRecipe has enough holes for a landmark or two, and is quick to make after each edit of a theme.
const trialRecipe, trialName = "holes.count = 6", "(trial).toml"

// A trialFS is the disk with the trial recipe in the working folder.
type trialFS struct{ *trackingFS }

func (t trialFS) Open(name string) (fs.File, error) {
	if name == trialName {
		return fstest.MapFS{trialName: {Data: []byte(trialRecipe)}}.Open(name)
	}
	return t.trackingFS.Open(name)
}

func (s source) recipe(files *trackingFS) (course.Recipe, error) {
	if s.path == "" {
		return course.ReadRecipeFS(trialFS{files}, trialName)
	}
	if s.folder {
		// Stat makes both files watched, whichever is read.
		_, _ = fs.Stat(files, s.file())
		_, _ = fs.Stat(files, s.join(folder.Index))
	}
	if s.saved() {
		return course.ReadRecipeFS(files, s.path)
	}
	return course.ReadRecipeFS(files, s.file())
}

// after returns the source once some files have changed, and whether the folder has a new course.
func (s source) after(ctx context.Context, changed []string) (_ source, replaced bool) {
	if !s.folder {
		return s, false
	}
	if slices.Contains(changed, absolute(s.join(folder.Index))) {
		s.edited, s.recipeName = false, s.findRecipe(ctx)
		return s, true
	}
	isInput := func(name string) bool { return path.Base(path.Dir(filepath.ToSlash(name))) != folder.Data }
	s.edited = s.edited || slices.ContainsFunc(changed, isInput)
	return s, false
}

// findRecipe returns the name of the file that holds the recipe of the folder's course. Saving leaves
// an edited recipe alone, and writes the course's own under another name. The user may still have the
// edited one open, so that is preferred as long as it gives the same course.
func (s source) findRecipe(ctx context.Context) string {
	disk := newTrackingFS() // for its refusal of pipes
	c, err := course.LoadFS(disk, s.path)
	if err != nil {
		return s.recipeName // the build reports the error
	}
	files, err := c.Files()
	if err != nil {
		return s.recipeName
	}
	own := cmp.Or(folder.NameOf(s.path, files[folder.Recipe]), s.recipeName)
	if own == folder.Recipe {
		return own
	}
	saved := canonicalRecipe(ctx, disk, s.path)
	for _, name := range []string{s.recipeName, folder.Recipe} {
		if saved != nil && bytes.Equal(saved, canonicalRecipe(ctx, disk, s.join(name))) {
			return name
		}
	}
	return own
}

// canonicalRecipe returns a recipe in a form that is the same for the same settings and inputs, or nil
// if it has errors.
func canonicalRecipe(ctx context.Context, disk fs.FS, name string) []byte {
	recipe, err := course.ReadRecipeFS(disk, name)
	if err != nil {
		return nil
	}
	files, _ := recipe.Files(ctx) // nil with an error
	return files[folder.Recipe]
}
