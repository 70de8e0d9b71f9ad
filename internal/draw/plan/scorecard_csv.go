package plan

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spreadsheet"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// WriteScorecard writes the scorecard as a CSV, with the figures for setting out.
func WriteScorecard(w io.Writer, holes []site.Hole, f frame.Frame) error {
	const degree = math.Pi / 180
	place := func(p geom.Vec3) []string {
		x, y, level := f.ToDesigner(p)
		return []string{fixed(x, 3), fixed(y, 3), fixed(level, 3)}
	}
	rows := [][]string{{"hole", "name", "par", "length", "tee_x", "tee_y", "tee_level", "cup_x", "cup_y", "cup_level", "heading"}}
	for _, h := range holes {
		heading := math.Round(math.Atan2(h.Cup.X-h.Tee.X, h.Tee.Z-h.Cup.Z)/degree*100) / 100
		rows = append(rows, slices.Concat(
			[]string{strconv.Itoa(h.Number), spreadsheet.Text(h.Name), strconv.Itoa(h.Par), fixed(f.Unit.FromMetres(playLength(h)), 1)},
			place(h.Tee), place(h.Cup), []string{fixed(math.Mod(heading+360, 360), 2)}))
	}
	if slices.ContainsFunc(holes, func(h site.Hole) bool { return spreadsheet.NeedsMark(h.Name) }) {
		if _, err := io.WriteString(w, spreadsheet.Mark); err != nil {
			return err
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
