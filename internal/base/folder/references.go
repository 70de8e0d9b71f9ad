package folder

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
)

// referenced returns a test of whether a file in a subfolder is named by someone else's scene, recipe or
// JSON file at the top of the folder. Removing it would break that file. Those in skip are not read.
//
// It searches the text and parses nothing, so that a file with a typing mistake keeps what it needs.
func (f *folder) referenced(skip []string) func(name string) bool {
	texts := sync.OnceValue(func() (texts [][]byte) {
		entries, _ := fs.ReadDir(f.root.FS(), ".")
		for _, entry := range entries {
			name := entry.Name()
			refers := slices.Contains([]string{".gltf", ".toml", ".json"}, strings.ToLower(path.Ext(name)))
			if !refers || slices.Contains(skip, name) || f.state(name, "") != theirs {
				continue
			}
			data, _ := f.read(name)
			if text, err := textfile.Decode(data); err == nil {
				data = text
			}
			texts = append(texts, bytes.ReplaceAll(data, []byte(`\/`), []byte("/"))) // as some JSON writers escape it
		}
		// A theme or a revised course among the inputs names textures and models in turn.
		for _, name := range f.was.names() {
			if refers := path.Ext(name) == ".toml" || path.Base(name) == Index; refers && strings.HasPrefix(name, Inputs+"/") && namedIn(texts, name) {
				data, _ := f.read(name)
				texts = append(texts, data)
			}
		}
		return texts
	})
	return func(name string) bool { return strings.Contains(name, "/") && namedIn(texts(), name) }
}

// namedIn reports whether any text names a file. A revised course and a model are named by their folders.
func namedIn(texts [][]byte, name string) bool {
	if parts := strings.Split(name, "/"); len(parts) > 2 && (parts[0] == Inputs || parts[0] == Data) {
		name = path.Join(parts[:2]...)
	}
	return slices.ContainsFunc(texts, func(text []byte) bool { return bytes.Contains(text, []byte(name)) })
}

// spareReferenced gives another name to each file that would change one which someone else's scene
// names, and points our scenes at it.
func (f *folder) spareReferenced(files map[string][]byte) error {
	referenced := f.referenced(nil)
	taken := func(name string, data []byte) bool {
		now, exists := f.read(name)
		return exists && !bytes.Equal(now, data) && (referenced(name) || f.state(name, "") == theirs)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		data, other := files[name], name
		if !referenced(name) {
			continue
		}
		for i := 1; taken(other, data); i++ {
			if i > mostNewNames {
				return f.inTheWay(name)
			}
			other = path.Join(path.Dir(name), safefile.NewName(path.Base(name), i))
		}
		delete(files, name)
		files[other] = data
		for scene, text := range files {
			if path.Ext(scene) == ".gltf" {
				files[scene] = bytes.ReplaceAll(text, []byte(`"`+name+`"`), []byte(`"`+other+`"`))
			}
		}
	}
	return nil
}
