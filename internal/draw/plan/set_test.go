package plan

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/draw/pdf"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

// A word is one that Poppler finds on a page, with its box in points.
type word struct {
	Text   string  `xml:",chardata"`
	Left   float64 `xml:"xMin,attr"`
	Top    float64 `xml:"yMin,attr"`
	Right  float64 `xml:"xMax,attr"`
	Bottom float64 `xml:"yMax,attr"`
}

// box returns the word's box in mm.
func (w word) box() geom.Rect {
	return geom.Rect{Min: xy(w.Left, w.Top).Scale(25.4 / 72), Max: xy(w.Right, w.Bottom).Scale(25.4 / 72)}
}

type page struct {
	Words []word `xml:"word"`
}

// printed returns a set as Poppler reads it, and checks that on no page is one word over another.
func printed(t *testing.T, set []*drawing.Drawing) []page {
	t.Helper()
	file, err := pdf.Encode(set...)
	if err != nil {
		t.Fatal(err)
	}
	read := exec.Command(testenv.Program(t, "pdftotext"), "-bbox", "-", "-")
	read.Stdin = bytes.NewReader(file)
	out, err := read.Output()
	if err != nil {
		t.Fatal(err)
	}
	var document struct {
		Pages []page `xml:"body>doc>page"`
	}
	if err := xml.Unmarshal(out, &document); err != nil || len(document.Pages) != len(set) {
		t.Fatalf("%d pages for %d sheets: %v", len(document.Pages), len(set), err)
	}
	for n, p := range document.Pages {
		for i, a := range p.Words {
			if k := slices.IndexFunc(p.Words[:i], func(b word) bool { return a.box().Grow(-0.02).Overlaps(b.box()) }); k >= 0 {
				t.Errorf("on sheet %d, %q is over %q at %.0f", n+1, a.Text, p.Words[k].Text, a.box().Min)
			}
			if sheet := border().Grow(4); !sheet.Contains(a.box().Min) || !sheet.Contains(a.box().Max) {
				t.Errorf("on sheet %d, %q is off the paper", n+1, a.Text)
			}
		}
	}
	return document.Pages
}

// says returns all the texts of a sheet, between bars.
func says(d *drawing.Drawing) string {
	all := "|"
	for _, l := range d.Layers() {
		for _, text := range l.Texts {
			all += text.Text + "|"
		}
	}
	return all
}

func wantTexts(t *testing.T, d *drawing.Drawing, texts ...string) {
	t.Helper()
	for _, want := range texts {
		if !strings.Contains(says(d), want) {
			t.Errorf("%s lacks %s in %s", d.Title, want, says(d))
		}
	}
}

func titled(t *testing.T, set []*drawing.Drawing, title string) *drawing.Drawing {
	t.Helper()
	i := slices.IndexFunc(set, func(d *drawing.Drawing) bool { return d.Title == title })
	if i < 0 {
		t.Fatalf("no %q among %q", title, lists.Map(set, func(d *drawing.Drawing) string { return d.Title }))
	}
	return set[i]
}

// earthworked returns one lane of 6 by 1 m at level 100, which rises 0.3 m, beside a wall, a pond and four plants. The
// finished ground is at 99.9 to the left of x = 500017 and 0.8 m lower to the right, and the land was at 99.5.
func earthworked() *site.Course {
	c := lanes(1, 30, 22)
	c.Ground.Min, c.Ground.Cell = xy(-20, -20), 0.4
	existing := *c.Ground
	existing.Heights, c.Existing = slices.Repeat([]float32{-0.5}, 101*101), &existing
	for i := range c.Ground.Heights {
		if c.Ground.Heights[i] = -0.1; i%101 > 62 {
			c.Ground.Heights[i] = -0.9
		}
	}
	h := &c.Holes[0]
	for i, v := range h.Tiles[0].Vertices {
		h.Tiles[0].Vertices[i].Y = (v.X + 13) / 20
	}
	h.Tee.Y, h.Cup.Y = 0.025, 0.275
	h.Line = []geom.Vec3{h.Tee, h.Cup}
	c.Walls = []site.Wall{{Top: []geom.Vec3{{X: 5, Y: -0.05, Z: -6}, {X: 5, Y: -0.05, Z: 2}}, Thickness: 0.5}}
	c.Ponds = []site.Pond{{Shore: box(8, 2, 5, 5).Polygon(), Level: -0.55}}
	shrub := c.Theme.Layer(theme.Shrubs)[0].Name
	for _, x := range []float64{-9, -8, -7, 0, 16} { // a group of three, one alone, and one off the site
		c.Plants = append(c.Plants, site.Plant{Layer: theme.Shrubs, Species: shrub, Position: geom.Vec3{X: x, Z: 4}, Height: 1.2, Radius: 0.45})
	}
	return new(c.WithIDs())
}

func TestTheSheetsGiveFiguresThatAreKnown(t *testing.T) {
	c := earthworked()
	set := Set(c)
	printed(t, set)
	wantTexts(t, set[0], "|1 of 4|", "|Metres|", "|2|Grading|3|Planting|4|Holes, in order|")
	wantTexts(t, set[1], "|2 of 4|", "|W1 TW +99.95 H 0.85|", "|P1 WL +99.45 D 0.35|", "|F 0.40|", "|C 0.40|", "|Cut 0.25 to 0.5 m|", "|8.00|", "|25.0 m²|")
	code := codeFor(c.Plants[0].Species, map[string]bool{})
	wantTexts(t, set[2], "|3 "+code+"|", "|1 "+code+"|", "|Shrub|1.2|0.9|4|")
	wantTexts(t, set[3], "|6.00 m|", "|1.00 m|", "|1.00|", "|+5.0%|", "|TEE +100.025|", "|1003|", "|1006|", "|6.0 m²|",
		"|Tee|1001|499999.500|6000042.500|100.025|Cup|1002|500004.500|6000042.500|100.275|",
		"|Existing ground|+99.50|", "|Finished ground|+99.90|", "|Level of the green|+100.000|+100.025|", "|Chainage|-0.50|0.00|",
		"Horizontal scale 1:30, vertical scale 1:30: no exaggeration.")
}

// A rule is laid on the page, between figures that Poppler has found.
func TestTheGradingPlanShowsTheBanksOfTheApproach(t *testing.T) {
	c := earthworked()
	c.Gate = site.Gate{Position: geom.Vec3{X: -15}, Inward: xy(1, 0), Forecourt: box(-15, -2, 2.4, 4).Polygon()}
	c.Ground.Min.X, c.Existing.Min.X = -24, -24
	a := newAlbum(c, c.Site.Frame())
	if end := xy(-23, 0); a.fitted(a.window).Ground().Contains(end) || !a.gradingSheets()[0].view.Ground().Contains(end) {
		t.Errorf("the fill at %v should be off the site plan, and on the grading plan", end)
	}
}

func TestAHolesSheetMeasuresTrueInEachUnit(t *testing.T) {
	for _, unit := range []struct {
		name, scale string
		n, metres   float64
	}{{"m", "|1:25 at A3|", 25, 1}, {"ft", `|1" = 2' (1:24) at A3|`, 24, 0.3048}} {
		c := earthworked()
		c.Site.Units = unit.name
		set := Set(c)
		wantTexts(t, set[3], unit.scale)
		var values, places []float64 // of the grid's labels over the plan
		for _, w := range printed(t, set)[3].Words {
			if value, err := strconv.ParseFloat(w.Text, 64); err == nil && w.box().Max.Z < viewArea().Min.Z && w.box().Max.X < panel().Min.X {
				values, places = append(values, value), append(places, w.box().Centre().X)
			}
		}
		last := len(values) - 1
		if got, want := places[last]-places[0], (values[last]-values[0])*unit.metres*1000/unit.n; last < 3 || math.Abs(got-want) > 0.05 {
			t.Errorf("in %s, from %v to %v is %.2f mm, want %.2f", unit.name, values[0], values[last], got, want)
		}
		for _, d := range set {
			if metric := strings.Contains(says(d), " m|") || strings.Contains(says(d), " m ") || strings.Contains(says(d), "m²"); metric != (unit.name == "m") {
				t.Errorf("in %s, %s says %s", unit.name, d.Title, says(d))
			}
		}
	}
}

func TestATurnedHoleLiesAlongItsSheetAndNorthTurnsWithIt(t *testing.T) {
	c := earthworked()
	h, m := &c.Holes[0], geom.Motion{Turn: 2}
	h.Hole = h.Moved(m, 0)
	h.Line = []geom.Vec3{h.Tee, h.Cup}
	d := titled(t, Set(c), "Hole 1, Lane 1")
	if play := d.View.ToPaper(h.Cup.Plan()).Sub(d.View.ToPaper(h.Tee.Plan())); play.Dist(xy(200, 0)) > 1e-6 {
		t.Errorf("5 m of play at 1:25 run %v mm", play)
	}
	// North is along X, which was the way of play before the hole was turned.
	for _, l := range d.Layers() {
		for _, text := range l.Texts {
			if from := xy(panel().Max.X-12, panelRoom().Max.Z+compassHeight/2); text.Text == "N" && math.Abs(text.At.Sub(from).Angle()+m.Turn) > 1e-6 {
				t.Errorf("north is at %.3f radians", text.At.Sub(from).Angle())
			}
		}
	}
}

func TestNoLabelIsOverAnotherOnSavedCourses(t *testing.T) {
	for _, fixture := range []string{"format-1/course", "format-2/course"} {
		saved, err := course.Load("../../../cmd/puttscape/testdata/" + fixture)
		if err != nil {
			t.Fatal(err)
		}
		c, err := site.Of(saved)
		if err != nil {
			t.Fatal(err)
		}
		set := Set(c)
		printed(t, set)
		for i, d := range set {
			wantTexts(t, d, fmt.Sprintf("|%d of %d|", i+1, len(set)))
			if grading := strings.HasPrefix(d.Title, "Grading"); d.View.Scale > 0 && grading {
				wantTexts(t, d, "saved without its existing ground")
			}
		}
	}
}

func TestALargeSiteIsDrawnInPartsAndLongTablesRunOn(t *testing.T) {
	c := lanes(1, 90, 45)
	for i := range 90 {
		c.Walls = append(c.Walls, site.Wall{Top: []geom.Vec3{{X: -44 + float64(i%10)*4, Z: -20 + float64(i/10)*5}, {X: -42 + float64(i%10)*4, Z: -20 + float64(i/10)*5}}, Thickness: 0.3})
	}
	c.Props = []site.Prop{{Kind: strings.Repeat("long_", 20), Position: geom.Vec3{X: 20}, Height: 1, Radius: 0.6}}
	set := Set(new(c.WithIDs()))
	printed(t, set)
	grading := slices.DeleteFunc(slices.Clone(set), func(d *drawing.Drawing) bool { return !strings.HasPrefix(d.Title, "Grading") })
	for _, corner := range c.Site.Boundary {
		if !slices.ContainsFunc(grading, func(d *drawing.Drawing) bool {
			return d.View.Scale > 0 && d.View.Scale <= 300 && d.View.Ground().Contains(corner)
		}) {
			t.Errorf("no part shows %v at 1:300 or larger", corner)
		}
	}
	listed := says(titled(t, set, "Grading plan, part 1 of 2")) + says(titled(t, set, "Grading plan, part 1 of 2, tables"))
	for i := range c.Walls {
		if got := strings.Count(listed, fmt.Sprintf("|W%d|", i+1)); got != 1 {
			t.Errorf("wall %d is listed %d times", i+1, got)
		}
	}
}

func TestANameThatTheTypeLacksGetsAStatedFallback(t *testing.T) {
	c := earthworked()
	c.Name, c.Holes[0].Name = "蛇の道", "Ελιά 🐍"
	set := Set(c)
	wantTexts(t, set[0], "|Minigolf course|", "|Ελιά 🐍|", "This type lacks some letters")
	if set[0].Project != c.Name || strings.Contains(says(Set(earthworked())[0]), "lacks") {
		t.Errorf("the set is of %q, or every set has the note", set[0].Project)
	}
}
