package score

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
)

func TestScoresWorkedByHand(t *testing.T) {
	for name, c := range map[string]struct {
		audit course.Audit
		want  float64
	}{
		"better than the best": {course.Audit{MeanLink: 2, LongestLink: 2, StepFree: 10, LeastGap: 9, WaterArea: 500, SiteArea: 1000}, Most},
		"worse than the worst": {course.Audit{MeanLink: 9, LongestLink: 20, Risers: 99, Cut: 999, WallLength: 99, LeastGap: 1.5, SiteArea: 1000}, 0},
		"midway in all": {course.Audit{
			MeanLink: 4.5, LongestLink: 6.25, Risers: 20, StepFree: 5, Cut: 150, Fill: 50, WallLength: 20, LeastGap: 2.25, WaterArea: 20, SiteArea: 1000,
		}, 50},
	} {
		if got := Of(Facts{Holes: 10, Audit: c.audit}); got != c.want {
			t.Errorf("%s: %g, want %g", name, got, c.want)
		}
	}
	if got := Of(Facts{Holes: 1, Audit: course.Audit{StepFree: 1, SiteArea: 100}}); got != Most-5 {
		t.Errorf("a lone hole, perfect but dry, scores %g", got)
	}
}

func TestEveryFigureOfTheAuditIsAMeasure(t *testing.T) {
	for field := range reflect.TypeFor[course.Audit]().Fields() {
		if kind := field.Type.Kind(); kind == reflect.Slice || kind == reflect.String { // a list or an id
			continue
		}
		var facts Facts
		reflect.ValueOf(&facts.Audit).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(7).Convert(field.Type))
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !slices.ContainsFunc(Measures(), func(m Measure) bool { return m.Key == key && m.Of(facts) == 7 }) {
			t.Errorf("no measure gives %s", key)
		}
	}
}
