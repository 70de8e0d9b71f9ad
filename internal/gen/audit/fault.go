package audit

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// A fault is one breach of a hard rule.
type fault struct {
	message string
	rule    string         // the format of its message
	subject any            // the first thing that the message names
	place   []geom.Polygon // nil if it is a figure of the whole course
}

func (f fault) Error() string { return f.message }

// report records a fault at some place.
func (c *judged) report(place []geom.Polygon, format string, args ...any) {
	c.faults = append(c.faults, fault{c.Site.Frame().Unit.Sprintf(format, args...), format, args[0], place})
}

// reportAt records a fault at a point, which its message ends by giving in the designer's coordinates.
func (c *judged) reportAt(p geom.Vec2, format string, args ...any) {
	x, y, _ := c.Site.Frame().ToDesigner(p.At(0))
	c.report([]geom.Polygon{{p}}, format+", at (%.1f, %.1f)", append(args, x, y)...)
}

// first returns the first of some faults as an error, or nil.
func first(faults []fault) error {
	if len(faults) == 0 {
		return nil
	}
	return faults[0]
}

// among reports whether another course in the same frame has the fault too. Its holes may have other numbers there.
func (f fault) among(others []fault) bool {
	const near = 0.5 // m; a fault along an edge is found at points about this far apart
	return slices.ContainsFunc(others, func(g fault) bool {
		if f.place == nil {
			return f.message == g.message
		}
		return f.rule == g.rule && footprint.Gap(f.place, g.place, near) < near
	})
}
