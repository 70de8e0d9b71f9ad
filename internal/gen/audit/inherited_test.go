package audit

import (
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func TestAnInheritedFaultIsAWarningOnlyFarFromTheChange(t *testing.T) {
	sound := onLand(stepped(-0.06))
	faulty := sound
	faulty.Props = []site.Prop{{Kind: "bench", Height: 1, Radius: 0.3}}
	dug := func(c site.Course, z float64) site.Course {
		c.Ponds = []site.Pond{{Shore: geom.Bounds(geom.Vec2{Z: z}).Grow(0.4).Polygon(), Level: -1}}
		return c
	}
	for name, c := range map[string]struct {
		base    *site.Course
		course  site.Course
		refused string
	}{
		"far":         {&faulty, dug(faulty, -7), ""},
		"near":        {&faulty, dug(faulty, -5), "within 6 m of what is changed"},
		"new and far": {&sound, dug(faulty, -7), "after this revision, a bench stands on hole 1"},
		"no revision": {nil, faulty, "a bench stands on hole 1"},
	} {
		_, warnings, err := Judge(c.course, c.base, 1.5, 0)
		if wantFault(t, err, c.refused); c.refused == "" && (len(warnings) != 1 || !strings.HasPrefix(warnings[0], "a bench stands on hole 1")) {
			t.Errorf("%s: the warnings are %q", name, warnings)
		}
	}
}
