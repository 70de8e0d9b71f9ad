package setout

import (
	"math"
	"strconv"

	"github.com/puttscape/puttscape/internal/base/spreadsheet"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// Rows returns the points as a table with its heading, in the designer's coordinates. Its first five
// columns are those of a surveyor's PENZD file.
func Rows(lines []Line, f frame.Frame) [][]string {
	fixed := func(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000+0, 'f', 3, 64) }
	rows := [][]string{{"point", "x", "y", "level", "code", "id", "joins", "note"}}
	for _, l := range lines {
		for i, p := range l.Points {
			joins := ""
			if i+1 < len(l.Points) || l.Closed {
				joins = strconv.Itoa(l.Points[(i+1)%len(l.Points)].Number)
			}
			x, y, level := f.ToDesigner(p.At)
			rows = append(rows, []string{
				strconv.Itoa(p.Number), fixed(x), fixed(y), fixed(level), string(l.Code), spreadsheet.Text(l.Of), joins, spreadsheet.Text(p.Note),
			})
		}
	}
	return rows
}
