package dxf

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// readBack prints what ezdxf makes of a file. Arcs come as the points at their middles.
const readBack = `
import ezdxf, json, sys
doc = ezdxf.readfile(sys.argv[1])
audit, entities = doc.audit(), []
for e in doc.modelspace():
    kind, found = e.dxftype(), {}
    if kind == "POINT": found = dict(Points=[e.dxf.location.xyz])
    if kind == "POLYLINE": found = dict(Points=[p.xyz for p in e.points()], Closed=e.is_closed)
    if kind == "LWPOLYLINE":
        found = dict(Points=[p.xyz for p in e.vertices_in_wcs()], Closed=e.closed)
        if e.has_arc: found["Points"] = [next(arc.vertices([arc.dxf.start_angle + (arc.dxf.end_angle - arc.dxf.start_angle) % 360 / 2])).xyz for arc in e.virtual_entities()]
    if kind == "CIRCLE": found = dict(Points=[e.dxf.center.xyz], Size=e.dxf.radius)
    if kind == "TEXT": found = dict(Points=[e.dxf.align_point.xyz], Size=e.dxf.height, Text=e.plain_text().replace("\u200b", ""))
    entities.append(dict(found, Kind=kind, Layer=e.dxf.layer))
print(json.dumps(dict(
    Faults=[f.message for f in audit.errors + audit.fixes], Unit=doc.header["$INSUNITS"], Entities=entities,
    Extents=[doc.header["$EXTMIN"], doc.header["$EXTMAX"]], Off=[l.dxf.name for l in doc.layers if l.is_off()])))
`

type entity struct {
	Kind, Layer, Text string
	Points            []point
	Closed            bool
	Size              float64
}

type file struct {
	Faults, Off []string
	Unit        int
	Entities    []entity
	Extents     []point
}

func TestEzdxfReadsEachKindOfEntityWhereItBelongs(t *testing.T) {
	const awkward = `Café 富士 🏌 50%%d %%%u %<\AcVar>% ^J \P{\fArial;x} \U+0041^`
	feet := func(x, y, level float64) geom.Vec3 { return geom.Vec3{X: x, Y: level, Z: -y}.Scale(0.3048) }
	square := geom.Plan([]geom.Vec3{feet(0, 0, 0), feet(2, 0, 0), feet(2, 2, 0), feet(0, 2, 0)})
	symbols := []drawing.Shape{{Path: drawing.Path{
		{Kind: drawing.Circle, Points: square[:1], Radius: 3 * 0.3048}, {Kind: drawing.Arcs, Points: square, Radius: 0.3048},
	}}}
	path := filepath.Join(t.TempDir(), "all.dxf")
	err := os.WriteFile(path, Encode(Model{
		Frame: frame.Frame{Origin: [3]float64{304_800, 609_600, 30.48}, Unit: frame.Foot},
		View:  drawing.Viewport{Area: geom.Rect{Max: geom.Vec2{X: 300, Z: 200}}, Scale: 120},
		Layers: []Layer{
			{Colour: 1, Dashed: true, Layer: drawing.Layer{Name: "LINES", Shapes: symbols, Geometry: []drawing.Polyline{
				{Points: []geom.Vec3{feet(1, 2, 3)}},
				{Points: []geom.Vec3{feet(0, 0, 5), feet(9, 0, 5), feet(9, 4, 5), feet(0, 0, 5)}},
				{Points: []geom.Vec3{feet(0, 0, 1), feet(0, 0, 1), feet(0, 7, 2)}},
			}}},
			{Colour: Ink, Off: true, Layer: drawing.Layer{Name: "NOTES", Shapes: symbols, Texts: []drawing.Text{{Text: awkward + "\n0\nEOF", Size: 2.54}, {Text: " "}}}},
		},
	}), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), testenv.Python(t, "ezdxf"), "-c", readBack, path).CombinedOutput()
	var got file
	if err != nil || json.Unmarshal(out, &got) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	at := func(x, y, level float64) point { return point{1e6 + x, 2e6 + y, level} }
	want := file{Unit: 2, Off: []string{"NOTES"}, Extents: []point{at(-3, -3, 0), at(9, 7, 105)}, Entities: []entity{
		{Kind: "POINT", Layer: "LINES", Points: []point{at(1, 2, 103)}},
		{Kind: "LWPOLYLINE", Layer: "LINES", Points: []point{at(0, 0, 105), at(9, 0, 105), at(9, 4, 105)}, Closed: true},
		{Kind: "POLYLINE", Layer: "LINES", Points: []point{at(0, 0, 101), at(0, 7, 102)}},
		{Kind: "CIRCLE", Layer: "NOTES", Points: []point{at(0, 0, 0)}, Size: 3},
		{Kind: "LWPOLYLINE", Layer: "NOTES", Points: []point{at(1, -1, 0), at(3, 1, 0), at(1, 3, 0), at(-1, 1, 0)}, Closed: true},
		{Kind: "TEXT", Layer: "NOTES", Points: []point{at(0, 0, 0)}, Size: drawing.CapHeight, Text: awkward + " 0 EOF"},
	}}
	near := cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) < 1e-4 })
	if diff := cmp.Diff(want, got, near, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestHandlesAreUniqueAndUnderTheSeedAndEveryReferenceHasOne(t *testing.T) {
	line := drawing.Polyline{Points: []geom.Vec3{{}, {X: 1, Y: 1}}}
	lines := strings.Split(string(Encode(Model{
		View:   drawing.Viewport{Area: geom.Rect{Max: geom.Vec2{X: 1, Z: 1}}, Scale: 100},
		Layers: []Layer{{Layer: drawing.Layer{Name: "A", Geometry: []drawing.Polyline{line, line}}}},
	})), "\n")
	seed, handles, references := "", map[string]bool{"0": true}, []string{}
	for i := 0; i+1 < len(lines); i += 2 {
		switch value := lines[i+1]; strings.TrimSpace(lines[i]) {
		case "5", "105":
			if seed == "" {
				seed = value
			} else if handles[value] || len(value) > len(seed) || len(value) == len(seed) && value >= seed {
				t.Errorf("handle %s is repeated, or not under %s", value, seed)
			}
			handles[value] = true
		case "330", "340", "350", "390":
			references = append(references, value)
		}
	}
	for _, h := range references {
		if !handles[h] {
			t.Errorf("nothing has the handle %s", h)
		}
	}
}
