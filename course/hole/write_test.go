package hole

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/puttscape/puttscape/geom"
)

func written(t testing.TB, f File) []byte {
	t.Helper()
	var text bytes.Buffer
	if err := Write(&text, f); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

func TestAMovedHoleReadsBackEqualAndStaysValidWhenRounded(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	rich := parse(t, clean+plain+block+"surface 2 water surface 1 transporter 3", "says 1 hole")
	for range 200 {
		f := File{Name: rich.Name}
		for _, h := range rich.Holes {
			h = h.Moved(geom.Motion{Turn: 7 * random.Float64(), Shift: geom.Vec2{X: 900 * random.Float64()}}, random.NormFloat64())
			round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 }
			f.Holes = append(f.Holes, h, h.mapped(func(p geom.Vec3) geom.Vec3 { return v(round(p.X), round(p.Y), round(p.Z)) }))
		}
		if back, err := Parse("f", written(t, f)); err != nil || !reflect.DeepEqual(f, back) {
			t.Fatalf("%v %v\n%s", err, back.Warnings, written(t, f))
		}
	}
}

func TestAnyNameReadsBack(t *testing.T) {
	pieces := []string{`"`, `""`, " ", "#", "//", "“", "”", "'", `\`, "par 2", "tile", "7", "é", "\u00a0", "a"}
	rapid.Check(t, func(rt *rapid.T) {
		f := cleanFile()
		f.Name = strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8).Draw(rt, "name"), "")
		f.Holes[0].Name = f.Name
		if back, err := Parse("f", written(t, f)); err != nil || !reflect.DeepEqual(f, back) {
			rt.Fatalf("got %q, %v", back.Name, err)
		}
	})
}

func TestValidateFindsEachKindOfFault(t *testing.T) {
	for want, spoil := range map[string]func(h *Hole){
		"0 tiles":              func(h *Hole) { h.Tiles = nil },
		"control characters":   func(h *Hole) { h.Name = "a\nb" },
		"a par is":             func(h *Hole) { h.Par = -1 },
		"an id of its own":     func(h *Hole) { h.Tiles[2].ID = 1 },
		"but 3 neighbours":     func(h *Hole) { h.Tiles[0].Neighbours = []int{0, 0, 2} },
		"not a number":         func(h *Hole) { h.Tiles[0].Vertices[1].X = math.NaN() },
		"m across":             func(h *Hole) { h.Tiles[0].Vertices[0].Z = 400 },
		"clockwise":            func(h *Hole) { h.Tiles[0].Vertices[0].Z, h.Tiles[0].Vertices[1].Z = -3, -3 },
		"bent":                 func(h *Hole) { h.Tiles[0].Vertices[0].Y = 0.05 },
		"concave":              func(h *Hole) { h.Tiles[0].Vertices[0] = v(0.3, 0, 1.5) },
		"unknown surface":      func(h *Hole) { h.Tiles[0].Surface = "" },
		"must lead to another": func(h *Hole) { h.Tiles[0].Surface = Transporter },
		"is not a transporter": func(h *Hole) { h.Tiles[0].Target = 2 },
		"doesn't name it":      func(h *Hole) { h.Tiles[1].Neighbours[0] = 0 },
		"the tee is not on":    func(h *Hole) { h.TeeTile = 2 },
		"the cup is not on":    func(h *Hole) { h.Cup.Y = 0.3 },
		"has no face":          func(h *Hole) { h.Objects = []Object{{Outline: h.Tiles[0].Vertices}} },
	} {
		h := plainHole()
		spoil(&h)
		var text bytes.Buffer
		if err := Write(&text, File{Holes: []Hole{h}}); err == nil || !strings.Contains(err.Error(), want) || text.Len() > 0 {
			t.Errorf("want %q, got %v and %d bytes", want, err, text.Len())
		}
	}
}

// FuzzParse checks that no input panics, that every fault has a place, and that what is read can be
// written and read again.
func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Add([]byte(plain + block + "surface 2 transporter 3\n" + deck + plain))
	f.Add([]byte(swap(plain, lane, swap(lane, "0.6", "2"), " 0.6 0.25 -2", " 0 0.3 -0.5", "tile 2", "portal 2")))
	f.Add([]byte(plain + gate))
	f.Add([]byte(plain + swap(gate, "slide 3 0.25 0.2", "swing 2 0 30", "bbox", "#") + swap(gate, "slide 3 0.25 0.2", "turn 4 0")))
	f.Add([]byte(twoLevels + ledge + pipe))
	f.Add([]byte(swap(twoLevels, "1 0 0 0", "1 0 3 0") + ledge + "ledge 0.6 0 3  0.6 0 2\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse("f", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") {
				t.Fatalf("a fault has no place: %v", err)
			}
			return
		}
		back, err := Parse("f", written(t, file))
		if diff := cmp.Diff(file.Holes, back.Holes, cmpopts.EquateApprox(0, slack)); err != nil || diff != "" || back.Name != file.Name {
			t.Fatalf("%q reads back as %q, %v\n%s", file.Name, back.Name, err, diff)
		}
	})
}
