package course

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/textfile"
)

const (
	maxIndexBytes  = 512 << 20
	maxDataBytes   = 512 << 20
	maxFlightBytes = 128 << 20 // unzipped
	remakeHint     = "restore the file, or generate the course again from its recipe.toml"
)

// Load reads a saved course from its folder, or from the path of its course.json. Whatever the files
// hold, it returns an error or a course that is safe to draw and to play.
func Load(dir string) (*Course, error) { return LoadFS(disk{}, filepath.ToSlash(dir)) }

// LoadFS is Load for a course that is not on disk.
func LoadFS(files fs.FS, dir string) (*Course, error) {
	if files == nil {
		return nil, errNoFiles
	}
	dir, err := courseFolder(files, dir)
	if err != nil {
		return nil, err
	}
	return decodeCourse(dir, func(name string, maxBytes int64) ([]byte, error) {
		return readFile(files, joinPath(dir, name), maxBytes)
	})
}

var errNoFiles = errors.New("the file system is nil")

// A missingError names a course folder that is not there. It is an fs.ErrNotExist.
type missingError string

func (e missingError) Error() string {
	return string(e) + ": there is no such course folder; make one with puttscape generate"
}

func (missingError) Unwrap() error { return fs.ErrNotExist }

// courseFolder returns the course folder that the user means by a path.
func courseFolder(files fs.FS, name string) (string, error) {
	info, err := fs.Stat(files, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", missingError(name)
	case err != nil:
		return "", fmt.Errorf("%s: %w", name, safefile.Cause(err))
	case !info.IsDir() && path.Base(name) == folder.Index:
		return path.Dir(name), nil
	case !info.IsDir():
		return "", fmt.Errorf("%s: this is a file; name a course folder, which puttscape generate makes", name)
	}
	if _, err := fs.Stat(files, joinPath(name, folder.Index)); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s: this is not a course folder: it has no %s", name, folder.Index)
	}
	return name, nil
}

// savedRecipe returns the recipe that made a saved course.
func savedRecipe(files fs.FS, dir string) (Recipe, error) {
	c, err := LoadFS(files, dir)
	if err != nil {
		return Recipe{}, err
	}
	if c.source.recipe == "" {
		return Recipe{}, fmt.Errorf("%s: this course was saved without its recipe; name a recipe file", dir)
	}
	return c.source.parse(files, dir)
}

// parse reads the recipe of a course that was loaded from dir.
func (s source) parse(files fs.FS, dir string) (Recipe, error) {
	dir, err := courseFolder(files, dir)
	if err != nil {
		return Recipe{}, err
	}
	return parseRecipe(files, joinPath(dir, folder.Recipe), []byte(s.recipe), false)
}

// A loader reads one saved course.
type loader struct {
	dir  string
	read func(name string, maxBytes int64) ([]byte, error)
	text []byte // of course.json
}

func decodeCourse(dir string, read func(name string, maxBytes int64) ([]byte, error)) (*Course, error) {
	l := &loader{dir: dir, read: read}
	ix, err := l.index()
	if err != nil {
		return nil, err
	}
	if fault := ix.Data.validate(); fault != nil {
		return nil, l.invalid(fault)
	}
	c := ix.Course
	err = errors.Join(
		l.data(ix.Data.Ground.File, func(data []byte) (err error) {
			c.Ground, err = decodeGround(data, ix.Data.Ground)
			return err
		}),
		l.data(ix.Data.Plants.File, func(data []byte) (err error) {
			c.Plants, err = decodePlants(data, ix.Data.Plants)
			return err
		}),
		l.data(ix.Data.Flight.File, func(data []byte) (err error) {
			c.Flight, err = decodeFlight(data)
			return err
		}))
	if err == nil && ix.Data.Theme.File != "" {
		err = l.data(ix.Data.Theme.File, func(data []byte) (err error) {
			c.theme, err = decodeTheme(data)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	if fault := c.validate(); fault != nil {
		return nil, l.invalid(fault)
	}
	c.source = l.source(ix)
	c.theme, err = c.resolvedTheme() // the built-in one, if the folder has none of this name
	return c, err
}

func (l *loader) index() (*savedIndex, error) {
	data, err := l.read(folder.Index, maxIndexBytes)
	if err != nil {
		return nil, err
	}
	name := joinPath(l.dir, folder.Index)
	if l.text, err = textfile.Decode(data); err != nil {
		return nil, fmt.Errorf("%s: the course is damaged; %s: %w", name, remakeHint, err)
	}
	ix := &savedIndex{Course: &Course{}}
	err = json.Unmarshal(l.text, ix)
	if err != nil { // a newer format may well not fit our types, so its number comes first
		var head struct{ Format int }
		if json.Unmarshal(l.text, &head) != nil {
			return nil, l.malformed(err)
		}
		ix.Format = head.Format
	}
	switch {
	case ix.Format > savedFormat:
		return nil, fmt.Errorf("%s: the course is in format %d, and this Puttscape reads only up to format %d; use a newer Puttscape", name, ix.Format, savedFormat)
	case ix.Format < 1:
		return nil, fmt.Errorf(`%s: this is not a course that Puttscape saved: it has no "format" from 1 up`, name)
	case err != nil:
		return nil, l.malformed(err)
	}
	return ix, nil
}

// data reads a data file, which must match the checksum in its name.
func (l *loader) data(name string, decode func([]byte) error) error {
	data, err := l.read(name, maxDataBytes)
	if err != nil {
		return fmt.Errorf("%w; the course needs it, so %s", err, remakeHint)
	}
	if !strings.Contains(name, "-"+folder.Tag(data)+".") {
		err = errors.New("it has changed since it was saved")
	} else {
		err = decode(data)
	}
	if err != nil {
		return fmt.Errorf("%s: the course is damaged: %w; %s", joinPath(l.dir, name), err, remakeHint)
	}
	return nil
}

func decodeFlight(data []byte) (flight *camera.Flight, err error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if data, err = textfile.ReadAll(unzipped, maxFlightBytes); err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &flight)
	return flight, err
}

// source reads the course's inputs. A course needs none of them to be drawn, so one that is missing
// or has been edited is just left out.
func (l *loader) source(ix *savedIndex) source {
	if len(ix.Recipe) == 0 {
		return source{}
	}
	s := source{recipeHeading + strings.Join(ix.Recipe, "\n") + "\n", map[string][]byte{}}
	for _, name := range ix.Inputs {
		parts := strings.Split(name, "/")
		if !safeName(name) || len(parts) < 3 || parts[0] != folder.Inputs {
			continue
		}
		data, err := l.read(name, maxInputBytes)
		// The data files of a course that was revised bear their own checksums.
		if tag := folder.Tag(data); err == nil && (parts[1] == tag || strings.Contains(path.Base(name), "-"+tag+".")) {
			s.files[name] = data
		}
	}
	return s
}

// safeName reports whether a name from course.json stays inside the folder on every system.
func safeName(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsAny(name, "\\:\r\n")
}
