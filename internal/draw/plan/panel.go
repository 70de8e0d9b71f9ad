package plan

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
)

// The panel, in millimetres.
const (
	panelPadding  = 3.5
	headingHeight = 8
	sectionGap    = 2.5
	sectionWidth  = panelWidth - 2*panelPadding
	titleHeight   = 48
	compassHeight = 19
)

// A section is a headed part of the panel.
type section struct {
	title  string
	height float64
	draw   func(*sheet, geom.Rect)
	// split, if set, returns as much as fits in a height, and the rest.
	split func(height float64) (first, rest section)
}

func (p section) whole() float64 {
	if p.height == 0 {
		return 0
	}
	return headingHeight + p.height + sectionGap
}

// panelRoom returns the part of the panel that is over the scale and the title block.
func panelRoom() geom.Rect {
	return geom.Rect{Min: panel().Min, Max: panel().Max.Sub(xy(0, titleHeight+compassHeight))}
}

// fillPanel fills the column beside the drawing, which ends the work on a sheet. What it has no room for runs on
// to sheets of tables.
func (s *sheet) fillPanel(sections ...section) {
	defer func() { s.costs = costMap{} }() // it is large, and a set keeps all its sheets
	room := panelRoom()
	s.draw(pen{Stroke: ink, Width: 0.35}, path{}.line(room.Min, xy(room.Min.X, panel().Max.Z)))
	sections = s.fillColumn(room, sections)
	s.draw(rulePen, path{}.line(xy(room.Min.X, room.Max.Z), room.Max))
	s.onPaper("scale", func() {
		s.text(headingStyle, xy(room.Min.X+panelPadding, room.Max.Z+4.6), "SCALE "+s.scaleName(s.view.Scale)+" AT A3")
		s.scaleBar(xy(room.Min.X+panelPadding+0.5, room.Max.Z+9.5), 66)
	})
	s.onPaper("north", func() { s.northArrow(xy(room.Max.X-12, room.Max.Z+compassHeight/2), 4.8) })
	for len(sections) > 0 {
		const columns = 4
		next := s.newSheet(s.title+", tables", drawing.Viewport{})
		for i := range columns {
			left := room.Min.X - float64(columns-1-i)*(room.Min.X-border().Min.X)/(columns-1)
			sections = next.fillColumn(box(left, room.Min.Z, panelWidth, room.Size().Z+compassHeight), sections)
		}
		s.runOn = append(s.runOn, next)
	}
}

var (
	rulePen      = pen{Stroke: ink, Width: 0.18}
	headingStyle = style{size: 2.6, bold: true}
)

// fillColumn sets sections one under another, and returns those that are left when it is full.
func (s *sheet) fillColumn(column geom.Rect, sections []section) (left []section) {
	const rounding = 1e-6 // mm
	y := column.Min.Z
	for _, p := range sections {
		if room := column.Max.Z - y + rounding; p.whole() > room && p.split != nil {
			var rest section
			p, rest = p.split(room - headingHeight - sectionGap)
			left = append(left, rest)
		} else if p.whole() > room && y > column.Min.Z {
			left = append(left, p)
			continue
		}
		if p.height == 0 {
			continue
		}
		s.onPaper(s.unusedID(strings.ToLower(strings.ReplaceAll(p.title, " ", "-"))), func() {
			if y > column.Min.Z {
				s.draw(rulePen, path{}.line(xy(column.Min.X, y), xy(column.Max.X, y)))
			}
			s.text(headingStyle, xy(column.Min.X+panelPadding, y+4.6), strings.ToUpper(p.title))
			p.draw(s, box(column.Min.X+panelPadding, y+headingHeight, sectionWidth, p.height))
		})
		y += p.whole()
	}
	return left
}

// unusedID returns an id, or nothing if a group of the sheet has it already.
func (s *sheet) unusedID(id string) string {
	for _, item := range s.open.Items {
		if g, ok := item.(drawing.Group); ok && g.ID == id {
			return ""
		}
	}
	return id
}

// notesSection returns a section of short paragraphs.
func notesSection(title string, notes ...string) section {
	const pitch, between = 2.9, 0.8 // mm
	st := style{size: 2.1}
	var lines []string
	var tops []float64
	height := 0.0
	for _, note := range notes {
		for _, line := range st.wrapped(note, sectionWidth) {
			lines, tops, height = append(lines, line), append(tops, height), height+pitch
		}
		if note != "" {
			height += between
		}
	}
	return section{title: title, height: height, draw: func(s *sheet, area geom.Rect) {
		for i, line := range lines {
			s.text(st, area.Min.Add(xy(0, tops[i]+pitch/2)), line)
		}
	}}
}

// figures returns the section with the audit's quantities.
func (s *sheet) figures() section {
	a, u := s.course.Audit, s.frame.Unit
	steepest := "level"
	if a.SteepestPath > 1e-3 {
		steepest = fmt.Sprintf("1:%.0f", 1/a.SteepestPath)
	}
	columns := [][][2]string{
		{{"Site", u.Area(a.SiteArea, 0)}, {"Greens", u.Area(a.TurfArea, 0)}, {"Paving", u.Area(a.PavedArea, 0)}, {"Water", u.Area(a.WaterArea, 0)}},
		{{"Cut", u.Volume(a.Cut, 0)}, {"Fill", u.Volume(a.Fill, 0)}, {"Walls", u.Length(a.WallLength, 0)}, {"Walkways", u.Length(a.WalkLength, 0)}},
		{{"Steepest path", steepest}, {"Flights of stairs", strconv.Itoa(a.Flights)}, {"Risers (R)", strconv.Itoa(a.Risers)}, {"Step-free holes", strconv.Itoa(a.StepFree)}},
	}
	const pitch, gutter = 3.3, 5
	return section{title: "Quantities", height: 4 * pitch, draw: func(s *sheet, area geom.Rect) {
		width := (area.Size().X + gutter) / float64(len(columns))
		for col, rows := range columns {
			for row, figure := range rows {
				at := area.Min.Add(xy(float64(col)*width, (float64(row)+0.4)*pitch))
				s.text(style{size: 2, colour: grey}, at, figure[0])
				s.text(style{size: 2, anchor: right}, at.Add(xy(width-gutter, 0)), figure[1])
			}
		}
	}}
}
