// Package points reads a file of surveyed points, as instruments, CAD programs and spreadsheets save it,
// and joins the points into a surface.
package points

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/textfile"
)

// The limits of a file.
const (
	MaxBytes  = 96 << 20
	MaxPoints = 2_000_000
	maxLine   = 4096 // bytes
)

// A Point is in the file's own unit.
type Point struct {
	X, Y, Z float64 // easting, northing and level
	Line    int
}

// A Survey is what a file holds.
type Survey struct {
	Points   []Point
	Columns  string   // how it was read, such as "PNEZD"
	Warnings []string // each starts with its line

	planUnit, levelUnit statedUnit
}

// A row is a line that is not empty.
type row struct {
	text string
	line int
}

// Read reads a file. The columns are letters, such as "PNEZD", or "" to go by the file's header. If that
// leaves their order open, the error is an [*OrderError].
func Read(data []byte, columns string) (*Survey, error) {
	rows, err := rowsOf(data)
	if err != nil {
		return nil, err
	}
	t, err := newTable(rows)
	if err != nil {
		return nil, err
	}
	s := &Survey{}
	order, err := s.chooseColumns(t, columns)
	if err != nil {
		return nil, err
	}
	if err := s.readRows(t, order); err != nil {
		return nil, err
	}
	return s, s.checkRange()
}

// Range returns the least and the greatest of each coordinate.
func (s *Survey) Range() (low, high Point) { return rangeOf(s.Points) }

func rangeOf(points []Point) (low, high Point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = Point{X: min(low.X, p.X), Y: min(low.Y, p.Y), Z: min(low.Z, p.Z)}, Point{X: max(high.X, p.X), Y: max(high.Y, p.Y), Z: max(high.Z, p.Z)}
	}
	return low, high
}

// StatedUnits names the units that the header gives the coordinates and the levels. Either may be "".
func (s *Survey) StatedUnits() (plan, level string) { return s.planUnit.String(), s.levelUnit.String() }

// Resembles reports whether the start of a file has rows of numbers, such as points would be.
func Resembles(head []byte) bool {
	rows, _ := rowsOf(head) // with an error there are none
	t, err := newTable(rows)
	return err == nil && 2*len(t.sample) > min(len(rows), sampleRows)-mostTitleRows
}

func rowsOf(data []byte) (rows []row, err error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MB: keep only the points round the site", MaxBytes>>20)
	}
	for start, kind := range map[string]string{"PK\x03\x04": "a workbook or a zip archive", "\xd0\xcf\x11\xe0": "a workbook", "LASF": "a LAS point cloud"} {
		if bytes.HasPrefix(data, []byte(start)) {
			return nil, fmt.Errorf("it is %s, and points are read as text: save it as CSV", kind)
		}
	}
	if data, err = textfile.Decode(data); err != nil {
		return nil, err
	}
	number := 0
	for line := range strings.Lines(string(data)) {
		switch number++; {
		case len(line) > maxLine:
			return nil, fmt.Errorf("line %d has more than %d characters, and a point has a line to itself", number, maxLine)
		case len(rows) > MaxPoints+mostTitleRows:
			return nil, fmt.Errorf("it has more than %d points, which is the limit: keep only those round the site", MaxPoints)
		case strings.ContainsFunc(line, func(r rune) bool { return !strings.ContainsRune(blank+separators+`"`, r) }):
			rows = append(rows, row{strings.Trim(line, " \n"), number})
		}
	}
	return rows, nil
}

// readRows takes the points from a table's rows.
func (s *Survey) readRows(t *table, order order) error {
	var levelless, skipped []int // lines
	var numbers reading
	for _, r := range t.rows {
		fields := t.split(r.text)
		xyz, found := order.pick(fields)
		switch {
		case isComment(r.text) || r.line <= t.headerLine || found < 2 && slices.Equal(fields, t.header):
		case found == 3:
			if err := t.checkWidth(fields, order); err != nil {
				return fmt.Errorf("line %d: %w", r.line, err)
			}
			s.Points = append(s.Points, Point{numbers.value(xyz[0], r.line), numbers.value(xyz[1], r.line), numbers.value(xyz[2], r.line), r.line})
		case found == 2 && isMissing(xyz[2]):
			levelless = append(levelless, r.line)
		case found == 2 || numbersIn(fields) >= 3 && s.Points != nil:
			return fmt.Errorf("line %d: %w", r.line, order.explain(xyz))
		case s.Points != nil || t.header != nil && found > 0:
			skipped = append(skipped, r.line)
		}
	}
	if len(s.Points) < 3 {
		return fmt.Errorf("read as %s it has %d points, and a surface needs 3 or more", s.Columns, len(s.Points))
	}
	s.Warnings = slices.Concat(s.Warnings, onLines(levelless, "the point has no level, and is left out"), onLines(skipped, "this is not a point, and is left out"))
	return numbers.settle(s.Points)
}

// onLines returns one warning, if any, for all the lines that have the same fault.
func onLines(lines []int, fault string) []string {
	switch len(lines) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("line %d: %s", lines[0], fault)}
	}
	return []string{fmt.Sprintf("line %d: %s; %d lines are like that, and the last is line %d", lines[0], fault, len(lines), lines[len(lines)-1])}
}

var errDegrees = errors.New("its points are in degrees, and must be eastings and northings: export them in a projected system, such as UTM")

// checkRange refuses places that are on no map, and those in degrees.
func (s *Survey) checkRange() error {
	const (
		farthest = 2e8 // in any unit
		tiny     = 0.2 // degrees, or less ground than anyone surveys
	)
	first, inDegrees := s.Points[0], true
	for _, p := range s.Points {
		if max(math.Abs(p.X), math.Abs(p.Y)) > farthest {
			return fmt.Errorf("line %d: the point [%g, %g] is farther than %g from the origin", p.Line, p.X, p.Y, farthest)
		}
		inDegrees = inDegrees && max(math.Abs(p.X), math.Abs(p.Y)) <= 180 && max(math.Abs(p.X-first.X), math.Abs(p.Y-first.Y)) < tiny
	}
	if inDegrees {
		return errDegrees
	}
	return nil
}
