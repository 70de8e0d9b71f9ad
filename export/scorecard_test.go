package export

import (
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

func TestTheScorecardIsInTheDesignersCoordinates(t *testing.T) {
	tee, bend, cup := geom.Vec3{X: 1, Y: 0.5, Z: 2}, geom.Vec3{X: 1, Y: 0.5, Z: -1}, geom.Vec3{X: -2, Y: 4.5, Z: -1}
	for name, want := range map[string]string{
		"Dog-leg":     "Dog-leg",
		`A, "B"`:      `"A, ""B"""`,
		"=1+1":        "'=1+1",
		" @SUM(A1)":   "' @SUM(A1)",
		"-2;+3; fine": "'-2;'+3; fine",
		"Café":        "Café",
	} {
		c := &course.Course{
			Site:  course.Site{Origin: [3]float64{500000, 6000000, -0.5001}},
			Holes: []course.Hole{{Number: 1, Hole: hole.Hole{Name: name, Par: 3, Tee: tee, Cup: cup}, Line: []geom.Vec3{tee, bend, cup}}},
		}
		want = "hole,name,par,length,tee_x,tee_y,tee_level,cup_x,cup_y,cup_level,heading\n1," + want +
			",3,8.0,500001.000,5999998.000,0.000,499998.000,6000001.000,4.000,315.00\n"
		if name == "Café" {
			want = "\uFEFF" + want
		}
		var got strings.Builder
		if err := Scorecard(&got, c); err != nil || got.String() != want {
			t.Errorf("got %q, %v\nwant %q", got.String(), err, want)
		}
	}
}
