package render

import (
	"math"
	"math/bits"
)

// A mask says where a cut-out's texture is solid, at every power of two of size. Averaged alpha would
// fall under the cutoff and thin distant leaves, so each level instead keeps as many solid texels as it
// should, where they were densest (Yuksel, "Alpha distribution for alpha testing", 2018).
type mask struct {
	// levels[0] is for a magnified texture, and marks the texels that the outline crosses. levels[1]
	// is the same size, and each further level is half the last.
	levels  []maskLevel
	texture *texture
	// least and most are the extremes of the texture's alpha.
	least, most float32
}

// What a mask's texel holds. The first two are what a key is ANDed with.
const (
	maskClear   int8 = 0
	maskSolid   int8 = -1
	maskOutline int8 = 1
)

// coarsestMask is the side of the last level. One any smaller could not hold a share that is right.
const coarsestMask = 16

// maskOffset, a whole number of repeats, makes the conversion of a coordinate round down.
const maskOffset = 1 << 40

type maskLevel struct {
	texels        []int8
	width, height float64
	shift         uint8 // the logarithm of the width
	lastX, lastY  int64
	// A coordinate is held between these, which are far apart if the texture repeats.
	first, limitX, limitY int64
}

func newMaskLevel(texels []int8, width, height int, clamp bool) maskLevel {
	l := maskLevel{
		texels: texels, width: float64(width), height: float64(height), shift: uint8(bits.Len(uint(width - 1))),
		lastX: int64(width - 1), lastY: int64(height - 1), limitX: math.MaxInt64, limitY: math.MaxInt64,
	}
	if clamp {
		l.first, l.limitX, l.limitY = maskOffset, maskOffset+l.lastX, maskOffset+l.lastY
	}
	return l
}

// at returns the texel at a point, in texels.
func (l *maskLevel) at(u, v float64) int8 {
	x := min(max(int64(u+maskOffset), l.first), l.limitX) & l.lastX
	y := min(max(int64(v+maskOffset), l.first), l.limitY) & l.lastY
	return l.texels[y<<(l.shift&63)|x]
}

// newMask finds where a texture's alpha reaches a threshold.
func newMask(t *texture, threshold float32) *mask {
	top := &t.levels[0]
	m := &mask{texture: t, least: 1}
	solid := counts{make([]uint32, top.width*top.height), top.width, top.height}
	for i := range solid.of {
		alpha := float32(top.pix[4*i+3]) / 255
		m.least, m.most = atMost(m.least, alpha), atLeast(m.most, alpha)
		if alpha >= threshold {
			solid.of[i] = 1
		}
	}
	pyramid := solid.pyramid()
	m.levels = []maskLevel{newMaskLevel(solid.outlined(t.clamp), top.width, top.height, t.clamp)}
	for i, c := range pyramid {
		m.levels = append(m.levels, newMaskLevel(distributed(pyramid[i:], len(solid.of)/len(c.of)), c.width, c.height, t.clamp))
		if max(c.width, c.height) <= coarsestMask {
			break
		}
	}
	return m
}

// A counts is a grid of sums.
type counts struct {
	of            []uint32
	width, height int
}

// pyramid returns the grid and its sums over ever larger blocks, down to one.
func (c counts) pyramid() []counts {
	levels := []counts{c}
	for len(c.of) > 1 {
		half := counts{width: max(c.width/2, 1), height: max(c.height/2, 1)}
		half.of = make([]uint32, half.width*half.height)
		for y := range c.height {
			sums := half.of[y/2*half.width:]
			for x, n := range c.of[y*c.width:][:c.width] {
				sums[x/2] += n
			}
		}
		c, levels = half, append(levels, half)
	}
	return levels
}

// children returns the indices of the cells that a cell of the next coarser grid sums.
func (c counts) children(x, y int) (cells [4]int, n int) {
	for row := 2 * y; row < min(2*y+2, c.height); row++ {
		for col := 2 * x; col < min(2*x+2, c.width); col++ {
			cells[n], n = row*c.width+col, n+1
		}
	}
	return cells, n
}

// distributed returns the mask for the first grid of a pyramid, whose cells hold full when wholly solid.
// From the top down, each block hands its solid texels to its quarters, by the largest remainder.
func distributed(pyramid []counts, full int) []int8 {
	unit := uint32(full)
	shares := []uint32{(pyramid[len(pyramid)-1].of[0] + unit/2) / unit}
	if full == 1 {
		shares, pyramid = pyramid[0].of, pyramid[:1]
	}
	for i := len(pyramid) - 2; i >= 0; i-- {
		fine, coarse := pyramid[i], pyramid[i+1]
		finer := make([]uint32, len(fine.of))
		for parent, left := range shares {
			if left > 0 {
				cells, n := fine.children(parent%coarse.width, parent/coarse.width)
				apportion(finer, fine.of, cells[:n], left, unit)
			}
		}
		shares = finer
	}
	texels := make([]int8, len(shares))
	for i, n := range shares {
		texels[i] = maskSolid * int8(n)
	}
	return texels
}

// apportion divides a total among some cells, each of which is owed its sum over unit.
func apportion(shares, sums []uint32, cells []int, total, unit uint32) {
	for _, c := range cells {
		shares[c] = sums[c] / unit
		total -= shares[c]
	}
	owed := func(c int) int64 { return int64(sums[c]) - int64(shares[c]*unit) }
	for range total {
		most := cells[0]
		for _, c := range cells[1:] {
			if owed(c) > owed(most) {
				most = c
			}
		}
		shares[most]++
	}
}

// outlined returns a grid of ones and zeros as a mask, with maskOutline wherever a neighbour differs.
func (c counts) outlined(clamp bool) []int8 {
	wrap := func(i, size int) int {
		if clamp {
			return min(max(i, 0), size-1)
		}
		return i & (size - 1)
	}
	texels := make([]int8, len(c.of))
	for y := range c.height {
		above, row, below := c.of[wrap(y-1, c.height)*c.width:], c.of[y*c.width:], c.of[wrap(y+1, c.height)*c.width:]
		column := func(x int) uint32 { return above[x] + row[x] + below[x] }
		left, middle := column(wrap(-1, c.width)), column(0)
		for x := range c.width {
			right := column(wrap(x+1, c.width))
			switch left + middle + right {
			case 0:
				texels[y*c.width+x] = maskClear
			case 3 * 3:
				texels[y*c.width+x] = maskSolid
			default:
				texels[y*c.width+x] = maskOutline
			}
			left, middle = middle, right
		}
	}
	return texels
}

// alpha returns the texture's alpha at a point, filtered to suit one of the mask's levels.
func (m *mask) alpha(u, v float32, level int) float32 {
	return float32(m.texture.levels[max(level-1, 0)].bilinear(u, v, m.texture.clamp).alpha()) * fromLane
}
