package coursefile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/gen/audit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	maxIndexBytes  = 512 << 20
	maxDataBytes   = 512 << 20
	maxFlightBytes = 128 << 20 // unzipped
	remakeHint     = "restore the file, or generate the course again from its recipe.toml"
)

// A loader reads one saved course.
type loader struct {
	dir  string
	read func(name string, maxBytes int64) ([]byte, error)
	text []byte // of course.json

	assets     map[string][]byte // those that have been read and found whole
	assetBytes int64
}

// Decode reads the course whose files read gives, by their names within it. Errors name them as in the folder dir.
// Whatever the files hold, it returns an error or a valid course.
func Decode(dir string, read func(name string, maxBytes int64) ([]byte, error)) (*site.Course, error) {
	l := &loader{dir: dir, read: read, assets: map[string][]byte{}}
	ix, err := l.index()
	if err != nil {
		return nil, err
	}
	if err := ix.Data.validate(); err != nil {
		return nil, l.invalid(err)
	}
	c := ix.Course
	if err := l.dataFiles(c, ix.Data); err != nil {
		return nil, err
	}
	if err := l.models(c.Ledger.Models); err != nil {
		return nil, err
	}
	if c.Theme, err = theme.Resolve(c.ThemeName, c.Theme); err != nil {
		return nil, l.invalid(&site.Fault{Key: "theme", Message: "is unknown: " + err.Error()})
	}
	if err := c.Validate(); err != nil {
		return nil, l.invalid(err)
	}
	// A folder with no ids has an audit that leaves out the bypasses.
	if ix.Data.IDs.File == "" && len(c.Bypasses) > 0 {
		c.Audit = audit.WithClimbs(*c)
	}
	c.Source = l.source(ix)
	return new(c.WithIDs()), nil
}

func (l *loader) path(name string) string { return filepath.ToSlash(filepath.Join(l.dir, name)) }

// dataFiles fills in the parts of a course that are not in course.json.
func (l *loader) dataFiles(c *site.Course, d dataIndex) error {
	err := errors.Join(
		l.data(d.Ground.File, func(data []byte) (err error) {
			c.Ground, err = decodeGround(data, d.Ground, nil)
			return err
		}),
		l.data(d.Plants.File, func(data []byte) (err error) {
			c.Plants, err = decodePlants(data, d.Plants)
			return err
		}),
		l.data(d.Flight.File, func(data []byte) error {
			text, err := decompress(data, maxFlightBytes)
			return cmp.Or(err, json.Unmarshal(text, &c.Flight))
		}))
	if err == nil && d.Existing.File != "" {
		err = l.data(d.Existing.File, func(data []byte) (err error) {
			c.Existing, err = decodeGround(data, d.Ground, c.Ground)
			return err
		})
	}
	if err == nil && d.IDs.File != "" {
		err = l.data(d.IDs.File, func(data []byte) error { return decodeIDs(data, c.Plants) })
	}
	if err == nil && d.Theme.File != "" {
		c.Theme, err = l.theme(d.Theme)
	}
	return err
}

func (l *loader) index() (*savedIndex, error) {
	data, err := l.read(folder.Index, maxIndexBytes)
	if err != nil {
		return nil, err
	}
	name := l.path(folder.Index)
	if l.text, err = textfile.Decode(data); err != nil {
		return nil, fmt.Errorf("%s: the course is damaged; %s: %w", name, remakeHint, err)
	}
	ix := &savedIndex{Course: &site.Course{}}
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
		return fmt.Errorf("%s: the course is damaged: %w; %s", l.path(name), err, remakeHint)
	}
	return nil
}

// source reads the course's inputs. A course needs none of them to be drawn, so one that is missing
// or has been edited is just left out.
func (l *loader) source(ix *savedIndex) site.Source {
	if len(ix.Recipe) == 0 {
		return site.Source{}
	}
	s := site.Source{Recipe: RecipeHeading + strings.Join(ix.Recipe, "\n") + "\n", Files: map[string][]byte{}}
	for _, name := range ix.Inputs {
		parts := strings.Split(name, "/")
		if !safeName(name) || len(parts) < 3 || parts[0] != folder.Inputs {
			continue
		}
		data, err := l.read(name, dimension.MaxRasterBytes)
		// The data files of a course that was revised bear their own checksums.
		if tag := folder.Tag(data); err == nil && (parts[1] == tag || strings.Contains(path.Base(name), "-"+tag+".")) {
			s.Files[name] = data
		}
	}
	for _, group := range byFolder(slices.DeleteFunc(slices.Clone(ix.Inputs), func(name string) bool { return !IsAsset(name) })) {
		if l.readAsset(group) == nil {
			for _, name := range group {
				s.Files[name] = l.assets[name]
			}
		}
	}
	return s
}

// safeName reports whether a name from course.json stays inside the folder on every system.
func safeName(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsAny(name, "\\:\r\n")
}
