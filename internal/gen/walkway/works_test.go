package walkway

import (
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func TestPlayersGoRoundSailsDropsAndPipesButStepOverABar(t *testing.T) {
	for _, c := range []struct {
		hole.Hole
		bypassed bool
	}{{holetest.Sails(), true}, {holetest.Drop(), true}, {holetest.Pipe(), true}, {holetest.Bar(), false}} {
		a := Survey(c.Hole)
		if a.Stranded || (a.Bypasses != nil) != c.bypassed {
			t.Fatalf("%s: stranded is %v, and the bypass %v", c.Name, a.Stranded, a.Bypasses)
		}
		if c.bypassed && (len(a.Works) == 0 || footprint.Gap(a.Works, outlines(a.Bypasses), 1) == 0) {
			t.Errorf("%s: the bypass runs through %v", c.Name, a.Works)
		}
		for _, d := range slices.Concat(a.Piece.Entrances, a.Piece.Exits) {
			if footprint.Gap(a.Works, []geom.Polygon{{d.At}}, 1) < 0.52 {
				t.Errorf("%s: the door at %v is in the way", c.Name, d.At)
			}
		}
	}
}
