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
	titleHeight   = 45
	compassHeight = 21
)

// A section is a headed part of the panel.
type section struct {
	title  string
	height float64
	draw   func(geom.Rect)
}

func (p section) whole() float64 {
	if p.height == 0 {
		return 0
	}
	return headingHeight + p.height + sectionGap
}

// drawPanel fills the column beside the drawing. The scorecard takes the room that the rest leave.
func (s *sheet) drawPanel() {
	area := panel()
	s.draw(pen{Stroke: ink, Width: 0.35}, path{}.line(area.Min, xy(area.Min.X, area.Max.Z)))
	rest := []section{s.keySection("Key", keyPlay, keyLand), s.keySection("Planting", keyTrees, keyPlants), s.figures(), s.revisionTable()}
	spare := area.Size().Z - titleHeight - compassHeight - headingHeight - sectionGap
	for _, p := range rest {
		spare -= p.whole()
	}
	y := area.Min.Z
	for _, p := range append([]section{s.scorecardSection(spare)}, rest...) {
		if p.height == 0 {
			continue
		}
		s.onPaper(strings.ToLower(p.title), func() {
			if y > area.Min.Z {
				s.rule(y)
			}
			s.text(style{size: 2.6, bold: true}, xy(area.Min.X+panelPadding, y+4.6), strings.ToUpper(p.title))
			p.draw(box(area.Min.X+panelPadding, y+headingHeight, panelWidth-2*panelPadding, p.height))
		})
		y += p.whole()
	}
	y = area.Max.Z - titleHeight - compassHeight
	s.rule(y)
	s.onPaper("scale", func() {
		s.text(style{size: 2.6, bold: true}, xy(area.Min.X+panelPadding, y+5.5), fmt.Sprintf("SCALE 1:%d AT A3", s.view.Scale))
		s.scaleBar(xy(area.Min.X+panelPadding+0.5, y+10.5), 66)
	})
	s.onPaper("north", func() { s.northArrow(xy(area.Max.X-12, y+compassHeight/2), 5.2) })
	s.onPaper("title", func() { s.titleBlock("Site plan", fmt.Sprintf("1:%d at A3", s.view.Scale), 1) })
}

// rule draws a line across the panel.
func (s *sheet) rule(y float64) {
	s.draw(pen{Stroke: ink, Width: 0.18}, path{}.line(xy(panel().Min.X, y), xy(panel().Max.X, y)))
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
	return section{"Quantities", 4 * pitch, func(area geom.Rect) {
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

// courseName sets the name large, or if it is long, on two lines.
func (s *sheet) courseName(at point, width float64) {
	st, words := style{size: 4, bold: true}, strings.Fields(drawing.Plain(s.course.Name))
	if len(words) < 2 || st.width(s.course.Name) <= width {
		s.name(style{size: 7, bold: true}, at, s.course.Name, width, 2.6)
		return
	}
	first := 1
	for first < len(words)-1 && st.width(strings.Join(words[:first+1], " ")) <= width {
		first++
	}
	s.name(st, at.Sub(xy(0, 2.6)), strings.Join(words[:first], " "), width, st.size)
	s.name(st, at.Add(xy(0, 2.6)), strings.Join(words[first:], " "), width, st.size)
}

// titleBlock fills the bottom right corner of the sheet.
func (s *sheet) titleBlock(drawing, scale string, number int) {
	c, left, top := s.course, panel().Min.X, panel().Max.Z-titleHeight
	s.draw(pen{Fill: "#f4f5f1", Stroke: ink, Width: 0.35}, path{}.rect(box(left, top, panelWidth, titleHeight)))
	s.courseName(xy(left+panelPadding, top+7.5), panelWidth-2*panelPadding)
	holes := fmt.Sprintf("%d-hole", len(c.Holes))
	s.text(style{size: 2.8}, xy(left+panelPadding, top+16.5), fmt.Sprintf("%s minigolf course · par %d · %s", holes, total("", s.cards()).par, c.ThemeName))

	sheets := 1
	if len(c.Holes) > mostOnPlan {
		sheets = 2
	}
	const cellTop, cellHeight = 21, 11
	x := left
	type titleCell struct {
		heading, value string
		width          float64
	}
	cells := []titleCell{{"DRAWING", drawing, 25}, {"SCALE", scale, 28}, {"SEED", strconv.FormatInt(c.Seed, 10), 27}, {"SHEET", fmt.Sprintf("%d of %d", number, sheets), 18}}
	if len(c.Revisions) > 0 {
		cells[0].width, cells[1].width, cells[2].width, cells[3].width = 21, 25, 23, 16
		cells = append(cells, titleCell{"REV", c.Revisions[len(c.Revisions)-1].Letter, 13})
	}
	for _, cell := range cells {
		s.draw(pen{Stroke: ink, Width: 0.18}, path{}.rect(box(x, top+cellTop, cell.width, cellHeight)))
		s.text(style{size: 1.7, colour: grey}, xy(x+panelPadding, top+cellTop+2.8), cell.heading)
		s.name(style{size: 3, bold: true}, xy(x+panelPadding, top+cellTop+7.2), cell.value, cell.width-panelPadding-1.5, 1.5)
		x += cell.width
	}
	for i, note := range []string{
		"Dimensions, coordinates and levels are in " + s.frame.Unit.Plural() + ". Contours show the finished ground.",
		"Set out tees and cups from scorecard.csv. Print at actual size.",
		"Drawn by Puttscape. A design for discussion, not a certificate of compliance.",
	} {
		s.text(style{size: 1.9, colour: grey}, xy(left+panelPadding, top+cellTop+cellHeight+3.4+3*float64(i)), note)
	}
}
