package plan

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

const landmarkColour = "#c9b08f"

// landmarks draws each one's walls, with the lane in any passage left open, and dashes what is overhead.
func (s *sheet) landmarks() {
	line := s.sized(0.06, 0.12, 0.3)
	overhead := pen{Stroke: ink, Width: line / 2, Dash: []float64{0.8, 0.5}}
	walls := func(outline geom.Polygon) {
		s.draw(pen{Fill: landmarkColour, Stroke: ink, Width: line}, path{}.shape(outline...))
		s.draw(pen{Stroke: ink, Width: line / 3}, path{}.line(outline[0], outline[2]).line(outline[1], outline[3]))
	}
	for _, l := range s.course.Landmarks {
		s.group(drawing.Group{ID: l.ID, Title: capitalised(l.Entry().Label)}, func() {
			s.record(true, atLevel(l.Footprint(0), l.Position.Y)...)
			for _, block := range l.Blocks() {
				walls(s.all(block))
			}
			switch {
			case l.Through:
				s.draw(overhead, path{}.shape(s.all(l.Passage())...))
			case l.HasSails():
				s.draw(overhead, path{}.shape(s.all(l.Sails(0))...))
			case l.Entry().Needs == landmark.Stream:
				s.draw(overhead, path{}.shape(s.all(l.Wheel())...))
			}
		})
		s.explain(keyBuilt, "Landmark", func(r geom.Rect) { walls(r.Polygon()) })
	}
}

// labelLandmarks names each landmark, in the clearest place round it.
func (s *sheet) labelLandmarks() {
	st := style{size: 2.2, bold: true, halo: white}
	for _, l := range s.course.Landmarks {
		text := capitalised(l.Entry().Label)
		near, far := min(l.Size[0], l.Size[1])/2*s.metre, math.Hypot(l.Size[0], l.Size[1])/2*s.metre
		if at := s.at(l.Position.Plan()); s.shows(at) && !s.labelNear(st, text, anyCost, st.around(at, text, near+0.5, far+0.5, far+3)...) {
			s.callout(st, text, at, near, farthestCallout)
		}
	}
}
