package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/base/spreadsheet"
	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/score"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// writeResults writes a CSV with a row for each seed, the best first.
func (r *reporter) writeResults(w io.Writer) error {
	accented := false
	if err := r.each(func(e entry) error {
		accented = accented || spreadsheet.NeedsMark(e.Name+e.Reason)
		return nil
	}); err != nil {
		return err
	}
	if accented {
		if _, err := io.WriteString(w, spreadsheet.Mark); err != nil {
			return err
		}
	}

	measures, parts := r.measures(), score.Parts()
	heads := []string{"seed", "rank", "score", "status", "name"}
	for _, m := range measures {
		heads = append(heads, m.Key)
	}
	for _, p := range parts {
		heads = append(heads, "points_"+p.Key)
	}
	if r.folder.Priced() {
		heads = append(heads, "unpriced")
	}
	heads = append(heads, "folder", "reason")
	out := csv.NewWriter(w)
	if err := out.Write(heads); err != nil {
		return err
	}
	err := r.each(func(e entry) error {
		row := make([]string, len(heads))
		row[0], row[3], row[len(row)-1] = strconv.FormatInt(e.Seed, 10), string(e.Status), cell(e.Reason)
		if e.Status == batch.Done {
			row[len(row)-2] = e.Folder()
		}
		if e.Scored() {
			row[1], row[2], row[4] = strconv.Itoa(e.rank), decimal(e.Score(), 2), cell(e.Name)
			copy(row[5:], slices.Concat(measured(measures, e.Facts), earned(parts, e.Facts)))
		}
		if e.Facts.Estimate != nil && r.folder.Priced() {
			row[len(row)-3] = cell(strings.Join(e.Facts.Estimate.Unpriced, " "))
		}
		return out.Write(row)
	})
	if out.Flush(); err != nil {
		return err
	}
	return out.Error()
}

// unit is the designer's, which every seed shares.
func (r *reporter) unit() frame.Unit {
	if len(r.Leaders) == 0 {
		return frame.Metre
	}
	return r.Leaders[0].Facts.Unit()
}

// cell keeps a text to one line, so that each seed has one.
func cell(text string) string { return spreadsheet.Text(strings.Join(strings.Fields(text), " ")) }

func decimal(x float64, decimals int) string { return strconv.FormatFloat(x, 'f', decimals, 64) }

func measured(measures []score.Measure, facts score.Facts) (figures []string) {
	for _, m := range measures {
		figures = append(figures, decimal(m.Of(facts), m.Decimals))
	}
	return figures
}

func earned(parts []score.Part, facts score.Facts) (points []string) {
	for _, p := range parts {
		points = append(points, decimal(p.Earned(facts), 2))
	}
	return points
}
