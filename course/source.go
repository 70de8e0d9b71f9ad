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
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// source returns what a course was made from, given the brief that the recipe became.
func (r Recipe) source(b *brief.Brief) (site.Source, error) {
	r.Name = b.Name
	r.Pins = slices.DeleteFunc(slices.Clone(r.Pins), func(pin PinRecipe) bool { return slices.Contains(b.Undone, pin.Hole) })
	text, files, err := r.portable()
	return site.Source{Recipe: coursefile.RecipeHeading + string(bytes.TrimSpace(text)) + "\n", Files: files}, err
}

// portable returns a resolved recipe as TOML, and the inputs that its paths then lead to.
func (r Recipe) portable() (text []byte, files map[string][]byte, err error) {
	r, files = tomlbind.Clone(r), map[string][]byte{}
	var errs []error
	r.paths(func(f tomlbind.Field) {
		saved, err := r.inputs.save(f, files)
		f.Value.SetString(saved)
		errs = append(errs, err)
	})
	text, err = toml.Marshal(r)
	return text, files, errors.Join(append(errs, err)...)
}

// save adds an input to the files of a course folder, and returns its name there. A subfolder
// named by content lets it keep its own name, which may tell its format or name its hole.
func (in *inputs) save(f tomlbind.Field, files map[string][]byte) (string, error) {
	if f.Tag.Get("path") == coursePath {
		if _, err := in.Base(); err != nil {
			return "", err
		}
		base := in.base
		dir := path.Join(folder.Inputs, folder.Tag(base[folder.Index]))
		for _, name := range slices.Sorted(maps.Keys(base)) {
			files[path.Join(dir, name)] = base[name]
		}
		return dir, nil
	}
	data, err := in.Read(f.Value.String(), dimension.MaxRasterBytes)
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
