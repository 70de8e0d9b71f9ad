package folder

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// LineEndVariants returns what a file may have held before version control converted its line ends, as
// git's autocrlf does: its bytes as they are and, if they are text, with LF and with CRLF throughout.
func LineEndVariants(data []byte) [][]byte {
	if isBinary(data) {
		return [][]byte{data}
	}
	lf := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	return [][]byte{data, lf, bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n"))}
}

func isBinary(data []byte) bool { return bytes.IndexByte(data, 0) >= 0 }

// RestoreInput undoes a conversion of line ends in a file read from a course folder's Inputs, whose
// subfolder is named by the checksum of the original. It returns any other file as it is.
func RestoreInput(name string, data []byte) []byte {
	parent := path.Dir(filepath.ToSlash(name))
	if path.Base(path.Dir(parent)) != Inputs || Tag(data) == path.Base(parent) {
		return data
	}
	for _, variant := range LineEndVariants(data)[1:] {
		if Tag(variant) == path.Base(parent) {
			return variant
		}
	}
	return data
}

// HasSize reports whether a file has a size, or had it before its line ends were converted.
func HasSize(name string, size int64) bool {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return false
	case info.Size() == size:
		return true
	case !info.Mode().IsRegular() || info.Size() > 2*size:
		return false
	}
	data, err := os.ReadFile(name)
	return err == nil && slices.ContainsFunc(LineEndVariants(data), func(v []byte) bool { return int64(len(v)) == size })
}

// TagOfAll is Tag for files that belong together, by their names. It outlasts a conversion of line ends.
func TagOfAll(files map[string][]byte) string {
	var list []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		data := files[name]
		if !isBinary(data) {
			data = LineEndVariants(data)[1]
		}
		list = fmt.Appendf(list, "%s %s\n", checksum(data), name)
	}
	return Tag(list)
}
