package plan

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/prop"
)

func (s *sheet) props() {
	for _, p := range s.course.Props {
		at, radius := s.at(p.Position.Plan()), p.Radius*s.metre
		if radius < 0.3 || !s.site.Contains(at) || !s.prop(p.Kind, at, radius, p.Heading) {
			continue
		}
		s.room.take(geom.Polygon{at}, radius, overLine)
		s.explain(keyProps, capitalised(p.Kind), func(r geom.Rect) { s.prop(p.Kind, r.Centre(), 1.5, 0) })
	}
}

// prop draws a rock or a piece of furniture, and reports whether its kind has a symbol.
func (s *sheet) prop(kind string, at point, radius, turn float64) bool {
	placed := func(outline geom.Polygon) path {
		return path{}.shape(outline.Moved(geom.Motion{Turn: turn, Shift: at})...)
	}
	switch kind {
	case prop.Rock:
		var outline geom.Polygon
		for i, reach := range []float64{1, 0.8, 0.95, 0.72, 0.98, 0.85, 0.7} {
			outline = append(outline, xy(radius*reach, 0).Rotate(2*math.Pi*float64(i)/7))
		}
		s.draw(pen{fill: "#c9c7c0", stroke: "#66645e", width: 0.12}, placed(outline))
	case prop.Bench:
		s.draw(pen{fill: timberColour, stroke: ink, width: 0.12}, placed(box(-0.93*radius, -0.3*radius, 1.86*radius, 0.6*radius).Polygon()))
		s.draw(pen{fill: ink}, placed(box(-0.93*radius, -0.3*radius, 1.86*radius, 0.13*radius).Polygon()))
	case prop.Lamp:
		radius = min(radius, 0.9)
		s.draw(pen{fill: "#ffe9a0", stroke: ink, width: 0.12}, path{}.circle(at, radius).star(at, radius, math.Pi/4, 4, 0))
	default:
		return false
	}
	return true
}
