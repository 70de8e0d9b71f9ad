package gltf

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// A shade is one of an image's colours, and how many pixels have it.
type shade struct {
	colour [4]byte
	pixels int64
	number int32 // in order of first use
}

// A cluster is the shades that one entry of a palette stands for.
type cluster struct {
	shades  []shade
	mean    [4]byte
	squares int64 // the sum, over its pixels, of the squared distance from the mean
	widest  int   // the channel that varies most
}

func newCluster(shades []shade) cluster {
	var sums, squares [4]int64
	var pixels int64
	for _, s := range shades {
		pixels += s.pixels
		for k, x := range s.colour {
			sums[k] += int64(x) * s.pixels
			squares[k] += int64(x) * int64(x) * s.pixels
		}
	}
	c := cluster{shades: shades}
	for k := range sums {
		mean := (sums[k] + pixels/2) / pixels
		squares[k] += mean * (mean*pixels - 2*sums[k])
		c.mean[k] = byte(mean)
		c.squares += squares[k]
		if squares[k] > squares[c.widest] {
			c.widest = k
		}
	}
	return c
}

// split parts a cluster of several shades at the mean of its widest channel.
func (c cluster) split() (low, high cluster) {
	highest := byte(0)
	for _, s := range c.shades {
		highest = max(highest, s.colour[c.widest])
	}
	lower := 0
	for i, s := range c.shades {
		if x := s.colour[c.widest]; x <= c.mean[c.widest] && x < highest {
			c.shades[i], c.shades[lower] = c.shades[lower], s
			lower++
		}
	}
	return newCluster(c.shades[:lower]), newCluster(c.shades[lower:])
}

// A tolerance is how far a pixel may be from its colour in a palette: the root mean square of the distance, in levels.
// Colours are added until enough is reached, and the palette is given up if it misses most.
type tolerance struct{ enough, most float64 }

// paletted returns an image in 256 colours or fewer, or nil if that can't be within a tolerance. It splits the
// cluster with the greatest error each time (Wan, Prusinkiewicz and Wong, 1990).
func paletted(img *image.NRGBA, within tolerance) *image.Paletted {
	const colours = 256
	mostShades := math.MaxInt
	if within.most == 0 {
		mostShades = colours
	}
	shades, numbers := shadesOf(img, mostShades)
	if shades == nil {
		return nil
	}
	clusters := []cluster{newCluster(shades)}
	squares := clusters[0].squares
	exceeds := func(levels float64) bool { return float64(squares) > levels*levels*float64(len(numbers)) }
	for len(clusters) < colours && exceeds(within.enough) {
		worst := 0
		for i, c := range clusters {
			if c.squares > clusters[worst].squares {
				worst = i
			}
		}
		low, high := clusters[worst].split()
		squares += low.squares + high.squares - clusters[worst].squares
		clusters[worst] = low
		clusters = append(clusters, high)
	}
	if exceeds(within.most) {
		return nil
	}
	out, entries := image.NewPaletted(img.Rect, nil), make([]byte, len(shades))
	for i, c := range clusters {
		out.Palette = append(out.Palette, color.NRGBA{R: c.mean[0], G: c.mean[1], B: c.mean[2], A: c.mean[3]})
		for _, s := range c.shades {
			entries[s.number] = byte(i)
		}
	}
	for i, number := range numbers {
		out.Pix[i] = entries[number]
	}
	return out
}

// shadesOf returns an image's colours, and the number of each pixel's. It returns none if there are too many.
func shadesOf(img *image.NRGBA, most int) (shades []shade, numbers []int32) {
	size, known := img.Rect.Size(), map[[4]byte]int32{}
	numbers = make([]int32, 0, size.X*size.Y)
	for y := range size.Y {
		for pixel := range slices.Chunk(img.Pix[y*img.Stride:][:4*size.X], 4) {
			number, found := known[[4]byte(pixel)]
			if !found {
				if len(shades) == most {
					return nil, nil
				}
				number = int32(len(shades))
				known[[4]byte(pixel)], shades = number, append(shades, shade{colour: [4]byte(pixel), number: number})
			}
			shades[number].pixels++
			numbers = append(numbers, number)
		}
	}
	return shades, numbers
}
