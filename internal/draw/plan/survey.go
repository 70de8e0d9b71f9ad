package plan

import (
	"cmp"
	"math"
	"slices"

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
	const (
		leastGap = 24  // mm between lines
		tick     = 1.5 // mm
	)
	f, step := viewArea(), roundStep(leastGap/s.unit())
	centreX, centreY, _ := s.frame.ToDesigner(s.view.Centre.At(0))
	st := style{size: 2, colour: grey, anchor: middle}
	// lines returns the round coordinates in a span of the paper, as distances from its middle.
	lines := func(centre, span float64) (offsets []float64) {
		half := (span/2 - 5) / s.unit()
		for n := math.Ceil((centre - half) / step); n*step <= centre+half; n++ {
			offsets = append(offsets, n*step-centre)
		}
		return offsets
	}
	var ticks, crosses path
	xs, ys := lines(centreX, f.Size().X), lines(centreY, f.Size().Z)
	for _, dx := range xs {
		x := f.Centre().X + dx*s.unit()
		ticks = ticks.line(xy(x, f.Min.Z), xy(x, f.Min.Z-tick)).line(xy(x, f.Max.Z), xy(x, f.Max.Z+tick))
		s.text(st, xy(x, f.Min.Z-3.6), "x "+trimmed(centreX+dx))
		s.text(st, xy(x, f.Max.Z+3.6), "x "+trimmed(centreX+dx))
	}
	st.turn = math.Pi / 2
	for _, dy := range ys {
		y := f.Centre().Z - dy*s.unit()
		ticks = ticks.line(xy(f.Min.X, y), xy(f.Min.X-tick, y)).line(xy(f.Max.X, y), xy(f.Max.X+tick, y))
		s.text(st, xy(f.Min.X-3.6, y), "y "+trimmed(centreY+dy))
		s.text(st, xy(f.Max.X+3.6, y), "y "+trimmed(centreY+dy))
		for _, dx := range xs {
			if p := f.Centre().Add(xy(dx, -dy).Scale(s.unit())); s.costs.cost(geom.Polygon{p}, 1.2) < overLine {
				crosses = crosses.star(p, 1.2, 0, 4, 0)
			}
		}
	}
	s.onGround(gridLayer, "", func() { s.draw(pen{Stroke: grey, Width: 0.1}, crosses) })
	s.draw(pen{Stroke: ink, Width: 0.18}, ticks.rect(f))
}

// dimensions gives the site's overall size, on the sides away from the gate, and the length of each
// side of a boundary that is not a plain rectangle. The short sides that make up a curve are left out.
func (s *sheet) dimensions() {
	if s.partial {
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
	s.dimension(xy(b.Min.X, y), xy(b.Max.X, y), xy(0, down), s.course.Size[0])
	s.dimension(xy(x, b.Min.Z), xy(x, b.Max.Z), xy(across, 0), s.course.Size[1])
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

// location shows the whole site in the emptiest corner, with its size and the part that is drawn.
func (s *sheet) location() {
	const width, height = 46, 40 // mm
	f, size := viewArea(), s.course.Size
	corners := geom.Rect{Min: f.Min, Max: f.Max.Sub(xy(width, height))}.Polygon()
	cost := func(corner point) float64 {
		return s.costs.cost(box(corner.X, corner.Z, width, height).Grow(-2).Polygon(), 0)
	}
	corner := slices.MinFunc(corners, func(a, b point) int { return cmp.Compare(cost(a), cost(b)) })
	inset := box(corner.X, corner.Z, width, height)
	scale := min((width-8)/size[0], (height-14)/size[1])
	small := func(outline geom.Polygon) path {
		var on []point
		for _, p := range outline {
			on = append(on, inset.Centre().Add(p.Scale(scale)))
		}
		return path{}.shape(on...)
	}
	s.draw(pen{Fill: white, Stroke: ink, Width: 0.25}, path{}.rect(inset))
	s.draw(pen{Fill: s.lawn(), Stroke: accent, Width: 0.3}, small(s.course.Site.Boundary))
	s.draw(pen{Fill: greenColour, Stroke: ink, Width: 0.25}, small(s.window.Polygon()))
	s.text(style{size: 2, bold: true, anchor: middle}, xy(inset.Centre().X, inset.Min.Z+3.5), "THE COURSE ON THE WHOLE SITE")
	s.text(style{size: 2.4, anchor: middle}, xy(inset.Centre().X, inset.Max.Z-3.5), s.frame.Unit.Length(size[0], 2)+" × "+s.frame.Unit.Length(size[1], 2))
}

// dimension draws a dimension line from a to b, set off in a direction.
func (s *sheet) dimension(a, b, out point, metres float64) {
	const offset = 7.5 // mm
	from, to, overrun := a.Add(out.Scale(offset)), b.Add(out.Scale(offset)), b.Sub(a).Unit().Scale(1.5)
	lines, slashes := path{}.line(from.Sub(overrun), to.Add(overrun)), path{}
	for _, end := range []point{from, to} {
		// Each extension line reaches to the corner that it measures from.
		reach := math.Inf(1)
		for _, corner := range s.site {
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
	s.takeLine([]point{from, to}, 0.3, overHole)
	st := style{size: 2.8, halo: white, turn: upright(b.Sub(a))}
	s.label(st, from.Lerp(to, 0.5).Add(xy(0, -2.1).Rotate(st.turn)), s.frame.Unit.Length(metres, 2))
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
	north := s.frame.Towards(0)
	at := func(ahead, aside float64) point {
		return centre.Add(north.Scale(ahead * radius)).Add(north.Left().Scale(aside * radius))
	}
	s.draw(pen{Stroke: ink, Width: 0.18}, path{}.circle(centre, radius))
	s.draw(pen{Fill: ink, Stroke: ink, Width: 0.18}, path{}.shape(at(1, 0), at(-0.4, 0), at(-0.78, 0.42)))
	s.draw(pen{Fill: white, Stroke: ink, Width: 0.18}, path{}.shape(at(1, 0), at(-0.4, 0), at(-0.78, -0.42)))
	s.text(style{size: 2.8, bold: true, anchor: middle}, centre.Add(north.Scale(radius+2.1)), "N")
}
