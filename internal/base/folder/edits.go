package folder

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

// KeepEdits readies files for Replace, which refuses to write where a file in a subfolder is someone
// else's. It gives each such file the content that it has now, so that it stays as it is and stays
// theirs, and returns their names.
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
	return kept, nil
}
