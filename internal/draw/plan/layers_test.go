package plan

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/draw/svg"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func worldLayer(t *testing.T, d *drawing.Drawing, name string) *drawing.Layer {
	t.Helper()
	for _, l := range d.Layers() {
		if l.Name == name && l.Space == drawing.World {
			return l
		}
	}
	t.Fatalf("there is no layer %s in world space", name)
	return nil
}

// vertices reads a layer as a writer for CAD would, from the drawing alone.
func vertices(t *testing.T, d *drawing.Drawing, layer string) (all [][3]float64) {
	t.Helper()
	for _, line := range worldLayer(t, d, layer).Geometry {
		for _, p := range line.Points {
			x, y, level := d.Frame.ToDesigner(p)
			all = append(all, [3]float64{x, y, level})
		}
	}
	return all
}

func TestLayersReadBackInTheDesignersCoordinates(t *testing.T) {
	c := lanes(2, 30, 22)
	c.Holes[1].Cup.Y = 0.25
	for unit, metres := range map[frame.Unit]float64{frame.Metre: 1, frame.Foot: 0.3048} {
		f := c.Site.Frame()
		f.Unit = unit
		d := drawingIn(c, f)
		near := func(got, want [3]float64) bool {
			return math.Abs(got[0]*metres-want[0])+math.Abs(got[1]*metres-want[1])+math.Abs(got[2]*metres-want[2]) < 1e-5
		}
		for layer, want := range map[string][][3]float64{
			"TEES":     {{499999.5, 6000042.5, 100}, {500008.5, 6000042.5, 100}},
			"CUPS":     {{500004.5, 6000042.5, 100}, {500013.5, 6000042.5, 100.25}},
			"BOUNDARY": {{499997, 6000045, 98.5}, {499997, 6000023, 98.5}, {500027, 6000023, 101.5}, {500027, 6000045, 101.5}},
		} {
			if got := vertices(t, d, layer); !slices.EqualFunc(got, want, near) {
				t.Errorf("in %s, %s has %.3f, want %.3f m", unit.Plural(), layer, got, want)
			}
		}
		for _, p := range vertices(t, d, "CONTOURS-PROPOSED") {
			if ground := 100 + (p[0]*metres-500012)/10; math.Abs(p[2]*metres-ground) > 0.001 || math.Abs(math.Remainder(p[2], 0.1)) > 1e-6 {
				t.Fatalf("in %s, a contour is at %.3f, where the ground is at %.3f m", unit.Plural(), p, ground)
			}
		}
		// What is painted is in world space too.
		if cup := worldLayer(t, d, "CUPS").Shapes[0].Path[0]; cup.Points[0].Dist(xy(-7.5, -8.5)) > 1e-9 || math.Abs(cup.Radius*d.View.Metre()-1.08) > 1e-9 {
			t.Errorf("the first cup's mark is %v", cup)
		}
	}
}

func TestAPlanInFeetSaysNothingInMetres(t *testing.T) {
	c := lanes(4, 30.48, 22.86)
	c.Site.Origin = [3]float64{304.8, 609.6, 30.48}
	c.Audit.SiteArea, c.Audit.Cut = 30.48*22.86, 0.764555
	c.Ponds = []site.Pond{{Shore: box(6, 2, 6, 5).Polygon(), Level: -0.762}}
	f := c.Site.Frame()
	f.Unit = frame.Foot
	root := parse(t, svg.Encode(drawingIn(c, f)))
	for layer, want := range map[string]string{
		"dimensions": "|100.00 ft|75.00 ft|", "notes": "|WL +97.50|", "key": "|Contours at 0.5 ft|", "scale": "|20|25|ft|",
		"scorecard": "|Length ft|1|Lane 1|2|16.4|", "quantities": "|Site|7500 ft²|", "grid": "|x 1000|x 1010|", "title": "are in feet.",
	} {
		if got := root.words(layer); !strings.Contains(got, want) {
			t.Errorf("the %s has %s, without %s", layer, got, want)
		}
	}
	for _, word := range strings.FieldsFunc(root.words(""), func(r rune) bool { return strings.ContainsRune("| .", r) }) {
		if slices.Contains([]string{"m", "m²", "m³", "metres"}, word) {
			t.Errorf("the plan says %q", word)
		}
	}
	at := map[string]float64{}
	for _, label := range root.texts("grid") {
		at[label.Text] = label.X
	}
	if got := at["x 1010"] - at["x 1000"]; math.Abs(got-3048.0/120) > 0.011 {
		t.Errorf("10 ft of the grid are %.2f mm at 1:120", got)
	}
	var card strings.Builder
	if err := WriteScorecard(&card, c.Holes[:1], f); err != nil || !strings.Contains(card.String(), "\n1,Lane 1,2,16.4,958.202,2029.298,100.000,") {
		t.Errorf("the scorecard is %q, %v", card.String(), err)
	}
}

func TestANewKindOfPropIsDrawnAndExplained(t *testing.T) {
	c := lanes(1, 30, 22)
	for i, kind := range []string{prop.Sign, prop.Bin, "bird_bath"} {
		c.Props = append(c.Props, site.Prop{Kind: kind, Position: geom.Vec3{X: float64(2 * i), Z: 3}, Height: 1, Radius: 0.4})
	}
	d := Drawing(new(c.WithIDs()))
	props := worldLayer(t, d, "PROPS")
	if len(props.Shapes) != 1 || props.Shapes[0].Path[0].Points[0].Dist(xy(4, 3)) > 1e-9 || math.Abs(props.Shapes[0].Path[0].Radius-0.4) > 1e-9 {
		t.Errorf("the props are drawn as %v", props.Shapes)
	}
	if key := parse(t, svg.Encode(d)).words("key"); !strings.Contains(key, "|B|Bird bath|") || strings.Contains(key, "Sign") || strings.Contains(key, "Bin") {
		t.Errorf("the key has %s", key)
	}
}

func TestAHolesNumberKeepsOffANewKindOfProp(t *testing.T) {
	c := lanes(1, 30, 22)
	number := func() geom.Vec2 { return worldLayer(t, Drawing(new(c.WithIDs())), "HOLE-NUMBERS").Texts[0].At }
	first := number()
	c.Props = []site.Prop{{Kind: "bird_bath", Position: first.At(0), Height: 1, Radius: 0.4}}
	if moved := number().Dist(first); moved < 0.6 {
		t.Errorf("the number is %.2f m from the prop", moved)
	}
}
