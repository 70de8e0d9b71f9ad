package theme

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// The limits of all the textures and models of a theme together.
const (
	MaxAssetBytes = 512 << 20
	maxAssets     = 256
)

// An asset is a texture or a model that a theme names. In the theme's resolved text its path is a folder
// named by its checksum, and then its own name, so the text tells one theme from another.
type asset struct {
	path    string // where it was read, for messages
	name    string // among its files
	files   map[string][]byte
	texture *mesh.Texture
	model   *model.Model
}

// Files returns all that [Restore] needs, by slash-separated names: the theme's text as FileName, with
// all that it inherits filled in, and each texture and model in a folder of its own.
func (t *Theme) Files() map[string][]byte {
	files := map[string][]byte{FileName: []byte(t.source)}
	for saved, a := range t.assets {
		for name, data := range a.files {
			files[path.Join(path.Dir(saved), name)] = data
		}
	}
	return files
}

// TextFrom returns the theme's text for a file from which the rest of its Files are in the folder dir.
func (t *Theme) TextFrom(dir string) []byte {
	var moves []string
	for saved := range t.assets {
		moves = append(moves, quoted(saved), quoted(path.Join(dir, saved)))
	}
	return []byte(strings.NewReplacer(moves...).Replace(t.source))
}

// locate returns the path of a file that a theme names. Both / and \ are separators, since themes travel
// between systems.
func locate(files fs.FS, theme, name string) (string, error) {
	switch name = strings.ReplaceAll(name, `\`, "/"); {
	case files == nil:
		return "", errors.New("this theme can name no files")
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("%.60q holds a control character; %s", name, tomlbind.BackslashHint)
	case path.IsAbs(name) || filepath.IsAbs(name):
		return name, nil
	}
	return filepath.ToSlash(filepath.Join(path.Dir(theme), name)), nil
}

// A shelf reads the assets of one theme file, each once.
type shelf struct {
	files fs.FS
	theme string // the file's path
	file  *tomlbind.File
	check *tomlbind.Check

	inherited, used map[string]asset  // by their paths in the resolved text
	saved           map[string]string // those paths, by what was read and where
	bytes           int               // of those used
}

func newShelf(files fs.FS, theme string, file *tomlbind.File, c *tomlbind.Check, base *Theme) *shelf {
	s := &shelf{files: files, theme: theme, file: file, check: c, used: map[string]asset{}, saved: map[string]string{}}
	if base != nil {
		s.inherited = base.assets
	}
	return s
}

// take returns the asset whose path is the value of a key, and changes that path to the resolved text's.
// If it can't be read, the fault is reported and the asset is empty.
func (s *shelf) take(key string, name *string, inherited bool, sort assetSort) asset {
	if !s.check.Usable(key) || s.bytes > MaxAssetBytes || len(s.used) > maxAssets {
		return asset{}
	}
	a, saved := s.inherited[*name], *name
	if !inherited {
		var err error
		if a, saved, err = s.read(*name, sort); err != nil {
			s.check.Reject(key, err.Error())
			return asset{}
		}
	}
	*name = saved
	if known, ok := s.used[saved]; ok {
		return known
	}
	s.used[saved] = a
	for _, data := range a.files {
		s.bytes += len(data)
	}
	if s.bytes > MaxAssetBytes || len(s.used) > maxAssets {
		s.check.Reject(key, fmt.Sprintf("with it the theme is past the limit of %d textures and models, or of %d MB", maxAssets, MaxAssetBytes>>20))
	}
	return a
}

// An assetSort is a way to read a file.
type assetSort struct {
	noun string
	read func(files fs.FS, name string) (asset, error)
}

// read also returns the asset's path in the resolved text.
func (s *shelf) read(name string, sort assetSort) (a asset, saved string, err error) {
	if name == "" {
		return a, "", fmt.Errorf("must name the file of a %s", sort.noun)
	}
	if name, err = locate(s.files, s.theme, name); err != nil {
		return a, "", err
	}
	if saved, known := s.saved[sort.noun+name]; known {
		return s.used[saved], saved, nil
	}
	if a, err = sort.read(s.files, name); err != nil {
		return a, "", fmt.Errorf("%s: %w", name, err)
	}
	if err := a.checkNames(); err != nil {
		return a, "", fmt.Errorf("%s: %w", name, err)
	}
	a.path, saved = name, path.Join(folder.TagOfAll(a.files), a.name)
	s.saved[sort.noun+name] = saved
	return a, saved, nil
}

func (a asset) checkNames() error {
	for _, side := range slices.Sorted(maps.Keys(a.files)) {
		if slices.ContainsFunc(strings.Split(side, "/"), func(part string) bool { return part != folder.PortableName(part) }) {
			return fmt.Errorf("a course folder can't hold the name %q on every system; rename that file", side)
		}
	}
	return nil
}

var notInSceneNames = regexp.MustCompile(`[^A-Za-z0-9]+`)

// sceneName returns what a scene calls the mesh or the image of a file.
func sceneName(file string) string {
	const longest = 48
	name := notInSceneNames.ReplaceAllString(stem(file), "_")
	return name[:min(len(name), longest)] + "_asset"
}
