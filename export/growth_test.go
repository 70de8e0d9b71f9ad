package export

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
)

func TestGrowthShowsEachTurnAndThenThePlants(t *testing.T) {
	plot := geom.Rect{Min: geom.Vec2{X: -5, Z: -5}, Max: geom.Vec2{X: 5, Z: 5}}
	c := &course.Course{
		Size:   [2]float64{10, 10},
		Site:   course.Site{Boundary: plot.Polygon()},
		Plants: []course.Plant{{Layer: "trees", Species: "oak", Position: geom.Vec3{X: 2.5, Z: -2.5}, Height: 5, Radius: 2}},
	}
	turn := func(n int, ages ...uint8) course.GrowthFrame {
		return course.GrowthFrame{Layer: "trees", Turn: n, Area: plot, Ages: &image.Gray{Pix: ages, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}}
	}
	file := new(bytes.Buffer)
	if err := Growth(t.Context(), file, c, []course.GrowthFrame{turn(0, 0, 0, 1, 0), turn(1, 0, 1, 0, 0)}); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(file)
	if err != nil {
		t.Fatal(err)
	}
	kind := func(c color.RGBA) string {
		switch {
		case c.B > 200:
			return "bare"
		case c.R > c.G:
			return "cell"
		}
		return "tree"
	}
	// The picture spans 30 m, so these are the middles of the plot's lower left and upper right quarters.
	const near, far = growthSide * 5 / 12, growthSide * 7 / 12
	screen := image.NewRGBA(film.Image[0].Rect)
	for i, want := range []string{"cell bare", "bare cell", "bare tree"} {
		draw.Draw(screen, screen.Rect, film.Image[i], image.Point{}, draw.Over)
		if got := kind(screen.RGBAAt(near, far)) + " " + kind(screen.RGBAAt(far, near)); got != want {
			t.Errorf("frame %d shows %s, want %s", i, got, want)
		}
	}
}
