package report

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/batch"
)

// manifestName lists the report's files, in the format of sha256sum.
const manifestName = "records/reports.sha256"

// A fileSet replaces the files of one report with the next's. It leaves alone a file that someone has
// edited, such as a CSV saved from a spreadsheet.
type fileSet struct {
	folder   *batch.Folder
	space    *batch.Workspace
	was, now manifest
	warnings []string
}

// A manifest is a set of lines, each a checksum and a name.
type manifest map[string]bool

func manifestLine(sum []byte, name string) string { return fmt.Sprintf("%x  %s", sum, name) }

func openFileSet(f *batch.Folder, space *batch.Workspace) *fileSet {
	s := &fileSet{folder: f, space: space, was: manifest{}, now: manifest{}}
	text, _ := os.ReadFile(f.Path(manifestName)) // without one, no file is taken for ours
	for line := range strings.Lines(string(text)) {
		s.was[strings.TrimSpace(line)] = true
	}
	return s
}

// put writes a file and returns its path.
func (s *fileSet) put(name string, write func(io.Writer) error) (string, error) {
	sum := sha256.New()
	commit, err := s.space.Stage(name, func(w io.Writer) error { return write(io.MultiWriter(w, sum)) })
	if err != nil {
		return "", err
	}
	at, extension := name, path.Ext(name)
	for {
		present, err := s.lineOf(at)
		if errors.Is(err, fs.ErrNotExist) || s.was[present] || present == manifestLine(sum.Sum(nil), at) {
			break
		} else if err != nil {
			return "", err
		}
		at = strings.TrimSuffix(at, extension) + ".new" + extension
	}
	if at != name {
		s.warnings = append(s.warnings, fmt.Sprintf("%s is yours or was edited, so it is left alone; the new one is %s", s.folder.Path(name), s.folder.Path(at)))
	}
	// The manifest comes first and keeps the old lines, so that after a kill every file is still known as ours.
	line := manifestLine(sum.Sum(nil), at)
	s.was[line], s.now[line] = true, true
	if err := s.save(s.was); err != nil {
		return "", err
	}
	return s.folder.Path(at), commit(at)
}

// lineOf returns the line that a file would have in the manifest. A file whose line ends version control
// has converted gets the line that it had before.
func (s *fileSet) lineOf(name string) (string, error) {
	file, err := os.Open(s.folder.Path(name))
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	line := manifestLine(sum.Sum(nil), name)
	if err != nil || s.was[line] {
		return line, err
	}
	data, err := os.ReadFile(file.Name())
	for _, variant := range folder.LineEndVariants(data) {
		if sum := sha256.Sum256(variant); s.was[manifestLine(sum[:], name)] {
			return manifestLine(sum[:], name), err
		}
	}
	return line, err
}

func (s *fileSet) save(lines manifest) error {
	return s.space.Write(manifestName, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(slices.Sorted(maps.Keys(lines)), "\n")+"\n")
		return err
	})
}

// close removes the files of earlier reports that this one has no use for.
func (s *fileSet) close() error {
	for line := range s.was {
		_, name, _ := strings.Cut(line, "  ")
		if s.now[line] || !fs.ValidPath(name) {
			continue
		}
		if present, _ := s.lineOf(name); present == line {
			if err := os.Remove(s.folder.Path(name)); err != nil {
				return err
			}
		}
	}
	return s.save(s.now)
}
