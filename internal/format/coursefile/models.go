package coursefile

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"testing/fstest"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// ModelFiles returns the files of a model that the designer placed, by their names in a course folder.
func ModelFiles(m site.Model) map[string][]byte {
	files := map[string][]byte{}
	for name, data := range m.Shape.Files {
		files[path.Join(assetFolder(m.File), name)] = data
	}
	return files
}

// Shelved returns a model with its place in a course folder, which is like that of a theme's. It has no kind yet.
func Shelved(shape theme.Model) site.Model {
	m := site.Model{File: path.Join(folder.Data, folder.TagOfAll(shape.Files), shape.Path), Shape: shape}
	for _, name := range slices.Sorted(maps.Keys(ModelFiles(m))) {
		if name != m.File {
			m.Sides = append(m.Sides, name)
		}
	}
	return m
}

// models reads the shapes of the models that the designer placed.
func (l *loader) models(models []site.Model) error {
	for i := range models {
		m := &models[i]
		names, files := append([]string{m.File}, m.Sides...), fstest.MapFS{}
		if slices.ContainsFunc(names, func(name string) bool { return !IsAsset(name) || assetFolder(name) != assetFolder(m.File) }) {
			return l.invalid(&site.Fault{Key: tomlbind.Item("ledger.models", i), Message: "must name files in one folder inside data"})
		}
		err := l.readAsset(names)
		if err != nil {
			return err
		}
		for _, name := range names {
			files[name] = &fstest.MapFile{Data: l.assets[name]}
		}
		if m.Shape, err = theme.ReadModel(files, m.File); err != nil {
			return fmt.Errorf("%s: the course is damaged: %w; %s", l.path(m.File), err, remakeHint)
		}
	}
	return nil
}
