package plan

import (
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func TestContoursStopAtTheSurveysLimitAndGaps(t *testing.T) {
	c := lanes(2, 30, 22)
	limit, gap := box(-16, -12, 32, 24), box(2, 2, 6, 6)
	c.Survey = &site.Survey{Limit: []geom.Polygon{limit.Polygon()}, Filled: []geom.Polygon{gap.Polygon()}}
	d := Drawing(c)
	contours := worldLayer(t, d, contoursLayer).Geometry
	for _, line := range contours {
		for i, to := range line.Points[1:] {
			for share := 0.0; share <= 1; share += 1.0 / 32 {
				if p := line.Points[i].Plan().Lerp(to.Plan(), share); !limit.Grow(0.001).Contains(p) || gap.Grow(-0.001).Contains(p) {
					t.Fatalf("a contour passes %v", p)
				}
			}
		}
	}
	if marked := worldLayer(t, d, surveyLayer); len(contours) == 0 || len(marked.Geometry) != 2 || len(marked.Shapes) != 2 {
		t.Errorf("there are %d contours, and %d outlines of the survey", len(contours), len(marked.Geometry))
	}
	if !strings.Contains(string(drawn(c)), "Limit of surveyed levels") {
		t.Error("the key doesn't explain the limit")
	}
}
