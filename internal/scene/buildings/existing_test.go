package buildings

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

// plan returns the counter-clockwise outline through some pairs of x and y.
func plan(xy ...float64) (outline geom.Polygon) {
	for i := 0; i < len(xy); i += 2 {
		outline = append(outline, geom.Vec2{X: xy[i], Z: -xy[i+1]})
	}
	return outline
}

func TestHipsMeetAtHalfTheWidthOfTheWidestWing(t *testing.T) {
	for name, c := range map[string]struct {
		eaves geom.Polygon
		run   float64
	}{
		"oblong":   {plan(0, 0, 9, 0, 9, 4, 0, 4), 2},
		"L":        {plan(0, 0, 9, 0, 9, 4, 4, 4, 4, 9, 0, 9), 2},
		"triangle": {plan(0, 0, 4, 0, 0, 3), 1}, // the radius of its incircle
	} {
		if run := parts.HipRoofOn(c.eaves, 10).Run; math.Abs(run-c.run) > 0.01 {
			t.Errorf("the slopes of the %s run in by %.3f m, not %v", name, run, c.run)
		}
	}
}

func TestAnExistingBuildingIsClosedAndTrueToItsSize(t *testing.T) {
	inEachStyle(t, func(t *testing.T, s *kit.Builder) {
		for name, own := range map[string]site.ExistingBuilding{
			"an office": {Outline: plan(-4, -4, 4, -4, 4, 0, -1, 0, -1, 4, -4, 4), Height: 4.5, TicketOffice: true},
			"a shed":    {Outline: plan(0, 0, 1.6, 0.2, 1.5, 2, 0, 2), Height: site.LowestBuilding, TicketOffice: true},
			"a tower":   {Outline: shape.Regular(geom.Vec2{}, 3, 40, 0), Height: 9},
			"a wedge":   {Outline: plan(-4, 0, 4, 0, -4, 2), Height: 6},
		} {
			own.ID = "existing_building_01"
			own = site.Retained{Buildings: []site.ExistingBuilding{own}}.Seated(s.Course.Ground).Buildings[0]
			all, top := scenetest.SoupOf(Existing(s, own)), math.Inf(-1)
			for _, triangle := range all.Triangles {
				for _, p := range triangle.Corners {
					if !(own.Outline.Dist(p.Plan()) < site.RetainedBerth) {
						t.Fatalf("%s: %v reaches %.2f", name, triangle, p)
					} else if triangle.Material.Name != "snow" {
						top = max(top, p.Y)
					}
				}
			}
			if math.Abs(top-own.Floor-own.Height) > 0.05 {
				t.Errorf("%s is %.2f m tall, not %v", name, top-own.Floor, own.Height)
			}
			if faults := all.BackFaces(all, s.Terrain.HeightAt, 300); faults != nil {
				t.Errorf("%s: %v", name, faults)
			}
		}
	})
}
