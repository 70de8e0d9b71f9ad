package theme

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/model"
)

// A modelEntry is one model as a file names it: by its path alone, or in a table.
type modelEntry struct {
	File      string   `toml:"file" main:"true"`
	Height    *float64 `toml:"height,omitempty" range:"0.01,100"`
	Scale     *float64 `toml:"scale,omitempty" range:"0.0001,10000"`
	Lettering *bool    `toml:"lettering,omitempty"`
}

// ReadModel reads a model that no theme names, at its own size. Its path is its name among its own files. Errors
// don't name the file.
func ReadModel(files fs.FS, name string) (Model, error) {
	a, err := readModel(files, name)
	if err = cmp.Or(err, a.checkNames()); err != nil {
		return Model{}, err
	}
	return Measure(a.model, a.name, 1), nil
}

func readModel(files fs.FS, name string) (asset, error) {
	if err := checkPlain(files, name); err != nil {
		return asset{}, err
	}
	own := modelFolder{files: files, dir: path.Dir(name)}
	if safefile.IsDisk(files) {
		target, err := filepath.EvalSymlinks(name)
		if err == nil {
			name, own.dir = filepath.ToSlash(target), filepath.ToSlash(filepath.Dir(target))
			own.root, err = os.OpenRoot(own.dir)
		}
		if err != nil {
			return asset{}, safefile.Cause(err)
		}
		defer own.root.Close()
	}
	m, err := model.Read(sceneName(name), own, path.Base(name))
	if err != nil {
		return asset{}, err
	}
	return asset{name: path.Base(name), files: m.Files, model: m}, nil
}

// A modelFolder is a model's own folder, which its side files can't leave.
type modelFolder struct {
	files fs.FS
	dir   string
	root  *os.Root // of dir, if files is the disk
}

// Stat always asks files, which may be noting what to watch.
func (f modelFolder) Stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, fs.ErrInvalid
	}
	info, err := fs.Stat(f.files, path.Join(f.dir, name))
	if f.root != nil {
		return f.root.Stat(name)
	}
	return info, err
}

func (f modelFolder) Open(name string) (fs.File, error) {
	if _, err := f.Stat(name); err != nil {
		return nil, err
	}
	if f.root != nil {
		return f.root.FS().Open(name)
	}
	return f.files.Open(path.Join(f.dir, name))
}

// readModels gives a theme its models, and leaves all the document's entries in Models.
func (d *document) readModels(t *Theme, s *shelf) {
	keys := map[string]string{}
	for kind := range d.Models {
		keys[kind] = tomlbind.Sub("models", kind)
	}
	for i, species := range d.Species {
		key := tomlbind.Item("species", i) + ".model"
		switch {
		case species.Model == nil:
		case keys[species.Name] != "":
			s.check.Fault(key, "%.60s has a model already; name it here or in [models], not in both", species.Name)
		case d.Models == nil:
			d.Models = map[string][]modelEntry{}
			fallthrough
		default:
			keys[species.Name], d.Models[species.Name] = key, species.Model
		}
	}
	files := map[string][]ModelFile{}
	for _, kind := range slices.Sorted(maps.Keys(d.Models)) {
		if entries := d.Models[kind]; len(entries) > 0 {
			files[kind] = s.models(keys[kind], entries)
		}
	}
	t.setModels(s.check, files, func(key string) bool { return s.file.Value(key) != nil })
	for i, species := range t.Species {
		if _, named := files[species.Name]; named && len(t.Models(species.Name)) == 0 {
			s.check.Skip(tomlbind.Item("species", i)) // it lacks what its model would have given it
		}
	}
}

// models returns the variants of one kind, or nil if any is at fault.
func (s *shelf) models(key string, entries []modelEntry) (variants []ModelFile) {
	for i := range entries {
		e, item := &entries[i], tomlbind.Item(key, i)
		faults := s.check.Count()
		if checkTable(s.check, item, e); s.check.Count() > faults {
			continue
		}
		if a := s.take(item, &e.File, !s.file.Has(key), assetSort{"model", readModel}); a.model != nil {
			variants = append(variants, ModelFile{
				Key: item, Path: a.path, Model: a.model, Height: valueOf(e.Height), Scale: valueOf(e.Scale),
				NoLettering: e.Lettering != nil && !*e.Lettering,
			})
		}
	}
	if len(variants) < len(entries) {
		return nil
	}
	return variants
}

func valueOf(number *float64) float64 { return *cmp.Or(number, new(0.0)) }

// value returns the entry as a file's value.
func (e modelEntry) value() any {
	table := map[string]any{"file": e.File}
	for name, number := range map[string]*float64{"height": e.Height, "scale": e.Scale} {
		if number != nil {
			table[name] = *number
		}
	}
	if e.Lettering != nil {
		table["lettering"] = *e.Lettering
	}
	if len(table) == 1 {
		return e.File
	}
	return table
}
