package vector

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

func mustRead(t *testing.T, data string) *File {
	t.Helper()
	f, err := Read([]byte(data))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func contents(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func layerOf(t *testing.T, f *File, name string) Layer {
	t.Helper()
	l, err := f.Layer(name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func oneArea(t *testing.T, l Layer) Area {
	t.Helper()
	areas, loose, err := l.Areas()
	if err != nil || loose != nil || len(areas) != 1 {
		t.Fatalf("%s: %d areas, loose lines %v, error %v", l.Name, len(areas), loose, err)
	}
	return areas[0]
}

// apart returns the farthest that a corner of either outline lies from the other.
func apart(a, b geom.Polygon) (most float64) {
	for _, pair := range [][2]geom.Polygon{{a, b}, {b, a}} {
		for _, p := range pair[0] {
			most = max(most, math.Abs(pair[1].Dist(p)))
		}
	}
	return most
}

func TestOutlinesLieWhereEzdxfDrawsThem(t *testing.T) {
	dir := t.TempDir()
	out, err := exec.Command(testenv.Python(t, "ezdxf"), "testdata/draw.py", dir).CombinedOutput()
	var want map[string]geom.Polygon
	if err != nil || json.Unmarshal(out, &want) != nil || len(want) != 18 {
		t.Fatalf("%v, %d outlines: %.2000s", err, len(want), out)
	}
	f := mustRead(t, contents(t, filepath.Join(dir, "all.dxf")))
	if f.Unit.Key != "m" {
		t.Errorf("the unit is %v", f.Unit)
	}
	for layer, outline := range want {
		// To our 5 mm ezdxf adds its own error, as it traces an arc with Bézier curves. That grows with the radius.
		within := 0.01
		if layer == "nested" {
			within = 0.015
		}
		if off := apart(oneArea(t, layerOf(t, f, strings.ToUpper(layer))).Outline, outline); off > within {
			t.Errorf("%s is out by %.3f m", layer, off)
		}
	}
	old := mustRead(t, contents(t, filepath.Join(dir, "r12.dxf")))
	if off := apart(oneArea(t, old.Whole()).Outline, want["heavy"]); off > 0.01 {
		t.Errorf("R12 is out by %.3f m", off)
	}

	const x, y = 556440, 5394932
	trees := []Mark{{geom.Vec2{X: x, Z: y}, 3}, {geom.Vec2{X: x + 10, Z: y}, 3}, {geom.Vec2{X: x, Z: y + 20}, 2}}
	if got := layerOf(t, f, "trees").Marks(); !slices.EqualFunc(got, trees, func(a, b Mark) bool { return a.At.Dist(b.At)+math.Abs(a.Radius-b.Radius) < 1e-6 }) {
		t.Errorf("the trees are %v", got)
	}
	if got := layerOf(t, f, "fitted").Unread(); !slices.Equal(got, []string{"SPLINE without control points"}) {
		t.Errorf("unread: %v", got)
	}
	if _, err := Read([]byte(contents(t, filepath.Join(dir, "binary.dxf")))); err == nil || !strings.Contains(err.Error(), "binary DXF") {
		t.Errorf("a binary DXF gives %v", err)
	}
}

// dxf makes a file from its blocks and its entities, whose codes and values are parted by spaces.
func dxf(blocks string, entities ...string) string {
	text := "0 SECTION 2 BLOCKS " + blocks + " 0 ENDSEC 0 SECTION 2 ENTITIES " + strings.Join(entities, " ") + " 0 ENDSEC 0 EOF"
	return strings.Join(strings.Fields(text), "\n") + "\n"
}

// lines returns a LINE from each x and y to the next.
func lines(xy ...float64) (text string) {
	for i := 0; i+3 < len(xy); i += 2 {
		text += fmt.Sprintf("0 LINE 8 L 10 %g 20 %g 11 %g 21 %g ", xy[i], xy[i+1], xy[i+2], xy[i+3])
	}
	return text
}

func square(at, side float64) string {
	return lines(at, at, at+side, at, at+side, at+side, at, at+side, at, at)
}

func TestLooseLines(t *testing.T) {
	for name, c := range map[string]struct {
		entities string
		sizes    []float64 // of each area, and then of its holes
		loose    string
	}{
		"ends a centimetre apart": {lines(0, 0, 10, 0, 10, 10, 0, 10, 0, 0.01), []float64{100}, ""},
		"a gap":                   {lines(0, 0, 10, 0, 10, 10, 0, 10, 0, 0.3), nil, "gap of 0.30 from [0.00, 0.00] to [0.00, 0.30]"},
		"a spur":                  {square(0, 10) + lines(10, 10, 12, 12, 15, 12), []float64{100}, "ends loose at [15.00, 12.00]"},
		"a diagonal":              {square(0, 10) + lines(0, 0, 10, 10), nil, "3 of its lines meet at [0.00, 0.00]"},
		"rings in rings":          {square(4, 2) + square(0, 10) + square(2, 6) + square(20, 3), []float64{100, 36, 9, 4}, ""},
		"a line and an arc":       {lines(-10, 0, 10, 0) + "0 ARC 8 L 40 10 50 0 51 180", []float64{157}, ""},
	} {
		areas, loose, err := mustRead(t, dxf("", c.entities)).Whole().Areas()
		var sizes []float64
		for _, a := range areas {
			for _, ring := range append([]geom.Polygon{a.Outline}, a.Holes...) {
				sizes = append(sizes, math.Round(math.Abs(ring.Area())))
			}
		}
		if err != nil || !slices.Equal(sizes, c.sizes) || (loose == nil) != (c.loose == "") || loose != nil && !strings.Contains(loose.Cause.Error(), c.loose) {
			t.Errorf("%s: areas of %v, loose lines %v, error %v", name, sizes, loose, err)
		}
	}
}

func TestABlockThatIsNotInTheFileIsNamed(t *testing.T) {
	f := mustRead(t, dxf("0 BLOCK 2 TOPO 70 4 0 ENDBLK", "0 INSERT 8 L 2 TOPO"))
	if got := f.Whole().Unread(); len(got) != 1 || !strings.Contains(got[0], `"TOPO"`) {
		t.Errorf("got %v", got)
	}
}
