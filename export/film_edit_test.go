package export

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
)

func shotsFile(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "shots.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func (f *film) mustDraw(t *testing.T, time float64) *image.RGBA {
	t.Helper()
	f.From = time
	picture, err := f.frame(t.Context(), 0, image.Pt(f.Width, f.Height))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestFramesAreThoseOfTheirShotsMixedAndFaded(t *testing.T) {
	f := stagedFilm(t, FilmOptions{Width: 48, Height: 27, Shots: shotsFile(t, `captions = false
		shot = [{ from = 20, to = 24, seconds = 2, fade_in = 1 }, { from = 8, to = 11, hour = 19, dissolve = 0.5 }, { to = 1, hour = 7 }]`)})
	plain := func(time, hour float64) []byte {
		s, err := f.stage.at(t.Context(), hour)
		if err != nil {
			t.Fatal(err)
		}
		picture, err := s.still(t.Context(), render.Shot{Camera: s.flight(time, 16.0/9), Width: 48, Height: 27, Time: time, Moving: true}, false)
		if err != nil {
			t.Fatal(err)
		}
		return picture.Pix
	}
	halfway := func(name string, got, a, b []byte) {
		for i := range got {
			if i%4 != 3 && math.Abs(float64(got[i])-(float64(a[i])+float64(b[i]))/2) > 1.5 {
				t.Fatalf("%s has %d between %d and %d", name, got[i], a[i], b[i])
			}
		}
	}
	halfway("the fade", f.mustDraw(t, 0.5).Pix, plain(21, 0), make([]byte, 4*48*27))
	halfway("the dissolve", f.mustDraw(t, 1.75).Pix, plain(23.5, 0), plain(8.25, 19))
	if !bytes.Equal(f.mustDraw(t, 3).Pix, plain(9.5, 19)) || !bytes.Equal(f.mustDraw(t, 4.5).Pix, plain(0, 7)) {
		t.Error("a stretch of the flight is not drawn at its own time and hour")
	}
	if f.frames != 165 || len(f.stage.lit) != 2 {
		t.Errorf("it has %d frames, and keeps %d hours lit", f.frames, len(f.stage.lit))
	}
}

// slab returns an upright sheet, 2 m a side, that faces along Z.
func slab(name string, at geom.Vec3) *mesh.Node {
	part := &mesh.Part{
		Material:  &mesh.Material{Name: name, Colour: [4]float32{1, 1, 1, 1}, Roughness: 1},
		Positions: [][3]float32{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, Normals: slices.Repeat([][3]float32{{0, 0, 1}}, 4), Indices: []uint32{0, 1, 2, 0, 2, 3},
	}
	return &mesh.Node{Name: name, Position: at, Mesh: &mesh.Mesh{Name: name, Parts: []*mesh.Part{part}}}
}

func rehearsed(t *testing.T, s *studio, aspect float64, text string) (takes edit.Edit, warnings []string) {
	t.Helper()
	list, err := edit.Read(shotsFile(t, text))
	if err == nil {
		takes, err = list.Cut(s.course.Flight, subjectIDs(s.course))
	}
	if err == nil {
		err = s.rehearse(t.Context(), takes, aspect, func(w string) { warnings = append(warnings, w) })
	}
	if err != nil {
		t.Fatal(err)
	}
	return takes, warnings
}

func TestAShotThatPassesThroughSomethingIsWarnedOf(t *testing.T) {
	door := slab("door", geom.Vec3{})
	door.Track = &pose.Track{Period: 8, Positions: []pose.Key[geom.Vec3]{{Value: geom.Vec3{X: 9, Y: 40, Z: -3}}, {Time: 4, Value: geom.Vec3{X: 9, Y: 40, Z: 1}}}}
	s := staged(t).studio(t, slab("poster", geom.Vec3{Y: 40}), door)
	line := func(a, b string) string {
		return fmt.Sprintf("{ seconds = 4, ease = false, time = 0, keys = [{ eye = [%s], target = [0, 0, 99] }, { eye = [%s], target = [0, 0, 99] }] },\n", a, b)
	}
	low := s.course.Ground.At(geom.Vec2{X: 300})
	_, warnings := rehearsed(t, s, 1, "shot = [\n"+line("1.1, 40, -30", "1.1, 40, 10")+line("0.9, 40, -30", "0.9, 40, 10")+line("9, 40, 0", "9, 40, 0")+
		line(fmt.Sprintf("300, %g, 0", low+20), fmt.Sprintf("300, %g, 0", low-20))+"{ flight = 'hole_02' }]")
	want := []string{
		":3:1: shot: the camera passes through poster, 7.0 s into the film (3.0 s into shot 02)",
		":4:1: shot: the camera passes through door, 11.0 s into the film (3.0 s into shot 03)",
		":5:1: shot: the camera goes into the ground, 14.0 to 16.0 s into the film (2.0 to 4.0 s into shot 04)",
	}
	if !slices.EqualFunc(warnings, want, strings.HasSuffix) {
		t.Errorf("the warnings are\n%s", strings.Join(warnings, "\n"))
	}
}

func TestAnOrbitHoldsItsSubjectAndKeepsClear(t *testing.T) {
	s := staged(t).studio(t)
	const free = "shot = [{ orbit = 'hole 2', turn = 360, seconds = 3 }]"
	for _, aspect := range []float64{9.0 / 16, 16.0 / 9} {
		takes, warnings := rehearsed(t, s, aspect, free)
		reach := 0.0
		for time := 0.0; time < 3; time += 0.07 {
			for _, p := range holeOutline(&s.course.Holes[1]) {
				x, y := onScreen(takes[0].Camera(time), aspect, p)
				reach = max(reach, math.Abs(x), math.Abs(y))
			}
		}
		if reach > 1 || reach < 0.6 || warnings != nil {
			t.Errorf("at %.2f the hole reaches %.2f of the way to the edge, with %q", aspect, reach, warnings)
		}
	}
	takes, _ := rehearsed(t, s, 1, free)
	if _, warnings := rehearsed(t, staged(t).studio(t, slab("poster", takes[0].Camera(0.4).Eye)), 1, free); warnings != nil {
		t.Errorf("with something on its circle: %q", warnings)
	}
	takes, _ = rehearsed(t, s, 1, "shot = [{ orbit = 'gate', bearing = 0, turn = 90, distance = 7, height = 30, seconds = 2 }]")
	for time, want := range map[float64]geom.Vec3{0: {Y: 30, Z: -7}, 2: {X: 7, Y: 30}} {
		if got := takes[0].Camera(time).Eye.Sub(s.course.Gate.Position); got.Dist(want) > 1e-6 {
			t.Errorf("at %g s the eye is %v from the gate, not %v", time, got, want)
		}
	}
}

func TestATitleFitsItsFrameOrSaysWhatIsLost(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mono.ttf")
	if err := os.WriteFile(path, gomono.TTF, 0o666); err != nil {
		t.Fatal(err)
	}
	mono, err := typeface.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, title := range []string{"Ox", "Зелёная долина", strings.Repeat("W", 60), strings.Repeat("Long name ", 20)} {
		for _, frame := range []image.Rectangle{image.Rect(0, 0, 640, 360), image.Rect(0, 0, 360, 640)} {
			for _, font := range []typeface.Font{typeface.Ours(), mono} {
				set, _ := card{title: title, subtitle: "9 holes", font: font}.set(frame, 0).label.(*image.RGBA)
				var inked image.Rectangle
				for i := range frame.Dx() * frame.Dy() {
					if x, y := i%frame.Dx(), i/frame.Dx(); set.RGBAAt(x, y).G > 100 {
						inked = inked.Union(image.Rect(x, y, x+1, y+1))
					}
				}
				if !inked.In(frame.Inset(12)) || inked.Dx() < min(len([]rune(title)), 11)*frame.Dx()/22 {
					t.Errorf("%.20q takes up %v of %v", title, inked, frame)
				}
			}
		}
	}
	var warning string
	if got := settable("緑の谷", "Minigolf", typeface.Ours(), func(w string) { warning = w }); got != "Minigolf" || !strings.Contains(warning, "--font") {
		t.Errorf("a name in Japanese is set as %q, with the warning %q", got, warning)
	}
}
