package plan

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	// mostOnPlan is the most holes whose names can be read beside the drawing. The scorecard of a
	// larger course has a sheet of its own.
	mostOnPlan   = 54
	round        = 18  // holes
	cardGutter   = 4   // mm between columns
	widestRow    = 5.4 // mm
	narrowestRow = 3
)

// A card is one row of the scorecard: a hole, or a total.
type card struct {
	number, name string
	par          int
	length       float64
	total        bool
}

// playLength returns the length of a hole along its line of play, in metres.
func playLength(h site.Hole) (length float64) {
	for i := 1; i < len(h.Line); i++ {
		length += h.Line[i].Dist(h.Line[i-1])
	}
	return length
}

func (s *sheet) cards() (rows []card) {
	for _, h := range s.whole.Holes {
		// Lengths are rounded first, so that the totals add up as printed.
		length, _ := strconv.ParseFloat(fixed(s.frame.Unit.FromMetres(playLength(h)), 1), 64)
		rows = append(rows, card{number: strconv.Itoa(h.Number), name: s.shownName(h.Name, fmt.Sprint("Hole ", h.Number)), par: h.Par, length: length})
	}
	return rows
}

func total(name string, rows []card) card {
	sum := card{name: name, total: true}
	for _, row := range rows {
		sum.par, sum.length = sum.par+row.par, sum.length+row.length
	}
	return sum
}

// scorecardPanel fills the panel with the scorecard, and under it some sections. It takes the room that they leave.
func (s *sheet) scorecardPanel(rest ...section) {
	spare := panelRoom().Size().Z - headingHeight - sectionGap
	for _, p := range rest {
		spare -= p.whole()
	}
	s.fillPanel(append([]section{s.scorecardSection(spare)}, rest...)...)
}

// scorecardSection returns the scorecard, in at most a height.
func (s *sheet) scorecardSection(height float64) section {
	holes := s.cards()
	rows := holes
	switch {
	case len(holes) == round:
		rows = slices.Concat(holes[:round/2], []card{total("Out", holes[:round/2])}, holes[round/2:], []card{total("In", holes[round/2:])})
	case len(holes) > mostOnPlan:
		rows = nil
		for group := range slices.Chunk(holes, round) {
			sum := total(fmt.Sprintf("Holes %s to %s", group[0].number, group[len(group)-1].number), group)
			sum.total = false
			rows = append(rows, sum)
		}
	}
	title := "Total"
	if len(holes) > mostOnPlan {
		title = "Total; sheet 2 lists every hole"
	}
	rows = append(slices.Clone(rows), total(title, holes))
	columns := 1
	if height/float64(len(rows)+1) < 3.4 {
		columns = 2
	}
	perColumn := (len(rows) + columns - 1) / columns
	if s.inSet { // what is crowded out can run on
		height = max(height, float64(perColumn+1)*narrowestRow)
	}
	height = min(height, float64(perColumn+1)*widestRow)
	return section{title: "Scorecard", height: height, draw: func(s *sheet, area geom.Rect) { s.table(area, rows, perColumn, columns) }}
}

// table sets out rows in columns, each under its headings.
func (s *sheet) table(area geom.Rect, rows []card, perColumn, columns int) {
	pitch := area.Size().Z / float64(perColumn+1)
	width := (area.Size().X+cardGutter)/float64(columns) - cardGutter
	size := min(2.6, pitch*0.68, width/20)
	x := area.Min.X
	for column := range slices.Chunk(rows, perColumn) {
		set := func(row int, st style, number, name, par, length string) {
			y := area.Min.Z + (float64(row)+0.5)*pitch
			s.text(st.anchored(right), xy(x+2.1*size, y), number)
			s.name(st, xy(x+3*size, y), name, width-9.6*size, 0.8*size)
			s.text(st.anchored(right), xy(x+width-4.6*size, y), par)
			s.text(st.anchored(right), xy(x+width-0.3*size, y), length)
		}
		set(0, style{size: size * 0.8, colour: grey}, "Hole", "Name", "Par", "Length "+s.frame.Unit.Symbol())
		for i, row := range column {
			band := box(x, area.Min.Z+float64(i+1)*pitch, width, pitch)
			if row.total {
				s.draw(pen{Fill: "#e9eee4"}, path{}.rect(band))
			}
			s.draw(pen{Stroke: faint, Width: 0.1}, path{}.line(xy(x, band.Max.Z), band.Max))
			set(i+1, style{size: size, bold: row.total}, row.number, row.name, strconv.Itoa(row.par), fixed(row.length, 1))
		}
		s.draw(pen{Stroke: ink, Width: 0.18}, path{}.line(xy(x, area.Min.Z+pitch), xy(x+width, area.Min.Z+pitch)))
		x += width + cardGutter
	}
}

// ScorecardSheet returns the plan's second sheet, or nil if the scorecard fits on the first.
func ScorecardSheet(c *site.Course) *drawing.Drawing {
	if len(c.Holes) <= mostOnPlan {
		return nil
	}
	return (&album{course: c, whole: c, frame: c.Site.Frame()}).scorecardSheet().finish(2, 2)
}

func (a *album) scorecardSheet() *sheet {
	s := a.newSheet("Scorecard", drawing.Viewport{})
	holes := s.cards()
	var rows []card
	for group := range slices.Chunk(holes, round) {
		rows = append(append(rows, group...), total(fmt.Sprintf("Holes %s to %s", group[0].number, group[len(group)-1].number), group))
	}
	const padding, mostColumns = 6, 7
	area := border().Grow(-padding)
	area.Max.Z -= titleHeight
	roundsAColumn := max(2, (len(holes)+round*mostColumns-1)/(round*mostColumns))
	perColumn := roundsAColumn * (round + 1)
	s.onPaper("scorecard", func() { s.table(area, rows, perColumn, max(4, (len(rows)+perColumn-1)/perColumn)) })
	return s
}
