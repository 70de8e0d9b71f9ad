package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// signature is what shows, within the first headBytes of an index, that it is ours.
var signature = regexp.MustCompile(`"generator"\s*:\s*"` + Generator + `"`)

const headBytes = 4096

// A state says who owns a name in the folder.
type state int

const (
	free state = iota
	ours
	theirs
	theirsButEqual // equal to what we would write, so it is used as it is, and stays theirs
)

// state says who owns a name. sum is the checksum of what we would write there.
func (f *folder) state(name, sum string) state {
	info, err := f.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return free
	case err != nil || !info.Mode().IsRegular():
		return theirs
	}
	head, sums, err := f.checksums(name)
	switch {
	case err != nil:
		return theirs
	case f.was.hasAny(name, sums):
		return ours
	case name == Index && (signature.Match(head) || f.was.lists(Index) && tooShortToSign(head)):
		return ours // damaged or edited, but a saved course, which a new run is meant to replace
	case sum != "" && path.Dir(name) == Data:
		return ours // the name holds our checksum, so no one else chose it
	case slices.Contains(sums, sum):
		return theirsButEqual
	}
	return theirs
}

// checksums returns the start of a file and its checksum. For a text file that the manifest does not
// list as it is, it gives the checksums of its LineEndVariants too.
func (f *folder) checksums(name string) (head []byte, sums []string, err error) {
	file, err := f.root.Open(name)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	head, _ = io.ReadAll(io.LimitReader(file, headBytes)) // an error recurs below
	sum, err := checksumOf(io.MultiReader(bytes.NewReader(head), file))
	if sums = []string{sum}; err != nil || f.was[entry{name, sum}] || isBinary(head) {
		return head, sums, err
	}
	if data, ok := f.read(name); ok {
		for _, variant := range LineEndVariants(data)[1:] {
			sums = append(sums, checksum(variant))
		}
	}
	return head, sums, nil
}

// tooShortToSign reports whether an index is truncated before the end of its signature.
func tooShortToSign(head []byte) bool {
	const signedBy = 64 // bytes, within which we write it
	rest := bytes.Trim(head, "\x00")
	return len(rest) < signedBy && !bytes.Contains(rest, []byte("}"))
}

// mostNewNames is how many other names are tried for a file whose own is taken.
const mostNewNames = 99

// place finds the name under which a file can be written.
func (f *folder) place(name, sum string) (string, state, error) {
	s := f.state(name, sum)
	if s != theirs {
		return name, s, nil
	}
	// Other files refer to the index and to those in subfolders, so these can't take another name.
	if name != Index && !strings.Contains(name, "/") {
		for i := 1; i <= mostNewNames; i++ {
			other := safefile.NewName(name, i)
			if s := f.state(other, sum); s != theirs {
				return other, s, nil
			}
		}
	}
	return "", theirs, f.inTheWay(name)
}

func (f *folder) inTheWay(name string) error {
	if _, err := f.root.Lstat(name); err != nil {
		return fmt.Errorf("%s: can't write it: %w", f.path(name), safefile.Cause(err))
	}
	return fmt.Errorf("%s: this is yours or was edited, so it won't be replaced; move it, or choose another folder", f.path(name))
}
