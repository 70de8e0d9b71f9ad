package export

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
)

func TestTheOverviewOfAMountainHoldsItsSummitAndEveryHole(t *testing.T) {
	const aspect = 16.0 / 9
	s := staged(t).studio(t)
	c, ground := *s.course, *s.course.Ground
	ground.Heights = slices.Clone(ground.Heights)
	c.Landform, c.Ground, s.course = "mountain", &ground, &c
	c.Holes = slices.Repeat(c.Holes, 2) // too many for a close view
	site := geom.Bounds(c.Site.Boundary...)
	summit := geom.Vec2{X: site.Max.X + 6, Z: site.Centre().Z}.At(18)
	for i := range ground.Heights {
		ground.Heights[i] = max(ground.Heights[i], float32(summit.Y-3*ground.Point(i%ground.Cols, i/ground.Cols).Dist(summit.Plan())))
	}
	camera, points := s.overview(aspect), []geom.Vec3{summit}
	for _, h := range c.Holes {
		points = append(points, h.Tee, h.Cup)
	}
	for _, p := range points {
		if x, y := onScreen(camera, aspect, p); max(math.Abs(x), math.Abs(y)) > 1 {
			t.Errorf("%v is off the picture, at %.2f, %.2f", p, x, y)
		}
	}
}

func TestAnEyeUnderTheSeaIsRefused(t *testing.T) {
	c := *staged(t).course
	c.Sea = &course.Sea{Level: 50}
	if _, err := Picture(t.Context(), &c, PictureOptions{View: "free", Eye: geom.Vec3{Y: 49}}); err == nil || !strings.Contains(err.Error(), "under the sea") {
		t.Errorf("the error is %v", err)
	}
}
