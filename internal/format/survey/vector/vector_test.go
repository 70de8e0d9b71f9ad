package vector

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

const (
	plotJSON = `{"type": "FeatureCollection", "name": "park", "features": [
{"type": "Feature", "properties": {"Name": "Plot", "use": "golf"}, "geometry": {"type": "Polygon", "coordinates": [
  [[9.5, 47.15], [9.501, 47.15], [9.501, 47.1505], [9.5, 47.1506], [9.5, 47.15]],
  [[9.5002, 47.1501], [9.5002, 47.1502], [9.5003, 47.1502], [9.5002, 47.1501]]]}},
{"type": "Feature", "properties": {"Name": "Oak"}, "geometry": {"type": "Point", "coordinates": [9.5005, 47.1503, 450]}}]}`
	plotKML = `<?xml version="1.0" encoding="ISO-8859-1"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder><name>park</name><Placemark><name>Plot</name>
<MultiGeometry><Polygon><outerBoundaryIs><LinearRing><coordinates>
9.5,47.15,0 9.501, 47.15, 0
9.501,47.1505 9.5,47.1506,0
</coordinates></LinearRing></outerBoundaryIs></Polygon></MultiGeometry></Placemark></Folder></Document></kml>`
)

var plot = geom.Polygon{{X: 9.5, Z: 47.15}, {X: 9.501, Z: 47.15}, {X: 9.501, Z: 47.1505}, {X: 9.5, Z: 47.1506}}

// enlarged brings degrees to about the size of metres.
func enlarged(l Layer) Layer {
	return l.Mapped(func(p geom.Vec2) geom.Vec2 { return p.Scale(1e5) }, 1)
}

func checkPlot(t *testing.T, f *File, layer string, holes int) {
	t.Helper()
	a := oneArea(t, enlarged(layerOf(t, f, layer)))
	want := oneArea(t, enlarged(Layer{shapes: []shape{{area: &Area{Outline: plot}}}}))
	if apart(a.Outline, want.Outline) > 1e-6 || len(a.Outline) != 4 || len(a.Holes) != holes {
		t.Errorf("%s, by %q: got %v", f.Format, layer, a)
	}
}

func TestReadsWhatGDALWrites(t *testing.T) {
	ogr2ogr, dir := testenv.Program(t, "ogr2ogr"), t.TempDir()
	source := filepath.Join(dir, "source.geojson")
	if err := os.WriteFile(source, []byte(plotJSON), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, layer string
		epsg        int
		options     []string
	}{
		{"multi.geojson", "golf", 4326, []string{"-nlt", "PROMOTE_TO_MULTI", "-dim", "XYZ"}},
		{"lines.geojson", "Plot", 25832, []string{"-a_srs", "EPSG:25832", "-nlt", "MULTILINESTRING", "-where", "Name = 'Plot'"}},
		{"plain.kml", "Plot", 4326, []string{"-f", "KML"}},
		{"zipped.kmz", "park", 4326, []string{"-f", "LIBKML", "-dsco", "DOC_KML=NO", "--config", "LIBKML_USE_DOC.KML", "no"}},
		{"hatch.dxf", "0", 0, nil},
	} {
		name := filepath.Join(dir, c.name)
		if out, err := exec.Command(ogr2ogr, append(c.options, name, source)...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", c.name, err, out)
		}
		f := mustRead(t, contents(t, name))
		checkPlot(t, f, c.layer, 1)
		if marks := f.Whole().Marks(); f.EPSG != c.epsg || c.epsg != 25832 && (len(marks) != 1 || marks[0].At != geom.Vec2{X: 9.5005, Z: 47.1503}) {
			t.Errorf("%s is in EPSG:%d, with the marks %v", c.name, f.EPSG, marks)
		}
	}
}

func TestKMLAsItIsTypedAndZipped(t *testing.T) {
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	w, _ := archive.Create("doc.kml")
	if _, err := w.Write([]byte(plotKML)); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	for _, text := range []string{plotKML, "\uFEFF\r\n" + strings.ReplaceAll(plotKML, "\n", "\r\n"), zipped.String()} {
		checkPlot(t, mustRead(t, text), "PARK", 0)
	}
}

func TestGeoJSONWithNoSystemIsInDegreesOnlyIfItCouldBe(t *testing.T) {
	for coordinates, want := range map[string]int{
		"[9.5, 47.1], [9.501, 47.1], [9.5, 47.101]": 4326, "[0, 0], [60, 0], [0, 40]": 0, "[556440, 5394932], [556440.2, 5394932], [556440, 5394932.2]": 0,
	} {
		if f := mustRead(t, `{"type": "Polygon", "coordinates": [[`+coordinates+`]]}`); f.EPSG != want {
			t.Errorf("%s is in EPSG:%d", coordinates, f.EPSG)
		}
	}
}

func TestAMissingLayerListsThoseThatThereAre(t *testing.T) {
	_, err := mustRead(t, plotJSON).Layer("Plat")
	if err == nil || !strings.HasSuffix(err.Error(), `only "park", "Plot", "Oak"; did you mean "Plot"?`) {
		t.Errorf("got %v", err)
	}
}

var faulty = map[string]string{
	"AC1032\x00\x00\x00":                                   "it is a DWG",
	"x,y\n1,2\n":                                           "not DXF, GeoJSON or KML",
	"PK\x03\x04 and no more":                               "not a sound KMZ",
	"<LandXML/>":                                           `holds "LandXML"`,
	`{"holes": []}`:                                        "not GeoJSON",
	"{\n\"type\": \"Feature\",\n}":                         "line 3: it is not JSON",
	strings.Replace(plotJSON, "9.501, ", "", 1):            "feature 1: its coordinates are not those of a Polygon",
	strings.Replace(plotJSON, "9.501", "null", 1):          "feature 1: its coordinates",
	strings.Replace(plotJSON, "9.5005", `"9.5005"`, 1):     "feature 2: its coordinates",
	strings.Replace(plotJSON, `"Point"`, `"Circle"`, 1):    `feature 2: "Circle" is not a type`,
	strings.Replace(plotKML, "9.5,47.1506", "9,5,47,1", 1): `line 5: "9,5,47,1,0" is not a longitude`,
	strings.Replace(plotKML, "</Polygon>", "", 1):          "line 6: it is not sound XML",
	dxf("", square(0, 10))[:120]:                           "cut short",
	dxf("", "0 LINE 10 1O"):                                `line 14: "1O" is not a number`,
	dxf("", "0 LINE 10 1e300"):                             "line 12: LINE: [1e+300, 0] is not a place",

	`{"type": "Point", "coordinates": [1, 2], "crs": {"properties": {"name": "ESRI:102719"}}}`:    `"ESRI:102719", has no EPSG code`,
	`{"type": "Point", "coordinates": [556440, 2], "crs": {"properties": {"name": "EPSG:4326"}}}`: "not those of a plot in degrees",
	dxf("0 BLOCK 2 A 0 INSERT 2 a 0 ENDBLK", "0 INSERT 2 A"):                                      `the block "a" holds itself`,
	"0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n19\n0\nENDSEC\n" + dxf("", square(0, 10)):           "$INSUNITS is 19",
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range faulty {
		if _, err := Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, data := range map[string][]byte{
		"limit of 64 MB":       make([]byte, MaxBytes+1),
		"than 4000000 corners": []byte(dxf("0 BLOCK 2 A 0 CIRCLE 40 99 0 ENDBLK", "0 INSERT 2 A 70 30000 71 30000")),
	} {
		if _, err := Read(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range faulty {
		f.Add([]byte(text))
	}
	f.Add([]byte(plotJSON))
	f.Add([]byte(plotKML))
	f.Add([]byte(dxf("0 BLOCK 2 A 10 1 0 CIRCLE 40 2 0 ENDBLK", square(0, 10), "0 INSERT 2 A 41 2 50 30 70 2 44 9 230 -1", "0 ELLIPSE 11 4 40 0.5",
		"0 LWPOLYLINE 70 1 10 0 20 0 42 1 10 5 20 0", "0 POLYLINE 70 1 0 VERTEX 10 1 42 2 0 VERTEX 20 3 0 SEQEND",
		"0 SPLINE 71 1 40 0 40 0 40 1 40 1 10 0 10 4", "0 HATCH 92 1 72 2 40 3 50 0 51 360 73 0 72 3 11 2 40 1 92 2 10 0 10 4 10 4 20 4 75 0")))
	f.Fuzz(func(t *testing.T, data []byte) {
		Resembles("", data)
		file, err := Read(data)
		if err != nil {
			return
		}
		for _, l := range file.Layers() {
			l.Marks()
			areas, _, _ := l.Areas()
			for _, a := range areas {
				if len(a.Outline) < 3 || !(geom.Bounds(a.Outline...).Size().Len() < 3*farthest) {
					t.Fatalf("the outline %v", a.Outline)
				}
			}
		}
	})
}
