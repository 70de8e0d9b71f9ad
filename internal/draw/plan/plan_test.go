package plan

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/draw/svg"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/tools/testenv"
	"github.com/puttscape/puttscape/terrain"
)

// lanes returns a course of straight holes, 6 by 1 m, in rows on land that rises 1 in 10 along X.
func lanes(count int, width, depth float64) *site.Course {
	parkland, _ := theme.Resolve("parkland", nil)
	plot := box(-width/2, -depth/2, width, depth)
	c := &site.Course{
		Name: "Test", ThemeName: "parkland", Theme: parkland, Size: [2]float64{width, depth},
		Site:   site.Plot{Boundary: plot.Polygon(), Origin: [3]float64{500012, 6000034, 100}, North: 90},
		Gate:   site.Gate{Position: geom.Vec3{Z: depth / 2}, Inward: xy(0, -1), Forecourt: box(-1, depth/2-1, 2, 1).Polygon(), Kiosk: box(1, depth/2-1, 1, 1).Polygon()},
		Ground: &terrain.Field{Min: xy(-2000, -2000), Cell: 40, Cols: 101, Rows: 101},
	}
	for i := range 101 * 101 {
		c.Ground.Heights = append(c.Ground.Heights, float32(4*(i%101)-200))
	}
	across := int(width / 9)
	for i := range count {
		lane := box(plot.Min.X+2+9*float64(i%across), plot.Min.Z+2+4*float64(i/across), 6, 1)
		h := site.Hole{Number: i + 1, Hole: hole.Hole{Name: fmt.Sprint("Lane ", i+1), Par: 2 + i%2}}
		h.Tee, h.Cup = lane.Centre().Sub(xy(2.5, 0)).At(0), lane.Centre().Add(xy(2.5, 0)).At(0)
		h.Line, h.Tiles = []geom.Vec3{h.Tee, h.Cup}, []hole.Tile{{ID: 1, Surface: hole.Grass, Neighbours: make([]int, 4)}}
		for _, corner := range lane.Polygon() {
			h.Tiles[0].Vertices = append(h.Tiles[0].Vertices, corner.At(0))
		}
		c.Holes = append(c.Holes, h)
	}
	return c
}

// An element is a node of an SVG, as an XML parser reads it.
type element struct {
	XMLName  xml.Name
	ID       string    `xml:"id,attr"`
	X        float64   `xml:"x,attr"`
	Y        float64   `xml:"y,attr"`
	Size     float64   `xml:"font-size,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func parse(t *testing.T, file []byte) (root element) {
	t.Helper()
	if err := xml.Unmarshal(file, &root); err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(file, []byte("NaN")) || bytes.Contains(file, []byte("Inf")) {
		t.Error("the drawing holds a number that is not finite")
	}
	return root
}

func drawn(c *site.Course) []byte { return svg.Encode(Drawing(new(c.WithIDs()))) }

// texts returns the texts in a layer, or with "", all of them.
func (e element) texts(layer string) (found []element) {
	if e.XMLName.Local == "text" && layer == "" {
		return []element{e}
	}
	if e.ID == layer {
		layer = ""
	}
	for _, child := range e.Children {
		found = append(found, child.texts(layer)...)
	}
	return found
}

func (e element) words(layer string) string {
	all := "|"
	for _, text := range e.texts(layer) {
		all += text.Text + "|"
	}
	return all
}

func TestTheScaleIsTheLargestThatFits(t *testing.T) {
	for size, want := range map[[2]float64]int{{12, 8}: 50, {30, 22}: 125, {22, 30}: 125, {50, 36}: 200, {200, 12}: 1000, {2000, 2000}: 10000} {
		if got := new(album).fitted(box(0, 0, size[0], size[1])).Scale; got != want {
			t.Errorf("%v is drawn at 1:%d, want 1:%d", size, got, want)
		}
	}
}

// The sheet is read as a builder would: from its grid labels and its stated scale alone.
func TestThingsAreWhereTheGridAndTheScaleSay(t *testing.T) {
	c := lanes(4, 30, 22)
	c.Ponds = []site.Pond{{Shore: box(6, 2, 6, 5).Polygon(), Level: -1.25}}
	file := drawn(c)
	root := parse(t, file)
	for layer, want := range map[string]string{
		"title": "|1:125 at A3|", "dimensions": "|30.00 m|22.00 m|", "notes": "|WL +98.75|", "key": "|Contours at 0.1 m|",
		"scorecard": "|4|Lane 4|3|5.0||Total|10|20.0|",
	} {
		if got := root.words(layer); !strings.Contains(got, want) {
			t.Errorf("the %s has %s, without %s", layer, got, want)
		}
	}
	const metre = 1000.0 / 125 // mm
	var left, top float64      // the designer's coordinates of the paper's corner
	for _, label := range root.texts("grid") {
		var value float64
		if _, err := fmt.Sscanf(label.Text, "x %f", &value); err == nil {
			left = value - label.X/metre
		} else if _, err := fmt.Sscanf(label.Text, "y %f", &value); err == nil {
			top = value + (label.Y-label.Size*drawing.CapHeight/2)/metre
		}
	}
	contours := 0
	for _, label := range root.texts("levels") {
		var level float64
		if _, err := fmt.Sscanf(label.Text, "%f", &level); err == nil && len(label.Text) == strings.Index(label.Text, ".")+2 {
			if contours++; math.Abs(level-(100+(left+label.X/metre-500012)/10)) > 0.005 {
				t.Errorf("contour %s is labelled at x = %.2f", label.Text, left+label.X/metre)
			}
		}
	}
	if contours < 5 {
		t.Errorf("%d contours are labelled", contours)
	}
	if n := root.texts("north")[0]; n.X < panel().Max.X-12+5 {
		t.Errorf("north is to the right, but its N is at %v", n.X)
	}

	picture := rasterise(t, file)
	for _, want := range []struct {
		x, y   float64
		colour string
	}{{499999.5, 6000042.5, teeColour}, {500004.5, 6000042.5, accent}, {500001, 6000042.2, greenColour}, {500019.5, 6000030.5, waterColour}} {
		got := color.NRGBAModel.Convert(picture.At(int((want.x-left)*metre*pixelsAMillimetre), int((top-want.y)*metre*pixelsAMillimetre))).(color.NRGBA)
		if hex := fmt.Sprintf("#%02x%02x%02x", got.R, got.G, got.B); hex != want.colour {
			t.Errorf("at %.1f, %.1f the sheet is %s, want %s", want.x, want.y, hex, want.colour)
		}
	}
}

const pixelsAMillimetre = 4

func rasterise(t *testing.T, file []byte) image.Image {
	convert := exec.Command(testenv.Program(t, "rsvg-convert"), "--dpi-x=101.6", "--dpi-y=101.6")
	convert.Stdin = bytes.NewReader(file)
	out, err := convert.Output()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Size(); math.Abs(float64(size.X-420*pixelsAMillimetre)) > 1 || math.Abs(float64(size.Y-297*pixelsAMillimetre)) > 1 {
		t.Fatalf("the sheet is %v pixels, which is not A3", size)
	}
	return picture
}

func TestEveryHoleIsNumberedAndNamedLegibly(t *testing.T) {
	for _, c := range []*site.Course{lanes(1, 10, 6), lanes(18, 30, 28), lanes(54, 600, 8), lanes(55, 10, 230), lanes(360, 140, 100)} {
		root := parse(t, drawn(c))
		numbers, scorecard := root.texts("numbers"), root
		if second := ScorecardSheet(c); second != nil {
			scorecard = parse(t, svg.Encode(second))
		}
		if len(numbers) != len(c.Holes) {
			t.Fatalf("%d numbers for %d holes", len(numbers), len(c.Holes))
		}
		names := scorecard.words("scorecard")
		for i, a := range numbers {
			if slices.ContainsFunc(numbers[:i], func(b element) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 2.8 }) {
				t.Errorf("of %d holes, number %s covers another", len(numbers), a.Text)
			}
			if !strings.Contains(names, fmt.Sprintf("|%d|Lane %[1]d|", i+1)) {
				t.Errorf("of %d holes, %d is not on the scorecard", len(numbers), i+1)
			}
		}
		for _, text := range append(root.texts(""), scorecard.texts("")...) {
			if text.Size < 1.5 || !border().Contains(xy(text.X, text.Y)) {
				t.Errorf("of %d holes, %q is %g mm high at %g, %g", len(numbers), text.Text, text.Size, text.X, text.Y)
			}
		}
	}
}

func TestASmallCourseOnAVastSiteIsDrawnLarge(t *testing.T) {
	c := lanes(4, 30, 22)
	c.Size, c.Site.Boundary = [2]float64{2000, 22}, box(-1000, -11, 2000, 22).Polygon()
	root := parse(t, drawn(c))
	if !strings.Contains(root.words("title"), "|1:125 at A3|") || !strings.Contains(root.words("location"), "|2000.00 m × 22.00 m|") {
		t.Errorf("the title has %s, and the location %s", root.words("title"), root.words("location"))
	}
	// The first tee is at x = 499999.5, and its number is beside it.
	labels := root.texts("grid")
	line := labels[slices.IndexFunc(labels, func(e element) bool { return e.Text == "x 500000" })]
	if number := root.texts("numbers")[0]; math.Abs(number.X-line.X) > 12 {
		t.Errorf("hole 1 is at %g mm, and x = 500000 at %g mm", number.X, line.X)
	}
}

func TestNamesStayTextAndKeepToTheirPlaces(t *testing.T) {
	c := lanes(3, 30, 22)
	c.Name = `</title><script>&amp;"'`
	c.Holes[0].Name = "a\x00\x1b\n\u202eb\uffff\xff]]>"
	c.Holes[1].Name = strings.Repeat("W", 200)
	c.Holes[2].Name = "%s 蛇の道"
	root := parse(t, drawn(c))
	for _, want := range []string{"|" + c.Name + "|", "|a b\ufffd]]>|", "WW…|", "|%s 蛇の道|"} {
		if !strings.Contains(root.words(""), want) {
			t.Errorf("no %q in %s", want, root.words(""))
		}
	}
	for _, text := range root.texts("scorecard") {
		const widthOfW = 0.944 // in Helvetica
		if end := text.X + float64(strings.Count(text.Text, "W"))*widthOfW*text.Size; end > panel().Max.X-17 && text.Text[0] == 'W' {
			t.Errorf("the long name runs to %.0f mm, into the pars", end)
		}
	}
}

func TestALaneIsDrawnAfterOneThatPassesUnderIt(t *testing.T) {
	tile := func(id int, r geom.Rect, height float64) (t hole.Tile) {
		for _, corner := range r.Polygon() {
			t.Vertices = append(t.Vertices, corner.At(height))
		}
		t.ID = id
		return t
	}
	var got [][]int
	for _, tier := range tiers([]hole.Tile{tile(1, box(2, -2, 1, 5), 1), tile(2, box(0, 0, 5, 1), 0), tile(3, box(5, 0, 5, 1), 0.1)}) {
		got = append(got, nil)
		for _, t := range tier {
			got[len(got)-1] = append(got[len(got)-1], t.ID)
		}
	}
	if fmt.Sprint(got) != "[[2 3] [1]]" {
		t.Errorf("got %v", got)
	}
}
