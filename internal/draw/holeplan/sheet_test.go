package holeplan

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// colours draws a hole and returns what is seen at some of its points.
func colours(h hole.Hole, points ...geom.Vec2) (seen []color.Color) {
	var pixels []image.Point
	picture := Panel{Hole: h, Overlay: func(c *Canvas) {
		for _, p := range points {
			x, y := c.At(p)
			pixels = append(pixels, image.Pt(int(x), int(y)))
		}
	}}.Draw(400)
	for _, p := range pixels {
		seen = append(seen, color.NRGBAModel.Convert(picture.At(p.X, p.Y)))
	}
	return seen
}

func TestEverySurfaceHasItsOwnColour(t *testing.T) {
	var points []geom.Vec2
	for i := range 8 {
		points = append(points, geom.Vec2{X: float64(i) + 0.5, Z: 0.25})
	}
	seen := colours(holetest.Grid(1, nil, ".rsigwpABTC"), points...)
	for i, c := range seen {
		if slices.Index(seen, c) != i || c == paper {
			t.Errorf("surface %d is drawn as %v, like another or the paper", i, c)
		}
	}
}

func TestABridgeHidesTheWallsBeneathIt(t *testing.T) {
	seen := colours(holetest.Loop(), geom.Vec2{X: 1.3, Z: 3}, geom.Vec2{X: 2.5, Z: 3}, geom.Vec2{X: 1, Z: 2.5})
	if under, open, over := seen[0], seen[1], seen[2]; under == timber || open != timber || over != timber {
		t.Errorf("the wall under the bridge is %v, in the open %v, and the bridge's own %v", under, open, over)
	}
}

func TestSheetTakesBrokenHolesAndLongTitles(t *testing.T) {
	broken := hole.Hole{Tiles: []hole.Tile{{}, {Vertices: make([]geom.Vec3, 3)}}, Objects: []hole.Object{{}}}
	sheet, err := Sheet(t.Context(), []Panel{{}, {Hole: broken, Title: strings.Repeat("long ", 1000)}}, 100)
	if err != nil || sheet.Bounds() != image.Rect(0, 0, 200, 100) {
		t.Fatalf("got a sheet of %v and error %v", sheet.Bounds(), err)
	}
	for y := range 100 {
		if color.NRGBAModel.Convert(sheet.At(199, y)) != paper {
			t.Fatal("the title runs to the panel's edge")
		}
	}
}

func TestSweepsLedgesAndPipesAreMarked(t *testing.T) {
	const plain = 1.5 // an X at which each lane is plain
	for _, c := range []struct {
		hole hole.Hole
		at   geom.Vec2
	}{{holetest.Bar(), geom.Vec2{X: 3.75, Z: 0.5}}, {holetest.Pipe(), geom.Vec2{X: 3.4, Z: 0.5}}} {
		if seen := colours(c.hole, c.at, geom.Vec2{X: plain, Z: 0.5}); seen[0] == seen[1] || seen[0] == paper {
			t.Errorf("%s has no mark at %v", c.hole.Name, c.at)
		}
	}
	if seen := colours(holetest.Jump(), geom.Vec2{X: 3, Z: 0.5})[0]; seen != yellow && seen != ink {
		t.Errorf("the lip of a jump is drawn as %v", seen)
	}
}

func TestAnArrowPointsTheWayThatTheLowestPartGoes(t *testing.T) {
	c := &Canvas{Scale: 50, Unit: 1}
	for _, h := range []hole.Hole{holetest.Sails(), holetest.Bar(), holetest.Wheel()} {
		o := h.Objects[0]
		line := c.arrowFor(*o.Movement, o.Sweep(cutHeight(o)))
		point := line[0].At(0)
		if moved := holeshape.Pose(*o.Movement, 0.01).Point(point).Sub(point).Plan(); moved.Unit().Dot(line[1].Sub(line[0]).Unit()) < 0.9 {
			t.Errorf("%s moves by %v, and its arrow is %v", h.Name, moved, line)
		}
	}
}
