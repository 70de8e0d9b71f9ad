package flora

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A canvas is a sprite while it is being painted. A place on it has X across the sprite from its
// middle, and Z along it, from 0 at the stem to 1 at the tip.
//
// A square canvas has its stem and its tip at opposite corners, so that a spray fills a card of two
// triangles. A long one is half as wide as it is high, with its stem at the bottom.
type canvas struct {
	width, height int
	colours       []texture.RGB
	alphas        []float64
	shadows       []float64 // the share of its colour that each pixel shows
	random        *rand.Rand
}

func newCanvas(width, height int, random *rand.Rand) *canvas {
	return &canvas{width, height, make([]texture.RGB, width*height), make([]float64, width*height), make([]float64, width*height), random}
}

// xz returns a place on a canvas.
func xz(x, z float64) geom.Vec2 { return geom.Vec2{X: x, Z: z} }

// middle is the centre of a canvas, and of a sprite that is round.
func middle() geom.Vec2 { return xz(0, 0.5) }

// roundRadius is that of the largest circle on a square canvas.
const roundRadius = 0.35

func (c *canvas) between(least, most float64) float64 { return least + (most-least)*c.random.Float64() }

// pixel returns a place's column and row.
func (c *canvas) pixel(p geom.Vec2) geom.Vec2 {
	if c.width == c.height {
		return xz(p.Z+p.X, 1-p.Z+p.X).Scale(float64(c.height))
	}
	return xz(p.X+0.25, 1-p.Z).Scale(float64(c.height))
}

// holds reports whether a place is on the canvas, by a margin.
func (c *canvas) holds(p geom.Vec2, margin float64) bool {
	at, edge := c.pixel(p), margin*float64(c.height)
	return min(at.X, at.Z, float64(c.width)-at.X, float64(c.height)-at.Z) > edge
}

// An outline gives a shape's half width, from 0 to 1, at each share of the way from its base to its tip.
type outline func(t float64) float64

// An ink gives the colour on a shape, by the share of the way along it and across it, from -1 to 1.
type ink func(along, across float64) texture.RGB

// softness is the pixels over which alpha falls, so that a magnified edge is smooth.
const softness = 1.6

// stroke paints a shape that is symmetrical about the line from its base to its tip.
func (c *canvas) stroke(base, tip geom.Vec2, halfWidth float64, shape outline, colour ink) {
	c.cover(base, tip, halfWidth, shape, func(i int, inside, along, across float64) {
		alpha := texture.Clamp(0.5 + inside/softness)
		if inside > 0 || alpha > c.alphas[i] {
			c.colours[i], c.shadows[i] = colour(along, across), 1
		}
		c.alphas[i] = max(c.alphas[i], alpha)
	})
}

// cover visits the pixels in and round a stroke, with how many pixels inside its edge each is.
func (c *canvas) cover(base, tip geom.Vec2, halfWidth float64, shape outline, visit func(i int, inside, along, across float64)) {
	from, to := c.pixel(base), c.pixel(tip)
	length, way := from.Dist(to), to.Sub(from).Unit()
	half := halfWidth * length / base.Dist(tip)
	box := geom.Bounds(from, to).Grow(half + softness)
	for row := max(int(box.Min.Z), 0); row < min(int(box.Max.Z)+1, c.height); row++ {
		for col := max(int(box.Min.X), 0); col < min(int(box.Max.X)+1, c.width); col++ {
			offset := xz(float64(col)+0.5, float64(row)+0.5).Sub(from)
			along, across := offset.Dot(way)/length, offset.Cross(way)
			if along <= 0 || along >= 1 || math.Abs(across) > half+softness {
				continue
			}
			visit(row*c.width+col, half*shape(along)-math.Abs(across), along, across/half)
		}
	}
}

// raised is stroke, with a shadow on what is already painted, which parts the shape from those under it.
func (c *canvas) raised(base, tip geom.Vec2, halfWidth float64, shape outline, colour ink) {
	const reach = 0.3 // the shadow's width, as a share of the half width
	c.shade(base, tip.Add(tip.Sub(base).Unit().Scale(reach*halfWidth)), (1+reach)*halfWidth, shape)
	c.stroke(base, tip, halfWidth, shape, colour)
}

// shade darkens what is painted within a shape. Shadows don't add up.
func (c *canvas) shade(base, tip geom.Vec2, halfWidth float64, shape outline) {
	const light = 0.74
	c.cover(base, tip, halfWidth, shape, func(i int, inside, _, _ float64) {
		if inside > 0 {
			c.shadows[i] = light
		}
	})
}

// line paints a stem that narrows from one half width to another.
func (c *canvas) line(from, to geom.Vec2, thick, thin float64, colour texture.RGB) {
	overlap := to.Sub(from).Unit().Scale(thin) // closes the joint with the next line
	c.stroke(from, to.Add(overlap), thick, func(t float64) float64 { return 1 + t*(thin/thick-1) }, flat(colour))
}

func (c *canvas) disc(centre geom.Vec2, radius float64, colour ink) {
	c.stroke(centre.Sub(xz(0, radius)), centre.Add(xz(0, radius)), radius, elliptic, colour)
}

func flat(colour texture.RGB) ink { return func(_, _ float64) texture.RGB { return colour } }

func elliptic(t float64) float64 { return 2 * math.Sqrt(t*(1-t)) }

// ovate is widest below its middle, and pointed.
func ovate(t float64) float64 { return 2.6 * math.Sqrt(t) * (1 - t) }

// obovate is widest above its middle, and blunt.
func obovate(t float64) float64 { return ovate(1 - t) }

func pointed(t float64) float64 { return 4 * t * (1 - t) }

// tapering is a blade of grass.
func tapering(t float64) float64 { return 1 - t*t*t }

// image returns the sprite. The texels that are clear have its mean colour, so that filtering brings no
// fringe. It has few levels of colour and alpha, which keeps its PNG small.
func (c *canvas) image() *image.NRGBA {
	const colourLevels, alphaLevels = 20, 5
	var sum texture.RGB
	weight := 0.0
	for i, colour := range c.colours {
		for k := range sum {
			sum[k] += colour[k] * float32(c.shadows[i]*c.alphas[i])
		}
		weight += c.alphas[i]
	}
	return texture.PaintTranslucent(c.width, c.height, func(u, v float64) (texture.RGB, float64) {
		i := int(v*float64(c.height))*c.width + int(u*float64(c.width))
		colour, alpha := c.colours[i].Scale(c.shadows[i]), math.Round(c.alphas[i]*alphaLevels)/alphaLevels
		if alpha == 0 {
			colour = sum.Scale(1 / weight)
		}
		for k, level := range colour {
			colour[k] = float32(math.Round(float64(level)*colourLevels) / colourLevels)
		}
		return colour, alpha
	})
}
