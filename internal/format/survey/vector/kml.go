package vector

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
)

// A kmlFolder is the root, a Document or a Folder.
type kmlFolder struct {
	XMLName    xml.Name
	Name       string         `xml:"name"`
	Documents  []kmlFolder    `xml:"Document"`
	Folders    []kmlFolder    `xml:"Folder"`
	Placemarks []kmlPlacemark `xml:"Placemark"`
	Links      []struct{}     `xml:"NetworkLink"`
}

type kmlPlacemark struct {
	Name   string   `xml:"name"`
	Data   []string `xml:"ExtendedData>Data>value"`
	Fields []string `xml:"ExtendedData>SchemaData>SimpleData"`
	kmlGeometry
}

type kmlGeometry struct {
	Points   []kmlPlaces `xml:"Point>coordinates"`
	Lines    []kmlPlaces `xml:"LineString>coordinates"`
	Rings    []kmlPlaces `xml:"LinearRing>coordinates"`
	Polygons []struct {
		Outer kmlPlaces   `xml:"outerBoundaryIs>LinearRing>coordinates"`
		Inner []kmlPlaces `xml:"innerBoundaryIs>LinearRing>coordinates"`
	} `xml:"Polygon"`
	Parts []kmlGeometry `xml:"MultiGeometry"`
}

// kmlPlaces are the content of a coordinates element.
type kmlPlaces []geom.Vec2

// Google Earth lets a tuple have spaces round its commas.
var spacedComma = regexp.MustCompile(`\s*,\s*`)

func (places *kmlPlaces) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	line, _ := d.InputPos()
	var text string
	if err := d.DecodeElement(&text, &start); err != nil {
		return err
	}
	for _, tuple := range strings.Fields(spacedComma.ReplaceAllString(text, ",")) {
		parts := append(strings.Split(strings.TrimSuffix(tuple, ","), ","), "")
		lon, lonErr := strconv.ParseFloat(parts[0], 64)
		lat, latErr := strconv.ParseFloat(parts[1], 64)
		if lonErr != nil || latErr != nil || len(parts) > 4 || !(math.Abs(lon) <= 360 && math.Abs(lat) <= 180) {
			line += strings.Count(text[:max(strings.Index(text, tuple), 0)], "\n")
			return fmt.Errorf("line %d: %.60q is not a longitude, a latitude and perhaps a height, with decimal points and commas between", line, tuple)
		}
		*places = append(*places, geom.Vec2{X: lon, Z: lat})
	}
	return nil
}

func (f *File) readKML(text []byte) error {
	d := xml.NewDecoder(bytes.NewReader(bytes.TrimRight(text, " \t\n")))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	d.Entity = xml.HTMLEntity
	var root kmlFolder
	if err := d.Decode(&root); err != nil {
		if e, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return fmt.Errorf("line %d: it is not sound XML: %s", e.Line, e.Msg)
		} else if errors.Is(err, io.EOF) {
			return errors.New("it is XML with nothing in it")
		}
		return err
	}
	if kind := root.XMLName.Local; kind != "kml" && kind != "Document" && kind != "Folder" {
		return fmt.Errorf("it is XML, but it holds %.40q and not KML: export the outlines as KML, GeoJSON or DXF", kind)
	}
	f.EPSG = crs.WGS84
	return f.addFolder(root, "placemarks", new(int))
}

// addFolder adds the placemarks of a folder and of those in it. Each is on the layer of the nearest that has a name.
func (f *File) addFolder(folder kmlFolder, layer string, count *int) error {
	layer = cmp.Or(strings.TrimSpace(folder.Name), layer)
	if folder.Links != nil {
		if err := f.add(shape{layer: layer, unread: "NetworkLink"}); err != nil {
			return err
		}
	}
	for _, p := range folder.Placemarks {
		*count++
		s := shape{layer: layer, name: cmp.Or(strings.TrimSpace(p.Name), fmt.Sprint("placemark ", *count)), tags: append(p.Data, p.Fields...)}
		for _, part := range p.shapes(s, nil) {
			if err := f.add(part); err != nil {
				return err
			}
		}
	}
	for _, inner := range append(folder.Documents, folder.Folders...) {
		if err := f.addFolder(inner, layer, count); err != nil {
			return err
		}
	}
	return nil
}

// shapes appends the geometry's parts, each with the names of a shape.
func (g kmlGeometry) shapes(named shape, all []shape) []shape {
	add := func(area *Area, path []geom.Vec2, mark *Mark) {
		named.area, named.path, named.mark = area, path, mark
		all = append(all, named)
	}
	for _, places := range g.Points {
		for _, p := range places {
			add(nil, nil, &Mark{At: p})
		}
	}
	for _, places := range g.Lines {
		add(nil, places, nil)
	}
	for _, places := range g.Rings {
		add(&Area{Outline: geom.Polygon(places)}, nil, nil)
	}
	for _, polygon := range g.Polygons {
		area := &Area{Outline: geom.Polygon(polygon.Outer)}
		for _, hole := range polygon.Inner {
			area.Holes = append(area.Holes, geom.Polygon(hole))
		}
		add(area, nil, nil)
	}
	for _, part := range g.Parts {
		all = part.shapes(named, all)
	}
	return all
}
