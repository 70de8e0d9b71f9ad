package coursefile

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Assets returns the files of a theme's textures and models, by their names in a course folder. Each
// texture or model has a folder in the data, named by its checksum.
func Assets(t *theme.Theme) map[string][]byte {
	assets := map[string][]byte{}
	for name, data := range t.Files() {
		if name != theme.FileName {
			assets[path.Join(folder.Data, name)] = data
		}
	}
	return assets
}

// IsAsset reports whether a name in a course folder is one that Assets could give.
func IsAsset(name string) bool {
	return safeName(name) && strings.HasPrefix(name, folder.Data+"/") && strings.Count(name, "/") >= 2
}

func assetFolder(name string) string { return path.Join(strings.SplitN(name, "/", 3)[:2]...) }

// byFolder groups the files that belong to each texture or model.
func byFolder(assets []string) (groups [][]string) {
	in := map[string][]string{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(assets))) {
		in[assetFolder(name)] = append(in[assetFolder(name)], name)
	}
	for _, dir := range slices.Sorted(maps.Keys(in)) {
		groups = append(groups, in[dir])
	}
	return groups
}

// theme reads the saved theme.
func (l *loader) theme(ix themeIndex) (t *theme.Theme, err error) {
	for _, group := range byFolder(ix.Assets) {
		if err := l.readAsset(group); err != nil {
			return nil, err
		}
	}
	files := map[string][]byte{}
	for name, data := range l.assets {
		files[strings.TrimPrefix(name, folder.Data+"/")] = data
	}
	err = l.data(ix.File, func(data []byte) (err error) {
		if files[theme.FileName], err = decompress(data, theme.MaxBytes); err == nil {
			t, err = theme.Restore(files, ix.FromFile)
		}
		return err
	})
	return t, err
}

// readAsset adds the files of one texture or model to the loader's, if they match their folder's checksum.
func (l *loader) readAsset(names []string) error {
	// A course that is kept among a revision's inputs shares the revision's folders. Its theme may be another.
	const room = 2 * theme.MaxAssetBytes
	shared := filepath.Base(filepath.Dir(filepath.Clean(l.dir))) == folder.Inputs
	dir, files, size := assetFolder(names[0]), map[string][]byte{}, l.assetBytes
	for _, name := range names {
		data, known := l.assets[name]
		if !known {
			var err error
			if data, err = l.read(name, room-size); err != nil && shared {
				data, err = l.read(path.Join("../..", name), room-size)
			}
			if err != nil {
				return fmt.Errorf("%w; the course's theme or one of its models needs it, so restore it, or generate the course again from the artist's own file", err)
			}
			size += int64(len(data))
		}
		files[strings.TrimPrefix(name, dir+"/")] = data
	}
	if folder.TagOfAll(files) != path.Base(dir) {
		return fmt.Errorf("%s: the course is damaged: a file in this folder has changed since it was saved; %s", l.path(dir), remakeHint)
	}
	for name, data := range files {
		l.assets[path.Join(dir, name)] = data
	}
	l.assetBytes = size
	return nil
}
