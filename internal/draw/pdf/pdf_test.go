package pdf

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/draw/svg"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Z: y} }

func run(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(testenv.Program(t, program), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return out
}

func encoded(t *testing.T, sheets ...*drawing.Drawing) []byte {
	t.Helper()
	file, err := Encode(sheets...)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func picture(t *testing.T, file []byte) image.Image {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// sampler has each kind of figure, pen and group, in both spaces.
func sampler() *drawing.Drawing {
	square := func(x, y, side float64) drawing.Figure {
		return drawing.Figure{Kind: drawing.Polygon, Points: geom.Bounds(xy(x, y), xy(x+side, y+side)).Polygon()}
	}
	shape := func(pen drawing.Pen, figures ...drawing.Figure) drawing.Shape {
		return drawing.Shape{Pen: pen, Path: figures}
	}
	line := func(a, b geom.Vec2) drawing.Figure { return drawing.Figure{Points: []geom.Vec2{a, b}} }
	thick := drawing.Pen{Stroke: "#004080", Width: 4}
	return &drawing.Drawing{
		Size: xy(120, 80), View: drawing.Viewport{Area: geom.Bounds(xy(0, 0), xy(120, 80)), Centre: xy(50, 50), Scale: 100, Turn: 0.5},
		Items: []drawing.Item{
			shape(drawing.Pen{Fill: "#ffffff"}, square(0, 0, 120)),
			shape(drawing.Pen{Fill: "#c03020", EvenOdd: true}, square(5, 5, 25), square(10, 10, 10)),
			shape(drawing.Pen{Fill: "#0000ff", Opacity: 0.4, Stroke: "#000000", Width: 2}, square(22, 22, 15)),
			shape(drawing.Pen{Fill: "#008000"}, drawing.Figure{Kind: drawing.Arcs, Points: square(50, 8, 12).Points, Radius: 7}),
			shape(drawing.Pen{Stroke: "#000000", Width: 3, Dash: []float64{6, 3}}, line(xy(5, 70), xy(60, 70))),
			shape(thick, drawing.Figure{Kind: drawing.Dot, Points: []geom.Vec2{xy(80, 10)}}, line(xy(90, 10), xy(110, 10))),
			drawing.Group{ButtCaps: true, Items: []drawing.Item{shape(thick, line(xy(90, 20), xy(110, 20)))}},
			drawing.Group{Space: drawing.World, Clip: drawing.Path{square(50, 50, 2), square(52.5, 50, 2)}, Items: []drawing.Item{
				shape(drawing.Pen{Fill: "#806000"}, drawing.Figure{Kind: drawing.Circle, Points: []geom.Vec2{xy(52, 51.5)}, Radius: 1.4}, square(90, 90, 1)),
			}},
		},
	}
}

// Two independent renderers paint the two files alike, but for the edges of shapes.
func TestAPageLooksLikeItsSVG(t *testing.T) {
	got := picture(t, run(t, encoded(t, sampler()), "pdftoppm", "-png", "-r", "127", "-"))
	want := picture(t, run(t, svg.Encode(sampler()), "rsvg-convert", "--dpi-x=127", "--dpi-y=127"))
	if size := got.Bounds().Size(); math.Abs(float64(size.X-600)) > 1 || math.Abs(float64(size.Y-400)) > 1 {
		t.Fatalf("120 by 80 mm is %v pixels, at five a millimetre", size)
	}
	alike := func(x, y, dx, dy int) bool {
		r, g, b, _ := got.At(x, y).RGBA()
		r2, g2, b2, _ := want.At(x+dx, y+dy).RGBA()
		return max(r, r2)-min(r, r2)+max(g, g2)-min(g, g2)+max(b, b2)-min(b, b2) < 0x1000
	}
	for i := range 596 * 396 {
		x, y := 2+i%596, 2+i/596
		onEdge := false
		for _, d := range [][2]int{{-2, -2}, {0, -2}, {2, -2}, {-2, 0}, {2, 0}, {-2, 2}, {0, 2}, {2, 2}} {
			onEdge = onEdge || want.At(x, y) != want.At(x+d[0], y+d[1])
		}
		if !onEdge && !alike(x, y, 0, 0) {
			t.Fatalf("at %d, %d the PDF is %v and the SVG %v", x, y, got.At(x, y), want.At(x, y))
		}
	}
}

func lettered(title string, texts ...string) *drawing.Drawing {
	d := &drawing.Drawing{Project: title, Title: title, Size: xy(200, 100)}
	for i, text := range texts {
		d.Items = append(d.Items, drawing.Text{Text: text, At: xy(10, float64(10+10*i)), Size: 4, Bold: i%3 == 1, Italic: i%3 == 2})
	}
	return d
}

func TestNamesStayText(t *testing.T) {
	const title = "蛇の道 🐍 (a)\\"
	file := encoded(t, lettered(title, `) Tj (x\ {nb} %s`, "Øresund Ελλάδα Россия", "Vie\u0323\u0302t Łódź", "a蛇b🐍\x00\u202ec\xff"), lettered("Second", "two"))
	got := strings.Join(strings.Fields(string(run(t, file, "pdftotext", "-raw", "-", "-"))), " ")
	if want := `) Tj (x\ {nb} %s Øresund Ελλάδα Россия Viet Łódź a□b□ c□ two`; got != want {
		t.Errorf("the text is %q, want %q", got, want)
	}
	if info := string(run(t, file, "pdfinfo", "-")); !strings.Contains(info, title) {
		t.Errorf("the title is not in %s", info)
	}
	outline := string(run(t, file, "pdftohtml", "-xml", "-stdout", "-i", "-", "unused"))
	for _, want := range []string{`<item page="1">1. ` + title, `<item page="2">2. Second`} {
		if !strings.Contains(outline, want) {
			t.Errorf("no bookmark %s in %s", want, outline)
		}
	}
}

func TestTheSameSheetsGiveTheSameBytes(t *testing.T) {
	sheets := []*drawing.Drawing{sampler(), lettered("A", "één", "twee ž", "три")}
	first := encoded(t, sheets...)
	for range 3 {
		if !bytes.Equal(first, encoded(t, sheets...)) {
			t.Fatal("the bytes differ")
		}
	}
	if !bytes.Contains(first, []byte("D:19700101")) {
		t.Error("the file is dated by the clock")
	}
}
