package theme

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Editable returns the theme as files to edit, by slash-separated names: its commented text under some name,
// and its textures and models in a folder that is called after that.
func (t *Theme) Editable(name string) map[string][]byte {
	files, taken := map[string][]byte{}, map[string]bool{}
	var moves []string
	for _, saved := range slices.Sorted(maps.Keys(t.assets)) {
		a, own := t.assets[saved], ""
		if len(a.files) > 1 {
			own = stem(a.name) // the side files of two models may have one name
		}
		if top := strings.ToLower(strings.Split(path.Join(own, a.name), "/")[0]); taken[top] {
			own = path.Dir(saved)
		} else {
			taken[top] = true
		}
		dir := path.Join(stem(name)+"_files", own)
		for side, data := range a.files {
			files[path.Join(dir, side)] = data
		}
		moves = append(moves, quoted(saved), quoted(path.Join(dir, a.name)))
	}
	files[name] = []byte(strings.NewReplacer(moves...).Replace(t.Commented()))
	return files
}

// Supersedes reports whether the theme is a later version of an artist's other one: it has the same name, and a
// texture or a model of each name that the other has.
func (t *Theme) Supersedes(other *Theme) bool {
	names := map[string]bool{}
	for _, a := range t.assets {
		names[a.name] = true
	}
	lost := func(a asset) bool { return !names[a.name] }
	return t.fromFile && t.Name == other.Name && !slices.ContainsFunc(slices.Collect(maps.Values(other.assets)), lost)
}
