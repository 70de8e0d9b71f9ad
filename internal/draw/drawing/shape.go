package drawing

import "github.com/puttscape/puttscape/geom"

// A Shape is a painted path.
type Shape struct {
	Pen  Pen
	Path Path
}

// A Pen says how a path is painted. Colours are "#rrggbb", or "" for none.
type Pen struct {
	Fill, Stroke string
	Width        float64   // mm
	Dash         []float64 // mm of dash and of gap in turn; none is a solid line
	Opacity      float64   // of the fill; 0 is opaque
	EvenOdd      bool      // the fill rule, in place of non-zero winding
}

// A Path is some figures that are painted as one.
type Path []Figure

// A Figure is one connected part of a path. It has at least one point.
type Figure struct {
	Kind   Kind
	Points []geom.Vec2
	Radius float64
}

// A Kind says how a figure's points are joined.
type Kind int

// The kinds of figure.
const (
	Line    Kind = iota // straight from each point to the next
	Polygon             // the same, and back to the first
	Arcs                // a polygon whose sides are short arcs of Radius, counter-clockwise on the page
	Circle              // of Radius round its one point
	Dot                 // one point, painted as a disc as wide as the pen
)

// Mapped returns a copy of the path in another space, given the conversions of a point and of a length.
func (p Path) Mapped(point func(geom.Vec2) geom.Vec2, length func(float64) float64) Path {
	mapped := make(Path, len(p))
	for i, f := range p {
		mapped[i] = Figure{f.Kind, make([]geom.Vec2, len(f.Points)), length(f.Radius)}
		for j, q := range f.Points {
			mapped[i].Points[j] = point(q)
		}
	}
	return mapped
}
