package plan

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
)

const (
	rowPitch   = 3.2 // mm
	rowType    = 2.1
	cellGutter = 1.6
)

// A column of a schedule holds words, which are set from the left, or figures, which are set from the right.
type column struct {
	heading string
	figures bool
}

func words(heading string) column { return column{heading, false} }

func figures(heading string) column { return column{heading, true} }

// A row is one line of a schedule.
type row struct {
	cells  []string
	bold   bool
	swatch func(geom.Rect) // drawn in the first column, which then has no text
}

func cells(texts ...string) row { return row{cells: texts} }

// schedule returns a section that is a table, with columns as wide as what they hold. A narrow one is set in two
// halves side by side, and a long one runs on.
func (s *sheet) schedule(title string, columns []column, rows []row) section {
	t := table{of: s, title: title, columns: columns, pitch: rowPitch, abreast: 1}
	t.measure(rows)
	return t.section(rows)
}

// A table is the layout of a schedule.
type table struct {
	of      *sheet
	title   string
	columns []column
	widths  []float64 // mm, with their gutters
	pitch   float64   // mm
	abreast int
}

// measure shares the panel's width among the columns. If it is too little, the widest gives way.
func (t *table) measure(rows []row) {
	const swatchWidth, fewestToHalve = 7, 12 // mm; rows
	sum := 0.0
	for i, c := range t.columns {
		width := style{size: rowType}.width(c.heading)
		for _, r := range rows {
			if width = max(width, style{size: rowType, bold: r.bold}.width(r.cells[i])); i == 0 && r.swatch != nil {
				width, t.pitch = max(width, swatchWidth), keyPitch
			}
		}
		t.widths, sum = append(t.widths, width+cellGutter), sum+width+cellGutter
	}
	if 2*sum+cellGutter <= sectionWidth && len(rows) >= fewestToHalve {
		t.abreast = 2
	}
	spare := (sectionWidth+cellGutter)/float64(t.abreast) - cellGutter - sum
	for ; spare < 0; spare++ {
		t.widths[slices.Index(t.widths, slices.Max(t.widths))]--
	}
	for i := range t.widths {
		t.widths[i] += spare / float64(len(t.widths))
	}
}

func (t table) section(rows []row) section {
	const fewestRows = 3 // that are worth starting a table with
	if len(rows) == 0 {
		return section{}
	}
	deep := (len(rows) + t.abreast - 1) / t.abreast
	return section{
		title: t.title, height: float64(deep+1) * t.pitch,
		draw: func(on *sheet, area geom.Rect) {
			defer t.of.lendTo(on)()
			for half := range slices.Chunk(rows, deep) {
				t.draw(area.Min, half)
				area.Min.X += (sectionWidth + cellGutter) / float64(t.abreast)
			}
		},
		split: func(height float64) (first, rest section) {
			fit := int(height/t.pitch) - 1
			if fit < fewestRows {
				return section{}, t.section(rows)
			}
			next := t
			next.title = strings.TrimSuffix(t.title, continued) + continued
			return t.section(rows[:fit*t.abreast]), next.section(rows[fit*t.abreast:])
		},
	}
}

const continued = ", continued"

func (t table) draw(corner point, rows []row) {
	s, headings := t.of, row{}
	for _, c := range t.columns {
		headings.cells = append(headings.cells, c.heading)
	}
	for i, r := range append([]row{headings}, rows...) {
		st, rule := style{size: rowType, bold: r.bold}, pen{Stroke: faint, Width: 0.1}
		if i == 0 {
			st.colour, rule = grey, rulePen
		}
		at := corner.Add(xy(0, (float64(i)+0.5)*t.pitch))
		for k, text := range r.cells {
			room := t.widths[k] - cellGutter
			switch {
			case k == 0 && r.swatch != nil:
				r.swatch(box(at.X, at.Z-1.4, 6.5, 2.8))
			case t.columns[k].figures && st.width(text) <= room:
				s.text(st.anchored(right), at.Add(xy(room, 0)), text)
			default:
				s.name(st, at, text, room, 0.8*rowType)
			}
			at.X += t.widths[k]
		}
		s.draw(rule, path{}.line(xy(corner.X, at.Z+t.pitch/2), at.Add(xy(-cellGutter, t.pitch/2))))
	}
}
