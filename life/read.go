package life

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/puttscape/puttscape/internal/base/textfile"
)

// MaxFileSize is the most bytes in a pattern file, both before and after it is unzipped.
const MaxFileSize = 256 << 20

// ReadFile reads a pattern file, as [Parse] does.
func ReadFile(path string) (*Pattern, error) {
	data, err := textfile.Read(path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a pattern in RLE, .cells, Life 1.05, Life 1.06 or Macrocell format, or a plain grid of
// stars and spaces, gzipped or not. The content tells which. Errors read name:line:column: cause.
func Parse(name string, data []byte) (*Pattern, error) {
	text, err := unpack(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r := &reader{name: name, rest: text, pattern: &Pattern{Edges: Dead}}
	if err := r.format()(r); err != nil {
		return nil, err
	}
	if p := r.pattern; p.Grid != (image.Point{}) && !p.fits(p.gollyOffset()) {
		return nil, fmt.Errorf("%s:%d:1: the pattern runs past its grid of %d×%d; enlarge the grid, or take it out of the rule",
			name, r.ruleLine, p.Grid.X, p.Grid.Y)
	}
	return r.pattern, nil
}

// unpack returns the text in a file.
func unpack(data []byte) (_ []byte, err error) {
	switch {
	case len(data) > MaxFileSize:
		return nil, fmt.Errorf("the file is larger than the limit of %d MB", MaxFileSize>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return nil, errors.New("this is a zip archive; unpack it, and name a pattern file from it")
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		if data, err = gunzip(data); err != nil {
			return nil, err
		}
	}
	return textfile.Decode(data)
}

// gunzip unzips twice: the first time only to measure, so that a zip bomb allocates nothing.
func gunzip(data []byte) ([]byte, error) {
	unzipTo := func(w io.Writer) (int64, error) {
		z, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return 0, err
		}
		return io.Copy(w, io.LimitReader(z, MaxFileSize+1))
	}
	size, err := unzipTo(io.Discard)
	if err != nil {
		return nil, fmt.Errorf("the gzipped data is damaged or cut short: %w", err)
	}
	if size > MaxFileSize {
		return nil, fmt.Errorf("unzipped, the file is larger than the limit of %d MB", MaxFileSize>>20)
	}
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = unzipTo(text)
	return text.Bytes(), err
}

// A reader goes through a pattern file a line at a time.
type reader struct {
	name     string
	line     []byte // the present line, with no space at its end
	width    int    // characters in the present line as it was written
	number   int    // of the present line
	rest     []byte
	ruleLine int // the number of the line that gave the rule
	pattern  *Pattern
}

func (r *reader) next() bool {
	if len(r.rest) == 0 {
		return false
	}
	r.line, r.rest, _ = bytes.Cut(r.rest, []byte("\n"))
	r.width = utf8.RuneCount(r.line)
	r.line = bytes.TrimRight(r.line, blanks)
	r.number++
	return true
}

// blanks holds the characters that are taken for space, including the no-break space of web pages.
const blanks = " \t\v\f\u00a0"

// trimmed returns the present line with no space at either end.
func (r *reader) trimmed() []byte { return bytes.TrimLeft(r.line, blanks) }

// startsWith reports whether the present line, leading space apart, starts with one of some marks.
func (r *reader) startsWith(marks string) bool {
	line := r.trimmed()
	return len(line) > 0 && strings.IndexByte(marks, line[0]) >= 0
}

// fault returns an error about a byte of the present line.
func (r *reader) fault(at int, format string, args ...any) error {
	column := 1 + utf8.RuneCount(r.line[:min(at, len(r.line))])
	return fmt.Errorf("%s:%d:%d: %w", r.name, max(r.number, 1), column, fmt.Errorf(format, args...))
}

// unexpected returns an error about a character of the present line.
func (r *reader) unexpected(at int, advice string) error {
	c, _ := utf8.DecodeRune(r.line[at:])
	return r.fault(at, "unexpected %q; %s", c, advice)
}

// setRule takes the rule from some text in the present line.
func (r *reader) setRule(text string) error {
	r.ruleLine = r.number
	if err := r.pattern.SetRule(text); err != nil {
		return r.fault(max(bytes.LastIndex(r.line, []byte(text)), 0), "%w", err)
	}
	return nil
}

// fill brings to life n cells from (x, y), which a byte of the present line asks for.
func (r *reader) fill(at, x, y, n int) error {
	if err := r.pattern.cells.fill(x, y, n); err != nil {
		return r.fault(at, "%w", err)
	}
	return nil
}

// comment splits a line such as "#N Glider" into its tag and its text.
func (r *reader) comment() (tag, text string) {
	line := r.trimmed()
	end := bytes.IndexAny(line, blanks)
	if end < 0 {
		return string(line), ""
	}
	return string(line[:end]), string(bytes.TrimLeft(line[end:], blanks))
}

// point reads two whole numbers with space or a comma between them.
func (r *reader) point(text string) (image.Point, error) {
	first, second := text, ""
	if end := strings.IndexAny(text, blanks+","); end >= 0 {
		first, second = text[:end], strings.TrimLeft(text[end:], blanks+",")
	}
	x, errX := strconv.Atoi(first)
	y, errY := strconv.Atoi(second)
	at := max(bytes.LastIndex(r.line, []byte(text)), 0)
	switch {
	case errors.Is(errX, strconv.ErrSyntax) || errors.Is(errY, strconv.ErrSyntax):
		return image.Point{}, r.fault(at, "%s is not a position; give two whole numbers, x and y", quote(text))
	case max(x, y) > maxCoordinate || min(x, y) < -maxCoordinate:
		return image.Point{}, r.fault(at, "%w", errTooFar)
	}
	return image.Pt(x, y), nil
}

// setGeneration takes the number of the turn from some text in the present line.
func (r *reader) setGeneration(text string) error {
	const latest = 1 << 61 // leaves room to step without overflow
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > latest {
		return r.fault(0, "the generation %s is not a whole number from 0 to %d", quote(text), latest)
	}
	r.pattern.Generation = n
	return nil
}

var (
	rleStart       = regexp.MustCompile(`^[xX][\s\x{a0}]*=`)
	bareRLE        = regexp.MustCompile(`^[0-9bo$\s]*[b$!][0-9bo$\s]*(!|$)|^[0-9o]*[0-9]o[0-9o]*$`)
	coordinatePair = regexp.MustCompile(`^[-+]?\d+[\s\x{a0},]+[-+]?\d+$`)
)

// format looks ahead, and returns the function that reads this kind of file.
func (r reader) format() func(*reader) error {
	const enough = 200 // bytes of a line that tell its kind
	withoutCells, blocks := (*reader).readNothing, false
	for r.next() {
		line := r.trimmed()
		line = line[:min(len(line), enough)]
		lower := strings.ToLower(strings.Join(strings.Fields(string(line)), " "))
		switch {
		case strings.HasPrefix(lower, "#life 1.06"):
			return (*reader).readList
		case strings.HasPrefix(lower, "#life 1.05"):
			blocks, withoutCells = true, (*reader).readBlocks
		case strings.HasPrefix(lower, "[m2]"):
			return (*reader).readMacrocell
		case strings.HasPrefix(lower, "#mcell"):
			return (*reader).refuseMCell
		case lower == "#p" || strings.HasPrefix(lower, "#p ") || strings.HasPrefix(lower, "#r "):
			blocks = true
		case r.startsWith("!") && !blocks, len(line) == 0 && r.width > 0 && !blocks:
			withoutCells = (*reader).readPicture
		case len(line) == 0, r.startsWith("#!"):
		case rleStart.Match(line), bareRLE.Match(line):
			return (*reader).readRLE
		case coordinatePair.Match(line):
			return (*reader).readList
		case blocks:
			return (*reader).readBlocks
		default:
			return (*reader).readPicture
		}
	}
	return withoutCells
}

func (r *reader) readNothing() error {
	return r.fault(0, "the file holds no pattern")
}

func (r *reader) refuseMCell() error {
	for r.next() {
		if tag, text := r.comment(); tag == "#RULE" {
			if err := r.setRule(text); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("%s:1:1: MCell files are not read; save the pattern as RLE", r.name)
}
