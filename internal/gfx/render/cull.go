package render

import (
	"image"
	"math"
	"slices"
)

// What is wholly behind what has been drawn is skipped, by a coarse depth buffer (Greene, Kass and Miller,
// "Hierarchical Z-buffer visibility", 1993). Keys only grow, so a block's least key is never too high,
// and is found again only when it might hide something.

const cullBlock = 8 // pixels along a side

// blockKeys holds a key for each block of a tile that none of its samples is under.
type blockKeys [tileHeight / cullBlock][tileWidth / cullBlock]int64

// keyOver returns a key that is above all those of a nearness.
func keyOver(nearness float64) int64 { return int64(min(nearness, 2*nearScale)+1) << idBits }

// hides reports whether all the samples of some of a tile's pixels are known to be over a key. If it may
// search, it also reads the blocks that could have changed.
func (t *target) hides(x0, y0, x1, y1 int, key int64, search bool) bool {
	for y := uint(y0) / cullBlock; y*cullBlock < uint(y1); y++ {
		for x := uint(x0) / cullBlock; x*cullBlock < uint(x1); x++ {
			if t.least[y][x] <= key && (!search || !t.raise(int(x), int(y), key)) {
				return false
			}
		}
	}
	return true
}

// raise finds a block's least key again, but gives up at one that is not over a given key.
func (t *target) raise(col, row int, key int64) bool {
	least := int64(math.MaxInt64)
	for y := row * cullBlock; y < min((row+1)*cullBlock, t.height); y++ {
		pixels := t.keys[y*tileWidth:][col*cullBlock : min((col+1)*cullBlock, t.width)]
		for x := range pixels {
			p := &pixels[x]
			if least = min(least, min(p[0], p[1]), min(p[2], p[3])); least <= key {
				return false
			}
		}
	}
	t.least[row][col] = least
	return true
}

// misses reports whether all of a triangle's bounds in the tile lie outside one of its edges.
func (s *setup) misses() bool {
	for _, e := range &s.edges {
		if e.at+max(e.dx, 0)*int64(8*s.width)+max(e.dy, 0)*int64(8*s.height) < 0 {
			return true
		}
	}
	return false
}

// drawNearestFirst adds clusters to the visibility buffer. They are numbered in their own order, which
// settles a tie in depth, so the order of drawing changes no pixel. Those for which the tile has no
// numbers left are dropped.
func (w *worker) drawNearestFirst(clusters []*visibleCluster) {
	// A cut-out waits for what is just behind its front, which may spare it the alpha test.
	const cutoutDelay = 1.1
	first := len(w.placed)
	w.order = w.order[:0]
	for i, s := range clusters[:min(len(clusters), idMask>>clusterBits+1-first)] {
		near := s.near
		if s.object.material.mask != nil {
			near *= cutoutDelay
		}
		w.placed, w.order = append(w.placed, s.placedCluster), append(w.order, uint64(math.Float32bits(near))<<32|uint64(i))
	}
	slices.Sort(w.order)
	lens := &w.frame.lens
	for _, entry := range w.order {
		i := int(uint32(entry))
		s := clusters[i]
		pixels := s.pixels.Intersect(w.rect()).Sub(image.Pt(w.left, w.top))
		const slack = 1.002 // for rounding, and for snapped corners
		if !w.hides(pixels.Min.X, pixels.Min.Y, pixels.Max.X, pixels.Max.Y, keyOver(slack*nearScale*lens.near/float64(s.near)), true) {
			w.cluster(&lens.projection, s.object, s.cluster, int64(first+i)<<clusterBits)
		}
	}
}
