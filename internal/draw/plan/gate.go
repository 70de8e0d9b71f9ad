package plan

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

func (s *sheet) gate() {
	forecourt, kiosk := s.all(s.course.Gate.Forecourt), s.all(s.course.Gate.Kiosk)
	line := s.sized(0.04, 0.08, 0.2)
	s.draw(pen{Fill: pavingColour, Stroke: kerbColour, Width: line}, path{}.shape(forecourt...))
	var joints path
	for side := range 2 {
		a, b := forecourt.Edge(side), forecourt.Edge(side+2)
		slabs := math.Round(a.A.Dist(a.B) / s.sized(0.6, 1.5, 100))
		for i := 1.0; i < slabs; i++ {
			joints = joints.line(a.A.Lerp(a.B, i/slabs), b.B.Lerp(b.A, i/slabs))
		}
	}
	s.draw(pen{Stroke: "#d3c6ab", Width: 0.08}, joints)

	roof := func(eaves geom.Polygon) {
		// A hipped roof, with its ridge along the longer side.
		if eaves[0].Dist(eaves[1]) < eaves[1].Dist(eaves[2]) {
			eaves = append(slices.Clone(eaves[1:]), eaves[0])
		}
		a, b := eaves[3].Lerp(eaves[0], 0.5), eaves[1].Lerp(eaves[2], 0.5)
		hip := eaves[1].Dist(eaves[2]) / 2 / max(a.Dist(b), 1e-9)
		a, b = a.Lerp(b, hip), b.Lerp(a, hip)
		s.draw(pen{Fill: "#d9a08b", Stroke: ink, Width: 1.5 * line}, path{}.shape(eaves...))
		s.draw(pen{Stroke: ink, Width: line / 2}, path{}.line(eaves[0], a, eaves[3]).line(eaves[1], b, eaves[2]).line(a, b))
	}
	for _, outline := range s.course.Gate.Outline() {
		s.record(true, atLevel(outline, s.course.Gate.Position.Y)...)
	}
	if len(kiosk) > 0 {
		roof(kiosk)
		s.explain(keyBuilt, "Kiosk", func(r geom.Rect) { roof(r.Polygon()) })
	}
}

// labelEntrance points an arrow in at the gate, and names it.
func (s *sheet) labelEntrance() {
	at, in := s.at(s.course.Gate.Position.Plan()), s.course.Gate.Inward.Rotate(s.view.Turn)
	if !s.view.Area.Grow(-4).Contains(at) {
		return
	}
	arrow := geom.Polygon{at.Sub(in.Scale(0.7)), at.Sub(in.Scale(4)).Add(in.Left().Scale(2.2)), at.Sub(in.Scale(4)).Sub(in.Left().Scale(2.2))}
	s.draw(pen{Fill: ink}, path{}.shape(arrow...))
	s.costs.take(arrow, 0.2, overLabel)
	const text = "ENTRANCE"
	st := style{size: 2.4, bold: true, halo: white, turn: upright(in.Left())}
	behind, aside := at.Sub(in.Scale(6.6)), in.Left().Scale(st.width(text)/2+4)
	s.labelNear(st, text, anyCost, behind, at.Sub(in.Scale(3)).Add(aside), at.Sub(in.Scale(3)).Sub(aside), at.Add(in.Scale(3)))
}
