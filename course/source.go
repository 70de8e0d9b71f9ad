package course

import (
	"bytes"
	"errors"
	"maps"
	"path"
	"slices"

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
		for name, data := range base {
			if !coursefile.IsAsset(name) { // the revision shares these
				name = path.Join(dir, name)
			}
			files[name] = data
		}
		return dir, nil
	}
	if f.Tag.Get("path") == themePath {
		return in.saveTheme(files), nil
	}
	if f.Tag.Get("path") == modelPath {
		m, err := in.Model(f.Value.String())
		if err == nil {
			maps.Copy(files, coursefile.ModelFiles(m)) // the same files as the course's own
		}
		return m.File, err
	}
	data, err := in.Read(f.Value.String(), dimension.MaxRasterBytes)
	name := path.Join(folder.Inputs, folder.Tag(data), in.savedName(f.Value.String()))
	files[name] = data
	return name, err
}

// saveTheme adds the recipe's theme file, resolved, and returns its name. Its textures and models are
// the same files as the course's own.
func (in *inputs) saveTheme(files map[string][]byte) string {
	text := in.theme.TextFrom(path.Join("../..", folder.Data))
	name := path.Join(folder.Inputs, folder.Tag(text), in.theme.Name+".toml")
	files[name] = text
	maps.Copy(files, coursefile.Assets(in.theme))
	return name
}
