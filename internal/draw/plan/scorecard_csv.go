package plan

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spreadsheet"
)

// WriteScorecard writes the scorecard as a CSV, with the figures for setting out.
func WriteScorecard(w io.Writer, c *course.Course) error {
	const degree = math.Pi / 180
	origin := c.Site.Origin
	place := func(p geom.Vec3) []string {
		return []string{fixed(origin[0]+p.X, 3), fixed(origin[1]-p.Z, 3), fixed(origin[2]+p.Y, 3)}
	}
	rows := [][]string{{"hole", "name", "par", "length", "tee_x", "tee_y", "tee_level", "cup_x", "cup_y", "cup_level", "heading"}}
	for _, h := range c.Holes {
		heading := math.Round(math.Atan2(h.Cup.X-h.Tee.X, h.Tee.Z-h.Cup.Z)/degree*100) / 100
		rows = append(rows, slices.Concat(
			[]string{strconv.Itoa(h.Number), spreadsheet.Text(h.Name), strconv.Itoa(h.Par), fixed(playLength(h), 1)},
			place(h.Tee), place(h.Cup), []string{fixed(math.Mod(heading+360, 360), 2)}))
	}
	if slices.ContainsFunc(c.Holes, func(h course.Hole) bool { return spreadsheet.NeedsMark(h.Name) }) {
		if _, err := io.WriteString(w, spreadsheet.Mark); err != nil {
			return err
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
