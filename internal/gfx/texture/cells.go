package texture

import "math"

// A Cell is the part of a texture that is nearest to one of a scattering of points (Worley 1996).
// Its distances are in cell widths.
type Cell struct {
	Value  float64 // from 0 up to 1, the same all over the cell
	DX, DY float64 // from the cell's point
	Dist   float64 // from the cell's point
	Edge   float64 // from the nearest border with another cell
}

// jitterUnit takes 16 bits of a hash to the half a square each way by which a point may stray.
const jitterUnit = 1.0 / (1 << 16)

// Cells returns the cell at a place in a tiling pattern of cols by rows. With a jitter of 0 the cells
// are a square grid, and with 1 they are as irregular as can be.
func Cells(seed uint64, u, v float64, cols, rows int, jitter float64) Cell {
	col, s := cell(u, cols)
	row, t := cell(v, rows)
	left, middle, right := columnTerm(seed, wrap(col-1, cols)), columnTerm(seed, col), columnTerm(seed, next(col, cols))
	var near [9]cellPoint
	jitter *= jitterUnit
	for k := range 3 {
		term, y := rowTerm(wrap(row+k-1, rows)), t+0.5-float64(k)
		near[3*k].set(left+term, s+0.5, y, jitter)
		near[3*k+1].set(middle+term, s-0.5, y, jitter)
		near[3*k+2].set(right+term, s-1.5, y, jitter)
	}
	own := &near[0]
	for i := 1; i < len(near); i++ {
		if near[i].squared < own.squared {
			own = &near[i]
		}
	}
	// The squared distance to the nearest border is kept as a fraction, which saves a division for each.
	over, under := 1.0, 0.0
	for i := range near {
		p := &near[i]
		apartX, apartY, lead := p.x-own.x, p.y-own.y, p.squared-own.squared
		if apart := apartX*apartX + apartY*apartY; lead*lead*under < over*apart {
			over, under = lead*lead, apart
		}
	}
	found := own.cell()
	found.Edge = math.Sqrt(over / (4 * under))
	return found
}

// Nearest is [Cells] with a jitter of 1 and no Edge. It is quicker, since it looks only in the squares that
// could hold a nearer point than it has.
func Nearest(seed uint64, u, v float64, cols, rows int) Cell {
	col, s := cell(u, cols)
	row, t := cell(v, rows)
	var own, other cellPoint
	own.set(columnTerm(seed, col)+rowTerm(row), s-0.5, t-0.5, jitterUnit)
	gapsX := [3]float64{s * s, 0, (1 - s) * (1 - s)}
	for j, gapY := range [3]float64{t * t, 0, (1 - t) * (1 - t)} {
		if gapY >= own.squared {
			continue
		}
		term := rowTerm(wrap(row+j-1, rows))
		for i := range gapsX {
			if gapsX[i]+gapY >= own.squared || i == 1 && j == 1 {
				continue
			}
			other.set(columnTerm(seed, wrap(col+i-1, cols))+term, s+0.5-float64(i), t+0.5-float64(j), jitterUnit)
			if other.squared < own.squared {
				own = other
			}
		}
	}
	return own.cell()
}

// A cellPoint is the way from a cell's point to a place.
type cellPoint struct {
	x, y, squared float64
	hash          uint64
}

// set takes the way from the middle of the point's square.
func (p *cellPoint) set(terms uint64, x, y, jitter float64) {
	h := mixed(terms)
	x -= jitter * float64(int16(h))
	y -= jitter * float64(int16(h>>16))
	p.x, p.y, p.squared, p.hash = x, y, x*x+y*y, h
}

func (p *cellPoint) cell() Cell {
	return Cell{Value: float64(uint32(p.hash>>32)) / (1 << 32), DX: p.x, DY: p.y, Dist: math.Sqrt(p.squared)}
}
