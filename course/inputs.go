package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/samples"
)

// inputs reads what a recipe names, each once, and keeps it to be saved beside the course.
type inputs struct {
	recipe *Recipe
	files  map[string][]byte // by their paths in the recipe
	theme  *theme.Theme      // as its file gives it, if the recipe names one
	window bool              // files has only a window of the heightmap, as a GeoTIFF

	models     map[string]site.Model // by their paths in the recipe
	modelBytes int

	base       map[string][]byte // the files of the course that is revised
	baseCourse *site.Course      // what they hold
}

type disk = safefile.Disk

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

// FS returns where the recipe's inputs are.
func (in *inputs) FS() fs.FS {
	if in.recipe.origin == nil {
		return disk{}
	}
	return in.recipe.origin.files
}

// Read returns a file that the recipe names.
func (in *inputs) Read(name string, maxBytes int64) ([]byte, error) {
	if data, ok := in.files[name]; ok && int64(len(data)) <= maxBytes {
		return data, nil
	}
	data, err := readFile(in.FS(), name, maxBytes)
	if err != nil {
		return nil, in.recipe.inputError(name, err)
	}
	in.files[name] = data
	return data, nil
}

// Model returns an artist's file that the recipe places.
func (in *inputs) Model(name string) (site.Model, error) {
	if m, ok := in.models[name]; ok {
		return m, nil
	}
	shape, err := theme.ReadModel(in.FS(), name)
	if err != nil {
		return site.Model{}, in.recipe.inputError(name, fmt.Errorf("%s: %w", name, err))
	}
	for _, data := range shape.Files {
		in.modelBytes += len(data)
	}
	if in.modelBytes > theme.MaxAssetBytes {
		return site.Model{}, in.recipe.inputError(name, fmt.Errorf("%s: with it the models are past the limit of %d MB", name, theme.MaxAssetBytes>>20))
	}
	if in.models == nil {
		in.models = map[string]site.Model{}
	}
	in.models[name] = coursefile.Shelved(shape)
	return in.models[name], nil
}

// ReadHoles returns a hole file, or the sample course. That is kept as any other input is, and so
// outlives a change to the sample.
func (in *inputs) ReadHoles(name string) ([]byte, error) {
	if in.meansSample(name) {
		in.files[name] = samples.Course()
	}
	return in.Read(name, hole.MaxFileSize)
}

// meansSample reports whether a path is the name of the sample course, and of no file.
func (in *inputs) meansSample(name string) bool {
	if o := in.recipe.origin; name != samples.CourseName && (o == nil || name != besideRecipe(o.name, samples.CourseName)) {
		return false
	}
	info, err := fs.Stat(in.FS(), name)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir()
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

// Base returns the course that the recipe revises. It is kept without its own inputs, so that
// revisions of revisions don't nest.
func (in *inputs) Base() (*site.Course, error) {
	dir := in.recipe.Revise.From
	if in.baseCourse != nil {
		return in.baseCourse, nil
	}
	c, err := load(in.FS(), dir)
	if err != nil {
		return nil, in.recipe.inputError(dir, err)
	}
	if c.Source, err = baseSource(c); err != nil {
		return nil, err
	}
	base, err := coursefile.BaseAt(in.FS(), dir, c)
	if err != nil {
		return nil, err
	}
	in.base, in.baseCourse = base.Files, base.Course
	return in.baseCourse, nil
}
