package folder

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// sameFileName reports whether one of some names in use is only another spelling of a file's. macOS, Windows
// and memory sticks ignore case, and macOS also how an accent is encoded. Not all of them give a file
// one identity under both names, so the test is whether its folder lists the two apart.
func (f *folder) sameFileName(name string, used []string) bool {
	return slices.ContainsFunc(used, func(other string) bool {
		alike := strings.EqualFold(norm.NFC.String(name), norm.NFC.String(other))
		return alike && (!f.lists(name) || !f.lists(other))
	})
}

// lists reports whether a file is in its folder under just this spelling.
func (f *folder) lists(name string) bool {
	entries, _ := fs.ReadDir(f.root.FS(), path.Dir(name)) // a folder that can't be read lists nothing
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == path.Base(name) })
}

// PortableName returns the last part of a path, in characters that every system allows in a name.
func PortableName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == unicode.ReplacementChar || strings.ContainsRune(`:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	return cmp.Or(strings.TrimRight(name, ". "), "_")
}
