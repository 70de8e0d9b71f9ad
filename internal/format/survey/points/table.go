package points

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	separators    = "\t;|," // in order of preference; spaces come last
	blank         = " \t\n\u00a0"
	sampleRows    = 300
	mostTitleRows = 40
)

// A table is rows, and how they divide into fields.
type table struct {
	rows       []row
	separator  rune       // a space for any run of white space
	sample     [][]string // the fields of the first rows that have three numbers or more
	width      int        // how many fields most of those have
	header     []string   // nil if no row names the columns
	headerLine int
}

// newTable finds the separator that gives the most rows of numbers.
func newTable(rows []row) (*table, error) {
	best := &table{}
	for _, separator := range separators + " " {
		t := &table{rows: rows, separator: separator}
		for _, r := range rows[:min(len(rows), sampleRows)] {
			if fields := t.split(r.text); numbersIn(fields) >= 3 && !isComment(r.text) {
				t.sample = append(t.sample, fields)
			}
		}
		// A title may have numbers between its spaces, so a few more rows are no reason to prefer those.
		if margin := len(best.sample) / 2; len(t.sample) > len(best.sample)+margin {
			best = t
		}
	}
	if best.sample == nil {
		return nil, errors.New("no line has three numbers, for a point's easting, northing and level")
	}
	var widths []int
	for _, fields := range best.sample {
		widths = append(widths, len(fields))
	}
	best.width = median(widths)
	best.findHeader()
	return best, nil
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//")
}

// split returns a row's fields, without their quotes or any empty ones at the end. Each line is read alone,
// so that an inch mark in a description can't swallow the points that follow.
func (t *table) split(text string) (fields []string) {
	if t.separator == ' ' {
		fields = strings.Fields(text)
	} else if fields = strings.Split(text, string(t.separator)); strings.Contains(text, `"`) {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = t.separator, true, t.separator != '\t'
		if quoted, err := r.Read(); err == nil {
			fields = quoted
		}
	}
	for i, field := range fields {
		fields[i] = strings.Trim(field, blank+`"'`)
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// findHeader looks for the first row that names an easting, a northing and a level.
func (t *table) findHeader() {
	for _, r := range t.rows[:min(len(t.rows), mostTitleRows)] {
		text := strings.TrimLeft(r.text, "#/ ")
		fields := t.split(text)
		if t.separator == ' ' {
			fields = spacedHeadings(text)
		}
		if namesPlace(fields) {
			t.header, t.headerLine = fields, r.line
			return
		}
	}
}

// spacedHeadings divides a header that has only spaces between its headings, which may have spaces of their own.
func spacedHeadings(text string) (headings []string) {
	for _, word := range strings.Fields(text) {
		follows := strings.ContainsAny(word[:1], "([") || slices.Contains([]string{"no", "no.", "nr", "nr.", "number", "id", "name", "#"}, strings.ToLower(word))
		if follows && headings != nil {
			headings[len(headings)-1] += " " + word
		} else {
			headings = append(headings, word)
		}
	}
	return headings
}

// numeric reports whether a column has a number in most rows.
func (t *table) numeric(column int) bool {
	count := 0
	for _, fields := range t.sample {
		if column < len(fields) && isNumber(fields[column]) {
			count++
		}
	}
	return 2*count > len(t.sample)
}

// checkWidth refuses a row in which a separator has cut a number in two, and so moved the columns after it.
func (t *table) checkWidth(fields []string, o order) error {
	if last := slices.Max(o[:]); len(fields) > max(t.width, last+1) && isNumber(fields[last+1]) && !t.numeric(last+1) && t.separator != ';' && t.separator != '\t' {
		return fmt.Errorf("it has %d fields where the others have %d; if a number has a comma or a space in it, write it without", len(fields), t.width)
	}
	return nil
}

func median[T int | float64](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}
