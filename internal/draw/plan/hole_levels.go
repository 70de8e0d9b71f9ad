package plan

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/setout"
)

// greenInterval returns the interval between the contours of a green, in the designer's unit.
func (s *holeSheet) greenInterval() float64 {
	if s.frame.Unit == frame.Metre {
		return 0.025
	}
	return 0.1
}

// greenContours draws the contours of some tiles, which show their ramps, mounds and banks.
func (s *holeSheet) greenContours(tiles []hole.Tile) {
	const nudge, steepest = 0.0004, 1 // m, which keeps a contour off a level tile; rise over run
	var lines path
	for _, t := range tiles {
		if n := t.Normal(); n.Plan().Len() > steepest*n.Y {
			continue
		}
		for _, level := range multiples(s.greenInterval(), s.frame.Level(slices.MinFunc(t.Vertices, byHeight).Y-nudge), s.frame.Level(slices.MaxFunc(t.Vertices, byHeight).Y)) {
			y := s.frame.Height(level) + nudge
			var ends []point
			for i, a := range t.Vertices {
				if b := t.Vertices[(i+1)%len(t.Vertices)]; a.Y > y != (b.Y > y) {
					ends = append(ends, s.at(a.Lerp(b, (y-a.Y)/(b.Y-a.Y)).Plan()))
				}
			}
			lines = lines.line(ends...)
		}
	}
	fine := pen{Stroke: "#5f9468", Width: 0.1}
	if s.draw(fine, lines); len(lines) > 0 {
		s.explainAt(keyPlay, 4, "Contours at "+trimmed(s.greenInterval())+" "+s.frame.Unit.Symbol(), func(r geom.Rect) { s.draw(fine, path{}.line(midline(r)...)) })
	}
}

// spotLevels gives the surface's level at its highest and lowest, at the changes of grade along the section, and at
// those setting-out points whose level can't be told from one nearby.
func (s *holeSheet) spotLevels() {
	const (
		apart, alike = 9, 45 // mm between two levels, and between two that differ by little
		little       = 0.015 // m
		reach        = 4     // mm
	)
	var pegs, breaks []geom.Vec3
	for _, line := range s.pegs {
		if line.Code == setout.Lane || line.Code == setout.Level {
			for _, p := range line.Points {
				pegs = append(pegs, p.At)
			}
		}
	}
	for _, grade := range s.profile.Grades() {
		for _, end := range []geom.Vec2{grade.A, grade.B} {
			breaks = append(breaks, s.profile.At(end.X).Plan().At(end.Z))
		}
	}
	if len(pegs) > 0 {
		breaks = slices.Insert(breaks, 0, slices.MaxFunc(pegs, byHeight), slices.MinFunc(pegs, byHeight))
	}
	st, done := style{size: 2.1, colour: railColour, italic: true, halo: white}, []geom.Vec3{s.hole.Tee, s.hole.Cup}
	for _, p := range slices.Concat(breaks, pegs) {
		tells := func(q geom.Vec3) bool {
			gap := q.Plan().Dist(p.Plan()) * s.metre
			return gap < apart || gap < alike && math.Abs(q.Y-p.Y) < little
		}
		if !slices.ContainsFunc(done, tells) && s.spot(st, s.fineLevel(p.Y), s.at(p.Plan()), reach) {
			done = append(done, p)
			s.explainAt(keyPlay, 2, "Level of the surface", func(r geom.Rect) { s.cross(st.colour, r.Centre()) })
		}
	}
}

// chainageStep returns the round distance between the chainages that are marked, in the designer's unit.
func (s *holeSheet) chainageStep() float64 {
	const leastGap = 18 // mm
	return roundStep(leastGap / s.unit())
}

// markChainages ticks the line of the section at round distances from the tee.
func (s *holeSheet) markChainages() {
	const ahead = 0.01 // m
	st := style{size: 1.9, colour: teeColour, halo: white}
	for _, distance := range multiples(s.chainageStep(), 0, s.frame.Unit.FromMetres(s.profile.Cup))[1:] {
		chainage, text := s.frame.Unit.ToMetres(distance), "ch "+trimmed(distance)
		at := s.at(s.profile.At(chainage).Plan())
		tick := s.at(s.profile.At(chainage + ahead).Plan()).Sub(at).Unit().Left()
		aside := tick.Scale(1.2 + st.reach(text, tick))
		if s.costs.cost(geom.Polygon{at}, 1) < overLabel {
			s.under(pen{Stroke: teeColour, Width: 0.25}, path{}.line(at.Sub(tick), at.Add(tick)))
			s.labelNear(st, text, overWalkway, at.Add(aside), at.Sub(aside))
		}
	}
}
