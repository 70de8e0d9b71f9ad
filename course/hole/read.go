package hole

import (
	"sync"

	"github.com/puttscape/puttscape/internal/base/textfile"
)

// MaxFileSize is the limit on a hole file, in bytes.
const MaxFileSize = 16 << 20

// The other limits of the format.
const (
	maxTiles         = 5000    // in a hole
	maxAcross        = 200     // m, along any axis
	maxCorners       = 128     // of a tile, a face, an outline or a pipe
	maxObjects       = 500     // in a hole
	maxMoving        = 20      // of those
	maxLedges        = 200     // in a hole
	minLedge         = 0.01    // m
	maxNameLength    = 200     // characters
	maxRecords       = 200_000 // in a hole
	maxPar           = 99
	maxNumber        = 100_000_000 // leaves room for a national grid's coordinates
	maxRecordNumbers = maxTiles    // no record has more
)

// A File is the content of a hole file.
type File struct {
	Name     string // of the course; "" if the file gives none
	Holes    []Hole
	Warnings []Fault // what was mended or ignored in reading it
}

// ReadFile reads the hole file at a path, as Parse does.
func ReadFile(path string) (File, error) {
	data, err := textfile.Read(path, MaxFileSize)
	if err != nil {
		return File{}, err
	}
	return Parse(path, data)
}

// Parse reads the bytes of a hole file, in any usual encoding. The name is used in faults.
//
// What has only one meaning is mended, with a warning, so that every hole passes Validate. Otherwise
// the error is a Faults that lists all that is wrong, and the File holds what could be read, which is
// fit only to be shown.
func Parse(name string, data []byte) (File, error) {
	start, r := place{1, 1}, &report{file: name}
	if len(data) > MaxFileSize {
		r.fail(start, 0, "the file is larger than the limit of %d MB", MaxFileSize>>20)
		return File{}, r.err()
	}
	text, err := textfile.Decode(data)
	if err != nil {
		r.fail(start, 0, "%v", err)
		return File{}, r.err()
	}
	p := parser{scanner: scanner{string(text), start}, report: r}
	p.usesCommas = sync.OnceValue(func() bool { return sureComma.Match(text) })
	g := grouper{report: r}
	for rec, ok := p.record(); ok; rec, ok = p.record() {
		if g.add(rec); len(g.records) > maxRecords {
			r.fail(rec.at, 0, "the hole has more records than the limit of %d", maxRecords)
			return g.file, r.err()
		}
	}
	g.finish()
	g.file.Warnings = r.warnings.sorted()
	return g.file, r.err()
}
