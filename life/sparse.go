package life

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"maps"
	"math/bits"
	"slices"
)

const (
	blockSide = wordBits
	// maxBlocks bounds the memory of a pattern or a plane. It is twice what the largest grid takes.
	maxBlocks = 1 << 19
	// maxCoordinate bounds how far from the origin a file may put a cell.
	maxCoordinate = 1 << 40
)

var (
	errTooLarge = fmt.Errorf("the pattern is too large: its cells pass the limit of %d squares of %d×%d", maxBlocks, blockSide, blockSide)
	errTooFar   = fmt.Errorf("the pattern is too large: it passes the limit of %d cells from the origin", maxCoordinate)
)

// A block is a square of cells, a word to a row.
type block [blockSide]uint64

// blockOf returns the key of the block that holds a cell.
func blockOf(x, y int) image.Point { return image.Pt(x>>wordShift, y>>wordShift) }

// bounds returns the smallest rectangle that holds the live cells of the block with a key.
func (b *block) bounds(key image.Point) image.Rectangle {
	var columns, rows uint64
	for y, word := range b {
		if word != 0 {
			columns |= word
			rows |= 1 << y
		}
	}
	if rows == 0 {
		return image.Rectangle{}
	}
	return wordBounds(columns, rows).Add(key.Mul(blockSide))
}

// wordBounds returns the smallest rectangle that spans the columns and the rows whose bits are set.
func wordBounds(columns, rows uint64) image.Rectangle {
	return image.Rect(bits.TrailingZeros64(columns), bits.TrailingZeros64(rows), bits.Len64(columns), bits.Len64(rows))
}

// A sparseGrid is an unbounded grid that stores only the blocks with live cells.
type sparseGrid struct {
	blocks map[image.Point]*block
	// Files are read in short runs, mostly in the block that the last one was in.
	lastKey image.Point
	last    *block
}

// fill brings to life n cells from (x, y) rightwards.
func (s *sparseGrid) fill(x, y, n int) error {
	if max(x+n, -x, y, -y) > maxCoordinate {
		return errTooFar
	}
	if n > maxBlocks*blockSide {
		return errTooLarge
	}
	for n > 0 {
		if key := blockOf(x, y); s.last == nil || key != s.lastKey {
			if err := s.selectBlock(key); err != nil {
				return err
			}
		}
		part := min(n, wordBits-x&wordMask)
		s.last[y&wordMask] |= ^uint64(0) >> (wordBits - part) << (x & wordMask)
		x, n = x+part, n-part
	}
	return nil
}

func (s *sparseGrid) selectBlock(key image.Point) error {
	b := s.blocks[key]
	if b == nil {
		if len(s.blocks) >= maxBlocks {
			return errTooLarge
		}
		if s.blocks == nil {
			s.blocks = map[image.Point]*block{}
		}
		b = new(block)
		s.blocks[key] = b
	}
	s.lastKey, s.last = key, b
	return nil
}

func (s *sparseGrid) bounds() (r image.Rectangle) {
	for key, b := range s.blocks {
		r = r.Union(b.bounds(key))
	}
	return r
}

// cells yields the live cells in reading order.
func (s *sparseGrid) cells() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		keys := slices.SortedFunc(maps.Keys(s.blocks), func(a, b image.Point) int {
			return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
		})
		var row []*block
		for ; len(keys) > 0; keys = keys[len(row):] {
			row = row[:0]
			for i := 0; i < len(keys) && keys[i].Y == keys[0].Y; i++ {
				row = append(row, s.blocks[keys[i]])
			}
			for dy := range blockSide {
				for i, b := range row {
					if !yieldWord(b[dy], keys[i].X*blockSide, keys[i].Y*blockSide+dy, yield) {
						return
					}
				}
			}
		}
	}
}
