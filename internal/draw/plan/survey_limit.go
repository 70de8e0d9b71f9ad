package plan

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

const surveyLayer = "SURVEY-LIMIT"

// surveyLimit marks where the survey's levels end, and the small gaps in it that were filled.
func (s *sheet) surveyLimit() {
	if survey := s.course.Survey; survey != nil {
		s.onGround(surveyLayer, "survey-limit", func() { s.drawSurvey(survey) })
	}
}

func (s *sheet) drawSurvey(survey *site.Survey) {
	const colour = "#7a5c34"
	// shown draws those of some outlines that pass through the view, and reports whether there are any.
	shown := func(outlines []geom.Polygon, line pen) bool {
		var all path
		for _, outline := range outlines {
			s.record(true, s.draped(outline)...)
			if on := s.all(outline); crosses(on, s.view.Area) {
				all = all.shape(on...)
			}
		}
		s.draw(line, all)
		return len(all) > 0
	}
	limit := pen{Stroke: colour, Width: 0.35, Dash: []float64{2.4, 1.2}}
	if shown(survey.Limit, limit) {
		s.explain(keyLand, "Limit of surveyed levels", func(r geom.Rect) { s.draw(limit, path{}.line(midline(r)...)) })
	}
	gap := pen{Stroke: colour, Width: 0.25, Dash: []float64{0.3, 0.6}}
	if shown(survey.Filled, gap) {
		s.explain(keyLand, "Gap in survey, filled", func(r geom.Rect) { s.draw(gap, path{}.rect(r)) })
	}
}

// crosses reports whether any of an outline's line lies in a rectangle.
func crosses(outline geom.Polygon, r geom.Rect) bool {
	for i := range outline {
		if side := outline.Edge(i); (geom.Polygon{side.A, side.B}).Gap(r.Polygon()) <= 0 {
			return true
		}
	}
	return false
}
