package coursefile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/terrain"
)

// The data files hold a gzipped stream of numbers. A whole number of thousandths is stored as a
// varint of twice its difference from a guess. Any other number is the varint 1 and its eight bytes,
// so all come back exactly. docs/course-folder.md describes the format.
const (
	thousandths = 1000
	unrounded   = 1
	maxRounded  = 1 << 40 // thousandths, so that sums of guesses can't overflow
)

// appendNumber adds x, and returns the thousandths that later guesses build on. exact says whether a
// rounded value would read back as x.
func appendNumber(data []byte, x float64, guess int64, exact func(rounded, x float64) bool) ([]byte, int64) {
	if math.Abs(x*thousandths) < maxRounded {
		if n := int64(math.Round(x * thousandths)); exact(float64(n)/thousandths, x) {
			return binary.AppendVarint(data, 2*(n-guess)), n
		}
	}
	return binary.LittleEndian.AppendUint64(binary.AppendVarint(data, unrounded), math.Float64bits(x)), 0
}

func sameFloat64(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

func sameFloat32(a, b float64) bool {
	return math.Float32bits(float32(a)) == math.Float32bits(float32(b))
}

// A numberReader reads a data file. After an error it gives zeros.
type numberReader struct {
	in  *bufio.Reader
	err error
}

func newNumberReader(data []byte) *numberReader {
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return &numberReader{err: err}
	}
	return &numberReader{in: bufio.NewReader(unzipped)}
}

// next mirrors appendNumber.
func (r *numberReader) next(guess int64) (float64, int64) {
	var code int64
	if r.err == nil {
		code, r.err = binary.ReadVarint(r.in)
	}
	if r.err != nil {
		return 0, 0
	}
	if code != unrounded {
		return float64(guess+code/2) / thousandths, guess + code/2
	}
	var raw [8]byte
	_, r.err = io.ReadFull(r.in, raw[:])
	return math.Float64frombits(binary.LittleEndian.Uint64(raw[:])), 0
}

// end reports whether the file held just the numbers that were read.
func (r *numberReader) end() error {
	if errors.Is(r.err, io.EOF) || errors.Is(r.err, io.ErrUnexpectedEOF) {
		return errors.New("it holds fewer numbers than course.json says")
	} else if r.err != nil {
		return r.err
	}
	if _, err := r.in.ReadByte(); !errors.Is(err, io.EOF) {
		return errors.New("it holds more numbers than course.json says")
	}
	return nil
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // a buffer can't fail
	_ = w.Close()
	return out.Bytes()
}

func decompress(data []byte, maxBytes int64) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return textfile.ReadAll(unzipped, maxBytes)
}

// A slopeGuess expects each height to lie in the plane of the three before and above it.
type slopeGuess struct {
	above           []int64 // from the next column on, the last row; before it, this row
	left, aboveLeft int64
}

func (g *slopeGuess) guess(col int) int64 {
	if col == 0 {
		g.left, g.aboveLeft = 0, 0
	}
	return g.left + g.above[col] - g.aboveLeft
}

func (g *slopeGuess) learn(col int, n int64) { g.left, g.aboveLeft, g.above[col] = n, g.above[col], n }

// thousandthsOf returns a height of a field that another is stored against, or 0 if there is no such field.
func thousandthsOf(like *terrain.Field, i int) int64 {
	if like == nil || !(math.Abs(float64(like.Heights[i]))*thousandths < maxRounded) {
		return 0
	}
	return int64(math.Round(float64(like.Heights[i]) * thousandths))
}

// encodeGround stores a field. Given one on the same grid that is much like it, it guesses their differences.
func encodeGround(f, like *terrain.Field) []byte {
	data, g := make([]byte, 0, len(f.Heights)), slopeGuess{above: make([]int64, f.Cols)}
	for i, h := range f.Heights {
		var n int64
		other := thousandthsOf(like, i)
		data, n = appendNumber(data, float64(h), other+g.guess(i%f.Cols), sameFloat32)
		g.learn(i%f.Cols, n-other)
	}
	return data
}

// decodeGround takes memory as the numbers come, not on the word of the index.
func decodeGround(data []byte, ix groundIndex, like *terrain.Field) (*terrain.Field, error) {
	f := &terrain.Field{Min: ix.Min, Cell: ix.Cell, Cols: ix.Cols, Rows: ix.Rows}
	r, g := newNumberReader(data), slopeGuess{above: make([]int64, f.Cols)}
	for row := 0; row < f.Rows && r.err == nil; row++ {
		for col := range f.Cols {
			other := thousandthsOf(like, len(f.Heights))
			h, n := r.next(other + g.guess(col))
			g.learn(col, n-other)
			f.Heights = append(f.Heights, float32(h))
		}
	}
	return f, r.end()
}
