package folder

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

// KeepEdits readies files for Replace, which refuses to write where a file in a subfolder is someone
// else's. It gives each such file the content that it has now, so that it stays as it is and stays
// theirs, and returns their names. It also renames what would overwrite a file that their scene needs.
func KeepEdits(dir string, files map[string][]byte) (kept []string, err error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	f, err := open(dir)
	if err != nil {
		return nil, err
	}
	defer f.close()
	if err := f.readManifest(); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !strings.Contains(name, "/") || f.state(name, checksum(files[name])) != theirs {
			continue
		}
		// Anything but a plain file is left for Replace to refuse.
		if info, err := f.root.Lstat(name); err == nil && info.Mode().IsRegular() {
			if edited, err := f.root.ReadFile(name); err == nil {
				files[name], kept = edited, append(kept, name)
			}
		}
	}
	return kept, f.spareReferenced(files)
}

// newName matches the names that safefile.NewName gives.
var newName = regexp.MustCompile(`^[^/]*\.new\d*\.[^./]*$`)

// Changed reports whether someone has edited, revised or replaced the course in dir since it was
// written with files of the given sizes. A file that is missing or truncated is damage, not a change.
func Changed(dir string, sizes map[string]int64) bool {
	f, err := open(dir)
	if err != nil {
		return false
	}
	defer f.close()
	if index, ok := f.read(Index); !ok || truncated(index) {
		return false
	}
	if size, written := sizes[Index]; !written || !HasSize(f.path(Index), size) {
		return true
	}
	_ = f.readManifest() // without one, the size is all that there is to go by
	for _, name := range f.was.names() {
		if _, written := sizes[name]; !written && !newName.MatchString(name) {
			return true
		}
	}
	_, sums, err := f.checksums(Index)
	return err == nil && f.was.lists(Index) && !f.was.hasAny(Index, sums)
}

// truncated reports whether JSON ends too early. A crash may leave zeros in place of the rest.
func truncated(text []byte) bool {
	err := json.NewDecoder(bytes.NewReader(bytes.TrimRight(text, "\x00"))).Decode(new(json.RawMessage))
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}
