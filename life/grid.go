package life

import (
	"context"
	"fmt"
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
)

// MaxSide is the most cells along a side of a [Grid].
const MaxSide = 32768

// bandWords is about how many words go in one parallel task: enough to outweigh scheduling it.
const bandWords = 8192

// Edges says what happens at the edges of a [Grid].
type Edges string

// The kinds of edge.
const (
	Dead   Edges = "dead"   // cells live right up to the edges and corners, and nothing lives outside
	Border Edges = "border" // the outermost ring of cells stays empty
	Wrap   Edges = "wrap"   // each edge joins the opposite one
)

// A Grid is a bounded [World], with its top left cell at (0, 0). It steps on all cores.
type Grid struct {
	width, height int
	stride        int // words in a row; the bits past its last cell are clear
	edges         Edges
	rule          Rule
	generation    int
	cells, next   []uint64
	bands         []band
}

// A band is a run of rows that one core steps, with room for the sums of three of them.
type band struct {
	top, bottom int
	sums        []rowSum
}

// NewGrid returns an empty grid.
func NewGrid(width, height int, edges Edges, rule Rule) (*Grid, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	if edges != Dead && edges != Border && edges != Wrap {
		return nil, fmt.Errorf("the edges %s are unknown; choose %s, %s or %s", quote(string(edges)), Dead, Border, Wrap)
	}
	stride := (width + wordMask) >> wordShift
	g := &Grid{
		width: width, height: height, stride: stride, edges: edges, rule: rule,
		cells: make([]uint64, stride*height), next: make([]uint64, stride*height),
	}
	rows := max(bandWords/stride, blockSide)
	for top := 0; top < height; top += rows {
		g.bands = append(g.bands, band{top, min(top+rows, height), make([]rowSum, 3*stride)})
	}
	return g, nil
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("a grid of %d×%d is outside the limit of 1 to %d cells a side", width, height, MaxSide)
	}
	return nil
}

// Rule returns the rule that the grid runs.
func (g *Grid) Rule() Rule { return g.rule }

// Edges returns the grid's kind of edge.
func (g *Grid) Edges() Edges { return g.edges }

// Generation returns the number of the present turn.
func (g *Grid) Generation() int { return g.generation }

// Bounds returns the whole grid.
func (g *Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.width, g.height) }

// liveArea returns the part of the grid where cells can live.
func (g *Grid) liveArea() image.Rectangle {
	if g.edges == Border {
		return image.Rectangle{image.Pt(1, 1), image.Pt(g.width-1, g.height-1)}
	}
	return g.Bounds()
}

func (g *Grid) row(cells []uint64, y int) []uint64 { return cells[y*g.stride : (y+1)*g.stride] }

// Alive reports whether a cell is alive. None is outside the grid, even if it wraps.
func (g *Grid) Alive(x, y int) bool {
	return image.Pt(x, y).In(g.Bounds()) && g.cells[y*g.stride+x>>wordShift]>>(x&wordMask)&1 == 1
}

// Set brings a cell to life or empties it. It ignores a cell outside the grid or on an empty border.
func (g *Grid) Set(x, y int, alive bool) {
	if image.Pt(x, y).In(g.liveArea()) {
		setBit(&g.cells[y*g.stride+x>>wordShift], x, alive)
	}
}

func setBit(word *uint64, x int, on bool) {
	if on {
		*word |= 1 << (x & wordMask)
	} else {
		*word &^= 1 << (x & wordMask)
	}
}

// Population returns the number of live cells.
func (g *Grid) Population() int { return countBits(g.cells) }

func countBits(words []uint64) (n int) {
	for _, word := range words {
		n += bits.OnesCount64(word)
	}
	return n
}

// Cells yields the live cells in reading order.
func (g *Grid) Cells() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := range g.height {
			for i, word := range g.row(g.cells, y) {
				if word != 0 && !yieldWord(word, i<<wordShift, y, yield) {
					return
				}
			}
		}
	}
}

// yieldWord yields the live cells of a word that starts at (x, y), and reports whether to go on.
func yieldWord(word uint64, x, y int, yield func(image.Point) bool) bool {
	for ; word != 0; word &= word - 1 {
		if !yield(image.Pt(x+bits.TrailingZeros64(word), y)) {
			return false
		}
	}
	return true
}

// Step takes one turn. It never fails.
func (g *Grid) Step() error {
	err := parallel.For(context.Background(), len(g.bands), func(i int) { g.stepBand(g.bands[i]) })
	g.cells, g.next = g.next, g.cells
	g.generation++
	return err
}

func (g *Grid) stepBand(b band) {
	over, level, under := b.sums[:g.stride], b.sums[g.stride:2*g.stride], b.sums[2*g.stride:]
	g.sumRow(over, b.top-1)
	g.sumRow(level, b.top)
	for y := b.top; y < b.bottom; y++ {
		g.sumRow(under, y+1)
		g.rule.step(g.row(g.next, y), g.row(g.cells, y), over, level, under)
		g.trim(g.row(g.next, y), y)
		over, level, under = level, under, over
	}
}

// sumRow sums row y horizontally. The row may lie one beyond the grid.
func (g *Grid) sumRow(out []rowSum, y int) {
	if y < 0 || y == g.height {
		if g.edges != Wrap {
			clear(out)
			return
		}
		y = (y + g.height) % g.height
	}
	row := g.row(g.cells, y)
	last, lastBit := len(row)-1, (g.width-1)&wordMask
	var west, beyondEast uint64
	if g.edges == Wrap {
		west, beyondEast = row[last]>>lastBit<<wordMask, row[0]&1<<lastBit
	}
	if last > 0 {
		out[0] = sumAcross(west, row[0], row[1])
		sumInner(out[1:last], row)
		west = row[last-1]
	}
	out[last] = add3(row[last]<<1|west>>wordMask, row[last], row[last]>>1|beyondEast)
}

// trim empties the cells of row y where nothing can live.
func (g *Grid) trim(row []uint64, y int) {
	last := len(row) - 1
	row[last] &= ^uint64(0) >> (wordMask - (g.width-1)&wordMask)
	switch {
	case g.edges != Border:
	case y == 0 || y == g.height-1:
		clear(row)
	default:
		setBit(&row[0], 0, false)
		setBit(&row[last], g.width-1, false)
	}
}

// paste adds the cells of a sparseGrid, moved by an offset that keeps every one of them on the grid.
func (g *Grid) paste(s *sparseGrid, offset image.Point) {
	for key, b := range s.blocks {
		corner := key.Mul(blockSide).Add(offset)
		column, shift := corner.X>>wordShift, corner.X&wordMask
		for dy, word := range b {
			at := (corner.Y+dy)*g.stride + column
			if left := word << shift; left != 0 {
				g.cells[at] |= left
			}
			if right := word >> (wordBits - shift); right != 0 {
				g.cells[at+1] |= right
			}
		}
	}
	for y := range g.height {
		g.trim(g.row(g.cells, y), y)
	}
}

func (g *Grid) fingerprint() (hash uint64, empty bool) {
	return hashWords(g.cells), !slices.ContainsFunc(g.cells, func(word uint64) bool { return word != 0 })
}

func (g *Grid) skip(turns int) { g.generation += turns }
