package video

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/portable"
)

const (
	transparent = 255 // the index after a palette's last colour
	cellBits    = 6   // of each channel, in the grid that colours are counted and looked up on
)

// A colour is sRGB, from 0 to 255.
type colour [3]int32

// distance is squared, and weighs the channels roughly as the eye does.
func (c colour) distance(d colour) int32 {
	r, g, b := c[0]-d[0], c[1]-d[1], c[2]-d[2]
	return 3*r*r + 4*g*g + 2*b*b
}

func (c colour) cell() (index int) {
	for _, x := range c {
		index = index<<cellBits | int(min(max(x, 0), 255))>>(8-cellBits)
	}
	return index
}

func cellCentre(index int) (c colour) {
	for k := range c {
		c[2-k] = int32(index>>(k*cellBits)&(1<<cellBits-1))<<(8-cellBits) | 1<<(7-cellBits)
	}
	return c
}

// A palette is the colours of a GIF.
type palette struct {
	colours [transparent]colour
	nearest []int16 // for each cell, or -1 until it is needed
}

// A bin is a colour that the pictures use, and how much it matters.
type bin struct {
	colour colour
	weight float64
}

// newPalette splits the pictures' colours where they vary most (after Heckbert's median cut,
// SIGGRAPH 1982), and then improves the result by k-means.
func newPalette(pictures []*image.RGBA) *palette {
	bins := swatchesOf(pictures)
	groups, spreads := [][]bin{bins}, []float64{1}
	for len(groups) < transparent {
		i := slices.Index(spreads, slices.Max(spreads))
		if spreads[i] == 0 || len(groups[i]) < 2 {
			break
		}
		a, b := split(groups[i])
		groups[i], spreads[i] = a, spread(a)
		groups, spreads = append(groups, b), append(spreads, spread(b))
	}
	p := &palette{nearest: slices.Repeat([]int16{-1}, 1<<(3*cellBits))}
	const rounds = 4
	for range rounds {
		for i, group := range groups {
			if len(group) > 0 {
				p.colours[i] = mean(group)
			}
		}
		groups = make([][]bin, transparent)
		for _, s := range bins {
			i := p.search(s.colour)
			groups[i] = append(groups[i], s)
		}
	}
	return p
}

func swatchesOf(pictures []*image.RGBA) (bins []bin) {
	counts := make([]int32, 1<<(3*cellBits))
	for _, picture := range pictures {
		for p := range slices.Chunk(picture.Pix, 4) {
			counts[colour{int32(p[0]), int32(p[1]), int32(p[2])}.cell()]++
		}
	}
	for cell, count := range counts {
		if count > 0 {
			// The power keeps small, bright things such as flags from being outweighed by the grass.
			bins = append(bins, bin{cellCentre(cell), portable.Pow(float64(count), 0.75)})
		}
	}
	return bins
}

func mean(group []bin) (c colour) {
	for k := range c {
		var sum, weight float64
		for _, s := range group {
			sum, weight = sum+s.weight*float64(s.colour[k]), weight+s.weight
		}
		c[k] = int32(math.Round(sum / weight))
	}
	return c
}

func spread(group []bin) (sum float64) {
	centre := mean(group)
	for _, s := range group {
		sum += s.weight * float64(s.colour.distance(centre))
	}
	return sum
}

// split divides a group of two or more at its mean, along the channel in which it varies most.
func split(group []bin) (low, high []bin) {
	centre := mean(group)
	var spreads [3]float64
	for _, s := range group {
		for k := range spreads {
			spreads[k] += s.weight * float64((s.colour[k]-centre[k])*(s.colour[k]-centre[k]))
		}
	}
	k := slices.Index(spreads[:], slices.Max(spreads[:]))
	slices.SortStableFunc(group, func(a, b bin) int { return cmp.Compare(a.colour[k], b.colour[k]) })
	n := max(slices.IndexFunc(group, func(s bin) bool { return s.colour[k] >= centre[k] }), 1)
	return group[:n], group[n:]
}

func (p *palette) search(c colour) (best byte) {
	least := int32(math.MaxInt32)
	for i := range p.colours {
		if d := c.distance(p.colours[i]); d < least {
			best, least = byte(i), d
		}
	}
	return best
}

// lookUp returns the palette's colour that is nearest to the middle of a colour's cell.
func (p *palette) lookUp(c colour) byte {
	cell := c.cell()
	if p.nearest[cell] < 0 {
		p.nearest[cell] = int16(p.search(cellCentre(cell)))
	}
	return byte(p.nearest[cell])
}

// Paletted returns a picture in the colours that a GIF of it would have. A drawing then makes a small PNG.
func Paletted(picture *image.RGBA) *image.Paletted {
	p, out := newPalette([]*image.RGBA{picture}), image.NewPaletted(picture.Rect, nil)
	for _, c := range p.colours {
		out.Palette = append(out.Palette, color.RGBA{byte(c[0]), byte(c[1]), byte(c[2]), 0xff})
	}
	for i := range out.Pix {
		rgb := picture.Pix[4*i:]
		out.Pix[i] = p.lookUp(colour{int32(rgb[0]), int32(rgb[1]), int32(rgb[2])})
	}
	return out
}
