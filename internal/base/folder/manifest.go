package folder

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

const (
	manifestName     = "course.sha256"
	manifestHeading  = "# The files that Puttscape wrote here. It replaces or removes them only while they are unchanged."
	maxManifestBytes = 16 << 20
)

// A manifest is a set of files that we wrote, in the format of sha256sum. While one course is
// replacing another it holds the files of both, so that after a kill all are still known as ours.
type manifest map[entry]bool

type entry struct{ name, sum string }

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func checksumOf(r io.Reader) (string, error) {
	h := sha256.New()
	_, err := io.Copy(h, r)
	return hex.EncodeToString(h.Sum(nil)), err
}

// Tag returns the short checksum by which a file is named after its content.
func Tag(data []byte) string { return checksum(data)[:12] }

func (f *folder) readManifest() error {
	f.was = manifest{}
	info, err := f.root.Lstat(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxManifestBytes {
		return f.inTheWay(manifestName)
	}
	data, err := f.root.ReadFile(manifestName)
	if err != nil || len(data) > 0 && !bytes.HasPrefix(data, []byte(manifestHeading)) {
		return f.inTheWay(manifestName)
	}
	for line := range strings.Lines(string(data)) {
		sum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		if len(sum) == hex.EncodedLen(sha256.Size) && fs.ValidPath(name) && name != "." {
			f.was[entry{name, sum}] = true
		}
	}
	return nil
}

func (m manifest) bytes() []byte {
	out := []byte(manifestHeading + "\n")
	for _, e := range slices.SortedFunc(maps.Keys(m), func(a, b entry) int { return strings.Compare(a.name+"\n"+a.sum, b.name+"\n"+b.sum) }) {
		out = fmt.Appendf(out, "%s  %s\n", e.sum, e.name)
	}
	return out
}

func (m manifest) names() (names []string) {
	for e := range m {
		names = append(names, e.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (m manifest) lists(name string) bool { return slices.Contains(m.names(), name) }

// hasAny reports whether a name is listed with one of some checksums.
func (m manifest) hasAny(name string, sums []string) bool {
	return slices.ContainsFunc(sums, func(sum string) bool { return m[entry{name, sum}] })
}

// keep copies the entries of one name from another manifest.
func (m manifest) keep(from manifest, name string) {
	for e := range from {
		if e.name == name {
			m[e] = true
		}
	}
}
