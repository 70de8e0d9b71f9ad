package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/measure"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

var (
	dimensionPen   = pen{Stroke: ink, Width: 0.13}
	dimensionStyle = style{size: 2.3, halo: white}
)

// overallSize gives the hole's length and breadth as it lies on the sheet, between the inner faces of its rails.
func (s *holeSheet) overallSize() {
	const offset = 13.5 // mm
	corners := s.flat(slices.Concat(s.lanes...))
	if len(corners) == 0 {
		return
	}
	b := geom.Bounds(corners...)
	s.dimension(corners, b.Min, xy(b.Max.X, b.Min.Z), xy(0, -offset))
	s.dimension(corners, b.Min, xy(b.Min.X, b.Max.Z), xy(-offset, 0))
}

// measured draws a line from a to b with an arrow at each end, and its length, if there is a place for that.
func (s *holeSheet) measured(a, b point, most float64) bool {
	st, text := dimensionStyle, s.figure(a.Dist(b)/s.metre)
	st.turn = upright(b.Sub(a))
	var places []point
	for _, share := range []float64{0.5, 0.3, 0.7} {
		for _, side := range []float64{-1.8, 1.8} {
			places = append(places, a.Lerp(b, share).Add(xy(0, side).Rotate(st.turn)))
		}
	}
	if a.Dist(b) < st.width(text)+3 || s.costs.crossing(a, b) > 0 || !s.labelNear(st, text, most, places...) {
		return false
	}
	s.under(dimensionPen, path{}.line(a, b))
	s.draw(pen{Fill: ink}, path{}.arrowhead(a, a.Sub(b), 1.7).arrowhead(b, b.Sub(a), 1.7))
	s.takeLine([]point{a, b}, 0.2, overLeader)
	return true
}

// widths dimensions the lane where it is narrowest and widest, and then wherever else that tells something new.
func (s *holeSheet) widths() {
	const apart, repeated, same = 22, 60, 0.03 // mm between two; mm between two alike; m
	length := func(w geom.Segment) float64 { return w.A.Dist(w.B) }
	all := slices.DeleteFunc(measure.Widths(s.lanes), func(w geom.Segment) bool {
		return s.crossesRail(w) || slices.ContainsFunc(s.groundOfObjects, func(o geom.Polygon) bool { return o.Gap(geom.Polygon{w.A, w.B}) == 0 })
	})
	slices.SortStableFunc(all, func(a, b geom.Segment) int { return cmp.Compare(length(a), length(b)) })
	var done []geom.Segment
	for i := range all {
		w := all[i/2]
		if i%2 == 1 {
			w = all[len(all)-1-i/2]
		}
		crowds := func(other geom.Segment) bool {
			gap := other.Gap(w) * s.metre
			return gap < apart || gap < repeated && math.Abs(length(other)-length(w)) < same
		}
		if !slices.ContainsFunc(done, crowds) && s.measured(s.at(w.A), s.at(w.B), overLine) {
			done = append(done, w)
		}
	}
}

// crossesRail reports whether a line is crossed in plan, away from its ends, as where one lane passes over another.
func (s *holeSheet) crossesRail(line geom.Segment) bool {
	const ends = 0.1 // of its length
	middle := geom.Segment{A: line.A.Lerp(line.B, ends), B: line.B.Lerp(line.A, ends)}
	for _, loop := range s.lanes {
		for i, p := range loop {
			const square = 0.2 // the sine of the least angle at which a rail crosses, and does not just run along
			rail := geom.Segment{A: p.Plan(), B: loop[(i+1)%len(loop)].Plan()}
			if rail.Crosses(middle) && math.Abs(rail.B.Sub(rail.A).Unit().Cross(line.B.Sub(line.A).Unit())) > square {
				return true
			}
		}
	}
	return false
}

// edges gives the length of each straight of the lane's edge, and the radius of each arc.
func (s *holeSheet) edges() {
	const shortest, betweenCurves, leastTurn = 0.3, 0.8, 20 * math.Pi / 180 // m; m; radians
	for _, loop := range s.lanes {
		pieces := measure.Pieces(geom.Plan(loop))
		for i, piece := range pieces {
			chord := geom.Segment{A: piece.Points[0], B: piece.Points[len(piece.Points)-1]}
			curved := pieces[(i+1)%len(pieces)].Radius > 0 || pieces[(i+len(pieces)-1)%len(pieces)].Radius > 0
			switch {
			case piece.Length() < shortest:
			case piece.Radius > 0 && math.Abs(piece.Turn()) >= leastTurn:
				s.radius(piece)
			case piece.Radius == 0 && (!curved || piece.Length() >= betweenCurves) && !s.crossesRail(chord):
				s.straight(s.at(chord.A), s.at(chord.B))
			}
		}
	}
}

// straight dimensions a side that has the lane on its left: outside the rail, or failing that, inside.
func (s *holeSheet) straight(a, b point) {
	in, rail := b.Sub(a).Unit().Left(), dimension.RailWidth*s.metre
	for _, offset := range []float64{-rail - 6.5, 2, -rail - 9.5, 4} {
		if shift := in.Scale(offset); s.view.Area.Contains(a.Add(shift)) && s.view.Area.Contains(b.Add(shift)) && s.measured(a.Add(shift), b.Add(shift), overLine) {
			past := in.Scale(offset + math.Copysign(1, offset))
			s.under(pen{Stroke: grey, Width: 0.1}, path{}.line(a, a.Add(past)).line(b, b.Add(past)))
			return
		}
	}
}

// radius points an arrow at an arc from within the lane, and marks the arc's ends.
func (s *holeSheet) radius(arc measure.Piece) {
	st, text := dimensionStyle, fmt.Sprintf("c%d R %s", len(s.curves)+1, s.figure(arc.Radius))
	line, centre := s.all(arc.Points), s.at(arc.Centre)
	inward := func(p point) point { return centre.Sub(p).Unit().Scale(math.Copysign(1, arc.Turn())) }
	var tip, tail, best point
	least := float64(overHole)
	for _, share := range []float64{0.5, 0.4, 0.6, 0.25, 0.75, 0.1, 0.9} {
		p, _ := along(line, share*lengthOf(line))
		for _, shaft := range []float64{3, 5.5, 8, -9, -13, -17} { // mm into the lane
			d := inward(p).Scale(math.Copysign(1, shaft))
			end := p.Add(d.Scale(math.Abs(shaft)))
			at := end.Add(d.Scale(st.reach(text, d)))
			if cost := s.costs.cost(st.outline(at, text), 0) + s.costs.crossing(p, end) + math.Abs(share-0.5) + math.Abs(shaft)/10; cost < least {
				tip, tail, best, least = p, end, at, cost
			}
		}
	}
	if least >= overHole {
		return
	}
	ends := path{}.line(tip, tail)
	for _, p := range []point{line[0], line[len(line)-1]} {
		ends = ends.line(p, p.Add(inward(p).Scale(1.8)))
	}
	s.under(dimensionPen, ends)
	s.draw(pen{Fill: ink}, path{}.arrowhead(tip, tip.Sub(tail), 1.7))
	s.takeLine([]point{tip, tail}, 0.2, overLeader)
	s.label(st, best, text)
	s.curves = append(s.curves, arc)
}

// labelKerbs gives each kerb's clear width and its height.
func (s *holeSheet) labelKerbs() {
	for _, k := range s.hole.LoweredRails() {
		sill := k.Sill()
		text := "Kerb " + s.figure(sill.A.Dist(sill.B)) + " long, " + fixed(s.frame.Unit.FromMetres(dimension.KerbHeight), 3) + " high"
		s.leader(style{size: 2.2, halo: white}, text, s.at(sill.A.Lerp(sill.B, 0.5)), farthestCallout)
	}
}
