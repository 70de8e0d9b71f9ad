package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	geotiff "github.com/puttscape/puttscape/internal/format/survey/grid"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// A handover is a course on a real grid, and the folder of its builder's files.
type handover struct {
	*course.Course
	dir    string
	metres float64 // in its unit
}

const handoverName = "Golf du Château 富士"

func handOver(t *testing.T, units string, metres float64, epsg int) handover {
	made, err := twoHoles()
	if err != nil {
		t.Fatal(err)
	}
	h := handover{new(*made), t.TempDir(), metres}
	h.Name, h.Site.Origin, h.Site.Units, h.Site.EPSG = handoverName, [3]float64{641_234.567, 4_225_678.912, 87.654}, units, epsg
	if _, err := ForEngine(t.Context(), h.Course, h.dir, EngineOptions{Engine: "cad", Warn: func(message string) { t.Error(message) }}); err != nil {
		t.Fatal(err)
	}
	return h
}

// world converts a point of a file as the manual says, and not by the code that wrote it.
func (h handover) world(p []float64) geom.Vec3 {
	o := h.Site.Origin
	return geom.Vec3{X: p[0]*h.metres - o[0], Y: p[2]*h.metres - o[2], Z: o[1] - p[1]*h.metres}
}

func (h handover) run(t *testing.T, input, program string, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), testenv.Program(t, program), args...)
	command.Dir, command.Stdin, command.Stderr = h.dir, strings.NewReader(input), &complaints
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return out
}

func (h handover) table(t *testing.T, name string) [][]string {
	text, err := os.ReadFile(filepath.Join(h.dir, name))
	rows, unreadable := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || unreadable != nil {
		t.Fatal(err, unreadable)
	}
	return rows[1:]
}

func numbersOf(cells ...string) (numbers []float64) {
	for _, cell := range cells {
		x, _ := strconv.ParseFloat(cell, 64)
		numbers = append(numbers, x)
	}
	return numbers
}

func TestTheBuildersFilesAreReadBackInMetresAndInFeet(t *testing.T) {
	for _, h := range []handover{handOver(t, "", 1, 32611), handOver(t, "us-ft", 1200.0/3937, 2264)} {
		for name, test := range map[string]func(*testing.T){
			"audit": h.auditDXF, "dxf": h.readDXF, "ground": h.readGround, "ground by our reader": h.rereadGround, "points": h.readPoints, "quantities": h.readQuantities,
		} {
			t.Run(h.Site.Units+" "+name, test)
		}
	}
}

func (h handover) auditDXF(t *testing.T) {
	const audit = "import ezdxf; a = ezdxf.readfile('course.dxf').audit(); print([f.message for f in a.errors + a.fixes], end='')"
	if faults := h.run(t, "", testenv.Python(t, "ezdxf"), "-c", audit); string(faults) != "[]" {
		t.Errorf("ezdxf finds %s", faults)
	}
}

// dxfByGDAL returns the vertices on each layer, and all the texts.
func (h handover) dxfByGDAL(t *testing.T) (layers map[string][]geom.Vec3, texts []string) {
	var file struct {
		Features []struct {
			Properties struct{ Layer, Text string }
			Geometry   struct{ Coordinates json.RawMessage }
		}
	}
	if err := json.Unmarshal(h.run(t, "", "ogr2ogr", "--config", "DXF_ENCODING", "UTF-8", "-f", "GeoJSON", "-dim", "XYZ", "/vsistdout/", "course.dxf"), &file); err != nil {
		t.Fatal(err)
	}
	layers = map[string][]geom.Vec3{}
	for _, f := range file.Features {
		for p := range slices.Chunk(numbersOf(strings.FieldsFunc(string(f.Geometry.Coordinates), func(r rune) bool { return strings.ContainsRune("[], \n", r) })...), 3) {
			layers[f.Properties.Layer] = append(layers[f.Properties.Layer], h.world(p))
		}
		texts = append(texts, f.Properties.Text)
	}
	return layers, texts
}

func (h handover) readDXF(t *testing.T) {
	const near = 0.001 // m
	layers, texts := h.dxfByGDAL(t)
	alike := func(a, b geom.Vec3) bool { return a.Dist(b) < near }
	var tees, cups, corners []geom.Vec3
	for _, hole := range h.Holes {
		tees, cups = append(tees, hole.Tee), append(cups, hole.Cup)
		for _, tile := range hole.Tiles {
			corners = append(corners, tile.Vertices...)
		}
	}
	if !slices.EqualFunc(layers["TEES"], tees, alike) || !slices.EqualFunc(layers["CUPS"], cups, alike) {
		t.Errorf("the tees are at %v, and the cups at %v; want %v and %v", layers["TEES"], layers["CUPS"], tees, cups)
	}
	for _, p := range layers["HOLES"] {
		if !slices.ContainsFunc(corners, func(corner geom.Vec3) bool { return alike(p, corner) }) {
			t.Errorf("a lane has a corner at %v, and no tile does", p)
		}
	}
	for _, p := range slices.Concat(layers["CONTOURS-PROPOSED"], layers["BOUNDARY"]) {
		if math.Abs(h.Ground.At(p.Plan())-p.Y) > near {
			t.Fatalf("%v is not on the ground, which is at %g", p, h.Ground.At(p.Plan()))
		}
	}
	for _, name := range []string{"BOUNDARY", "HOLES", "WALKWAYS", "CONTOURS-EXISTING", "CONTOURS-PROPOSED", "GATE", "FENCE", "SETTING-OUT"} {
		if len(layers[name]) == 0 {
			t.Errorf("%s is empty", name)
		}
	}
	if slices.Equal(layers["CONTOURS-EXISTING"], layers["CONTOURS-PROPOSED"]) || !slices.Contains(texts, handoverName) {
		t.Errorf("the two sets of contours are the same, or none of these is the course's name: %q", slices.Compact(texts))
	}
}

func (h handover) readGround(t *testing.T) {
	var places []geom.Vec2
	var input strings.Builder
	for i := 0; i < len(h.Ground.Heights); i += 997 {
		p := h.Ground.Point(i%h.Ground.Cols, i/h.Ground.Cols)
		aside := 0.45 * h.Ground.Cell * float64(i%3-1) // a cell is centred on its sample
		places = append(places, p)
		fmt.Fprintln(&input, (h.Site.Origin[0]+p.X+aside)/h.metres, (h.Site.Origin[1]-p.Z+aside)/h.metres)
	}
	levels := numbersOf(strings.Fields(string(h.run(t, input.String(), "gdallocationinfo", "-valonly", "-geoloc", "ground.tif")))...)
	for i, p := range places {
		if want := (h.Ground.At(p) + h.Site.Origin[2]) / h.metres; i >= len(levels) || math.Abs(levels[i]-want) > 1e-4 {
			t.Fatalf("at %v GDAL reads %v, want %g", p, levels[min(i, len(levels)):], want)
		}
	}
	if system := h.run(t, "", "gdalsrsinfo", "-o", "epsg", "ground.tif"); !bytes.Contains(system, fmt.Append(nil, "EPSG:", h.Site.EPSG)) {
		t.Errorf("its system is %s", system)
	}
}

func (h handover) rereadGround(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(h.dir, "ground.tif"))
	if err != nil {
		t.Fatal(err)
	}
	file, err := geotiff.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	raster, err := file.Read(file.Whole())
	if err != nil {
		t.Fatal(err)
	}
	last := len(raster.Heights) - 1
	extent := raster.Extent()
	got := h.world([]float64{extent[2] - raster.CellX/2, extent[1] + raster.CellY/2, float64(raster.Heights[last])})
	if want := h.Ground.Bounds().Max.At(float64(h.Ground.Heights[last])); got.Dist(want) > 1e-4 || raster.System.LevelUnit != h.metres {
		t.Errorf("its last cell is at %v, want %v; its system is %+v", got, want, raster.System)
	}
}

// readPoints joins the points as the table says, and finds every wall of every lane within 10 mm of those lines.
func (h handover) readPoints(t *testing.T) {
	rows, pegs := h.table(t, "setting-out.csv"), map[string]geom.Vec3{}
	for _, row := range rows {
		pegs[row[0]] = h.world(numbersOf(row[1:4]...))
	}
	isSetOut := func(p geom.Vec3, code string) bool {
		return slices.ContainsFunc(rows, func(row []string) bool {
			a, b := pegs[row[0]], pegs[row[6]]
			return row[4] == code && row[6] != "" && p.Dist(a.Lerp(b, geom.Segment{A: a.Plan(), B: b.Plan()}.Along(p.Plan()))) < 0.0105
		})
	}
	for _, hole := range h.Holes {
		if tee := pegs[fmt.Sprint(hole.Number, "001")]; tee.Dist(hole.Tee) > 0.001 {
			t.Errorf("tee %d is at %v, want %v", hole.Number, tee, hole.Tee)
		}
		for _, tile := range hole.Tiles {
			for i, p := range tile.Vertices {
				if tile.Neighbours[i] == 0 && !isSetOut(p, "LANE") {
					t.Errorf("no line passes %v, on hole %d", p, hole.Number)
				}
			}
		}
	}
	for _, w := range h.Walkways {
		for i, p := range w.Points {
			if !isSetOut(w.Left[i].At(p.Y), "LEFT") || !isSetOut(w.Right[i].At(p.Y), "RIGHT") {
				t.Errorf("no line passes beside %v, on the walkway from %d", p, w.From)
			}
		}
	}
}

func (h handover) readQuantities(t *testing.T) {
	const cubicYard = 27
	sums, a := map[string]float64{}, h.Audit
	for _, row := range h.table(t, "quantities.csv") {
		quantity := numbersOf(row[3])[0] * map[string]float64{"each": 1, "m2": 1, "m3": 1, "ft2": h.metres * h.metres, "yd3": cubicYard * h.metres * h.metres * h.metres}[row[4]]
		switch item := row[1]; item {
		case "turf", "rough", "sand", "gravel", "ice", "water_hazards", "pit", "transporter":
			sums["turf_area"] += quantity
		case "paving", "decks", "bridges", "stepping_stones":
			sums["paved_area"] += quantity
		default:
			sums[item] += quantity
		}
	}
	for _, w := range slices.Concat(h.Walkways, h.Bypasses) {
		for _, span := range w.Spans {
			for i := span.First; i < span.Last && span.Kind == "stairs"; i++ {
				sums["paved_area"] += geom.Polygon{w.Left[i], w.Right[i], w.Right[i+1], w.Left[i+1]}.Area()
			}
		}
	}
	for name, want := range map[string]float64{"turf_area": a.TurfArea, "paved_area": a.PavedArea, "cut": a.Cut, "fill": a.Fill, "stairs": float64(a.Risers), "cups": 2, "kiosk": 1} {
		if math.Abs(sums[name]-want) > 0.02 {
			t.Errorf("%s is %g, and the audit has %g", name, sums[name], want)
		}
	}
}

func TestTheBuildersFilesTakeNoSettingsOfAScene(t *testing.T) {
	c, err := twoHoles()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := ForEngine(t.Context(), c, t.TempDir(), EngineOptions{Engine: "cad", Hole: 1}); err == nil || !strings.Contains(err.Error(), "no scene") {
		t.Errorf("got %v", err)
	}
}
