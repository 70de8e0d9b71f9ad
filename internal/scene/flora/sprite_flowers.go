package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// golden is the eye of a flower. Its petals' colour multiplies it.
func golden() texture.RGB { return texture.RGB{0.95, 0.62, 0.06} }

// floret paints a flower whose petals pale from its throat. fullness is a petal's half width over its length.
func (c *canvas) floret(centre geom.Vec2, radius float64, petals int, fullness, tone float64, throat texture.RGB) {
	turn := c.between(0, 2*math.Pi)
	c.shade(centre.Sub(xz(0, 1.1*radius)), centre.Add(xz(0, 1.1*radius)), 1.1*radius, elliptic)
	for i := range petals {
		tip := centre.Add(xz(0, radius*c.between(0.92, 1)).Rotate(turn + 2*math.Pi*float64(i)/float64(petals)))
		own := tone * c.between(0.92, 1)
		c.stroke(centre, tip, fullness*radius, obovate, func(along, _ float64) texture.RGB {
			return throat.Mix(texture.Grey(1), texture.Step(0.1, 0.6, along)).Scale(own)
		})
	}
}

// packed visits n places that fill a circle round the middle of a canvas, from the outermost. out is the
// share of the way to its rim.
func packed(n int, radius float64, visit func(at geom.Vec2, out float64)) {
	for i := n - 1; i >= 0; i-- {
		out := math.Sqrt(fraction(i, n))
		visit(middle().Add(xz(0, radius*out).Rotate(float64(i)*goldenAngle)), out)
	}
}

func (c *canvas) truss() {
	const radius = 0.1
	packed(15, roundRadius-radius, func(at geom.Vec2, out float64) {
		c.floret(at, radius, 5, 0.38, c.between(0.92, 1)-0.08*out, texture.RGB{0.62, 0.36, 0.4})
	})
}

func (c *canvas) mophead() {
	const radius = 0.066
	c.disc(middle(), roundRadius-1.5*radius, flat(texture.Grey(0.5)))
	packed(52, roundRadius-radius, func(at geom.Vec2, out float64) {
		c.floret(at, radius, 4, 0.48, c.between(0.8, 1)-0.08*out, texture.Grey(0.72))
	})
}

func (c *canvas) trumpet() {
	c.floret(middle(), roundRadius, 5, 0.44, 1, texture.RGB{0.4, 0.08, 0.12})
	pistil := middle().Add(xz(0.05, 0.1))
	c.line(middle(), pistil, 0.012, 0.01, texture.Grey(1))
	c.disc(pistil, 0.028, flat(texture.RGB{1, 1, 0.3}))
}

func (c *canvas) berries() {
	const radius = 0.062
	packed(15, roundRadius-1.3*radius, func(at geom.Vec2, _ float64) {
		c.disc(at.Add(xz(c.between(-0.015, 0.015), 0)), radius, func(along, across float64) texture.RGB {
			return texture.Grey(1 - 0.4*math.Hypot(2*along-1.3, across-0.3))
		})
	})
}

func (c *canvas) daisy() {
	c.floret(middle(), roundRadius, 12, 0.16, 1, texture.Grey(0.75))
	c.disc(middle(), 0.095, func(along, _ float64) texture.RGB { return golden().Scale(0.75 + 0.25*along) })
}

func (c *canvas) blossomSpray() {
	c.spray(0.125, 0.03, 1.3, func(base, tip geom.Vec2, tone float64) {
		radius := c.between(0.04, 0.054)
		c.floret(base.Lerp(tip, c.between(0.15, 0.62)), radius, 5, 0.46, 0.5+0.5*tone, texture.RGB{0.85, 0.5, 0.55})
	})
}

// spike paints whorls of small flowers, which dwindle to buds at the top.
func (c *canvas) spike() {
	const whorls = 11
	c.line(xz(0, 0), xz(0, 0.95), 0.02, 0.01, texture.Grey(0.45))
	for i := range whorls {
		t := fraction(i, whorls)
		size := min(0.85+t, 1.28-t, 1)
		across := []float64{-1, 1, 0}
		if i%2 == 1 {
			across = []float64{-1.15, 1.15, -0.42, 0.42}
		}
		for _, side := range across {
			base := xz(0.08*side*size, 0.05+0.86*t*(1.25-0.25*t)+c.between(-0.012, 0.012))
			tone := c.between(0.82, 1)
			c.raised(base, base.Add(xz(0.11*side, 0.11-0.06*math.Abs(side)).Scale(size)), 0.04*size, obovate, func(along, _ float64) texture.RGB {
				return texture.Grey(tone * (0.7 + 0.4*along))
			})
		}
	}
}

func (c *canvas) cattail() {
	c.line(xz(0, 0), xz(0, 0.98), 0.025, 0.012, texture.Grey(1))
	c.stroke(xz(0, 0.03), xz(0, 0.76), 0.2, func(t float64) float64 { return math.Sqrt(elliptic(t)) }, func(_, across float64) texture.RGB {
		return texture.Grey(1 - 0.35*across*across)
	})
}
