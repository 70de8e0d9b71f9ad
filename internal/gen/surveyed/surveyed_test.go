package surveyed

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

func hillside(x, y float64) float64 { return 200 + x/8 - y/20 }

// sampled returns a grid of the hillside from (0, 0) to (60, 48), with no data in some rectangles of the layout.
func sampled(cellX, cellY float64, gaps ...geom.Polygon) *grid.Raster {
	r := &grid.Raster{Header: grid.Header{Cols: int(math.Round(60 / cellX)), Rows: int(math.Round(48 / cellY)), North: 48, CellX: cellX, CellY: cellY}}
	for i := range r.Cols * r.Rows {
		p := middleOf(r.Header, i%r.Cols, i/r.Cols)
		r.Heights = append(r.Heights, float32(hillside(p.X, -p.Z)))
		for _, gap := range gaps {
			if gap.Contains(p) {
				r.Heights[i] = grid.NoData()
			}
		}
	}
	return r
}

func box(x0, y0, x1, y1 float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: x0, Z: -y0}, geom.Vec2{X: x1, Z: -y1}).Polygon()
}

func surveyOf(r *grid.Raster, own recipe.Terrain, unit frame.Unit) (*Survey, error) {
	data := r.GeoTIFF()
	f, err := grid.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return OfGrid(f, own, unit)
}

func landOf(r *grid.Raster, boundary geom.Polygon, spared ...geom.Polygon) (land landform.Land, warnings string, err error) {
	s, err := surveyOf(r, recipe.Terrain{}, frame.Metre)
	if err == nil {
		land, err = s.Land(boundary, spared, func(w error) { warnings += w.Error() })
	}
	return land, warnings, err
}

func area(outlines []geom.Polygon) (sum float64) {
	for _, p := range outlines {
		sum += p.Area()
	}
	return sum
}

func TestSmallGapsAreFilledOnTheSlopeAndRecorded(t *testing.T) {
	whole := box(0, 0, 60, 48)
	for _, cell := range [][2]float64{{0.25, 0.25}, {1, 1}, {2, 1}, {3, 3}} {
		land, warnings, err := landOf(sampled(cell[0], cell[1], box(24, 18, 30, 24), box(6, 6, 12, 9)), whole)
		if err != nil || !strings.Contains(warnings, "2 gaps with no data, 54.0 m² in all") {
			t.Fatalf("%v: got %q, %v", cell, warnings, err)
		}
		for i := range 121 * 97 { // out to the very edge
			if x, y := float64(i%121)/2, float64(i/121)/2; math.Abs(land.Eval2(x, -y)-hillside(x, y)) > 0.02 {
				t.Fatalf("%v: at %v, %v: got %v, want %v", cell, x, y, land.Eval2(x, -y), hillside(x, y))
			}
		}
		if s := land.Coverage(geom.Bounds(box(-5, -5, 50, 55)...)); area(s.Limit) != 50*48 || area(s.Filled) != 54 || len(s.Limit[0]) != 4 {
			t.Errorf("%v: got %v", cell, s)
		}
	}
}

func TestALargeGapIsRefusedOnlyUnderTheSite(t *testing.T) {
	r := sampled(1, 1, box(30, 10, 50, 30))
	if _, _, err := landOf(r, box(5, 5, 40, 40)); err == nil || !strings.Contains(err.Error(), "200 m² of the site, from [30.0, 10.0] to [40.0, 30.0]") {
		t.Errorf("over it: got %v", err)
	}
	if _, warnings, err := landOf(r, box(5, 5, 31, 40)); err != nil || !strings.Contains(warnings, "a gap of 20.0 m²") {
		t.Errorf("over its fringe: got %q, %v", warnings, err)
	}
	for name, site := range map[string][]geom.Polygon{"beside it": {box(5, 5, 30, 40)}, "kept clear": {box(5, 5, 55, 40), box(30, 10, 50, 30)}} {
		land, warnings, err := landOf(r, site[0], site[1:]...)
		if err != nil || warnings != "" {
			t.Fatalf("%s: got %q, %v", name, warnings, err)
		}
		if s := land.Coverage(geom.Bounds(box(0, 0, 60, 48)...)); s.Covers(geom.Vec2{X: 31, Z: -11}) || !s.Covers(geom.Vec2{X: 29.9, Z: -11}) || s.Filled != nil {
			t.Errorf("%s: got %v", name, s)
		}
	}
}

func TestASiteOffTheSurveyIsToldWhereThatIs(t *testing.T) {
	for want, site := range map[string]geom.Polygon{
		"from [0.0, 0.0] to [60.0, 48.0], and the site runs off it": box(30, 5, 62, 40),
		"lies elsewhere, from [100.0, 5.0] to [130.0, 40.0]":        box(100, 5, 130, 40),
		"runs less than 1 m off":                                    box(30, 5, 60.5, 40),
	} {
		if _, warnings, err := landOf(sampled(1, 1), site); !strings.Contains(fmt.Sprint(warnings, err), want) {
			t.Errorf("got %q, %v; want %q", warnings, err, want)
		}
	}
}

func TestFillingChangesNoHeightAndMakesNoPit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := rapid.IntRange(2, 12).Draw(t, "cols"), rapid.IntRange(2, 12).Draw(t, "rows")
		heights := make([]float32, cols*rows)
		for i := range heights {
			heights[i] = grid.NoData()
		}
		given := rapid.MapOfN(rapid.IntRange(0, cols*rows-1), rapid.Float32Range(100, 101), 1, cols*rows).Draw(t, "given")
		for i, h := range given {
			heights[i] = h
		}
		fill(heights, cols)
		for i, h := range heights {
			if was, known := given[i]; known && h != was || !(h > 98.9 && h < 102.1) { // a slope may be carried on for two cells
				t.Fatalf("cell %d is at %v", i, h)
			}
		}
	})
}

func TestTheLargestBlockIsThatOfAPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const cols, rows = 6, 5
		bad := rapid.MapOf(rapid.IntRange(0, cols*rows-1), rapid.Just(true)).Draw(t, "bad")
		cells := func(w grid.Window) int {
			for i := range w.Cols * w.Rows {
				if col, row := w.Col+i%w.Cols, w.Row+i/w.Cols; col >= cols || row >= rows || bad[row*cols+col] {
					return 0
				}
			}
			return w.Cols * w.Rows
		}
		want := 0
		for i := range cols * rows * cols * rows {
			corner, size := i%(cols*rows), i/(cols*rows)
			want = max(want, cells(grid.Window{Col: corner % cols, Row: corner / cols, Cols: 1 + size%cols, Rows: 1 + size/cols}))
		}
		if got := largestBlock(cols, rows, func(i int) bool { return !bad[i] }); cells(got) != want {
			t.Fatalf("got %v, want %d cells", got, want)
		}
	})
}

func TestASurveyGivesASiteOrAsksForOne(t *testing.T) {
	r := sampled(1, 1, box(0, 30, 15, 48), box(40, 20, 42, 22))
	s, _ := surveyOf(r, recipe.Terrain{}, frame.Metre)
	if got, err := s.Site(); err != nil || got != geom.Bounds(box(15, 0, 60, 48)...) {
		t.Errorf("got %v, %v", got, err)
	}
	r.West, r.CellX, r.CellY = 1000, 20, 20
	s, _ = surveyOf(r, recipe.Terrain{}, frame.Metre)
	if _, err := s.Site(); err == nil || !strings.Contains(err.Error(), "say which part is the site") {
		t.Errorf("a tile gives %v", err)
	}
	if got, err := s.Centred(geom.Bounds(box(0, 0, 40, 30)...), frame.Metre); err != nil || got != geom.Bounds(box(1730, -447, 1770, -417)...) {
		t.Errorf("a size gives %v, %v", got, err)
	}
}

func TestUnitsAndTheRecipesKeysPlaceAGrid(t *testing.T) {
	const ft = 0.3048
	low, high := hillside(0.5, 47.5), hillside(59.5, 0.5)
	for name, c := range map[string]struct {
		system   grid.System
		own      recipe.Terrain
		unit     frame.Unit
		x, y, at float64 // of the middle of the lowest cell
	}{
		"the recipe's unit":    {unit: frame.Foot, x: 0.5 * ft, y: 47.5 * ft, at: low * ft},
		"its own unit":         {system: grid.System{Unit: ft}, x: 0.5 * ft, y: 47.5 * ft, at: low * ft},
		"its system's unit":    {system: grid.System{EPSG: 32632}, unit: frame.Foot, x: 0.5, y: 47.5, at: low},
		"heights in feet":      {system: grid.System{Unit: 1, LevelUnit: ft}, x: 0.5, y: 47.5, at: low * ft},
		"an extent":            {system: grid.System{Degrees: true}, own: recipe.Terrain{Extent: []float64{1, 2, 119, 96}}, x: 1, y: 96, at: low},
		"its own extent":       {own: recipe.Terrain{Extent: []float64{0, 0, 60, 48}}, x: 0.5, y: 47.5, at: low},
		"a range, upside down": {own: recipe.Terrain{HeightRange: []float64{high, low}}, x: 0.5, y: 47.5, at: high},
	} {
		r := sampled(1, 1)
		r.System = c.system
		s, err := surveyOf(r, c.own, c.unit)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		land, err := s.Land(box(c.x, c.y-10, c.x+10, c.y), nil, func(w error) { t.Errorf("%s: %v", name, w) })
		if err != nil || math.Abs(land.Eval2(c.x, -c.y)-c.at) > 1e-3 {
			t.Errorf("%s: got %v, %v; want %v", name, land.Eval2(c.x, -c.y), err, c.at)
		}
	}
}

func TestAGridThatIsNoLandIsRefusedByName(t *testing.T) {
	for want, change := range map[string]func(*grid.Raster){
		"degrees, of Tokyo (EPSG:4301)": func(r *grid.Raster) { r.System = grid.System{EPSG: 4301, Name: "Tokyo", Degrees: true} },
		"EPSG:3857, whose metres":       func(r *grid.Raster) { r.System.EPSG = 3857 },
		"needs terrain.extent":          func(r *grid.Raster) { r.CellX, r.CellY = 0, 0 },
		"a height of 65535":             func(r *grid.Raster) { r.Heights[700] = 65535 },
		"no levels anywhere near":       func(r *grid.Raster) { *r = *sampled(1, 1, box(0, 0, 60, 48)) },
	} {
		r := sampled(1, 1)
		change(r)
		if _, _, err := landOf(r, box(5, 5, 40, 40)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPointsBecomeTheLandWithinTheirHull(t *testing.T) {
	text := "Easting,Northing,Level\n"
	for _, p := range [][2]float64{{0, 0}, {20, 1}, {40, 0}, {21, 14}, {40, 30}, {20, 30}, {11, 12}, {31, 16}} {
		text += fmt.Sprintf("%v,%v,%v\n", p[0], p[1], hillside(p[0], p[1]))
	}
	s, err := OfPoints([]byte(text), "", frame.Metre)
	if err != nil {
		t.Fatal(err)
	}
	land, err := s.Land(box(20, 2, 38, 28), nil, func(w error) { t.Error(w) })
	if err != nil || math.Abs(land.Eval2(23.13, -7.77)-hillside(23.13, 7.77)) > 1e-3 {
		t.Fatalf("got %v", err)
	}
	if _, err := s.Land(box(2, 2, 38, 28), nil, func(error) {}); err == nil || !strings.Contains(err.Error(), "has no levels for") {
		t.Errorf("a site over the hull gives %v", err)
	}
}
