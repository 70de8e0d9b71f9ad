package render

import "slices"

// newBledTexture builds the mipmaps of a texture with holes. Each texel counts as much as weigh says of
// its alpha, and one that counts for nothing takes the colour of those round it, so that what an image
// holds in its holes never shows as a fringe (the pull and push of Gortler and others, "The lumigraph", 1996).
func newBledTexture(top mipLevel, clamp bool, c *curves, weigh func(alpha uint8) uint8) *texture {
	top.pix = slices.Clone(top.pix)
	weights := counts{make([]uint32, top.width*top.height), top.width, top.height}
	for i := range weights.of {
		weights.of[i] = uint32(weigh(top.pix[4*i+3]))
	}
	pyramid := weights.pyramid()
	t := &texture{levels: []mipLevel{top}, width: float32(top.width), height: float32(top.height), clamp: clamp}
	for i := range pyramid[1:] {
		t.levels = append(t.levels, t.levels[i].pulled(pyramid[i], c))
	}
	for i := len(pyramid) - 2; i >= 0; i-- {
		fine, coarse := &t.levels[i], &t.levels[i+1]
		for y := range fine.height {
			for x, weight := range pyramid[i].of[y*fine.width:][:fine.width] {
				if weight == 0 {
					copy(fine.pix[4*(y*fine.width+x):][:3], coarse.pix[4*(y/2*coarse.width+x/2):])
				}
			}
		}
	}
	return t
}

// pulled is downsampled with a weight for the colour of each texel.
func (l *mipLevel) pulled(weights counts, c *curves) mipLevel {
	width, height := max(l.width/2, 1), max(l.height/2, 1)
	pix := make([]byte, 4*width*height)
	for i := range width * height {
		var red, green, blue, alpha, total uint64
		cells, n := weights.children(i%width, i/width)
		for _, cell := range cells[:n] {
			w, p := uint64(weights.of[cell]), l.pix[4*cell:][:4]
			red, green, blue = red+w*uint64(c.light[p[0]]), green+w*uint64(c.light[p[1]]), blue+w*uint64(c.light[p[2]])
			alpha, total = alpha+uint64(p[3]), total+w
		}
		out := pix[4*i:][:4]
		out[3] = byte((alpha + uint64(n/2)) / uint64(n))
		if total > 0 {
			out[0], out[1], out[2] = c.encoded[red/total], c.encoded[green/total], c.encoded[blue/total]
		}
	}
	return newMipLevel(pix, width, height)
}
