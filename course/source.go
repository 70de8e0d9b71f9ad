package course

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

const recipeHeading = `# The recipe of the course in this folder, with the command line's settings filled in.
# "puttscape generate recipe.toml" makes the same course again.

`

// A source is what a course was made from, as it is saved beside it. A course that was put together
// by hand has none.
type source struct {
	recipe string            // TOML, with paths that lead to the files
	files  map[string][]byte // by their names in the course folder
}

// source returns what the job's course was made from. It is called when every stage is done.
func (j *job) source() (source, error) {
	j.course.Name = j.name()
	r := j.recipe
	r.Name = j.course.Name
	text, files, err := j.portable(r)
	if err != nil {
		return source{}, err
	}
	return source{recipeHeading + string(bytes.TrimSpace(text)) + "\n", files}, nil
}

// portable returns a recipe as TOML, and the inputs that its paths then lead to.
func (j *job) portable(r Recipe) (text []byte, files map[string][]byte, err error) {
	r, files = tomlbind.Clone(r), map[string][]byte{}
	var errs []error
	r.paths(func(f tomlbind.Field) {
		saved, err := j.saveInput(f, files)
		f.Value.SetString(saved)
		errs = append(errs, err)
	})
	text, err = toml.Marshal(r)
	return text, files, errors.Join(append(errs, err)...)
}

// saveInput adds an input to the files of a course folder, and returns its name there. A subfolder
// named by content lets it keep its own name, which may tell its format or name its hole.
func (j *job) saveInput(f tomlbind.Field, files map[string][]byte) (string, error) {
	if f.Tag.Get("path") == coursePath {
		if _, err := j.base(); err != nil {
			return "", err
		}
		base := j.recipe.inputs.courses[f.Value.String()]
		dir := path.Join(folder.Inputs, folder.Tag(base[folder.Index]))
		for _, name := range slices.Sorted(maps.Keys(base)) {
			files[path.Join(dir, name)] = base[name]
		}
		return dir, nil
	}
	data, err := j.read(f.Value.String(), maxInputBytes)
	name := path.Join(folder.Inputs, folder.Tag(data), portableName(f.Value.String()))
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
