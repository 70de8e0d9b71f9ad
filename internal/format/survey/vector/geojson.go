package vector

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
)

// A geoObject is a collection, a feature or a geometry. Package geojson reads the simple geometries. The rest is read
// here, so that a fault can name its feature.
type geoObject struct {
	Type       string
	Name       any
	ID         any
	CRS        *struct{ Properties struct{ Name, Code any } } // from before RFC 7946, and still written by GDAL and QGIS
	Features   []geoObject
	Properties any
	Geometry   *geoObject
	Geometries []geoObject

	Coordinates json.RawMessage
}

func (f *File) readGeoJSON(text []byte) error {
	var top geoObject
	if err := json.Unmarshal(text, &top); err != nil {
		lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
		if e, ok := errors.AsType[*json.SyntaxError](err); ok {
			return fmt.Errorf("line %d: it is not JSON: %w", lineAt(e.Offset-1), err)
		} else if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("line %d: it is not GeoJSON: %.60q can't be a JSON %s", lineAt(e.Offset), e.Field, e.Value)
		}
		return err
	}
	features := top.Features
	switch top.Type {
	case "FeatureCollection":
	case "Feature":
		features = []geoObject{top}
	case "", "Topology":
		return errors.New(`it is JSON, but not GeoJSON, which has a "type" such as "FeatureCollection"`)
	default:
		features = []geoObject{{Geometry: &top}}
	}
	for i, feature := range features {
		s := feature.label(cmp.Or(plainText(top.Name), "features"), i+1)
		if err := f.addGeometry(s, feature.Geometry); errors.Is(err, errTooMuch) {
			return err
		} else if err != nil {
			return fmt.Errorf("feature %d: %w", i+1, err)
		}
	}
	return f.settleSystem(top)
}

// label returns a shape with a feature's names.
func (o geoObject) label(collection string, number int) (s shape) {
	properties, _ := o.Properties.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		switch text := plainText(properties[key]); {
		case text == "":
		case strings.EqualFold(key, "layer"):
			s.layer = text
		case strings.EqualFold(key, "name"):
			s.name = text
		default:
			s.tags = append(s.tags, text)
		}
	}
	s.layer, s.name = cmp.Or(s.layer, collection), cmp.Or(s.name, plainText(o.ID), fmt.Sprint("feature ", number))
	return s
}

// plainText returns a string or a number as text, and "" for any other value.
func plainText(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case float64:
		return fmt.Sprintf("%.15g", v)
	}
	return ""
}

func (f *File) addGeometry(s shape, o *geoObject) error {
	if o == nil {
		return nil
	}
	if o.Type == "GeometryCollection" {
		for _, part := range o.Geometries {
			if err := f.addGeometry(s, &part); err != nil {
				return err
			}
		}
		return nil
	}
	plain, _ := json.Marshal(map[string]any{"type": o.Type, "coordinates": o.Coordinates}) // both came from JSON
	g, err := geojson.UnmarshalGeometry(plain)
	if errors.Is(err, geojson.ErrInvalidGeometry) {
		return fmt.Errorf("%.40q is not a type of geometry", o.Type)
	} else if err != nil || bytes.Contains(o.Coordinates, []byte("null")) || o.Coordinates == nil || shortPosition.Match(o.Coordinates) {
		return fmt.Errorf("its coordinates are not those of a %s: look for a missing number, a number in quotes, or too few or too many brackets", o.Type)
	}
	return f.addParts(s, g.Coordinates)
}

// shortPosition finds a position with one number, which package geojson would take to be on the equator.
var shortPosition = regexp.MustCompile(`\[[^\[\],]*\d[^\[\],]*\]|,\s*\[\s*\]|\[\s*\]\s*,`)

func (f *File) addParts(s shape, g orb.Geometry) error {
	place := func(p orb.Point) geom.Vec2 { return geom.Vec2{X: p[0], Z: p[1]} }
	var parts []orb.Geometry
	switch g := g.(type) {
	case orb.Point:
		s.mark = &Mark{At: place(g)}
		return f.add(s)
	case orb.LineString:
		s.path = lists.Map(g, place)
		return f.add(s)
	case orb.Polygon:
		if rings := lists.Map(g, func(r orb.Ring) geom.Polygon { return lists.Map(r, place) }); len(rings) > 0 {
			s.area = &Area{Outline: rings[0], Holes: rings[1:]}
		}
		return f.add(s)
	case orb.MultiPoint:
		parts = lists.Map(g, func(p orb.Point) orb.Geometry { return p })
	case orb.MultiLineString:
		parts = lists.Map(g, func(l orb.LineString) orb.Geometry { return l })
	case orb.MultiPolygon:
		parts = lists.Map(g, func(p orb.Polygon) orb.Geometry { return p })
	}
	for _, part := range parts {
		if err := f.addParts(s, part); err != nil {
			return err
		}
	}
	return nil
}

// settleSystem takes the system that the file names. With none GeoJSON is in degrees, but programs write
// a drawing's own coordinates that way too.
func (f *File) settleSystem(top geoObject) error {
	if top.CRS != nil {
		name := cmp.Or(plainText(top.CRS.Properties.Name), plainText(top.CRS.Properties.Code))
		code, ok := crs.Parse(name)
		if !ok {
			return fmt.Errorf("its system, %.80q, has no EPSG code: export it in degrees, as EPSG:4326", name)
		}
		if f.EPSG = code; !crs.InDegrees(code) {
			return nil
		}
	}
	switch {
	case f.couldBeDegrees():
		f.EPSG = cmp.Or(f.EPSG, crs.WGS84)
	case f.EPSG != 0:
		return fmt.Errorf("it says that it is in %s, but its coordinates are not those of a plot in degrees: export it with its true system", crs.Name(f.EPSG))
	}
	return nil
}

// couldBeDegrees reports whether every place is on the globe, and unless they are all points, some shape is smaller than a province.
func (f *File) couldBeDegrees() bool {
	const largest = 0.5 // degrees
	small, large := false, false
	for _, s := range f.shapes {
		b, ok := Layer{shapes: []shape{s}}.Bounds()
		// A latitude past 90 may be a longitude in the wrong place, which is told when it is projected.
		if max(math.Abs(b.Min.X), math.Abs(b.Max.X), math.Abs(b.Min.Z), math.Abs(b.Max.Z)) > 180 {
			return false
		}
		if ok && s.mark == nil {
			small, large = small || b.Size().Len() < largest, large || b.Size().Len() >= largest
		}
	}
	return small || !large
}
