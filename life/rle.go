package life

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// rleLineLength is the most characters that the format allows in a line of cells.
const rleLineLength = 70

var (
	rleHeader = regexp.MustCompile(`(?i)^x\s*=\s*(\d+)\s*[,;]?\s*y\s*=\s*(\d+)\s*[,;]?\s*(?:rules?\s*=\s*(.*?)[\s,;]*)?$`)
	rleExtra  = regexp.MustCompile(`(?i)\b(pos|gen)\s*=\s*([^\s,]*(?:\s*,\s*\S*)?)`)
)

// A runState is the state of reading runs, which carries over from line to line.
type runState struct {
	origin  image.Point
	at      image.Point // from the origin
	count   int         // the length of the next run, or 0 if it has none
	started bool
	done    bool
}

// readRLE reads the run-length format, with Golly's extensions.
func (r *reader) readRLE() error {
	r.pattern.fromCorner = true
	var p runState
	for !p.done && r.next() {
		var err error
		switch {
		case len(r.line) == 0, r.startsWith("#") && p.started:
		case r.startsWith("#"):
			err = r.readRLEComment(&p)
		case r.startsWith("!") && !p.started && len(r.trimmed()) > 1: // a comment in the manner of .cells
		case r.startsWith("xX") && rleStart.Match(r.trimmed()):
			err = r.readRLEHeader(&p)
		default:
			p.started = true
			err = r.readRuns(&p)
		}
		if err != nil {
			return err
		}
	}
	if p.count > 0 {
		return r.fault(len(r.line), "the count %d has no b, o or $ after it; is the file cut short?", p.count)
	}
	if !p.done {
		warning := r.fault(len(r.line), "the pattern does not end with !, so the file may be cut short")
		r.pattern.Warnings = append(r.pattern.Warnings, warning.Error())
	}
	return nil
}

func (r *reader) readRLEComment(p *runState) (err error) {
	switch tag, text := r.comment(); tag {
	case "#N":
		r.pattern.Name = text
	case "#r":
		return r.setRule(text)
	case "#CXRLE", "#cxrle":
		for _, m := range rleExtra.FindAllStringSubmatch(text, -1) {
			if strings.EqualFold(m[1], "gen") {
				err = r.setGeneration(m[2])
			} else {
				r.pattern.positioned = true
				p.origin, err = r.point(m[2])
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) readRLEHeader(p *runState) error {
	if p.started {
		return r.fault(0, "a second header comes before the ! that ends the pattern; keep one pattern to a file")
	}
	m := rleHeader.FindStringSubmatch(strings.ReplaceAll(string(r.trimmed()), "\u00a0", " "))
	if m == nil {
		return r.fault(0, "the header should read like x = 3, y = 3, rule = B3/S23")
	}
	// The size serves only to centre the pattern, so one too great for an int may stand as the greatest.
	r.pattern.frame.X, _ = strconv.Atoi(m[1])
	r.pattern.frame.Y, _ = strconv.Atoi(m[2])
	if m[3] == "" {
		return nil
	}
	return r.setRule(m[3])
}

// readRuns reads a line of runs.
func (r *reader) readRuns(p *runState) error {
	for i, c := range r.line {
		n := max(p.count, 1)
		switch {
		case '0' <= c && c <= '9':
			if p.count = 10*p.count + int(c-'0'); p.count > maxCoordinate {
				return r.fault(i, "%w", errTooFar)
			}
			continue
		case c == 'b' || c == '.':
			p.at.X = min(p.at.X+n, 4*maxCoordinate)
		case c == 'o' || c == 'A' || 'p' <= c && c <= 'y' && !isState(r.line, i+1):
			if err := r.fill(i, p.origin.X+p.at.X, p.origin.Y+p.at.Y, n); err != nil {
				return err
			}
			p.at.X += n
		case c == '$':
			p.at = image.Pt(0, min(p.at.Y+n, 4*maxCoordinate))
		case c == '!':
			p.count, p.done = 0, true
			return nil
		case isState(r.line, i) || 'p' <= c && c <= 'y':
			return r.unexpected(i, "it marks a state of a multi-state pattern, and only b (empty) and o (alive) run")
		case c == ' ' || c == '\t' || c == '\v' || c == '\f' || isNoBreakSpace(r.line, i):
			continue
		default:
			return r.unexpected(i, "RLE has counts, b (empty), o (alive), $ (end of row) and a final !")
		}
		p.count = 0
	}
	return nil
}

// isState reports whether byte i is one of the capitals that name the states of multi-state RLE.
func isState(line []byte, i int) bool { return i < len(line) && 'A' <= line[i] && line[i] <= 'X' }

// isNoBreakSpace reports whether byte i is either half of U+00A0.
func isNoBreakSpace(line []byte, i int) bool {
	if line[i] == 0xa0 {
		i--
	}
	return i >= 0 && i+1 < len(line) && line[i] == 0xc2 && line[i+1] == 0xa0
}

// WriteRLE writes a world in Golly's extended RLE, with its rule, grid, position and generation. A
// grid with [Border] edges is written as the smaller one with [Dead] edges that behaves the same.
func WriteRLE(w io.Writer, world World) error {
	if w == nil || absent(world) {
		return errNothingToWrite
	}
	live := liveBounds(world)
	corner := live.Min
	if _, bounded := world.(*Grid); bounded && !live.Empty() {
		corner = corner.Sub(world.Bounds().Size().Div(2))
	}
	out := runWriter{Writer: bufio.NewWriter(w)}
	fmt.Fprintf(out, "#CXRLE Pos=%d,%d Gen=%d\n", corner.X, corner.Y, world.Generation())
	fmt.Fprintf(out, "x = %d, y = %d, rule = %s\n", live.Dx(), live.Dy(), ruleWithGrid(world))
	at, alive := live.Min, 0
	for cell := range world.Cells() {
		if cell != at {
			out.run(alive, 'o')
			if cell.Y > at.Y {
				out.run(cell.Y-at.Y, '$')
				at.X = live.Min.X
			}
			out.run(cell.X-at.X, 'b')
			alive = 0
		}
		at, alive = image.Pt(cell.X+1, cell.Y), alive+1
	}
	out.run(alive, 'o')
	out.run(1, '!')
	fmt.Fprintln(out)
	return out.Flush()
}

// A runWriter writes runs in lines that are short enough. Flush reports any error.
type runWriter struct {
	*bufio.Writer
	column int
}

func (w *runWriter) run(n int, tag byte) {
	if n == 0 {
		return
	}
	var digits [20]byte
	count := digits[:0]
	if n > 1 {
		count = strconv.AppendInt(count, int64(n), 10)
	}
	text := w.AvailableBuffer()
	if w.column += len(count) + 1; w.column > rleLineLength {
		text, w.column = append(text, '\n'), len(count)+1
	}
	_, _ = w.Write(append(append(text, count...), tag))
}

// liveBounds returns the smallest rectangle that holds a world's live cells.
func liveBounds(world World) (r image.Rectangle) {
	grid, bounded := world.(*Grid)
	if !bounded {
		return world.Bounds()
	}
	for y := range grid.height {
		for i, word := range grid.row(grid.cells, y) {
			if word != 0 {
				r = r.Union(wordBounds(word, 1).Add(image.Pt(i<<wordShift, y)))
			}
		}
	}
	return r
}

// ruleWithGrid spells a world's rule with the suffix that gives its grid.
func ruleWithGrid(world World) string {
	grid, bounded := world.(*Grid)
	if !bounded {
		return world.Rule().String()
	}
	shape, size := 'P', grid.liveArea().Size()
	if grid.edges == Wrap {
		shape = 'T'
	}
	return fmt.Sprintf("%s:%c%d,%d", grid.rule, shape, max(size.X, 1), max(size.Y, 1))
}
