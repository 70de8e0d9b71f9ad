package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// twigColour is brown, once the green of a leaf multiplies it.
func twigColour() texture.RGB { return texture.RGB{0.5, 0.25, 0.4} }

// leafInk shades a leaf that is folded along its midrib. A dark leaf is greener than a light one.
func leafInk(tone float64) ink {
	return func(along, across float64) texture.RGB {
		light := tone * (0.85 + 0.2*along)
		if across < 0 {
			light *= 0.86
		}
		return texture.RGB{float32(light), float32(0.12 + 0.88*light), float32(light)}
	}
}

// A shoot is one twig of a spray.
type shoot struct{ from, to geom.Vec2 }

// shoots paints the twigs of a spray, which end a leaf's length from the edge, and returns them from the lowest.
func (c *canvas) shoots(leaf float64) []shoot {
	var all []shoot
	for _, s := range []shoot{
		{xz(0, 0.12), xz(-0.27, 0.31)}, {xz(0, 0.16), xz(0.3, 0.33)}, {xz(0, 0.26), xz(-0.46, 0.53)}, {xz(0, 0.3), xz(0.46, 0.54)},
		{xz(0, 0.42), xz(-0.25, 0.76)}, {xz(0, 0.48), xz(0.24, 0.78)}, {xz(0, 0.02), xz(0.01, 0.97)},
	} {
		s.to = s.to.Sub(s.to.Sub(s.from).Unit().Scale(min(leaf, 0.8*s.from.Dist(s.to))))
		c.line(s.from, s.to, 0.006, 0.003, twigColour())
		all = append(all, s)
	}
	return all
}

// spray paints leaves of a length on alternate sides of each twig, at a spacing and an angle, with one at
// its end. They are lighter towards the tips.
func (c *canvas) spray(length, spacing, angle float64, leaf func(base, tip geom.Vec2, tone float64)) {
	for _, s := range c.shoots(length) {
		way, n := s.to.Sub(s.from).Unit(), int(s.from.Dist(s.to)/spacing)+2
		for i := range n {
			t, turn := fraction(i+1, n+1), angle*c.between(0.6, 1.25)*float64(1-2*(i%2))
			if i == n-1 {
				turn *= 0.15
			}
			base := s.from.Lerp(s.to, t)
			tip := base.Add(way.Rotate(turn).Scale(length * c.between(0.8, 1.1)))
			if c.holds(tip, 0.01) && c.holds(base.Lerp(tip, 0.6), 0.3*length) {
				leaf(base, tip, min(0.55+0.3*tip.Dist(xz(0, 0.15))+c.between(0, 0.4), 1))
			}
		}
	}
}

// simpleLeaf returns a painter of leaves of a shape, whose half width is a share of their length.
func (c *canvas) simpleLeaf(halfWidth float64, shape outline) func(base, tip geom.Vec2, tone float64) {
	return func(base, tip geom.Vec2, tone float64) {
		c.raised(base, tip, halfWidth*base.Dist(tip), shape, leafInk(tone))
	}
}

func (c *canvas) ovalSpray() { c.spray(0.185, 0.06, 0.9, c.simpleLeaf(0.3, ovate)) }

func (c *canvas) smallSpray() {
	c.spray(0.12, 0.026, 1.05, func(base, tip geom.Vec2, tone float64) {
		c.simpleLeaf(0.37, ovate)(base.Lerp(tip, c.between(0, 0.3)), tip, tone)
	})
}

func (c *canvas) lobedSpray() {
	c.spray(0.165, 0.05, 0.95, c.simpleLeaf(0.34, func(t float64) float64 {
		return obovate(t) * (0.66 + 0.34*math.Abs(math.Sin(4*math.Pi*t)))
	}))
}

func (c *canvas) palmateSpray() {
	c.spray(0.16, 0.055, 1.05, func(base, tip geom.Vec2, tone float64) {
		heart := base.Lerp(tip, 0.35)
		for _, turn := range []float64{-1.5, 1.5, -0.72, 0.72, 0} {
			lobe := tip.Sub(heart).Rotate(turn).Scale(1 - 0.22*math.Abs(turn))
			c.simpleLeaf(0.26, pointed)(heart.Sub(lobe.Scale(0.15)), heart.Add(lobe), tone)
		}
	})
}

func (c *canvas) whorledSpray() {
	const length, leaves = 0.2, 7
	for _, s := range append(c.shoots(length), shoot{xz(0, 0.3), middle()}) {
		way := s.to.Sub(s.from).Unit()
		for i := range leaves {
			tip := s.to.Add(way.Rotate(float64(i)*goldenAngle + c.between(-0.2, 0.2)).Scale(length * c.between(0.8, 1.05)))
			if c.holds(tip, 0.015) {
				c.simpleLeaf(0.19, pointed)(s.to, tip, min(0.55+0.3*s.to.Z+c.between(0, 0.3), 1))
			}
		}
	}
}

func (c *canvas) featherySpray() {
	c.spray(0.18, 0.055, 0.9, c.simpleLeaf(0.27, func(t float64) float64 {
		return elliptic(t) * (0.15 + 0.85*math.Sqrt(math.Abs(math.Sin(6*math.Pi*t))))
	}))
}

func (c *canvas) needleSpray() { c.spray(0.15, 0.011, 0.72, c.simpleLeaf(0.055, tapering)) }

// firSpray paints a flat bough, whose twigs are thick with short needles.
func (c *canvas) firSpray() {
	const pairs = 10
	brush := func(from, to geom.Vec2, tone float64) {
		way, n := to.Sub(from).Unit(), int(from.Dist(to)/0.006)+2
		c.stroke(from, to, 0.02, tapering, leafInk(0.7*tone))
		for i := range n {
			t := fraction(i, n)
			base := from.Lerp(to, t)
			tip := base.Add(way.Rotate(c.between(0.4, 0.85) * float64(1-2*(i%2))).Scale(0.058 - 0.02*t))
			c.stroke(base, tip, 0.005, tapering, leafInk(tone*(0.62+0.3*t*t+c.between(0, 0.1))))
		}
	}
	for i := range 2 * pairs {
		from, way := xz(0, 0.04+0.76*fraction(i, 2*pairs)), xz(0.76*float64(1-2*(i%2)), 0.65)
		length := 0.05
		for c.holds(from.Add(way.Scale(length)), 0.045) {
			length += 0.01
		}
		if i < 4 { // these run beside the canvas's edge, and would cross it
			length = min(length, 0.25)
		}
		brush(from, from.Add(way.Scale(length*c.between(0.72, 1))), c.between(0.85, 1))
	}
	brush(xz(0, 0.02), xz(0, 0.94), 1)
}

// pinnate paints pairs of leaflets along a rib, each as long as the frond is wide there.
func (c *canvas) pinnate(pairs int, halfWidth, sweep float64, width, shape outline) {
	for i := range 2 * pairs {
		t := fraction(i, 2*pairs)
		base := xz(0, 0.08+0.8*t)
		tip := base.Add(xz(0.24*width(t)*c.between(0.88, 1)*float64(1-2*(i%2)), sweep*(0.4+0.6*t)+c.between(-0.008, 0.008)))
		c.stroke(base, tip, halfWidth*(0.5+0.5*width(t)), shape, leafInk(c.between(0.78, 1)))
	}
	c.line(xz(0, 0), xz(0, 0.95), 0.008, 0.002, texture.RGB{1, 0.95, 0.8})
}

func (c *canvas) palmFrond() {
	c.pinnate(30, 0.0115, 0.11, func(t float64) float64 { return math.Sin(math.Pi * (0.12 + 0.85*t)) }, tapering)
}

func (c *canvas) fernFrond() {
	toothed := func(t float64) float64 { return tapering(t) * (0.6 + 0.4*math.Abs(math.Sin(7*math.Pi*t))) }
	c.pinnate(15, 0.029, 0.08, func(t float64) float64 { return min(0.45+2.2*t, 1.35*(1.04-t), 1) }, toothed)
}

// paddleLeaf paints one great leaf, with a pale midrib, slanting veins and a few tears along them.
func (c *canvas) paddleLeaf() {
	const veins = 17
	shape := func(t float64) float64 { return math.Sqrt(elliptic(t)) * min(1, 0.3+3.2*t, 0.3+3.2*(1-t)) }
	c.stroke(xz(0, 0), xz(0, 1), 0.24, shape, func(along, across float64) texture.RGB {
		vein := int(veins * (along - 0.1*math.Abs(across) + 1))
		return leafInk(0.8+0.08*float64(vein%2)+0.12*math.Abs(across))(1, 1)
	})
	for i := range c.alphas {
		along, across := 1-float64(i/c.width)/float64(c.height), 2*(float64(i%c.width)+0.5)/float64(c.width)-1
		vein, within := math.Modf(veins * (along - 0.1*math.Abs(across) + 1))
		if depth := texture.Hash(1, int(vein), int(math.Copysign(1, across))); depth < 0.22 {
			gape := 0.22 * (math.Abs(across) - 0.2 - 2*depth)
			c.alphas[i] = min(c.alphas[i], texture.Clamp(0.5+8*(math.Abs(within-0.5)-gape)))
		}
	}
	c.line(xz(0, 0), xz(0, 0.97), 0.014, 0.003, texture.Grey(1))
}

// strands paints the hanging twigs of a willow.
func (c *canvas) strands(inLeaf bool) {
	const count, steps = 6, 24
	for i := range count {
		spread, length := 0.38*(fraction(i, count)-0.5), 0.62+0.3*texture.Hash(2, i, 0)
		at := func(k int) geom.Vec2 {
			t := fraction(k, steps)
			return xz(spread*math.Sqrt(min(2.5*t, 1))+0.01*math.Sin(7*t+float64(i)), length*t)
		}
		for k := 1; k < steps; k++ {
			if !inLeaf {
				c.line(at(k-1), at(k), 0.006, 0.006, texture.Grey(0.9))
				continue
			}
			c.line(at(k-1), at(k), 0.003, 0.003, texture.Grey(0.6))
			tip := at(k).Add(xz(0, 0.085).Rotate(c.between(0.2, 0.65) * float64(1-2*(k%2))))
			c.simpleLeaf(0.16, pointed)(at(k), tip, c.between(0.7, 1))
		}
	}
}

// grass paints a fan of blades that curve apart.
func (c *canvas) grass() {
	const blades, steps = 21, 8
	for i := range blades {
		_, order := math.Modf(float64(i) * goldenAngle / (2 * math.Pi))
		lean, tone := 2*order-1, c.between(0.72, 1)
		at, length := xz(0, 0.01), (0.97-0.34*math.Sqrt(math.Abs(lean)))*c.between(0.8, 1)
		for k := range steps {
			t := fraction(k, steps+1)
			next := at.Add(xz(0, length/steps).Rotate(lean * (0.36 + 0.62*t)))
			c.line(at, next, 0.0135*tapering(t), 0.0135*tapering(t+1.0/steps)+0.001, leafInk(tone*(0.75+0.25*t))(1, 1))
			at = next
		}
	}
}

// twigs paints a bare branch that forks again and again.
func (c *canvas) twigs() {
	var grow func(from, way geom.Vec2, length, thick, hand float64)
	grow = func(from, way geom.Vec2, length, thick, hand float64) {
		const thinnest, shortest = 0.0052, 0.068
		to := from.Add(way.Scale(length))
		if length < shortest || !c.holds(to, 0.01) {
			return
		}
		c.line(from, to, thick, max(0.78*thick, thinnest), texture.Grey(0.85))
		grow(to, way.Rotate(-hand*c.between(0.05, 0.3)), length*c.between(0.8, 0.9), max(0.78*thick, thinnest), -hand)
		grow(to, way.Rotate(hand*c.between(0.5, 0.85)), length*c.between(0.62, 0.8), max(0.6*thick, thinnest), -hand)
	}
	grow(xz(0, 0.01), xz(0, 1), 0.2, 0.014, 1)
}

// snow paints a patch that breaks into crumbs at its edge.
func (c *canvas) snow() {
	packed(60, 0.9*roundRadius, func(at geom.Vec2, out float64) {
		if c.between(0.6, 1.15) > out {
			c.disc(at.Add(xz(c.between(-0.02, 0.02), 0)), 0.1-0.07*out*out, flat(texture.Grey(1)))
		}
	})
}
