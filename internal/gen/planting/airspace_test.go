package planting

import (
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestPlantsGrowUnderAViewButNotIntoIt(t *testing.T) {
	plot := testSite(t, 2, 1)
	bounds := geom.Bounds(plot.Boundary...)
	view := Obstacle{Outline: geom.Polygon{bounds.Min, bounds.Max}, Margin: 3, Top: plot.Ground.At(bounds.Centre()) + 1}
	plot.Air = []Obstacle{view}
	under := 0
	for _, p := range grow(t, plot, parkland()).Plants {
		if view.Outline.Dist(p.Position.Plan()) >= view.Margin+p.Radius {
			continue
		}
		if under++; p.Position.Y+p.Height > view.Top {
			t.Errorf("a %s at %v grows into the view", p.Species, p.Position)
		}
	}
	if under == 0 {
		t.Error("nothing grows under the view")
	}
}
