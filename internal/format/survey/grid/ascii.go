package grid

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/textfile"
)

const (
	maxASCIIBytes int64 = 4 << 30
	mostLineBytes       = 32 << 20
	// mostEditedBytes is the size up to which a file may have been through an editor, and so be in any encoding. A larger one is streamed.
	mostEditedBytes = 16 << 20
)

var (
	asciiKeys  = []string{"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"}
	asciiStart = regexp.MustCompile(`(?im)^\W*(ncols|nrows)\b`)
	typed      = strings.NewReplacer(",", ".", "−", "-")
)

// isASCII reports whether a file starts as an ESRI ASCII grid does.
func isASCII(head []byte) bool {
	text, err := textfile.Decode(head)
	return err == nil && asciiStart.Match(text)
}

// An asciiGrid is a header of keys, and then the heights, row by row from the north.
type asciiGrid struct {
	text       *io.SectionReader
	cols, rows int
	noData     float32
	headLines  int
	rowALine   bool // if not, the lines break anywhere
}

func openASCII(text *io.SectionReader) (*File, error) {
	if text.Size() > maxASCIIBytes {
		return nil, fmt.Errorf("it is past the limit of %d GB for an ASCII grid: convert it to a GeoTIFF", maxASCIIBytes>>30)
	} else if text.Size() <= mostEditedBytes {
		data := make([]byte, text.Size())
		_, err := io.ReadFull(text, data)
		if err == nil {
			data, err = textfile.Decode(data)
		}
		if err != nil {
			return nil, err
		}
		text = io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	}
	g := &asciiGrid{text: text}
	f := &File{Kind: ASCII, MarksGaps: true, scan: g.scan}
	keys, err := g.readKeys()
	if err == nil {
		f.Header, err = asciiHeader(keys)
	}
	if err != nil {
		return nil, err
	}
	g.cols, g.rows, g.noData = f.Cols, f.Rows, NoData()
	if value, given := keys["nodata_value"]; given {
		g.noData = float32(value)
	}
	f.System.Degrees = f.looksLikeDegrees()
	return f, nil
}

// looksLikeDegrees reports whether a grid lies among the world's longitudes and latitudes, with cells too fine to be metres or feet.
func (h Header) looksLikeDegrees() bool {
	const finest = 0.002
	e := h.Extent()
	return h.CellX < finest && e[0] >= -181 && e[2] <= 361 && e[1] >= -91 && e[3] <= 91
}

func (g *asciiGrid) lines() *bufio.Scanner {
	lines := bufio.NewScanner(io.NewSectionReader(g.text, 0, g.text.Size()))
	lines.Buffer(make([]byte, 0, min(1<<20, g.text.Size()+1)), mostLineBytes)
	return lines
}

func linesError(lines *bufio.Scanner) error {
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is past the limit of %d MB: convert it to a GeoTIFF", mostLineBytes>>20)
	}
	return lines.Err()
}

// readKeys reads the header, which ends at the first line that starts with a number.
func (g *asciiGrid) readKeys() (map[string]float64, error) {
	keys, lines := map[string]float64{}, g.lines()
	for ; lines.Scan(); g.headLines++ {
		words := strings.Fields(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		if len(words) == 0 {
			continue
		} else if _, err := parseNumber(words[0]); err == nil || len(keys) > 0 && !strings.ContainsFunc(words[0][:1], unicode.IsLetter) {
			g.rowALine = float64(len(words)) == keys["ncols"]
			return keys, nil
		}
		key := strings.Replace(strings.ToLower(words[0]), "centre", "center", 1)
		if _, repeated := keys[key]; repeated {
			return nil, fmt.Errorf("line %d: %s is given twice", g.headLines+1, key)
		} else if nearest, likely := spelling.Nearest(key, asciiKeys); nearest != key && likely {
			return nil, fmt.Errorf("line %d: %.40q is no key of an ASCII grid; did you mean %q?", g.headLines+1, words[0], nearest)
		} else if !slices.Contains(asciiKeys, key) {
			return nil, fmt.Errorf("line %d: %.40q is no key of an ASCII grid, whose lines are such as \"ncols 50\"", g.headLines+1, words[0])
		}
		value, err := parseNumber(words[len(words)-1])
		if keys[key] = value; err != nil || len(words) != 2 {
			return nil, fmt.Errorf("line %d: %s must be followed by one number, not %.40q", g.headLines+1, key, strings.Join(words[1:], " "))
		}
	}
	return nil, cmp.Or(linesError(lines), errors.New("it has no heights after its header, so it is cut short: copy or save it again"))
}

func asciiHeader(keys map[string]float64) (h Header, err error) {
	// either returns the value of the one of two keys that is given, and whether that is the second.
	either := func(first, second string) (float64, bool) {
		a, hasFirst := keys[first]
		b, hasSecond := keys[second]
		if !hasFirst && !hasSecond {
			err = cmp.Or(err, fmt.Errorf("its header has no %s", first))
		} else if hasFirst && hasSecond {
			err = cmp.Or(err, fmt.Errorf("its header has both %s and %s: leave one out", first, second))
		}
		return a + b, hasSecond
	}
	cols, _ := either("ncols", "")
	rows, _ := either("nrows", "")
	west, xCentred := either("xllcorner", "xllcenter")
	south, yCentred := either("yllcorner", "yllcenter")
	h.CellX, _ = either("cellsize", "dx")
	h.CellY, _ = either("cellsize", "dy")
	switch {
	case err != nil:
		return h, err
	case !finite(cols, rows) || min(cols, rows) < 0 || cols != math.Trunc(cols) || rows != math.Trunc(rows):
		return h, fmt.Errorf("ncols and nrows must be counts, not %g and %g", cols, rows)
	case !finite(west, south):
		return h, fmt.Errorf("its corner is at %g, %g, which is no place", west, south)
	case !finite(h.CellX, h.CellY) || min(h.CellX, h.CellY) < leastCell:
		return h, fmt.Errorf("its cells must have a size above 0, not %g by %g", h.CellX, h.CellY)
	}
	if xCentred {
		west -= h.CellX / 2
	}
	if yCentred {
		south -= h.CellY / 2
	}
	h.Cols, h.Rows, h.West, h.North = int(cols), int(rows), west, south+rows*h.CellY
	return h, checkSize(uint64(cols), uint64(rows))
}

// parseNumber reads a number with a decimal point or a decimal comma, or one of the ways in which programs write no number.
func parseNumber(word string) (float64, error) {
	v, err := strconv.ParseFloat(word, 64)
	if err == nil || errors.Is(err, strconv.ErrRange) {
		return v, nil
	}
	if slices.Contains([]string{"-nan", "null", "1.#qnan", "-1.#qnan", "-1.#ind", "1.#inf", "-1.#inf"}, strings.ToLower(word)) {
		return math.NaN(), nil
	}
	return strconv.ParseFloat(typed.Replace(word), 64)
}

// scan counts every row, since one that is missing would move the others. It reads the numbers only of the window.
func (g *asciiGrid) scan(w Window, visit visitor) error {
	lines, at, all := g.lines(), int64(0), int64(g.cols)*int64(g.rows)
	rows := asciiRows{asciiGrid: g, window: w, visit: visit}
	for number := 1; lines.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimRight(lines.Bytes(), "\x00\x1a"))
		if number <= g.headLines || len(line) == 0 {
			continue
		}
		count := g.cols
		if !g.rowALine || rows.wanted(int(at/int64(g.cols))) || g.text.Size() <= mostEditedBytes {
			var err error
			if count, err = rows.read(line, number, at); err != nil {
				return err
			}
		}
		if at += int64(count); at > all {
			return fmt.Errorf("line %d: there are more heights than the %d × %d that ncols and nrows say", number, g.cols, g.rows)
		}
	}
	if err := linesError(lines); err != nil || at == all {
		return err
	}
	return fmt.Errorf("it has %d heights, and ncols and nrows say %d × %d, so it is cut short: copy or save it again", at, g.cols, g.rows)
}

// asciiRows gathers the rows of a window from lines of text.
type asciiRows struct {
	*asciiGrid
	window  Window
	visit   visitor
	heights []float32
}

func (r *asciiRows) wanted(row int) bool {
	w := r.window
	return row >= w.Row && (row-w.Row)%w.Step == 0 && (row-w.Row)/w.Step < w.Rows
}

// read takes the heights of a line that starts at a given cell, and returns how many it has.
func (r *asciiRows) read(line []byte, number int, at int64) (count int, err error) {
	w, col, row := r.window, int(at%int64(r.cols)), int(at/int64(r.cols))
	for word := range bytes.FieldsSeq(line) {
		if col == w.Col+len(r.heights)*w.Step && r.wanted(row) {
			v, err := parseNumber(string(word))
			if err != nil {
				return 0, fmt.Errorf("line %d: %.40q is not a height; heights have spaces between them", number, word)
			} else if float32(v) == r.noData || isVoidMark(v) {
				v = math.NaN()
			}
			if r.heights = append(r.heights, float32(v)); len(r.heights) == w.Cols {
				if err := r.visit(0, (row-w.Row)/w.Step, r.heights); err != nil {
					return 0, err
				}
				r.heights = r.heights[:0]
			}
		}
		if count, col = count+1, col+1; col == r.cols {
			col, row = 0, row+1
		}
	}
	if r.rowALine && count != r.cols {
		return 0, fmt.Errorf("line %d: it has %s, and ncols says %d", number, spelling.Counted(count, "height"), r.cols)
	}
	return count, nil
}
