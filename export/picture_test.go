package export

import (
	"context"
	"image"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// A stagedCourse is a small course and its scene, which the tests share and don't change.
type stagedCourse struct {
	course *course.Course
	scene  *mesh.Scene
}

var stageOnce = sync.OnceValues(func() (s stagedCourse, err error) {
	recipe := course.Recipe{Seed: 1, Holes: course.HolesRecipe{Files: []string{"sample"}, Count: 3}, Terrain: course.TerrainRecipe{Landform: "rolling"}}
	recipe.Landmarks.Count = new(0) // the tests of views put up what is in the way
	if s.course, err = course.Generate(context.Background(), recipe, course.Options{}); err == nil {
		s.scene, err = buildScene(context.Background(), s.course, nil)
	}
	return s, err
})

func staged(t testing.TB) stagedCourse {
	t.Helper()
	s, err := stageOnce()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// studio returns a studio for the course, with more things in its scene.
func (s stagedCourse) studio(t testing.TB, more ...*mesh.Node) *studio {
	t.Helper()
	copied := *s.scene
	copied.Roots = append(more, copied.Roots...)
	out, err := newStudio(t.Context(), s.course, &copied, 0, false)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// onScreen returns where a point shows, from -1 to 1 each way.
func onScreen(c render.Camera, aspect float64, p geom.Vec3) (x, y float64) {
	right, up, forward := c.Axes()
	to := p.Sub(c.Eye)
	half := max(to.Dot(forward), 0) * math.Tan(c.FOV/2)
	return to.Dot(right) / half / aspect, to.Dot(up) / half
}

func TestViewsHoldTheirSubjectAndAreFilledByIt(t *testing.T) {
	s := staged(t).studio(t)
	holes := s.course.Holes
	for _, aspect := range []float64{0.56, 1, 16.0 / 9, 3} {
		for _, view := range []struct {
			name   string
			camera render.Camera
			holes  []course.Hole
			least  float64
		}{
			{"overview", s.overview(aspect), holes, 0.7}, {"top", s.top(aspect), holes, 0.4},
			{"hole 1", s.hole(&holes[0], aspect), holes[:1], 0.75}, {"hole 3", s.hole(&holes[2], aspect), holes[2:], 0.75},
		} {
			reach := 0.0
			for _, h := range view.holes {
				for _, tile := range h.Tiles {
					for _, v := range tile.Vertices {
						x, y := onScreen(view.camera, aspect, v)
						reach = max(reach, math.Abs(x), math.Abs(y))
					}
				}
			}
			if reach > 0.97 || reach < view.least {
				t.Errorf("%s at %.2f:1: the holes reach %.2f of the way to the picture's edge", view.name, aspect, reach)
			}
		}
	}
}

func TestEveryShapeOfPictureHasACamera(t *testing.T) {
	s := staged(t).studio(t)
	for _, aspect := range []float64{1.0 / render.MaxSide, render.MaxSide} {
		for _, camera := range []render.Camera{s.overview(aspect), s.top(aspect), s.hole(&s.course.Holes[0], aspect), s.flight(1, aspect)} {
			if err := camera.Check(); err != nil {
				t.Errorf("at %g:1: %v", aspect, err)
			}
		}
	}
}

func TestASheetShowsEachHoleInItsCell(t *testing.T) {
	s := staged(t).studio(t)
	sheet, err := s.sheet(t.Context(), PictureOptions{Width: 361, Height: 81})
	if err != nil || sheet.Rect != image.Rect(0, 0, 361, 81) {
		t.Fatalf("the sheet is %v, with the error %v", sheet, err)
	}
	for i := range s.course.Holes {
		alone, err := s.still(t.Context(), render.Shot{Camera: s.hole(&s.course.Holes[i], 119.0/79), Width: 119, Height: 79}, false)
		if err != nil {
			t.Fatal(err)
		}
		for x := range 119 {
			if sheet.RGBAAt(120*i+1+x, 31) != alone.RGBAAt(x, 30) {
				t.Fatalf("cell %d is not the view of hole %d", i, i+1)
			}
		}
	}
}

func TestACaptionStaysInsideItsFrame(t *testing.T) {
	for _, name := range []string{"", "Dog-leg", strings.Repeat("Very long ", 50), "迷路\x1b\n"} {
		for _, frame := range []image.Rectangle{image.Rect(0, 0, 320, 180), image.Rect(0, 0, 90, 400)} {
			h := course.Hole{Number: 360}
			h.Name, h.Par = name, 12
			if at := newCaption(&h, frame, 0.1).at; at.Empty() || !at.In(frame) {
				t.Errorf("the caption for %q takes %v of %v", name, at, frame)
			}
		}
	}
}

func TestBadPictureOptionsAreNamed(t *testing.T) {
	for want, options := range map[string]PictureOptions{
		"there is no view":     {View: "side"},
		"numbered 1 to 3":      {View: "hole:4"},
		"no moment at -1 s":    {View: "flight", Time: -1},
		"from 1 to 8193":       {Width: 8194, Height: 10},
		"not 10x0":             {Width: 10},
		"must be apart":        {View: "free"},
		"under the ground":     {View: "free", Eye: geom.Vec3{Y: -99}},
		"from 0 to 24, not 25": {Hour: 25},
	} {
		if _, err := Picture(t.Context(), staged(t).course, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, not an error with %q", options, err, want)
		}
	}
}
