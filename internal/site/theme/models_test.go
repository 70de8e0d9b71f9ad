package theme

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// blocks returns a model of boxes, each given as its least and its greatest X, Y and Z.
func blocks(boxes ...[6]float64) *model.Model {
	var b mesh.Builder
	m, pen := &model.Model{}, b.Pen(&mesh.Material{Colour: [4]float32{0, 1, 0, 1}})
	for _, x := range boxes {
		pen.Box(geom.Vec3{X: x[0], Y: x[1], Z: x[2]}, geom.Vec3{X: x[3], Y: x[4], Z: x[5]})
		m.Height = max(m.Height, x[4])
	}
	m.Mesh = b.Mesh("blocks")
	return m
}

func TestEachVariantOfATreeHasItsOwnMeasurements(t *testing.T) {
	tall := blocks([6]float64{-0.3, 0, -0.4, 0.3, 5, 0.4}, [6]float64{-3, 5, -4, 3, 10, 4})
	theme := must(Named("parkland")).WithModels("oak", tall, blocks([6]float64{-0.6, 0, -0.8, 0.6, 2, 0.8}))
	oak, _ := theme.Find("oak")
	first, second := theme.Variant(oak, 0), theme.Variant(oak, 3)
	got := []float64{first.Radius, first.Trunk, first.Stem, first.Height.Min, first.Height.Max, second.Radius, second.Stem, second.Height.Max}
	want := []float64{0.5, 0.5, 0.05, 8, 11, 0.5, 0.5, 2.2}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.011 }) || first.Trunk > 0.5 || oak.Variants != 2 {
		t.Errorf("its %d variants measure %.3f, not %g", oak.Variants, got, want)
	}
}

func TestALandmarksFootprintHoldsAllThatIsLow(t *testing.T) {
	arch := blocks([6]float64{-2, 0, -1.5, -0.8, 3, 1.5}, [6]float64{0.8, 0, -1.5, 2, 3, 1.5}, [6]float64{-4, 3, -1.5, 4, 6, 1.7})
	theme := must(Named("parkland"))
	theme.Landmarks.Own = []string{"sea_gate", "keep"}
	theme = theme.WithModels("sea_gate", arch).WithModels("keep", blocks([6]float64{-2, 0, -1, 2, 5, 1}))
	gate, keep := must(theme.Landmark("sea_gate")), must(theme.Landmark("keep"))
	if gate.Width != 6.8 || gate.Depth != 3 || gate.Overhang != 0.6 || !gate.Passable || gate.Label != "sea gate" || gate.Nouns[0] != "Sea Gate" {
		t.Errorf("the new kind is %+v", gate)
	}
	if keep.Width != 4 || keep.Depth != 2 || keep.Passable || keep.Label != "ruined keep" {
		t.Errorf("the solid keep is %+v", keep)
	}
}

func TestAModelOfAnAbsurdSizeIsRefusedWithItsCause(t *testing.T) {
	seat := blocks([6]float64{-70, 0, -30, 70, 86, 30})
	for want, c := range map[string]struct {
		kind string
		file ModelFile
	}{
		"86 m tall, and a bench is from 0.2 to 3 m; if it is in centimetres": {"bench", ModelFile{Model: seat}},
		"give it a height":          {"bench", ModelFile{Model: seat, Scale: 0.5}},
		"and not both":              {"bench", ModelFile{Model: seat, Scale: 0.01, Height: 1}},
		"reaches 2.66 m":            {"bench", ModelFile{Model: seat, Height: 3}},
		"runs along X":              {"fence", ModelFile{Model: blocks([6]float64{-0.2, 0, -1, 0.2, 1, 1})}},
		"name it in landmarks.own":  {"galleon", ModelFile{Model: seat}},
		"not after another sort":    {"pond", ModelFile{Model: seat}},
		"did you mean sliding_gate": {"sliding_gates", ModelFile{Model: seat}},
		"":                          {"bench", ModelFile{Model: seat, Height: 0.86}},
	} {
		theme := must(Named("parkland"))
		theme.Landmarks.Own = []string{"pond"}
		check := tomlbind.NewCheck(nil, theme)
		c.file.Key, c.file.Path = "models."+c.kind, "a.glb"
		theme.setModels(check, map[string][]ModelFile{c.kind: {c.file}}, func(string) bool { return false })
		switch err, bench := check.Err(), theme.Prop(prop.Bench); {
		case want == "" && (err != nil || bench.Height != 0.86 || bench.Radius != 0.762):
			t.Errorf("the mended bench is %+v, with the error %v", bench, err)
		case want != "" && (err == nil || !strings.Contains(err.Error(), want)):
			t.Errorf("the error is %v, and should say %q", err, want)
		}
	}
}
