package course

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
)

// plotDXF is 44 by 32 with one side bowed out, and states no unit. It has an easement, and two ponds on it and one off it.
func plotDXF(t *testing.T) string { return projectFile(t, "cmd/puttscape/testdata/plot.dxf") }

// plotArea is that of its rectangle, and of the segment of a circle of radius 34 on a chord of 32.
var plotArea = 44*32 + 34*34*math.Asin(16.0/34) - 16*30

// In UTM zone 32N, by GDAL, its first corner is at 537906.2357, 5221954.5456, and it has 4633.89 m² with a hole.
const plotInDegrees = `{"type": "Polygon", "coordinates": [[[9.5, 47.15], [9.501, 47.15], [9.501, 47.1505], [9.5, 47.1506], [9.5, 47.15]],
	[[9.5002, 47.1501], [9.5002, 47.1502], [9.5003, 47.1502], [9.5002, 47.1501]]]}`

func drawings(t *testing.T, recipe string) fstest.MapFS {
	in := func(unit int) string {
		return fmt.Sprintf("0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n%d\n0\nENDSEC\n", unit) + plotDXF(t)
	}
	projected := func(code int) string {
		return fmt.Sprintf(`{"type": "Polygon", "crs": {"properties": {"name": "EPSG:%d"}}, "coordinates": [[[500000, 5e6], [500050, 5e6], [500000, 5000040]]]}`, code)
	}
	flatIn := func(code int) string {
		header := grid.Header{Cols: 20, Rows: 20, West: 537850, North: 5222090, CellX: 10, CellY: 10, System: grid.System{EPSG: code, Unit: 1}}
		return string((&grid.Raster{Header: header, Heights: make([]float32, 400)}).GeoTIFF())
	}
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"r.toml": recipe, "plot.dxf": plotDXF(t), "inches.dxf": in(1), "feet.dxf": in(2), "metres.dxf": in(6), "plot.geojson": plotInDegrees,
		"utm.geojson": projected(25832), "plane.geojson": projected(2264),
		"points.xyz": "0 0 1\n99 0 1\n0 99 1\n", "etrs.tif": flatIn(25832), "plane.tif": flatIn(2264),
		"far.dxf":     strings.NewReplacer("10\n0\n", "10\n1455000\n", "10\n44\n", "10\n1455044\n").Replace(in(2)),
		"open.dxf":    strings.Replace(plotDXF(t), "70\n1\n", "70\n0\n", 1),
		"crossed.dxf": strings.Replace(plotDXF(t), "10\n0\n20\n32\n", "10\n20\n20\n-9\n", 1),
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func resolvedWithDrawings(t *testing.T, text string) (Recipe, error) {
	t.Helper()
	r, err := ReadRecipeFS(drawings(t, text), "r.toml")
	if err != nil {
		t.Fatal(err)
	}
	return r.resolved()
}

func TestABoundaryIsReadInItsUnitAndItsSystem(t *testing.T) {
	const foot, surveyFoot, property = 0.3048, 1200.0 / 3937, "\nsite.boundary_layer = 'property'"
	for _, c := range []struct {
		recipe  string
		area    float64
		epsg    int
		warning string
	}{
		{"site.boundary_file = 'plot.dxf'" + property, plotArea, 0, ""},
		{"units = 'ft'\nsite.boundary_file = 'plot.dxf'" + property, plotArea * foot * foot, 0, ""},
		{"units = 'ft'\nsite.boundary_file = 'metres.dxf'" + property, plotArea, 0, ""},
		{"site.boundary_file = 'feet.dxf'" + property, plotArea * foot * foot, 0, ""},
		{"site.boundary_file = 'feet.dxf'\nsite.drawing_units = 'm'\nsite.crs = 'EPSG:2264'" + property, plotArea, 2264, ""},
		{"site.boundary_file = 'inches.dxf'" + property, plotArea, 0, "says that it is in inches"},
		{"units = 'ft'\npond = [{layer = 'WATER'}]\nsite.boundary_file = 'plot.dxf'" + property, plotArea * foot * foot, 0, "under the 21.5 ft² that a pond needs"},
		{"site.boundary_file = 'plot.geojson'", 4633.89, 32632, ""},
		{"site.boundary_file = 'plot.geojson'\nterrain.heightmap = 'etrs.tif'", 4633.89, 25832, ""},
		{"units = 'ft'\nsite.boundary_file = 'utm.geojson'", 1000, 25832, ""},
		{"site.boundary_file = 'utm.geojson'\nsite.crs = '32632'", 1000, 32632, ""},
		{"units = 'us-ft'\nsite.boundary_file = 'plane.geojson'", 1000 * surveyFoot * surveyFoot, 2264, "so it is read in US survey feet"},
	} {
		r, err := resolvedWithDrawings(t, c.recipe)
		if err != nil {
			t.Errorf("%s\ngives %v", c.recipe, err)
			continue
		}
		s, warnings := r.settings(), fmt.Sprint(r.drawn.Warnings)
		if area := s.Boundary().Area(); math.Abs(area/c.area-1) > 2e-4 || s.EPSG != c.epsg || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "[]" {
			t.Errorf("%s\ngives %g m² in EPSG:%d, with the warnings %s", c.recipe, area, s.EPSG, warnings)
		}
	}
	r, _ := resolvedWithDrawings(t, "site.boundary_file = 'plot.geojson'")
	if s := r.settings().Site; math.Hypot(s.Boundary[0][0]-537906.2357, s.Boundary[0][1]-5221954.5456) > 0.001 || len(s.KeepClear) != 1 {
		t.Errorf("the boundary is %v, and %v is kept clear", s.Boundary, s.KeepClear)
	}
	r, _ = resolvedWithDrawings(t, "units = 'us-ft'\nsite.boundary_file = 'far.dxf'"+property)
	if corner := r.settings().Site.Boundary[1]; math.Abs(corner[0]-1455044*surveyFoot) > 1e-4 {
		t.Errorf("in a recipe in survey feet, 1455044 feet are %v m", corner[0])
	}
}

func TestFaultsOfDrawingsAreNamed(t *testing.T) {
	const plot = "[site]\nboundary_file = 'plot.dxf'\nboundary_layer = 'PROPERTY'\n"
	for text, want := range map[string]string{
		"site.boundary_file = 'none.dxf'\nsite.gate = [0, 0]":                  "1:22: site.boundary_file: none.dxf: ",
		"site.boundary_file = 'plot.dxf'":                                      `which is the boundary: "PROPERTY" (1494 m²), "EASEMENT" (117 m²), "WATER" (3 outlines, of up to 78 m²)`,
		"site.boundary_file = 'plot.dxf'\nsite.boundary_layer = 'PROPERTIE'":   `2:23: site.boundary_layer: plot.dxf: it has no layer "PROPERTIE"`,
		"site.boundary_file = 'plot.dxf'\nsite.boundary_layer = 'WATER'":       "3 outlines could be the boundary, so put the boundary on a layer of its own: 78 m² at [90, 90], 28 m² at [40, 16]",
		"site.boundary_file = 'open.dxf'\nsite.boundary_layer = 'PROPERTY'":    "gap of 32.00 from [0.00, 0.00] to [0.00, 32.00]",
		"site.boundary_file = 'crossed.dxf'\nsite.boundary_layer = 'PROPERTY'": "crosses itself between [0.00, 0.00] and [44.00, 0.00]",
		plot + "drawing_units = 'km'":                                          "past the limit of 2000 m a side; the drawing is read in kilometres",
		plot + "drawing_units = 'furlongs'":                                    "site.drawing_units: can't be",
		plot + "size = [9, 9]":                                                 "one of a size, a boundary and a boundary_file",
		plot + "gate = [20, 9]":                                                "site.gate: is 9.0 m from the boundary",
		plot + "keep_clear_file = 'plot.geojson'":                              `the site is in coordinates of its own: say which system that is with site.crs, such as "EPSG:32632"`,
		plot + "keep_clear_file = 'utm.geojson'":                               "none of its outlines is on the site",
		plot + "[[pond]]\nlayer = 'WATER'\nradius = 2":                         "has no outline, centre or radius of its own",
		"[[pond]]\nlayer = 'WATER'":                                            "pond.layer: needs a file here",
		"site.boundary_layer = 'A'":                                            "needs site.boundary_file",
		"site.keep_clear_layers = ['A']":                                       "needs site.keep_clear_file",
		"site.crs = 'EPSG:32632'\nterrain.heightmap = 'etrs.tif'":              "but the heightmap says that it is in ETRS89 / UTM zone 32N",
		"site.crs = 'EPSG:4326'":                                               "doesn't keep lengths",
		"site.boundary_file = 'plot.geojson'\nterrain.heightmap = 'plane.tif'": "EPSG:2264 is not among the systems that can be converted",
		"site.boundary_file = 'plot.geojson'\nsite.crs = 'EPSG:32611'":         "[9.5, 47.15] is far from the ground that WGS 84 / UTM zone 11N (EPSG:32611) covers",
		"site.boundary_file = 'plot.geojson'\nterrain.points = 'points.xyz'":   "the survey doesn't state its system",
	} {
		if _, err := resolvedWithDrawings(t, text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s\nwant %q, got %v", text, want, err)
		}
	}
}

func TestACourseFromADrawingIsRemadeAndRevisedFromItsFolderAlone(t *testing.T) {
	generate := func(files fstest.MapFS, name string) (*Course, map[string][]byte) {
		t.Helper()
		r, err := ReadRecipeFS(files, name)
		if err != nil {
			t.Fatal(err)
		}
		c, err := Generate(t.Context(), r, Options{})
		if err != nil {
			t.Fatal(err)
		}
		saved, err := c.Files()
		if err != nil {
			t.Fatal(err)
		}
		return c, saved
	}
	c, saved := generate(drawings(t, `holes.count = 1
landmarks.count = 0
terrain = {relief = 0, streams = 0}
site = {boundary_file = 'plot.dxf', boundary_layer = 'PROPERTY', keep_clear_layers = ['EASEMENT'], crs = 'EPSG:25832'}
pond = [{layer = 'WATER'}]`), "r.toml")
	holdsWater := func(c *Course, x, y float64) bool {
		p := geom.Vec2{X: x - c.Site.Origin[0], Z: c.Site.Origin[1] - y}
		return slices.ContainsFunc(c.Ponds, func(pond Pond) bool { return pond.Shore.Contains(p) })
	}
	if math.Abs(c.Site.Boundary.Area()-plotArea) > 0.2 || len(c.Site.KeepClear) != 1 || len(c.Ponds) != 2 || !holdsWater(c, 40, 16) || !holdsWater(c, 20, 26) || c.Site.EPSG != 25832 {
		t.Errorf("the site has %g m² in EPSG:%d, %d areas kept clear and %d ponds", c.Site.Boundary.Area(), c.Site.EPSG, len(c.Site.KeepClear), len(c.Ponds))
	}
	folder := fstest.MapFS{"b.toml": {Data: []byte("revise = {from = 'out', remove = ['" + c.Ponds[0].ID + "']}")}}
	for name, data := range saved {
		folder["out/"+name] = &fstest.MapFile{Data: data}
	}
	if _, again := generate(folder, "out"); !maps.EqualFunc(saved, again, bytes.Equal) {
		t.Error("it is not the same when it is made again")
	}
	revised, _ := generate(folder, "b.toml")
	if len(revised.Ponds) != 1 || revised.Site.EPSG != 25832 || !slices.Equal(revised.Site.Boundary, c.Site.Boundary) || len(revised.Site.KeepClear) != 1 {
		t.Errorf("the revision has %d ponds, and the site %v", len(revised.Ponds), revised.Site)
	}
}
