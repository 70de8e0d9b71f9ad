package flora

import (
	"cmp"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// rising shades a card from dark at its base to some light at its tip. Its normal leans skywards.
func (p *plant) rising(c card, light float64) shading {
	return func(at, face geom.Vec3) (geom.Vec3, texture.RGB) {
		return face.Add(rise(0.5)), p.shade(light * (0.25 + 0.85*at.Dist(c.base)/c.tip.Dist(c.base)))
	}
}

// blades adds a card of grass.
func (p *plant) blades(c card, light float64) { c.draw(p.foliage(grassBlades), p.rising(c, light)) }

// sheaf adds n fans of blades that rise from a small patch of ground and splay by up to an angle.
func (p *plant) sheaf(n int, splay, width float64) {
	for i := range n {
		out, bearing := math.Sqrt(fraction(i, n)), p.around(i)
		foot := heading(bearing+p.between(-1, 1), 0).Scale(0.2 * out * p.radius).Add(p.root().Scale(0.7))
		way := heading(bearing, math.Pi/2-0.08-splay*out).Scale(p.height * p.between(0.95, 1.15))
		face := heading(bearing+math.Pi+p.between(-0.7, 0.7), 0.3)
		p.blades(card{base: foot, tip: foot.Add(way), face: face, width: width, fold: 0.16}, p.between(0.85, 1.15))
	}
}

func (p *plant) tuft() { p.sheaf(p.count(5, 7, 10), 0.65, 1) }

func (p *plant) rushes() {
	p.sheaf(p.count(4, 6, 8), 0.3, 0.62)
	if !p.flowers() {
		return
	}
	// Dark heads are the velvet spikes of bulrushes, and bright ones are flowers or tufts of seed.
	const dark = 0.25 // in linear light
	colour, _ := p.bloom()
	c := texture.Linear(colour)
	for i := range p.count(2, 3, 5) {
		head := heading(p.around(i), 0).Scale(p.radius * p.between(0.2, 0.7)).Add(rise(p.height * p.between(0.75, 1)))
		p.stalk(head)
		if max(c[0], c[1], c[2]) < dark && p.species.Flower == "" {
			p.spike(seedSpike, head.Sub(rise(0.1*p.height)), head.Add(rise(0.14*p.height)), 0.026*p.height)
		} else {
			p.head(cmp.Or(p.species.Flower, theme.Mophead), head, head.Plan().Unit().Scale(0.5).At(1).Unit(), 0.075*p.height)
		}
	}
}

// stalk adds the stem of a flower.
func (p *plant) stalk(head geom.Vec3) {
	p.ribbon([]geom.Vec3{head.Plan().Scale(0.3).At(p.root().Y), head.Add(rise(0.01 * p.height))}, 0.004+0.012*p.height, 0.2, 0.7)
}

// spike adds two crossed cards of a long sprite.
func (p *plant) spike(s sprite, base, tip geom.Vec3, halfWidth float64) {
	way := tip.Sub(base).Unit()
	x, y := basis(way)
	turn, pen := p.between(0, math.Pi), p.petals(s)
	for i := range 2 {
		sin, cos := math.Sincos(turn + float64(i)*math.Pi/2)
		right := x.Scale(cos).Add(y.Scale(sin))
		corner := func(at geom.Vec3, across, v float64) uint32 {
			normal := right.Cross(way).Add(right.Scale(0.5 * across)).Add(way.Scale(0.3))
			return pen.Vertex(at.Add(right.Scale(across*halfWidth)), normal, mesh.UV{U: 0.5 + across/2, V: v})
		}
		pen.Quad(corner(base, -1, 1), corner(base, 1, 1), corner(tip, 1, 0), corner(tip, -1, 0))
	}
}

// cushion adds a low mound of n sprays of leaves. With no flowers over it, it has more.
func (p *plant) cushion(n int, height float64) {
	if !p.flowers() {
		n, height = n+2, 0.85*p.height
	}
	for i := range n {
		out, bearing := 0.5+0.5*fraction(i, n), p.around(i)
		tip := heading(bearing, 0).Scale(out * p.radius).Add(rise(height * (1.5 - out) * p.between(0.9, 1.2)))
		c := card{base: heading(bearing, 0).Scale(-0.15 * p.radius).Add(p.root().Scale(0.4)), tip: tip, face: rise(1), width: 0.95, fold: 0.1}
		if p.dormant {
			c.draw(p.foliage(bareTwigs), plainly)
		} else {
			c.draw(p.sprays(), p.rising(c, p.between(0.8, 1.1)))
			p.nursery.snowOnCard(&p.builder, c)
		}
	}
}

func (p *plant) daisies() {
	p.cushion(p.count(3, 5, 7), 0.6*p.height)
	if !p.flowers() {
		return
	}
	n := p.count(5, 9, 14)
	for i := range n {
		out, bearing := math.Sqrt((float64(i)+0.3)/float64(n)), p.around(i)
		head := heading(bearing, 0).Scale(0.8 * out * p.radius).Add(rise(p.height * (1 - 0.35*out*out) * p.between(0.8, 1)))
		p.stalk(head)
		face := heading(bearing, 1.45-0.7*out)
		across, _ := basis(face)
		across = across.Scale(p.height * p.between(0.16, 0.21) * p.measure(1.35, 1.08, 1))
		bloom := card{base: head.Sub(across), tip: head.Add(across), face: face, width: 1, fold: -0.08}
		bloom.moved(rise(0.02*p.height)).draw(p.petals(sprite(cmp.Or(p.species.Flower, theme.Flower(daisyHead)))), plainly)
	}
}

func (p *plant) spires() {
	p.cushion(p.count(3, 5, 8), 0.5*p.height)
	if !p.flowers() {
		return
	}
	n := p.count(3, 5, 7)
	for i := range n {
		out := math.Sqrt((float64(i) + 0.2) / float64(n))
		tip := heading(p.around(i), 0).Scale(0.7 * out * p.radius).Add(rise(p.height * (1 - 0.3*out) * p.between(0.88, 1.05)))
		foot := tip.Plan().Scale(0.3).At(p.root().Y)
		p.stalk(foot.Lerp(tip, 0.8))
		p.spike(flowerSpike, foot.Lerp(tip, 0.45), tip, p.height*p.measure(0.11, 0.1, 0.09))
	}
}
