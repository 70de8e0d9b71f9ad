// Package lifeview shows a Life world as text, as a picture and as an animation, and offers the
// built-in patterns to start from.
package lifeview

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/life"
)

// longestPrinted is the most cells along a side of a grid that is printed.
const longestPrinted = 1024

// view returns the cells worth showing: a whole grid, or a plane's life and the ring it can spread to.
func view(w life.World) image.Rectangle {
	if _, bounded := w.(*life.Grid); bounded {
		return w.Bounds()
	}
	return w.Bounds().Inset(-1)
}

// Text returns a world as a numbered grid, with a star for a live cell and a space for an empty one.
// With debug it adds each cell's count of neighbours, and what the next turn does to it.
func Text(w life.World, debug bool) string {
	r := view(w)
	if max(r.Dx(), r.Dy()) > longestPrinted {
		return fmt.Sprintf("(%d×%d cells are more than the %d a side that are printed; write them to a file)\n", r.Dx(), r.Dy(), longestPrinted)
	}
	text := table(r, 1, func(c image.Point) string {
		if w.Alive(c.X, c.Y) {
			return "*"
		}
		return " "
	})
	if debug {
		text += forecast(w, r)
	}
	return text
}

// table lays out cells of equal width in a frame. Each column's number is written downwards over it.
func table(r image.Rectangle, width int, cell func(image.Point) string) string {
	longest := func(first, last int) int { return max(len(strconv.Itoa(first)), len(strconv.Itoa(last))) }
	margin, headings := longest(r.Min.Y, r.Max.Y-1), longest(r.Min.X, r.Max.X-1)
	var b strings.Builder
	for digit := range headings {
		line := strings.Repeat(" ", margin+2)
		for x := r.Min.X; x < r.Max.X; x++ {
			line += fmt.Sprintf("%-*c", width, fmt.Sprintf("%*d", headings, x)[digit])
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	rule := fmt.Sprintf("%*s +%s+\n", margin, "", strings.Repeat("-", width*r.Dx()))
	b.WriteString(rule)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		fmt.Fprintf(&b, "%*d |", margin, y)
		for x := r.Min.X; x < r.Max.X; x++ {
			b.WriteString(cell(image.Pt(x, y)))
		}
		b.WriteString("|\n")
	}
	b.WriteString(rule)
	return b.String()
}
