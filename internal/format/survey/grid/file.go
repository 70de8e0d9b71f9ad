package grid

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/format/survey/points"
)

// The kinds of file.
const (
	GeoTIFF = "GeoTIFF"
	ASCII   = "ASCII grid"
	Picture = "picture" // a PNG, or a TIFF that doesn't say where it lies
)

// HeadBytes is how much of a file tells its kind.
const HeadBytes = 4096

var errCutShort = errors.New("it is cut short: copy or save it again")

// A File is a grid of which only the header has been read.
type File struct {
	Header
	Kind string
	// Shades are the heights of black and of white, if its cells are unsigned numbers of up to 16 bits.
	Shades []float64
	// MarksGaps is set if it has a no-data value, a mask, or the like.
	MarksGaps bool
	// SelfContained is set if its own bytes, of which there are Size, say all that is known of it.
	SelfContained bool
	Size          int64

	scan func(Window, visitor) error
}

// A visitor is given some cells of a row of a window, and where they start in that window. They come in no set order,
// and those with no data may be left out.
type visitor func(col, row int, heights []float32) error

// Resembles reports whether a file that starts so is of one of the kinds.
func Resembles(head []byte) bool { return isTIFF(head) || isPNG(head) || isASCII(head) }

// Open reads the header of a grid.
func Open(r io.ReaderAt, size int64) (*File, error) {
	f, err := open(io.NewSectionReader(r, 0, size))
	if err == nil {
		f.SelfContained, f.Size = true, size
	}
	return f, err
}

func open(content *io.SectionReader) (*File, error) {
	head, err := io.ReadAll(io.NewSectionReader(content, 0, HeadBytes))
	switch {
	case err != nil:
		return nil, err
	case isTIFF(head):
		return openTIFF(content, head)
	case isPNG(head):
		return openPNG(content)
	case isASCII(head):
		return openASCII(content)
	case len(head) == 0:
		return nil, errors.New("it is empty")
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return nil, errors.New("it is a zip or gzip archive: unpack it first")
	case points.Resembles(head):
		return nil, errors.New("it is no grid, but may be a list of points: give it as terrain.points")
	}
	return nil, errors.New("it is not a GeoTIFF, an ESRI ASCII grid or a PNG")
}

// Read returns a window of the grid, in the file's own unit.
func (f *File) Read(w Window) (*Raster, error) {
	if int64(w.Cols)*int64(w.Rows) > MaxWindow {
		return nil, fmt.Errorf("%d × %d cells are past the limit of %d at once", w.Cols, w.Rows, MaxWindow)
	}
	r := &Raster{f.Within(w), slices.Repeat([]float32{NoData()}, w.Cols*w.Rows)}
	return r, f.scan(w, func(col, row int, heights []float32) error {
		copy(r.Heights[row*w.Cols+col:], heights)
		return nil
	})
}

// isVoidMark reports whether a value is one that programs write for no data, often without saying so. No land is that high or low.
func isVoidMark(v float64) bool {
	return !(math.Abs(v) < 1e9) || v == -9999 || v == -32767 || v == -32768 || v == -99999 || v == -999999
}
