package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
)

const (
	routeLayer  = "ACCESSIBLE-ROUTE"
	spacesLayer = "ACCESSIBLE-SPACES"

	routeColour = "#1450a3"
	startColour = "#a9c8f2"
)

// accessibleSheets shows the route and the spaces that the audit found, with its figures for each clause.
func (a *album) accessibleSheets() []*sheet {
	if len(a.course.Audit.AccessibleHoles) == 0 {
		return nil
	}
	closer := *a
	closer.window = a.accessibleWindow()
	return closer.plans("Accessible route", func(s *sheet) {
		s.note = "The route is one of many that a wheelchair can take."
		s.inView(func() {
			s.accessibleGround()
			s.accessibleRoute()
		})
		s.avoidBuilt()
		s.onGround(dimensionsLayer, "entrance", s.labelEntrance)
		s.onGround(playLayer, "play", s.teesAndCups)
		s.onGround(numbersLayer, "numbers", s.numbers)
		s.onGround(notesLayer, "notes", s.labelClimbs)
		s.onPaper("grid", s.grid)
		s.fillPanel(s.accessNotes(), s.keySection("Key", keyPlay, keyBuilt), s.locationSection(), s.playTable(), s.routeTable())
	})
}

// accessibleWindow returns the ground of the gate, the accessible holes and their ways.
func (a *album) accessibleWindow() geom.Rect {
	c := a.course
	window := geom.Bounds(c.Gate.Forecourt...)
	for _, h := range c.Holes[:min(c.Accessible, len(c.Holes))] {
		window = window.Union(footprint.Bounds(h.Outline()))
	}
	for _, w := range c.Ways() {
		if c.OnAccessibleRoute(w) {
			window = window.Union(geom.Bounds(w.Outline()...))
		}
	}
	return window
}

// accessibleGround draws the accessible holes and their ways in pale colours, and the rest in line alone.
func (s *sheet) accessibleGround() {
	all := s.course
	s.onGround(waterLayer, "water", s.water)
	s.onGround(holesLayer, "outlines", s.builtOutlines)
	accessible := *all
	offRoute := func(w site.Walkway) bool { return !s.whole.OnAccessibleRoute(w) }
	accessible.Holes = without(all.Holes, func(h site.Hole) bool { return h.Number > all.Accessible })
	accessible.Walkways, accessible.Bypasses = without(all.Walkways, offRoute), without(all.Bypasses, offRoute)
	s.course = &accessible
	s.onGround(gateLayer, "gate", s.gate)
	s.onGround(walkwaysLayer, "walkways", s.walkways)
	s.onGround(holesLayer, "holes", s.holes)
	s.course = all
	s.onGround(masksLayer, "", func() { s.draw(pen{Fill: white, Opacity: 0.45}, path{}.rect(s.view.Area)) })
	s.onGround(holesLayer, "kerbs", func() {
		for _, h := range accessible.Holes {
			s.kerbs(h)
		}
	})
	s.onGround(boundaryLayer, "boundary", s.boundary)
}

// accessibleRoute draws the spaces and the line that a chair can take.
func (s *sheet) accessibleRoute() {
	audit := s.course.Audit
	area := func(order int, label string, p pen, outlines ...geom.Polygon) {
		for _, outline := range outlines {
			if on := s.all(outline); len(on) > 2 && s.shows(on...) {
				s.draw(p, path{}.shape(on...))
				s.explainAt(keyPlay, order, label, func(r geom.Rect) { s.draw(p, path{}.rect(r)) })
			}
		}
	}
	s.onGround(spacesLayer, "accessible-spaces", func() {
		for _, h := range audit.AccessibleHoles {
			area(-2, "Space to play from", pen{Fill: white, Opacity: 0.3, Stroke: routeColour, Width: 0.1}, h.Spaces...)
			area(-3, "Start of play", pen{Fill: startColour, Stroke: routeColour, Width: 0.18}, h.Start)
		}
	})
	s.onGround(routeLayer, "accessible-route", func() {
		p := pen{Stroke: routeColour, Width: 0.45}
		for _, leg := range audit.AccessibleRoute {
			if line := s.flat(leg.Line); len(line) > 1 && s.shows(line...) {
				s.draw(p, path{}.line(line...))
				s.takeLine(line, 0.3, overHole)
				s.explainAt(keyPlay, -4, "Accessible route", func(r geom.Rect) { s.draw(p, path{}.line(midline(r)...)) })
			}
		}
	})
}

func (s *sheet) accessNotes() section {
	a, holes := s.course.Audit, len(s.whole.Holes)
	verdict := func(clause access.Clause) string {
		if slices.Contains(a.Unmet, string(clause)) {
			return "NOT MET"
		}
		return "met"
	}
	return notesSection("2010 ADA Standards",
		"This sheet is a design aid, and no certificate of compliance. It measures the design, and only against the clauses that it names.",
		fmt.Sprintf("239.2, half the holes: %s, with %d of %s.", verdict(access.ShareClause), a.Accessible, spelling.Counted(holes, "hole")),
		fmt.Sprintf("239.3, in a row and with a way to the gate through no other hole: %s.", verdict(access.OrderClause)),
		fmt.Sprintf("Lengths are in %s. A start of play is %s × %s, and a space to play from %s × %s. Those that are drawn reach every place where a ball can rest; "+
			"the table has the farthest reach from the nearest one that fits.", s.frame.Unit.Plural(),
			s.fineFigure(access.StartWidth), s.fineFigure(access.StartLength), s.fineFigure(access.SpaceWidth), s.fineFigure(access.SpaceLength)))
}

// fineFigure writes a length in the designer's unit, to about a millimetre.
func (s *sheet) fineFigure(metres float64) string { return fixed(s.frame.Unit.FromMetres(metres), 3) }

// ifAny is fineFigure for a length that is 0 where there is nothing to measure.
func (s *sheet) ifAny(metres float64) string {
	if metres == 0 {
		return "–"
	}
	return s.fineFigure(metres)
}

// result says whether a row of a table meets its clauses.
func result(unmet []string) string {
	if len(unmet) == 0 {
		return "met"
	}
	return "NOT " + strings.Join(unmet, ", ")
}

func (s *sheet) playTable() section {
	rows := []row{
		cells("Clause", string(access.GreenRouteClause), string(access.GreenRouteClause), string(access.StartClause), string(access.StartClause), string(access.ReachClause), ""),
		{bold: true, cells: []string{"Limit", s.fineFigure(access.KerbHeight), s.fineFigure(access.KerbWidth), access.Ratio(access.LevelSlope), s.fineFigure(access.ClubReach), s.fineFigure(access.ClubReach), ""}},
	}
	for _, h := range s.course.Audit.AccessibleHoles {
		slope, gap := access.Ratio(h.StartSlope), s.fineFigure(h.StartGap)
		if h.Start == nil {
			slope, gap = "–", "–"
		}
		rows = append(rows, cells(strconv.Itoa(h.Hole), s.ifAny(h.KerbHeight), s.ifAny(h.KerbWidth), slope, gap, s.ifAny(h.Reach), result(h.Unmet)))
	}
	return s.schedule("On each hole", []column{
		words("Hole"), figures("Kerb height"), figures("Kerb width"), figures("Start slope"), figures("Start to tee"), figures("Reach"), figures("Result"),
	}, rows)
}

func (s *sheet) routeTable() section {
	rows := []row{
		cells("Clause", string(access.WidthClause), string(access.RampSlopeClause), string(access.GreenRouteClause), string(access.RampRiseClause),
			string(access.LandingClause), string(access.ExtensionClause), ""),
		{bold: true, cells: []string{
			"Limit", s.fineFigure(access.RouteWidth), access.Ratio(access.RampSlope), access.Ratio(access.GreenSlope), s.fineFigure(access.RampRise),
			s.fineFigure(access.Landing), s.fineFigure(access.HandrailExtension), "",
		}},
	}
	for _, leg := range s.course.Audit.AccessibleRoute {
		rows = append(rows, cells(stopLabel(leg.From)+"–"+stopLabel(leg.To), s.fineFigure(leg.Width), access.Ratio(leg.Slope), access.Ratio(leg.GreenSlope),
			s.ifAny(leg.RampRise), s.ifAny(leg.Landing), s.ifAny(leg.Extension), result(leg.Unmet)))
	}
	return s.schedule("From one start of play to the next", []column{
		words("Holes"), figures("Width"), figures("Paving"), figures("Green"), figures("Ramp rise"), figures("Landing"), figures("Rail past"), figures("Result"),
	}, rows)
}

// stopLabel is a hole's number, or the gate's name.
func stopLabel(stop int) string {
	if stop == 0 {
		return "Gate"
	}
	return strconv.Itoa(stop)
}
