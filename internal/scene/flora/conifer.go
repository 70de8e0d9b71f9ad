package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A bough is one branch of a conifer's whorl.
type bough struct {
	base, tip geom.Vec3
	roll      float64 // how far it tilts to one side
	tone      float64
}

func (p *plant) conifer() {
	girth := p.stoutness(0.016)
	stem := p.bole(rise(max(p.clear, 0.15*p.height)), girth, 1)
	stem.path, stem.girth = append(stem.path, rise(0.96*p.height)), append(stem.girth, 0)
	p.trunk(p.bark(furrowed), stem.simplified(p.height*p.measure(0.06, 0.02, 0.001)*p.crudeness()))
	for _, b := range p.whorls() {
		p.bough(b, girth)
	}
	for i := range 2 { // the leading shoot
		p.needles(card{base: rise(0.84 * p.height), tip: rise(p.height), face: heading(float64(i)*math.Pi/2, 0), width: min(0.5, 4*p.radius/p.height)}, 0.1)
	}
}

// whorls returns a conifer's boughs. They hang low down, and lift towards the top.
func (p *plant) whorls() (all []bough) {
	tiers := 12
	if p.clear == 0 {
		tiers = 7
	}
	for i := range tiers {
		t := float64(i) / float64(tiers)
		n, turn := 7-int(3.5*t), p.between(0, 2*math.Pi)
		for k := range n {
			reach := p.radius * (0.1 + 0.9*portable.Pow(1-t, 0.85)) * p.between(0.84, 1.04)
			level := p.clear + (p.height-p.clear)*(0.02+0.88*t*(1.22-0.22*t)+p.between(-0.02, 0.02))
			drop := min(reach*(0.72-0.5*t*t)*p.between(0.8, 1.15), 0.97*p.height-level)
			out := heading(turn+2*math.Pi*(float64(k)+p.between(-0.2, 0.2))/float64(n), 0)
			all = append(all, bough{rise(level + drop), out.Scale(reach).Add(rise(level)), p.between(-0.3, 0.3), p.between(-0.12, 0.12)})
		}
	}
	return all
}

// bough adds one card, or close by a branch with a card at its end and one hanging to each side.
func (p *plant) bough(b bough, trunkGirth float64) {
	span := b.tip.Sub(b.base)
	side := span.Plan().Left().Unit().At(0)
	whole := card{base: b.base, tip: b.tip, face: rise(1).Add(side.Scale(b.roll)), width: 0.85, fold: 0.2, arch: p.measure(0, -0.05, -0.05)}
	if p.detail == Fine && p.clear > 0 || p.dormant && p.detail > Coarse {
		tube(p.bark(furrowed), []geom.Vec3{b.base, b.base.Lerp(b.tip, 0.8).Sub(rise(0.04 * span.Len()))}, 3, 0.25*trunkGirth*span.Len()/p.radius, 0)
	}
	if p.detail < Fine {
		p.needles(whole, b.tone)
		return
	}
	whole.base, whole.width = b.base.Lerp(b.tip, 0.2), 0.72
	p.needles(whole, b.tone)
	for _, hand := range []float64{-1, 1} {
		tip := b.base.Add(span.Scale(p.between(0.55, 0.7))).Add(side.Scale(0.36 * hand * span.Len())).Sub(rise(0.16 * span.Len()))
		p.needles(card{base: b.base.Lerp(b.tip, 0.05), tip: tip, face: rise(1).Add(side.Scale(0.8 * hand)), width: 0.75, fold: 0.16}, b.tone-0.08)
	}
}

// needles adds a card of a conifer, which is dark by the trunk and light at its tip.
func (p *plant) needles(c card, tone float64) {
	c = c.over(p.floor())
	p.nursery.snowOnCard(&p.builder, p.snowBearing(c))
	if p.dormant {
		c.draw(p.twigs(bareTwigs), plainly)
		return
	}
	c.draw(p.foliage(firSpray), func(at, face geom.Vec3) (geom.Vec3, texture.RGB) {
		along := at.Dist(c.base) / c.tip.Dist(c.base)
		return face.Add(at.Plan().Unit().Scale(0.55).At(0.1)), p.shade(0.05 + 0.9*along + 0.25*at.Y/p.height + tone)
	})
}

// snowBearing returns the part of a conifer's card on which snow lies, which is a narrow strip if it is bare.
func (p *plant) snowBearing(c card) card {
	share := 1.0
	if p.dormant {
		share = 0.16
	}
	c.base, c.width, c.fold = c.base.Lerp(c.tip, 0.18), share*c.width, share*c.fold
	return c
}
