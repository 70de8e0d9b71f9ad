package plan

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// roundStep returns the least of 1, 2 and 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= x {
			return step * power
		}
	}
	return 10 * power
}

// grid marks the designer's coordinates round the viewport, and crosses where their lines meet.
func (s *sheet) grid() {
	const leastGap = 24 // mm between lines
	area, step := s.view.Area, roundStep(leastGap/s.unit())
	for i := range 4 {
		s.gridTicks(area.Polygon().Edge(i), step)
	}
	var crosses path
	most := float64(overLine)
	if s.pale { // on a green a cross would be taken for a spot level
		most = overTree / 4
	}
	left, top, _ := s.frame.ToDesigner(s.view.Ground().Min.At(0))
	right, bottom, _ := s.frame.ToDesigner(s.view.Ground().Max.At(0))
	for _, y := range multiples(step, bottom, top) {
		for _, x := range multiples(step, left, right) {
			if p := s.at(s.frame.ToWorld(x, y, 0).Plan()); area.Grow(-5).Contains(p) && s.costs.cost(geom.Polygon{p}, 1.2) < most {
				crosses = crosses.star(p, 1.2, s.view.Turn, 4, 0)
			}
		}
	}
	s.onGround(gridLayer, "", func() { s.draw(pen{Stroke: grey, Width: 0.1}, crosses) })
	s.draw(rulePen, path{}.rect(area))
}

// multiples returns the multiples of a step between two values, from the least up.
func multiples(step, a, b float64) (all []float64) {
	for n := math.Ceil(min(a, b) / step); n*step <= max(a, b); n++ {
		all = append(all, n*step)
	}
	return all
}

// gridTicks marks one side of the viewport with x or with y, whichever changes the more along it.
func (s *sheet) gridTicks(side geom.Segment, step float64) {
	const tick, fromCorner = 1.5, 5 // mm
	direction := side.B.Sub(side.A).Unit()
	a, b := side.A.Add(direction.Scale(fromCorner)), side.B.Sub(direction.Scale(fromCorner))
	out := side.A.Lerp(side.B, 0.5).Sub(s.view.Area.Centre()).Unit()
	from, fromY, _ := s.frame.ToDesigner(s.view.ToWorld(a).At(0))
	to, toY, _ := s.frame.ToDesigner(s.view.ToWorld(b).At(0))
	axis, line := "x ", xy(0, 1).Rotate(s.view.Turn)
	if math.Abs(toY-fromY) > math.Abs(to-from) {
		axis, line, from, to = "y ", line.Left(), fromY, toY
	}
	var ticks path
	for _, value := range multiples(step, from, to) {
		p := a.Lerp(b, (value-from)/(to-from))
		ticks = ticks.line(p, p.Add(line.Scale(tick/line.Dot(out))))
		s.text(style{size: 2, colour: grey, anchor: middle, turn: upright(direction)}, p.Add(out.Scale(3.6)), axis+trimmed(value))
	}
	s.draw(rulePen, ticks)
}

// dimensions gives the site's overall size, on the sides away from the gate, and the length of each
// side of a boundary that is not a plain rectangle. The short sides that make up a curve are left out.
func (s *sheet) dimensions() {
	if s.partial || s.part {
		s.labelEntrance()
		return
	}
	b, gate := geom.Bounds(s.site...), s.at(s.course.Gate.Position.Plan())
	y, x, down, across := b.Min.Z, b.Min.X, -1.0, -1.0
	if gate.Z < b.Centre().Z {
		y, down = b.Max.Z, 1
	}
	if gate.X < b.Centre().X {
		x, across = b.Max.X, 1
	}
	const offset = 7.5 // mm
	s.dimension(s.site, xy(b.Min.X, y), xy(b.Max.X, y), xy(0, down*offset))
	s.dimension(s.site, xy(x, b.Min.Z), xy(x, b.Max.Z), xy(across*offset, 0))
	s.labelEntrance()
	if math.Abs(s.site.Area()) > 0.999*b.Size().X*b.Size().Z {
		return
	}
	const manySides, longSide = 16, 0.25 // of so many, only those are labelled that span this share of the site
	shortest := 0.0
	if len(s.site) > manySides {
		shortest = longSide * max(b.Size().X, b.Size().Z)
	}
	for i := range s.site {
		side := s.site.Edge(i)
		length, direction := side.A.Dist(side.B), side.B.Sub(side.A).Unit()
		st, text := style{size: 2, colour: accent, halo: white, turn: upright(direction)}, fixed(length/s.unit(), 2)
		out := direction.Left().Scale(-math.Copysign(2.4, s.site.Area()))
		if length > max(2*st.width(text), shortest) {
			s.labelNear(st, text, overHole, side.A.Lerp(side.B, 0.5).Add(out), side.A.Lerp(side.B, 0.25).Add(out), side.A.Lerp(side.B, 0.75).Add(out))
		}
	}
}

// dimension draws a dimension line from a to b, set off from the outline that it measures.
func (s *sheet) dimension(outline geom.Polygon, a, b, setOff point) {
	out, offset := setOff.Unit(), setOff.Len()
	from, to, overrun := a.Add(out.Scale(offset)), b.Add(out.Scale(offset)), b.Sub(a).Unit().Scale(1.5)
	lines, slashes := path{}.line(from.Sub(overrun), to.Add(overrun)), path{}
	for _, end := range []point{from, to} {
		// Each extension line reaches to the corner that it measures from.
		reach := math.Inf(1)
		for _, corner := range outline {
			if d := end.Sub(corner); math.Abs(d.Cross(out)) < 0.1 {
				reach = min(reach, d.Dot(out))
			}
		}
		if math.IsInf(reach, 1) {
			reach = offset
		}
		lines = lines.line(end.Sub(out.Scale(reach-1.5)), end.Add(out.Scale(1.5)))
		slashes = slashes.line(end.Add(xy(-0.9, 0.9)), end.Add(xy(0.9, -0.9)))
	}
	s.draw(pen{Stroke: ink, Width: 0.13}, lines)
	s.draw(pen{Stroke: ink, Width: 0.4}, slashes)
	s.takeLine([]point{from, to}, 0.3, overLeader)
	st := style{size: 2.8, halo: white, turn: upright(b.Sub(a))}
	over := func(share float64) point { return from.Lerp(to, share).Add(xy(0, -2.5).Rotate(st.turn)) }
	s.labelNear(st, s.frame.Unit.Length(a.Dist(b)/s.metre, 2), anyCost, over(0.5), over(0.3), over(0.7))
}

// scaleBar draws a bar of round steps that is at most a width long.
func (s *sheet) scaleBar(at point, width float64) {
	const mostSteps, height = 8, 1.5
	step := roundStep(width / s.unit() / mostSteps)
	steps := int(width / s.unit() / step)
	length := float64(steps) * step * s.unit()
	var dark path
	for i := range steps + 1 {
		x := at.X + float64(i)*step*s.unit()
		if i%2 == 0 && i < steps {
			dark = dark.rect(box(x, at.Z, step*s.unit(), height))
		}
		s.text(style{size: 2, anchor: middle}, xy(x, at.Z+height+2.2), trimmed(float64(i)*step))
	}
	s.draw(pen{Fill: ink}, dark)
	s.draw(pen{Stroke: ink, Width: 0.15}, path{}.rect(box(at.X, at.Z, length, height)))
	s.text(style{size: 2}, at.Add(xy(length+1.5, height/2)), s.frame.Unit.Symbol())
}

func (s *sheet) northArrow(centre point, radius float64) {
	north := s.frame.Towards(0).Rotate(s.view.Turn)
	at := func(ahead, aside float64) point {
		return centre.Add(north.Scale(ahead * radius)).Add(north.Left().Scale(aside * radius))
	}
	s.draw(pen{Stroke: ink, Width: 0.18}, path{}.circle(centre, radius))
	s.draw(pen{Fill: ink, Stroke: ink, Width: 0.18}, path{}.shape(at(1, 0), at(-0.4, 0), at(-0.78, 0.42)))
	s.draw(pen{Fill: white, Stroke: ink, Width: 0.18}, path{}.shape(at(1, 0), at(-0.4, 0), at(-0.78, -0.42)))
	s.text(style{size: 2.8, bold: true, anchor: middle}, centre.Add(north.Scale(radius+2.1)), "N")
}
