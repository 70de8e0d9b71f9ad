package render

import (
	"image"
	"math"
)

// A layer is blurred in square patches of cells. A cell is a pixel, or for a wide disc a square of them,
// so the cost doesn't grow with the radius. Running sums give each row of the disc in one step, which
// leaves no noise and keeps a highlight's rim crisp.

const (
	patchSide = 64 // cells
	// widestDisc is the radius in cells that no disc reaches.
	widestDisc = 10
	// windowSide is the most cells across that a patch reads, and one more for the running sums.
	windowSide = patchSide + 2*(widestDisc+2) + 1
	// leastWeight, in pixels, is more than rounding can leave in a sum that should be zero.
	leastWeight = 1e-3
)

// A disc is a round kernel.
type disc struct {
	cell int // pixels along the side of a cell
	// halves holds half the area of each row, in cells, from the top.
	halves []float32
}

func newDisc(radius float64) disc {
	d := disc{cell: 1}
	if radius == 0 {
		d.halves = []float32{0.5}
		return d
	}
	const rounding = 1e-6
	for radius > widestDisc-rounding {
		radius, d.cell = radius/2, d.cell*2
	}
	// under is the area of half of the disc between its middle and a height.
	under := func(y float64) float64 {
		sine := min(max(y/radius, -1), 1)
		return radius * radius * (sine*math.Sqrt(1-sine*sine) + math.Asin(sine)) / 2
	}
	rows := math.Ceil(radius - 0.5)
	for y := -rows; y <= rows; y++ {
		d.halves = append(d.halves, float32(under(y+0.5)-under(y-0.5)))
	}
	return d
}

// margin returns how many cells round a patch are read: the disc's reach, and some to interpolate with.
func (d *disc) margin() int { return len(d.halves)/2 + 2 }

// A window holds, for each row of cells round a patch, the sum of those before each cell.
type window [windowSide][windowSide]weighted

// sum returns the total within a disc about a cell.
func (w *window) sum(d *disc, x, y int) (total weighted) {
	for i, half := range d.halves {
		row := &w[y+i-len(d.halves)/2]
		// The row reaches over whole cells on each side of the middle one's centre, and a part of one more.
		whole := int(half + 0.5)
		part := half + 0.5 - float32(whole)
		inner := row[x+whole].plus(row[x+1-whole], -1)
		outer := row[x+whole+1].plus(row[x-whole], -1)
		total = total.plus(inner, 1-part).plus(outer, part)
	}
	return total
}

// A patch is the room in which one part of a layer is blurred.
type patch struct {
	own, behind window
	// over is the blurred layer. Where nothing is known to lie behind it, fill stands in for that. Both
	// have a border of one cell.
	over, fill [patchSide + 2][patchSide + 2]weighted
}

// blurPatch lays one patch of a layer over those behind it.
func (d *defocus) blurPatch(layer int, kernel *disc, corner image.Point) {
	p, _ := d.patches.Get().(*patch)
	defer d.patches.Put(p)
	pixels := image.Rectangle{corner, corner.Add(image.Pt(patchSide, patchSide).Mul(kernel.cell))}.Intersect(image.Rectangle{Max: d.size})
	d.gather(p, layer, kernel, pixels)
	cells := pixels.Size().Add(image.Pt(kernel.cell-1, kernel.cell-1)).Div(kernel.cell)
	p.convolve(kernel, cells)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		row := d.blurred[y*d.size.X:][pixels.Min.X:pixels.Max.X]
		cy := (float32(y-corner.Y)+0.5)/float32(kernel.cell) + 0.5
		for x := range row {
			cx := (float32(x)+0.5)/float32(kernel.cell) + 0.5
			if over := between(&p.over, cx, cy); over.weight > 0 {
				under := row[x].plus(between(&p.fill, cx, cy), 1-row[x].weight)
				row[x] = over.plus(under, 1-over.weight)
			}
		}
	}
}

// gather fills a patch's windows with the pixels of a layer, and with those behind it.
func (d *defocus) gather(p *patch, layer int, kernel *disc, pixels image.Rectangle) {
	p.own, p.behind = window{}, window{}
	reach := pixels.Inset(-kernel.margin() * kernel.cell)
	read, perCell := reach.Intersect(image.Rectangle{Max: d.size}), 1/float32(kernel.cell*kernel.cell)
	shift := int(fastLog2(float32(kernel.cell)))
	for y := read.Min.Y; y < read.Max.Y; y++ {
		own, behind := &p.own[(y-reach.Min.Y)>>shift], &p.behind[(y-reach.Min.Y)>>shift]
		for x := read.Min.X; x < read.Max.X; x++ {
			i, cell := y*d.size.X+x, (x-reach.Min.X)>>shift+1
			farther := d.layers[i] - float32(layer)
			if farther <= -1 {
				continue
			}
			pixel := weighted{d.sharp[i].vec(), 1}.scale(perCell)
			if farther < 1 {
				own[cell] = own[cell].plus(pixel, 1-abs(farther))
			}
			if farther > 0 {
				behind[cell] = behind[cell].plus(pixel, atMost(farther, 1))
			}
		}
	}
	for y := range windowSide {
		for x := 1; x < windowSide; x++ {
			p.own[y][x], p.behind[y][x] = p.own[y][x].plus(p.own[y][x-1], 1), p.behind[y][x].plus(p.behind[y][x-1], 1)
		}
	}
}

// convolve finds over and fill for some cells and their border.
func (p *patch) convolve(kernel *disc, cells image.Point) {
	first, least := kernel.margin()-1, leastWeight/float32(kernel.cell)
	for y := range cells.Y + 2 {
		for x := range cells.X + 2 {
			p.over[y][x], p.fill[y][x] = weighted{}, weighted{}
			own := p.own.sum(kernel, first+x, first+y)
			if own.weight < least {
				continue
			}
			behind := p.behind.sum(kernel, first+x, first+y)
			p.over[y][x] = own.scale(1 / (own.weight + behind.weight))
			if behind.weight >= least {
				p.fill[y][x] = behind.scale(1 / behind.weight)
			}
		}
	}
}

// between interpolates a patch's cells.
func between(cells *[patchSide + 2][patchSide + 2]weighted, x, y float32) weighted {
	col, row := int(x), int(y)
	fx, fy := x-float32(col), y-float32(row)
	if fx == 0 && fy == 0 {
		return cells[row][col]
	}
	upper := cells[row][col].scale(1-fx).plus(cells[row][col+1], fx)
	lower := cells[row+1][col].scale(1-fx).plus(cells[row+1][col+1], fx)
	return upper.scale(1-fy).plus(lower, fy)
}
