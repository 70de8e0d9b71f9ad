package model

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/puttscape/puttscape/internal/base/textfile"
)

// A folder is where a model lies, and what has been read from it.
type folder struct {
	fsys     fs.FS
	base     string // the folder of the model's file within fsys
	files    map[string][]byte
	bytes    int
	listings map[string][]fs.DirEntry
	strays   []string // the URIs that lead outside it, for which files of the same names were found
}

// cause strips an error of its path, which the caller gives in the user's own spelling.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

func (f *folder) read(name string) ([]byte, error) {
	if data, known := f.files[name]; known {
		return data, nil
	}
	errHeavy := fmt.Errorf("%w of %d MB, for a model with its side files", textfile.ErrTooLarge, MaxBytes>>20)
	// Opening a pipe would wait for ever, so its kind is asked first.
	info, err := fs.Stat(f.fsys, path.Join(f.base, name))
	switch {
	case err != nil:
		return nil, cause(err)
	case info.IsDir():
		return nil, errors.New("this is a folder; name a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not an ordinary file")
	case info.Size() > int64(MaxBytes-f.bytes):
		return nil, errHeavy
	}
	data, err := fs.ReadFile(f.fsys, path.Join(f.base, name))
	if err != nil {
		return nil, cause(err)
	}
	f.files[name] = data
	f.bytes += len(data)
	return data, nil
}

// fetch returns the content of a data URI or of a side file. No other kind of URI is followed.
func (f *folder) fetch(uri string) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		return embedded(uri)
	}
	// The specification has names percent-encoded, but many exporters write them as they are.
	spellings := []string{uri}
	if decoded, err := url.PathUnescape(uri); err == nil {
		spellings = []string{decoded, uri}
	}
	for _, spelling := range spellings {
		name := path.Clean(strings.ReplaceAll(spelling, `\`, "/"))
		if !fs.ValidPath(name) || strings.Contains(name, ":") {
			return f.namesake(uri, path.Base(name))
		}
		data, err := f.read(f.onDisk(name))
		switch {
		case err == nil:
			return data, nil
		case errors.Is(err, fs.ErrNotExist):
		case strings.Contains(err.Error(), "escapes"): // os.Root exports no error for it
			return nil, fmt.Errorf("it refers to %.120q, which is a link out of its own folder; put the file itself there", uri)
		default:
			return nil, fmt.Errorf("its side file %.120q: %w", uri, err)
		}
	}
	return nil, missingError{spellings[0]}
}

// namesake returns the file beside the model that has the name of one outside its folder. Kits often keep
// the paths of the machine that they were made on.
func (f *folder) namesake(uri, name string) ([]byte, error) {
	if fs.ValidPath(name) && !strings.Contains(name, ":") {
		if data, err := f.read(f.onDisk(name)); err == nil {
			f.strays = append(f.strays, uri)
			return data, nil
		}
	}
	return nil, fmt.Errorf("it refers to %.120q, which is outside its own folder; put a copy of that file beside it", uri)
}

// A missingError names a side file that is not there.
type missingError struct{ name string }

func (e missingError) Error() string { return fmt.Sprintf("its side file %.120q is missing", e.name) }

// onDisk returns a path as the folder spells it. Kits are made where letter case and the form of accents don't matter.
func (f *folder) onDisk(name string) string {
	found := "."
	for step := range strings.SplitSeq(name, "/") {
		if _, listed := f.listings[found]; !listed {
			f.listings[found], _ = fs.ReadDir(f.fsys, path.Join(f.base, found)) // reading the file will report any fault
		}
		match, composed := "", norm.NFC.String(step)
		for _, entry := range f.listings[found] {
			if entry.Name() == step || match == "" && strings.EqualFold(norm.NFC.String(entry.Name()), composed) {
				match = entry.Name()
			}
		}
		if match == "" {
			return name
		}
		found = path.Join(found, match)
	}
	return found
}

func embedded(uri string) ([]byte, error) {
	_, text, found := strings.Cut(uri, ";base64,")
	if !found {
		return nil, damaged("a data URI is not in base64")
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil, damaged("%v", err)
	}
	return data, nil
}
