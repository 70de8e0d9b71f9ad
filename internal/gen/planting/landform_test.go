package planting

import (
	"testing"

	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestTreesKeepOffALandformsSummitAndTheFootOfItsCliff(t *testing.T) {
	plot := testSite(t, 2, 1)
	// A tableland 8 m high, with its cliff from x = -9 to -7.
	for i := range plot.Ground.Heights {
		plot.Ground.Heights[i] = float32(8 * ramp(plot.Ground.Point(i%plot.Ground.Cols, 0).X, -7, -9))
	}
	plot.Bold, plot.Ponds = true, nil
	trees := 0
	for _, p := range grow(t, plot, parkland()).Plants {
		if p.Layer != theme.Trees {
			continue
		}
		if trees++; p.Position.X < -5 {
			t.Fatalf("%s at %v", p.Species, p.Position)
		}
	}
	if trees < 10 {
		t.Errorf("only %d trees grow below", trees)
	}
}
