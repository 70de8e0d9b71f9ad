package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// signature is what shows, within the first headBytes of an index, that it is ours.
var signature = regexp.MustCompile(`"generator"\s*:\s*"` + Generator + `"`)

const headBytes = 4096

// A state is whose a name in the folder is.
type state int

const (
	free state = iota
	ours
	theirs
	theirsButEqual // to what we would write, so it serves as it is, and stays theirs
)

// state says whose a name is. sum is the checksum of what we would write there.
func (f *folder) state(name, sum string) state {
	info, err := f.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return free
	case err != nil || !info.Mode().IsRegular():
		return theirs
	}
	file, err := f.root.Open(name)
	if err != nil {
		return theirs
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, headBytes)) // an error recurs below
	present, err := checksumOf(io.MultiReader(bytes.NewReader(head), file))
	switch {
	case err != nil:
		return theirs
	case f.was[entry{name, present}]:
		return ours
	case name == Index && (signature.Match(head) || f.was.lists(Index) && cutShort(head)):
		return ours // damaged or edited, but a saved course, which a new run is meant to replace
	case sum != "" && path.Dir(name) == Data:
		return ours // no one else would hit on a name that holds our checksum
	case present == sum:
		return theirsButEqual
	}
	return theirs
}

// cutShort reports whether too little is left of an index for it to bear the signature.
func cutShort(head []byte) bool {
	const signedBy = 64 // bytes, within which we write it
	rest := bytes.Trim(head, "\x00")
	return len(rest) < signedBy && !bytes.Contains(rest, []byte("}"))
}

// place finds the name under which a file can be written.
func (f *folder) place(name, sum string) (string, state, error) {
	s := f.state(name, sum)
	if s != theirs {
		return name, s, nil
	}
	// Other files refer to the index and to those in subfolders, so these can't step aside.
	if name != Index && !strings.Contains(name, "/") {
		const tries = 99
		extension := path.Ext(name)
		for i := 1; i <= tries; i++ {
			other := fmt.Sprintf("%s.new%d%s", strings.TrimSuffix(name, extension), i, extension)
			if i == 1 {
				other = strings.TrimSuffix(name, extension) + ".new" + extension
			}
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
