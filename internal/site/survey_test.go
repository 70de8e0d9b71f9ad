package site

import (
	"reflect"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestALineIsCutAtTheSurveysLimitAndGaps(t *testing.T) {
	band := func(from, to, half float64) geom.Polygon {
		return geom.Bounds(geom.Vec2{X: from, Z: -half}, geom.Vec2{X: to, Z: half}).Polygon()
	}
	line := func(xs ...float64) (points []geom.Vec2) {
		for _, x := range xs {
			points = append(points, geom.Vec2{X: x})
		}
		return points
	}
	s := &Survey{Limit: []geom.Polygon{band(0, 20, 9), band(10, 12, 1)}, Filled: []geom.Polygon{band(2, 4, 1)}}
	measured, filled := s.Split(line(-8, 8, 10, 14, 16, 24))
	if want := [][]geom.Vec2{line(0, 2), line(4, 8, 10), line(12, 14, 16, 20)}; !reflect.DeepEqual(measured, want) || !reflect.DeepEqual(filled, [][]geom.Vec2{line(2, 4)}) {
		t.Errorf("got %v and %v", measured, filled)
	}
	if all := (*Survey)(nil).Clip(line(-8, 8)); !reflect.DeepEqual(all, [][]geom.Vec2{line(-8, 8)}) {
		t.Errorf("land that is made up gives %v", all)
	}
}
