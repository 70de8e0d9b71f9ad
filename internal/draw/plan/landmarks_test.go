package plan

import (
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func TestLandmarksSweepsLedgesAndPipesAreDrawnAndExplained(t *testing.T) {
	c := lanes(3, 30, 22)
	c.Holes[0].Objects, c.Holes[1].Ledges, c.Holes[2].Tiles = holetest.Bar().Objects, holetest.Drop().Ledges, holetest.Pipe().Tiles
	c.Landmarks = []site.Landmark{{Kind: "keep", Position: geom.Vec3{X: 8, Z: -7}, Height: 6, Size: [2]float64{4, 3}}}
	file := string(drawn(c))
	for _, want := range []string{`id="keep_01"`, ">Ruined keep<", ">Landmark<", ">Moving part<", ">Ledge, with no rail<", ">Pipe<"} {
		if !strings.Contains(file, want) {
			t.Errorf("the plan lacks %s", want)
		}
	}
	if corners := vertices(t, Drawing(c), landmarksLayer); len(corners) != 4 {
		t.Errorf("the footprint is %v", corners)
	}
}

func TestALongLabelInTheKeyShrinksToItsColumn(t *testing.T) {
	const room = 22.0 // mm
	for _, label := range []string{"Pipe", "Bird of paradise flowers", "Retaining wall, with a guard"} {
		if st := new(album).fitting(style{size: 2}, label, room); st.width(label) > 0.9*room || len(label) < 10 && st.size != 2 {
			t.Errorf("%q is set at %.2f mm, and is %.1f mm long", label, st.size, st.width(label))
		}
	}
}
