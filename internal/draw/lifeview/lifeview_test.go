package lifeview

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/life"
)

func TestForecastsComeTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, edges := range []life.Edges{life.Dead, life.Border, life.Wrap} {
		grid, _ := life.NewGrid(9, 7, edges, life.Rule{})
		for range 30 {
			grid.Set(rng.IntN(9), rng.IntN(7), true)
		}
		foreseen := map[image.Point]outcome{}
		for i := range 9 * 7 {
			c := image.Pt(i%9, i/9)
			count, o := foresee(grid, c)
			if foreseen[c] = o; o == lonely && count > 1 || o == crowded && count < 4 {
				t.Errorf("%s: %v has %d neighbours and is marked %c", edges, c, count, o)
			}
		}
		if err := grid.Step(); err != nil {
			t.Fatal(err)
		}
		for c, o := range foreseen {
			if grid.Alive(c.X, c.Y) != (o == born || o == livesOn) {
				t.Errorf("%s: %v was wrongly marked %q", edges, c, o)
			}
		}
	}
}

func TestAnimationHoldsAGliderInOneView(t *testing.T) {
	glider, _ := life.Parse("glider", []byte("bo$2bo$3o!"))
	for turns, frames := range map[int]int{0: 1, 8: 9, 1000: 201} {
		var file bytes.Buffer
		if err := WriteGIF(t.Context(), &file, glider, turns, func(float64) {}); err != nil {
			t.Fatal(err)
		}
		animation, err := gif.DecodeAll(&file)
		if err != nil || len(animation.Image) != frames {
			t.Fatalf("%d turns: got %d frames, %v; want %d", turns, len(animation.Image), err, frames)
		}
		want := bytes.Count(animation.Image[0].Pix, []byte{liveInk})
		for i, frame := range animation.Image {
			if got := bytes.Count(frame.Pix, []byte{liveInk}); got != want || got == 0 || got%5 != 0 {
				t.Errorf("%d turns: frame %d has %d live pixels, and the first has %d", turns, i, got, want)
			}
		}
	}
}

func TestFarFlungCellsShareThePixelsOfAPicture(t *testing.T) {
	plane := life.NewPlane(life.Rule{})
	plane.Set(-1e9, 0, true)
	plane.Set(1e9, 0, true)
	var file bytes.Buffer
	if err := WritePNG(&file, plane); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	if pix := picture.(*image.Paletted).Pix; len(pix) > longestSide || bytes.Count(pix, []byte{liveInk}) != 2 {
		t.Errorf("got %v with %d live pixels", picture.Bounds(), bytes.Count(pix, []byte{liveInk}))
	}
}
