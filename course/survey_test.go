package course

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/tools/testenv"
	"github.com/puttscape/puttscape/terrain"
)

func meadow(x, y float64) float64 { return 310 + math.Sin(x/9)*math.Cos(y/13) }

// meadowTile returns a tile of 600 m from (500000, 5400000), with a small gap at (500307, 5400307).
func meadowTile() []byte {
	r := &grid.Raster{Header: grid.Header{Cols: 600, Rows: 600, West: 500000, North: 5400600, CellX: 1, CellY: 1}}
	for i := range r.Cols * r.Rows {
		x, y := 500000.5+float64(i%r.Cols), 5400599.5-float64(i/r.Cols)
		if r.Heights = append(r.Heights, float32(meadow(x, y))); math.Abs(x-500307) < 1 && math.Abs(y-5400307) < 1 {
			r.Heights[i] = grid.NoData()
		}
	}
	return r.GeoTIFF()
}

func TestACourseOnATileKeepsItsWindowAndItsExistingGround(t *testing.T) {
	files := fstest.MapFS{
		"tile.tif": {Data: meadowTile()},
		"r.toml":   {Data: []byte("holes.count = 1\nsite.size = [22, 20]\nterrain = {heightmap = 'tile.tif', ponds = 0, streams = 0}")},
		"v.toml":   {Data: []byte("units = 'ft'\n[revise]\nfrom = 'out'\nmove = [1]")},
	}
	made := mustGenerate(t, got(ReadRecipeFS(files, "r.toml"))(t))
	if !strings.Contains(fmt.Sprint(made.Audit.Warnings), "a gap of 4.0 m² with no data, at [500306.5, 5400307.5]") {
		t.Errorf("the warnings are %q", made.Audit.Warnings)
	}
	saved := got(made.Files())(t)
	for name, data := range saved {
		if files["out/"+name] = (&fstest.MapFile{Data: data}); path.Ext(name) == ".tif" && len(data) > len(files["tile.tif"].Data)/20 {
			t.Errorf("%s has %d bytes", name, len(data))
		}
	}
	delete(files, "tile.tif")
	again := got(got(ReadRecipeFS(files, "out/recipe.toml"))(t).Files(t.Context()))(t)
	for name, data := range again {
		if !bytes.Contains(saved[name], bytes.TrimSpace(data)) {
			t.Errorf("from the saved recipe, %s is not the same", name)
		}
	}
	revised := mustGenerate(t, got(ReadRecipeFS(files, "v.toml"))(t))
	for _, c := range []*Course{got(LoadFS(files, "out"))(t), revised} {
		if !reflect.DeepEqual(c.existing, made.existing) || !reflect.DeepEqual(c.survey, made.survey) || slices.Equal(c.existing.Heights, c.Ground.Heights) {
			t.Error("the existing ground or the survey is lost")
		}
	}
	f, existing, measured := got(made.toSite())(t).Site.Frame(), made.existing, 0
	for i, h := range existing.Heights {
		p := existing.Point(i%existing.Cols, i/existing.Cols)
		if x, y, level := f.ToDesigner(p.At(float64(h))); made.survey.Covers(p) {
			if measured++; math.Abs(level-meadow(x, y)) > 0.02 {
				t.Fatalf("at %v, %v: got %v, want %v", x, y, level, meadow(x, y))
			}
		}
	}
	if gap := (geom.Vec2{X: 7, Z: -7}); measured < 22*20*25 || made.survey.Measured(gap) || !made.survey.Covers(gap) {
		t.Errorf("%d samples are within %v", measured, made.survey)
	}
}

// rampPicture returns a slope of 4 m along x, from black to white, with no data in a block of its pixels.
func rampPicture(t *testing.T, gap image.Rectangle) string {
	picture := image.NewNRGBA64(image.Rect(0, 0, 45, 33))
	for i := range 45 * 33 {
		if shade, at := uint16(i%45*65535/44), image.Pt(i%45, i/45); !at.In(gap) {
			picture.Set(at.X, at.Y, color.NRGBA64{shade, shade, shade, 0xffff})
		}
	}
	var data bytes.Buffer
	name := filepath.Join(t.TempDir(), "ramp.png")
	if err := errors.Join(png.Encode(&data, picture), os.WriteFile(name, data.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return name
}

func rampGround(t *testing.T, name string) (ground *terrain.Field, warnings string, err error) {
	own := TerrainRecipe{Heightmap: name, Extent: []float64{0, 0, 44, 32}, HeightRange: []float64{50, 54}}
	ground, err = naturalGround(t, Recipe{Terrain: own}, func(w brief.Warning) { warnings += w.Message })
	return ground, warnings, err
}

func TestAPicturesCellsWithNoDataAreNeverHeights(t *testing.T) {
	converted := func(name, options string) string {
		out := filepath.Join(t.TempDir(), "converted")
		if text, err := exec.CommandContext(t.Context(), testenv.Program(t, "gdal_translate"), append(strings.Fields(options), "-q", "-b", "1", name, out)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, text)
		}
		return out
	}
	holed := rampPicture(t, image.Rect(20, 10, 24, 14))
	for kind, name := range map[string]string{
		"transparent":             holed,
		"a TIFF's no-data value":  converted(holed, "-of GTiff -a_nodata 0"),
		"black that is keyed out": converted(rampPicture(t, image.Rectangle{}), "-of PNG -a_nodata 0"),
	} {
		ground, warnings, err := rampGround(t, name)
		if err != nil || !strings.Contains(warnings, "with no data") {
			t.Fatalf("%s: got %q, %v", kind, warnings, err)
		}
		for i := range 45 * 33 {
			if x, y := float64(i%45), float64(i/45); math.Abs(ground.Eval2(x-22, y-16)-(50+x/11)) > 0.01 {
				t.Fatalf("%s: pixel %v, %v is at %v", kind, x, y, ground.Eval2(x-22, y-16))
			}
		}
	}
	if _, _, err := rampGround(t, rampPicture(t, image.Rect(10, 5, 30, 25))); err == nil || !strings.Contains(err.Error(), "no levels for 400 m² of the site") {
		t.Errorf("a large gap gives %v", err)
	}
	built := Recipe{
		Terrain:  TerrainRecipe{Heightmap: rampPicture(t, image.Rect(10, 5, 30, 25)), Extent: []float64{0, 0, 44, 32}, HeightRange: []float64{50, 54}},
		Existing: ExistingRecipe{Buildings: []BuildingRecipe{{Outline: [][]float64{{10, 8}, {29, 8}, {29, 27}, {10, 27}}}}},
	}
	if _, err := naturalGround(t, built, ignore); err != nil {
		t.Errorf("the same gap under a building gives %v", err)
	}
}

func TestASurveyUnderTheWrongKeyIsToldTheRightOne(t *testing.T) {
	files := fstest.MapFS{
		"grid.asc":   {Data: []byte("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 20\n1 2\n3 4\n")},
		"points.asc": {Data: []byte("1,0,0,5\n2,40,0,5\n3,40,30,6\n4,0,30,6\n5,20,15,6\n")},
	}
	for text, want := range map[string]string{
		"terrain.points = 'grid.asc'":                               "give it as terrain.heightmap",
		"terrain.heightmap = 'points.asc'":                          "give it as terrain.points",
		"terrain.points = 'points.asc'":                             "columns",
		"terrain = {heightmap = 'grid.asc', points = 'points.asc'}": "leave one of them out",
		"terrain = {heightmap = 'grid.asc', columns = 'PNEZ'}":      "is for terrain.points",
		"terrain.heightmap = 'grid.asc'\nsite.gate = [20, 20]":      "r.toml:2:13: site.gate: is 20.0 m from the boundary",
	} {
		files["r.toml"] = &fstest.MapFile{Data: []byte(text)}
		if _, err := got(ReadRecipeFS(files, "r.toml"))(t).Files(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
