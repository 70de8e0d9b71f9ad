// Package vector reads the outlines and the points of a plan from DXF, GeoJSON and KML.
//
// A place is a geom.Vec2 with the file's x as X and its y as Z, so east and north, or longitude and latitude.
package vector

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/textfile"
)

// The limits of a file.
const (
	MaxBytes   = 64 << 20
	maxCorners = 4_000_000 // once its curves are divided and its blocks are placed
	farthest   = 1e12      // from the origin, in its own unit
)

// The formats.
const (
	DXF     = "DXF"
	GeoJSON = "GeoJSON"
	KML     = "KML"
)

// A File is what a drawing holds, in its own coordinates.
type File struct {
	Format string
	EPSG   int  // 0 if it states no system
	Unit   Unit // zero if it states none
	shapes []shape
	spent  int // against maxCorners
}

// A shape is one entity, feature or placemark, or a part of one. It has one of an area, a path and a mark, or is a circle, which has the last two.
type shape struct {
	layer, name string
	tags        []string // its other attributes' values
	area        *Area
	path        []geom.Vec2 // a closed one ends where it starts
	mark        *Mark
	unread      string // the kind of an entity that may be an outline, but can't be read
}

// An Area is some ground, less any holes.
type Area struct {
	Outline geom.Polygon
	Holes   []geom.Polygon
	Name    string // of its feature or placemark
}

// A Mark is a point, a circle or a placed block, such as stands for a tree.
type Mark struct {
	At     geom.Vec2
	Radius float64 // 0 for a point, and in degrees
}

// Read reads a file, in whichever format it is.
func Read(data []byte) (*File, error) {
	text, err := textOf(data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("it is empty")
	}
	f := &File{Format: formatOf(text)}
	switch f.Format {
	case DXF:
		err = f.readDXF(string(text))
	case GeoJSON:
		err = f.readGeoJSON(text)
	case KML:
		err = f.readKML(text)
	default:
		first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
		err = fmt.Errorf("it is not DXF, GeoJSON or KML: it starts with %.40q", first)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Resembles reports whether a file is meant for Read, by its name or its start.
func Resembles(name string, head []byte) bool {
	if slices.Contains([]string{".dxf", ".dwg", ".geojson", ".kml", ".kmz", ".shp", ".gpkg"}, strings.ToLower(path.Ext(name))) {
		return true
	}
	text, _ := textfile.Decode(head) // none, with an error
	format := formatOf(text)
	return format == DXF || format == KML && bytes.Contains(text, []byte("<kml")) ||
		format == GeoJSON && (bytes.Contains(text, []byte(`"coordinates"`)) || bytes.Contains(text, []byte(`"features"`)))
}

func formatOf(text []byte) string {
	switch text = bytes.TrimSpace(text); {
	case bytes.HasPrefix(text, []byte("{")):
		return GeoJSON
	case bytes.HasPrefix(text, []byte("<")):
		return KML
	case dxfStart.Match(text[:min(len(text), 100)]):
		return DXF
	}
	return ""
}

// otherFormats are the files that people have in place of ours, by how they start.
var otherFormats = []struct{ start, advice string }{
	{"AutoCAD Binary DXF", "it is a binary DXF: save it as an ASCII DXF"},
	{"AC10", "it is a DWG, whose format is not public: save it as an ASCII DXF"},
	{"\x00\x00\x27\x0a", "it is a shapefile: export it as GeoJSON"},
	{"SQLite format", "it is a GeoPackage: export the layer as GeoJSON"},
	{"%PDF", "it is a PDF, which has no coordinates: ask for the drawing as a DXF"},
}

func textOf(data []byte) (_ []byte, err error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MB: export only the layers that are needed", MaxBytes>>20)
	}
	for _, other := range otherFormats {
		if bytes.HasPrefix(data, []byte(other.start)) {
			return nil, errors.New(other.advice)
		}
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		if data, err = unzipKML(data); err != nil {
			return nil, fmt.Errorf("it is a zip archive, and not a sound KMZ: %w", err)
		}
	}
	return textfile.Decode(data)
}

// unzipKML returns the document of a KMZ, which is the first KML in it.
func unzipKML(data []byte) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return strings.EqualFold(path.Ext(f.Name), ".kml") })
	if i < 0 {
		return nil, errors.New("it holds no KML; unpack it, and name the drawing")
	}
	r, err := archive.File[i].Open()
	if err != nil {
		return nil, err
	}
	text, err := textfile.ReadAll(r, MaxBytes)
	return text, errors.Join(err, r.Close())
}

// places yields every corner and mark of a shape.
func (s shape) places(yield func(geom.Vec2) bool) {
	lists := [][]geom.Vec2{s.path}
	if s.mark != nil {
		lists = append(lists, []geom.Vec2{s.mark.At})
	}
	if s.area != nil {
		lists = append(lists, s.area.Outline)
		for _, hole := range s.area.Holes {
			lists = append(lists, hole)
		}
	}
	for _, list := range lists {
		for _, p := range list {
			if !yield(p) {
				return
			}
		}
	}
}

// add keeps a shape, within the file's limits.
func (f *File) add(s shape) error {
	count := 1
	for p := range s.places {
		if count++; !(p.Len() < farthest) {
			return fmt.Errorf("[%g, %g] is not a place on any map", p.X, p.Z)
		}
	}
	f.shapes = append(f.shapes, s)
	return f.spend(count)
}

var errTooMuch = fmt.Errorf("it has more than %d corners, which is the limit: export only the layers that are needed", maxCorners)

func (f *File) spend(corners int) error {
	if f.spent += corners; f.spent > maxCorners {
		return errTooMuch
	}
	return nil
}
