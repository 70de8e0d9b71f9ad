package export

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/plan"
	"github.com/puttscape/puttscape/internal/spreadsheet"
)

// Scorecard writes a CSV with a row for each hole: its name, par and length, and for setting out, the
// position and level of its tee and its cup. These are in metres, in the designer's coordinates. The
// heading is from the tee to the cup, in degrees clockwise from the y axis, as a pin takes it.
func Scorecard(w io.Writer, c *course.Course) error {
	fixed := func(x float64, decimals int) string {
		unit := math.Pow10(decimals)
		return strconv.FormatFloat(math.Round(x*unit)/unit+0, 'f', decimals, 64) // adding 0 unsigns a zero
	}
	origin := c.Site.Origin
	place := func(p geom.Vec3) []string {
		return []string{fixed(origin[0]+p.X, 3), fixed(origin[1]-p.Z, 3), fixed(origin[2]+p.Y, 3)}
	}
	rows := [][]string{{"hole", "name", "par", "length", "tee_x", "tee_y", "tee_level", "cup_x", "cup_y", "cup_level", "heading"}}
	for _, h := range c.Holes {
		heading := math.Round(math.Atan2(h.Cup.X-h.Tee.X, h.Tee.Z-h.Cup.Z)/degree*100) / 100
		rows = append(rows, slices.Concat(
			[]string{strconv.Itoa(h.Number), spreadsheet.Text(h.Name), strconv.Itoa(h.Par), fixed(plan.Length(h), 1)},
			place(h.Tee), place(h.Cup), []string{fixed(math.Mod(heading+360, 360), 2)}))
	}
	// Excel needs a byte-order mark to read accents, and simple scripts trip on one, so it is there
	// only when it is needed.
	if slices.ContainsFunc(c.Holes, func(h course.Hole) bool {
		return strings.ContainsFunc(h.Name, func(r rune) bool { return r > unicode.MaxASCII })
	}) {
		if _, err := io.WriteString(w, "\uFEFF"); err != nil {
			return err
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
