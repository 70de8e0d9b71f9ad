package life

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"io"
	"strings"
)

// The characters that draw a cell.
const (
	liveMarks  = "*OoXx"
	emptyMarks = ". \u00a0"
)

// readPicture reads a .cells file or a plain grid: a character a cell and a line a row, blank or not.
func (r *reader) readPicture() error {
	frame := &r.pattern.frame
	for r.next() {
		if r.startsWith("!#") {
			if err := r.readPictureComment(); err != nil {
				return err
			}
			continue
		}
		dotted, err := r.readRow(image.Pt(0, frame.Y))
		if err != nil {
			return err
		}
		if dotted {
			r.width = len(r.line) // where dots mark the empty cells, a trailing space is not one
		}
		*frame = image.Pt(max(frame.X, r.width), frame.Y+1)
	}
	return nil
}

func (r *reader) readPictureComment() error {
	key, value, _ := strings.Cut(string(r.trimmed()[1:]), ":")
	switch value = strings.TrimSpace(value); strings.ToLower(strings.TrimSpace(key)) {
	case "name":
		r.pattern.Name = value
	case "rule":
		return r.setRule(value)
	}
	return nil
}

// readRow reads the present line as a row of cells that starts at a point, and reports whether it has dots.
func (r *reader) readRow(cell image.Point) (dotted bool, err error) {
	dotted = bytes.IndexByte(r.line, '.') >= 0
	indent := len(r.line) - len(r.trimmed())
	for i, c := range string(r.line) {
		switch {
		case strings.ContainsRune(liveMarks, c):
			if err := r.fill(i, cell.X, cell.Y, 1); err != nil {
				return false, err
			}
		case c == '\t':
			return false, r.fault(i, "a tab could stand for any number of cells; use spaces or dots")
		case !strings.ContainsRune(emptyMarks, c):
			return false, r.unexpected(i, "draw a live cell as * or O and an empty one as a space or a dot, and start a comment with ! or #")
		case c != '.' && dotted && i >= indent:
			return false, r.fault(i, "this row has both dots and spaces, so a space may or may not be a cell; use one or the other")
		}
		cell.X++
	}
	return dotted, nil
}

// readBlocks reads Life 1.05: pictures, each under a #P line that gives its corner.
func (r *reader) readBlocks() error {
	r.pattern.positioned = true
	var corner image.Point
	for r.next() {
		var err error
		switch {
		case len(r.line) == 0: // the format draws an empty row as a dot
		case !r.startsWith("#!"):
			_, err = r.readRow(corner)
			corner.Y++
		default:
			switch tag, text := r.comment(); {
			case strings.EqualFold(tag, "#P") && text == "":
				corner = image.Point{}
			case strings.EqualFold(tag, "#P"):
				corner, err = r.point(text)
			case strings.EqualFold(tag, "#R"):
				err = r.setRule(text)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readList reads Life 1.06: the coordinates of one live cell to a line.
func (r *reader) readList() error {
	r.pattern.positioned = true
	for r.next() {
		if r.startsWith("#!") {
			if tag, text := r.comment(); strings.EqualFold(tag, "#R") {
				if err := r.setRule(text); err != nil {
					return err
				}
			}
		} else if len(r.line) > 0 {
			cell, err := r.point(string(r.trimmed()))
			if err != nil {
				return err
			}
			if err := r.fill(0, cell.X, cell.Y, 1); err != nil {
				return err
			}
		}
	}
	return nil
}

// WriteCells writes a world in the .cells format: the whole of a grid, or the live part of a plane. A
// comment gives the rule and the grid. It refuses a picture larger than [MaxFileSize].
func WriteCells(w io.Writer, world World) error {
	if w == nil || absent(world) {
		return errNothingToWrite
	}
	view := world.Bounds()
	header := fmt.Sprintf("!Generation %d\n!Rule: %s\n", world.Generation(), ruleWithGrid(world))
	if view.Dy() > (MaxFileSize-len(header))/(view.Dx()+1) {
		return fmt.Errorf("%d×%d cells in the .cells format would pass the limit of %d MB; write RLE instead",
			view.Dx(), view.Dy(), MaxFileSize>>20)
	}
	// Flush reports the error of any write before it.
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(header)
	blank := append(bytes.Repeat([]byte("."), view.Dx()), '\n')
	row, y := bytes.Clone(blank), view.Min.Y
	writeUpTo := func(end int) {
		for ; y < end; y++ {
			_, _ = out.Write(row)
			copy(row, blank)
		}
	}
	for cell := range world.Cells() {
		writeUpTo(cell.Y)
		row[cell.X-view.Min.X] = 'O'
	}
	writeUpTo(view.Max.Y)
	return out.Flush()
}
