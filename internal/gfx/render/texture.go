package render

import (
	"encoding/binary"
	"image"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// mostProbes is the most places at which a texture is read along a pixel's stretched footprint.
const mostProbes = 4

// A texture is an image and its mipmaps (Williams, "Pyramidal parametrics", 1983).
type texture struct {
	levels        []mipLevel
	width, height float32
	clamp         bool
}

// A mipLevel is four bytes a texel, row by row.
type mipLevel struct {
	pix           []byte
	width, height int
	// scaleU and scaleV take texture coordinates to 256ths of a texel.
	scaleU, scaleV float32
}

// newTexture builds the mipmaps. With curves it averages colours in linear light.
func newTexture(t *mesh.Texture, c *curves) *texture {
	size := t.Image.Rect.Size()
	out := &texture{width: float32(size.X), height: float32(size.Y), clamp: t.Clamp}
	l := newMipLevel(packed(t.Image), size.X, size.Y)
	for out.levels = append(out.levels, l); l.width > 1 || l.height > 1; out.levels = append(out.levels, l) {
		l = l.downsampled(c)
	}
	return out
}

// packed returns an image's pixels with no gaps between rows.
func packed(img *image.NRGBA) []byte {
	row, rows := 4*img.Rect.Dx(), img.Rect.Dy()
	if img.Stride == row {
		return img.Pix
	}
	pix := make([]byte, 0, row*rows)
	for y := range rows {
		pix = append(pix, img.Pix[y*img.Stride:][:row]...)
	}
	return pix
}

func newMipLevel(pix []byte, width, height int) mipLevel {
	return mipLevel{pix, width, height, float32(256 * width), float32(256 * height)}
}

func (l *mipLevel) downsampled(c *curves) mipLevel {
	width, height := max(l.width/2, 1), max(l.height/2, 1)
	pix := make([]byte, 4*width*height)
	next := 4 * min(l.width-1, 1)
	for y := range height {
		upper, lower := l.pix[4*l.width*2*y:], l.pix[4*l.width*min(2*y+1, l.height-1):]
		out := pix[4*width*y:][:4*width]
		for i := range out {
			j := 2*i - i&3
			p, q, r, s := upper[j], upper[j+next], lower[j], lower[j+next]
			if c == nil || i&3 == 3 {
				out[i] = byte((int(p) + int(q) + int(r) + int(s) + 2) / 4)
			} else {
				out[i] = c.encoded[(int(c.light[p])+int(c.light[q])+int(c.light[r])+int(c.light[s]))/4]
			}
		}
	}
	return newMipLevel(pix, width, height)
}

// A texel holds red, blue, green and alpha in 16 bits each, from the low end, so that one
// multiplication weighs all four. Filtering leaves each channel in the upper byte of its lane.
type texel uint64

const lowBytes = 0x00ff00ff00ff00ff

func (t texel) red() uint16   { return uint16(t) }
func (t texel) blue() uint16  { return uint16(t >> 16) }
func (t texel) green() uint16 { return uint16(t >> 32) }
func (t texel) alpha() uint16 { return uint16(t >> 48) }

// coarse rounds each channel into the lower byte, ready to be weighed again.
func (t texel) coarse() texel { return (t + 0x0080008000800080) >> 8 & lowBytes }

func (l *mipLevel) texel(i int) texel {
	t := texel(binary.LittleEndian.Uint32(l.pix[4*i : 4*i+4]))
	return (t | t<<24) & lowBytes
}

// bilinear reads between the four nearest texels. Only a level whose sides are powers of two can repeat.
func (l *mipLevel) bilinear(u, v float32, clamp bool) texel {
	x, y := int(u*l.scaleU)-128, int(v*l.scaleV)-128
	lastX, lastY := l.width-1, l.height-1
	x0, x1, y0, y1 := x>>8&lastX, (x>>8+1)&lastX, y>>8&lastY, (y>>8+1)&lastY
	if clamp {
		x, y = min(max(x, 0), lastX<<8), min(max(y, 0), lastY<<8)
		x0, x1, y0, y1 = x>>8, min(x>>8+1, lastX), y>>8, min(y>>8+1, lastY)
	}
	y0, y1 = y0*l.width, y1*l.width
	fx, fy := texel(x&255), texel(y&255)
	both := fx * fy >> 8
	return l.texel(y0+x0)*(256-fx-fy+both) + l.texel(y0+x1)*(fx-both) + l.texel(y1+x0)*(fy-both) + l.texel(y1+x1)*both
}

// A footprint is a pixel in a texture's coordinates: its centre, and its steps along each axis of the screen.
type footprint struct{ u, v, ux, vx, uy, vy float32 }

// drifted returns the footprint at which to read a pattern that has moved.
func (f footprint) drifted(du, dv float32) footprint {
	f.u, f.v = f.u-du, f.v-dv
	return f
}

// spans returns the squares of a footprint's sides, in texels.
func (t *texture) spans(f *footprint) (x, y float32) {
	ux, vx, uy, vy := f.ux*t.width, f.vx*t.height, f.uy*t.width, f.vy*t.height
	return ux*ux + vx*vx, uy*uy + vy*vy
}

// pick returns the level whose texels suit a squared span, and the weight out of 256 of the next.
// Levels are mixed only over the middle quarter of the way between them, which saves reads.
func (t *texture) pick(span float32) (index int, next texel) {
	lod := int(fastLog2(span) * 128)
	if lod <= 0 {
		return 0, 0
	}
	index, weight := lod>>8, 4*(lod&255)-384
	if weight >= 256 {
		index, weight = index+1, 0
	}
	if index >= len(t.levels)-1 {
		return len(t.levels) - 1, 0
	}
	return index, texel(max(weight, 0))
}

func (t *texture) trilinear(u, v float32, index int, next texel) texel {
	fine := t.levels[index].bilinear(u, v, t.clamp)
	if next == 0 {
		return fine
	}
	return fine.coarse()*(256-next) + t.levels[index+1].bilinear(u, v, t.clamp).coarse()*next
}

// isotropic averages a footprint with one probe, which blurs it at grazing angles.
func (t *texture) isotropic(f *footprint) texel {
	index, next := t.pick(atLeast(t.spans(f)))
	return t.trilinear(f.u, f.v, index, next)
}

// approximate reads a texture whose detail hardly shows. Where it is minified, one texel serves.
func (t *texture) approximate(f *footprint) texel {
	index := min(int(fastLog2(atLeast(t.spans(f)))/2+0.5), len(t.levels)-1)
	if index <= 0 || t.clamp {
		return t.levels[max(index, 0)].bilinear(f.u, f.v, t.clamp)
	}
	l := &t.levels[index]
	return l.texel(int(f.v*l.scaleV)>>8&(l.height-1)*l.width+int(f.u*l.scaleU)>>8&(l.width-1)) << 8
}

// byArea averages a footprint with one read of the level that suits its area. That is enough for leaves,
// which are seldom seen at a grazing angle for more than a few pixels.
func (t *texture) byArea(f *footprint) texel {
	index, next := t.pick(abs(f.ux*f.vy-f.uy*f.vx) * t.width * t.height)
	return t.trilinear(f.u, f.v, index, next)
}

// anisotropic averages a footprint with a row of probes along its longer side.
func (t *texture) anisotropic(f *footprint) texel {
	long, short := t.spans(f)
	du, dv := f.ux, f.vx
	if short > long {
		long, short, du, dv = short, long, f.uy, f.vy
	}
	short = atLeast(atLeast(short, long*(1.0/(mostProbes*mostProbes))), 1)
	index, next := t.pick(short)
	const slack = 1.5 * 1.5 // a probe serves a footprint somewhat longer than it is wide
	if long <= slack*short {
		return t.trilinear(f.u, f.v, index, next)
	}
	probes, weight, step := 2, texel(128), float32(0.5)
	if long > 4*slack*short {
		probes, weight, step = mostProbes, 256/mostProbes, 1.0/mostProbes
	}
	var sum texel
	u, v := f.u-du*(1-step)/2, f.v-dv*(1-step)/2
	for range probes {
		sum += t.trilinear(u, v, index, next).coarse() * weight
		u, v = u+du*step, v+dv*step
	}
	return sum
}
