package life

import (
	"fmt"
	"image"
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// A Pattern is what a pattern file holds. Change its fields to run its cells in another way.
type Pattern struct {
	Name       string
	Rule       Rule
	Grid       image.Point // the size of the grid that it runs on, or zero if it runs unbounded
	Edges      Edges       // of the grid
	Generation int         // the turn that the file was saved at
	Warnings   []string    // faults in the file that were ignored

	cells sparseGrid
	// A file either puts its cells at coordinates of its own, or draws them in a frame from (0, 0).
	positioned bool
	frame      image.Point
	fromCorner bool // a frame that doesn't fit a grid starts in its corner, as Golly has it for RLE
}

// Bounds returns the smallest rectangle that holds the live cells.
func (p *Pattern) Bounds() image.Rectangle { return p.cells.bounds() }

// Cells yields the live cells in reading order, at the file's own coordinates.
func (p *Pattern) Cells() iter.Seq[image.Point] { return p.cells.cells() }

// SetRule sets the rule from text that [ParseRule] reads. A suffix such as :P30,20 (dead edges) or
// :T30,20 (wrapped) sets the grid too.
func (p *Pattern) SetRule(text string) error {
	spelling, suffix, bounded := strings.Cut(text, ":")
	rule, err := ParseRule(spelling)
	if err != nil {
		return err
	}
	if bounded {
		size, edges, err := parseGrid(suffix)
		if err != nil {
			return err
		}
		p.Grid, p.Edges = size, edges
	}
	p.Rule = rule
	return nil
}

var plainGrid = regexp.MustCompile(`^([PT])(\d+)(?:,(\d+))?$`)

// parseGrid reads what follows the colon of a rule.
func parseGrid(text string) (image.Point, Edges, error) {
	s := strings.ToUpper(strings.Join(strings.Fields(text), ""))
	refuse := func(is string) (image.Point, Edges, error) {
		return image.Point{}, "", fmt.Errorf("the grid %s is %s; only a plane (:P30,20) or a torus (:T30,20) of 1 to %d cells a side runs",
			quote(":"+text), is, MaxSide)
	}
	m := plainGrid.FindStringSubmatch(s)
	switch {
	case strings.HasPrefix(s, "K"):
		return refuse("a Klein bottle")
	case strings.HasPrefix(s, "C"):
		return refuse("a cross-surface")
	case strings.HasPrefix(s, "S"):
		return refuse("a sphere")
	case strings.HasPrefix(s, "T") && strings.ContainsAny(s, "+-"):
		return refuse("a shifted torus")
	case m == nil:
		return refuse("unknown")
	case m[3] == "":
		m[3] = m[2]
	}
	// The pattern has matched digits, so the only error is overflow, which gives the greatest int.
	width, _ := strconv.Atoi(m[2])
	height, _ := strconv.Atoi(m[3])
	switch {
	case width == 0 && height == 0:
		return image.Point{}, Dead, nil
	case width == 0 || height == 0:
		return refuse("an endless strip or tube")
	case checkSize(width, height) != nil:
		return refuse("past the limit")
	case m[1] == "T":
		return image.Pt(width, height), Wrap, nil
	}
	return image.Pt(width, height), Dead, nil
}

// World returns a new [Plane] or [Grid] that holds the pattern.
//
// On a grid, cells go where Golly puts them: a file's coordinates count from the middle cell, and a
// file that gives none is centred. If that would lose some, the live cells are centred instead. Those
// on the ring of a [Border] grid are dropped.
func (p *Pattern) World() (World, error) {
	if p.Grid == (image.Point{}) {
		plane := NewPlane(p.Rule)
		plane.generation = p.Generation
		for key, b := range p.cells.blocks {
			plane.put(key, b)
		}
		return plane, nil
	}
	if err := checkSize(p.Grid.X, p.Grid.Y); err != nil {
		return nil, err
	}
	live, offset := p.Bounds(), p.gollyOffset()
	if !p.fits(offset) {
		offset = p.Grid.Div(2).Sub(live.Size().Div(2)).Sub(live.Min)
	}
	if !p.fits(offset) {
		return nil, fmt.Errorf("the pattern is %d×%d, too large for a grid of %d×%d", live.Dx(), live.Dy(), p.Grid.X, p.Grid.Y)
	}
	grid, err := NewGrid(p.Grid.X, p.Grid.Y, p.Edges, p.Rule)
	if err != nil {
		return nil, err
	}
	grid.generation = p.Generation
	grid.paste(&p.cells, offset)
	return grid, nil
}

// gollyOffset returns the shift from the file's coordinates to the grid's.
func (p *Pattern) gollyOffset() image.Point {
	middle := p.Grid.Div(2)
	framed := p.frame.X > 0 && p.frame.Y > 0 && p.frame.X <= p.Grid.X && p.frame.Y <= p.Grid.Y
	switch {
	case p.positioned:
		return middle
	case p.fromCorner && !framed:
		return image.Point{}
	}
	return middle.Sub(p.frame.Div(2))
}

func (p *Pattern) fits(offset image.Point) bool {
	return p.Bounds().Add(offset).In(image.Rectangle{Max: p.Grid})
}
