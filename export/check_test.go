package export

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
)

func TestAPlanIsDrawnWithoutAPartOrNamesIt(t *testing.T) {
	for _, c := range []struct {
		part, want string
		remove     func(*course.Course)
	}{
		{"ground", "no ground", func(c *course.Course) { c.Ground = nil }},
		{"site", "no boundary", func(c *course.Course) { c.Site = course.Site{} }},
		{"gate", "no gate", func(c *course.Course) { c.Gate = course.Gate{} }},
		{"line", "hole 2 has no line", func(c *course.Course) { c.Holes[1].Line = nil }},
		{"edge", "walkways[0] must have", func(c *course.Course) { c.Walkways = []course.Walkway{{Points: c.Walkways[0].Points}} }},
		{"flight", "", func(c *course.Course) { c.Flight = nil }},
		{"walkways", "", func(c *course.Course) { c.Walkways = nil }},
		{"holes", "", func(c *course.Course) { c.Holes, c.Props = nil, nil }},
	} {
		partial := *staged(t).course
		partial.Holes, partial.Plants = slices.Clone(partial.Holes), nil
		c.remove(&partial)
		if err := Plan(io.Discard, &partial); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("with no %s: got %v, want %q", c.part, err, c.want)
		}
	}
}
