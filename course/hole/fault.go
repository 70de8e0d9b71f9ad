package hole

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Fault is something wrong with a hole or its file. The fields that don't apply are zero.
type Fault struct {
	File         string
	Line, Column int // from 1; columns count characters
	Hole         int // which hole of the file, from 1
	Tile         int // the ID of the tile at fault
	Message      string
}

// String returns the fault as "file:line:column: what is wrong".
func (f Fault) String() string {
	if f.Line == 0 {
		return f.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message)
}

// Faults is the error of Parse and Validate: every fault that could not be mended.
type Faults []Fault

// Error returns one fault a line.
func (fs Faults) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}

// maxFaults is how many errors, and how many warnings, are listed before the rest are only counted.
const maxFaults = 500

// A place is a position in a file.
type place struct{ line, column int }

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.line, q.line), cmp.Compare(p.column, q.column))
}

// A faultList keeps the first maxFaults faults and counts the others.
type faultList struct {
	kept  Faults
	count int
}

func (l *faultList) add(f Fault, format string, args []any) {
	if l.count++; l.count <= maxFaults {
		f.Message = fmt.Sprintf(format, args...)
		l.kept = append(l.kept, f)
	}
}

// sorted returns the faults in the order of the file.
func (l *faultList) sorted() Faults {
	slices.SortStableFunc(l.kept, func(a, b Fault) int {
		return place{a.Line, a.Column}.compare(place{b.Line, b.Column})
	})
	if l.count <= maxFaults {
		return l.kept
	}
	last := l.kept[maxFaults-1]
	last.Hole, last.Tile, last.Message = 0, 0, fmt.Sprintf("and %d more", l.count-maxFaults)
	return append(l.kept, last)
}

// A report gathers the faults of one file.
type report struct {
	file             string
	hole             int // the hole that is being worked on
	errors, warnings faultList
}

func (r *report) fail(at place, tile int, format string, args ...any) {
	r.errors.add(Fault{File: r.file, Line: at.line, Column: at.column, Hole: r.hole, Tile: tile}, format, args)
}

func (r *report) warn(at place, tile int, format string, args ...any) {
	r.warnings.add(Fault{File: r.file, Line: at.line, Column: at.column, Hole: r.hole, Tile: tile}, format, args)
}

// claim gives the present hole the faults that were found in its text before it was known to be a hole.
func (r *report) claim(from, to place) {
	for _, faults := range [...]Faults{r.errors.kept, r.warnings.kept} {
		for i, f := range faults {
			if at := (place{f.Line, f.Column}); f.Hole == 0 && from.compare(at) <= 0 && at.compare(to) < 0 {
				faults[i].Hole = r.hole
			}
		}
	}
}

// err returns the errors, or nil if there are none.
func (r *report) err() error {
	if r.errors.count == 0 {
		return nil
	}
	return r.errors.sorted()
}
