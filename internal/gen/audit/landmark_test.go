package audit

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func TestALandmarkStandsFreeOfAllButItsOwnHole(t *testing.T) {
	pond := site.Pond{Shore: geom.Bounds(geom.Vec2{X: 5, Z: -5}).Grow(1).Polygon()}
	for _, c := range []struct {
		at      geom.Vec3
		through bool
		want    string
	}{
		{geom.Vec3{Z: -4}, false, ""}, {geom.Vec3{}, true, ""}, {geom.Vec3{}, false, "overlaps hole 1"}, {geom.Vec3{Y: 0.1}, true, "not level"},
		{geom.Vec3{X: 4, Z: -4}, false, "overlaps a pond"}, {geom.Vec3{Z: 5}, false, "overlaps the forecourt"}, {geom.Vec3{X: -7}, false, "crosses the boundary"},
	} {
		course := onLand(stepped(-0.06))
		course.Ponds = []site.Pond{pond}
		course.Landmarks = []site.Landmark{{ID: "keep_01", Kind: "keep", Position: c.at, Heading: -math.Pi / 2, Height: 6, Size: [2]float64{4, 3}, Hole: 1, Through: c.through}}
		wantFault(t, judge(course).broken((*judged).siteRule, (*judged).landmarkRule), c.want)
	}
}

func TestNoLandmarkOverhangsAnother(t *testing.T) {
	for apart, want := range map[float64]string{4: "the windmill overhangs", 5.5: ""} {
		course := onLand(stepped(-0.06))
		course.Landmarks = []site.Landmark{
			{ID: "windmill_01", Kind: "windmill", Position: geom.Vec3{X: -3, Z: -4}, Height: 9, Size: [2]float64{3, 3}},
			{ID: "rotunda_01", Kind: "rotunda", Position: geom.Vec3{X: apart - 3, Z: -4}, Height: 5, Size: [2]float64{3, 3}},
		}
		wantFault(t, judge(course).broken((*judged).landmarkRule), want)
	}
}
