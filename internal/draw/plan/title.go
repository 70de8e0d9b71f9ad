package plan

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/format/survey/crs"
)

// shownName returns a name as a sheet shows it. A set has only its own type, so there a name that would be mostly
// boxes gives way to a fallback.
func (s *sheet) shownName(name, fallback string) string {
	letters := []rune(strings.ReplaceAll(drawing.Typeset(name), " ", ""))
	if !s.inSet || 2*strings.Count(string(letters), string(drawing.Missing)) <= len(letters) {
		return name
	}
	s.lacksLetters = true
	return fallback
}

// courseName sets the name large, or if it is long, on two lines.
func (s *sheet) courseName(at point, width float64) {
	name := s.shownName(s.course.Name, "Minigolf course")
	st, words := style{size: 3.6, bold: true}, strings.Fields(drawing.Plain(name))
	if len(words) < 2 || st.width(name) <= width {
		s.name(s.fitting(style{size: 6.5, bold: true}, name, width), at, name, width, 2.6)
		return
	}
	first := 1
	for first < len(words)-1 && st.width(strings.Join(words[:first+1], " ")) <= width {
		first++
	}
	s.name(st, at.Sub(xy(0, 2.3)), strings.Join(words[:first], " "), width, st.size)
	s.name(st, at.Add(xy(0, 2.3)), strings.Join(words[first:], " "), width, st.size)
}

// A titleCell is one headed box of the title block.
type titleCell struct {
	heading, value string
	width          float64 // mm
}

// titleBlock fills the bottom right corner of the sheet.
func (s *sheet) titleBlock(number, of int) {
	const cellTop, cellHeight, notePitch = 17, 9.3, 3 // mm
	c, left, top := s.course, panel().Min.X, panel().Max.Z-titleHeight
	s.draw(pen{Fill: "#f4f5f1", Stroke: ink, Width: 0.35}, path{}.rect(box(left, top, panelWidth, titleHeight)))
	s.courseName(xy(left+panelPadding, top+6.4), sectionWidth)
	summary := fmt.Sprintf("%d-hole minigolf course · par %d · %s", len(s.whole.Holes), total("", s.cards()).par, c.ThemeName)
	s.name(style{size: 2.8}, xy(left+panelPadding, top+13.8), summary, sectionWidth, 2)

	scale, revision := "None", "–"
	if s.view.Scale > 0 {
		scale = s.scaleName(s.view.Scale) + " at A3"
	}
	if len(c.Revisions) > 0 {
		revision = c.Revisions[len(c.Revisions)-1].Letter
	}
	y := top + cellTop
	for _, row := range [][]titleCell{
		{{"DRAWING", s.title, 64}, {"SHEET", fmt.Sprintf("%d of %d", number, of), 22}, {"REV", revision, 12}},
		{{"SCALE", scale, 43}, {"UNITS", capitalised(s.frame.Unit.Plural()), 25}, {"SEED", strconv.FormatInt(c.Seed, 10), 30}},
	} {
		x := left
		for _, cell := range row {
			room := cell.width - panelPadding - 1.5
			s.draw(rulePen, path{}.rect(box(x, y, cell.width, cellHeight)))
			s.text(style{size: 1.7, colour: grey}, xy(x+panelPadding, y+2.3), cell.heading)
			s.name(s.fitting(style{size: 3, bold: true}, cell.value, room), xy(x+panelPadding, y+6.2), cell.value, room, leastType)
			x += cell.width
		}
		y += cellHeight
	}
	system := "Dimensions, coordinates and levels are in " + s.frame.Unit.Plural() + ". Print at actual size."
	if code := c.Site.EPSG; code != 0 {
		system = "All figures are in " + s.frame.Unit.Plural() + ". Grid: " + crs.Name(code) + "."
	}
	for i, note := range []string{
		system,
		s.note,
		"Drawn by Puttscape. A design for discussion, not a certificate of compliance.",
	} {
		s.name(s.fitting(style{size: 1.9, colour: grey}, note, sectionWidth), xy(left+panelPadding, y+notePitch*float64(i+1)), note, sectionWidth, leastType)
	}
	if s.inSet && s.lacksLetters {
		const note = "This type lacks some letters: □ stands for one, and a name made of them is left out. The file's title and bookmarks have the names in full."
		s.text(style{size: 1.9, colour: grey, anchor: right}, border().Max.Add(xy(0, 2.2)), note)
	}
}
