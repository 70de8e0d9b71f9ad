package render

import (
	"context"

	"github.com/puttscape/puttscape/internal/base/parallel"
)

// Bloom spreads what is brighter than white through a pyramid of ever smaller pictures, after Jimenez, "Next
// generation post processing in Call of Duty: Advanced Warfare" (2014). Its filters overlap, so that the
// glow of a small light doesn't pulse as it crosses the pixels.

const (
	bloomThreshold = 0.9 // the light above which a pixel glows
	bloomCeiling   = 12  // a pixel glows no more than one this bright
	// smallestBloom is the height in pixels of the pyramid's top, so that a glow is the same share of any picture.
	smallestBloom = 12
	// bloomSpread is the share of the glow that each level leaves to the wider ones.
	bloomSpread = 0.72
)

// A bloomLevel is linear light, row by row.
type bloomLevel struct {
	light         []halfVec
	width, height int
}

// bloom adds a share of the light that is brighter than white to the pixels round it.
func bloom(ctx context.Context, light []halfVec, width, height int, strength float32) error {
	levels := []bloomLevel{{light, width, height}}
	for len(levels) == 1 || levels[len(levels)-1].height > 2*smallestBloom {
		half, err := levels[len(levels)-1].halved(ctx, len(levels) == 1)
		if err != nil {
			return err
		}
		levels = append(levels, half)
	}
	for i := len(levels) - 1; i > 1; i-- {
		if err := levels[i-1].mixIn(ctx, &levels[i], 1-bloomSpread, bloomSpread); err != nil {
			return err
		}
	}
	return levels[0].mixIn(ctx, &levels[1], 1, strength)
}

// excess returns the part of a pixel's light that glows, in the pixel's own hue.
func excess(light vec) vec {
	most := atLeast(atLeast(light.x, light.y), light.z)
	if most <= bloomThreshold {
		return vec{}
	}
	return light.scale((atMost(most, bloomCeiling) - bloomThreshold) / most)
}

// halved filters a level, or only its excess, by the kernel (1, 3, 3, 1)/8 along both axes.
func (l *bloomLevel) halved(ctx context.Context, onlyExcess bool) (bloomLevel, error) {
	half := bloomLevel{width: (l.width + 1) / 2, height: (l.height + 1) / 2}
	half.light = make([]halfVec, half.width*half.height)
	return half, parallel.For(ctx, half.height, func(y int) {
		rows := [4][]halfVec{l.row(2*y - 1), l.row(2 * y), l.row(2*y + 1), l.row(2*y + 2)}
		column := func(x int) vec {
			x = min(x, l.width-1)
			a, b, c, d := rows[0][x].vec(), rows[1][x].vec(), rows[2][x].vec(), rows[3][x].vec()
			if onlyExcess {
				a, b, c, d = excess(a), excess(b), excess(c), excess(d)
			}
			return a.add(d).plus(b.add(c), 3)
		}
		a, b, out := column(0), column(0), half.row(y)
		for x := range out {
			c, d := column(2*x+1), column(2*x+2)
			out[x].set(a.add(d).plus(b.add(c), 3).scale(1.0 / 64))
			a, b = c, d
		}
	})
}

// row returns a row, or the nearest one that there is.
func (l *bloomLevel) row(y int) []halfVec {
	return l.light[min(max(y, 0), l.height-1)*l.width:][:l.width]
}

// mixIn scales a level, and adds a share of the one that is half its size, read between its pixels.
func (l *bloomLevel) mixIn(ctx context.Context, half *bloomLevel, keep, share float32) error {
	return parallel.For(ctx, l.height, func(y int) {
		near, far, out := half.row(y/2), half.row(y/2+2*(y&1)-1), l.row(y)
		column := func(x int) vec { return far[x].vec().plus(near[x].vec(), 3).scale(share / 16) }
		left, middle := column(0), column(0)
		for x := range half.width {
			right := column(min(x+1, half.width-1))
			out[2*x].set(left.plus(middle, 3).plus(out[2*x].vec(), keep))
			if 2*x+1 < len(out) {
				out[2*x+1].set(right.plus(middle, 3).plus(out[2*x+1].vec(), keep))
			}
			left, middle = middle, right
		}
	})
}
