package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// newCrown returns a tree's crown, as yet with no clusters.
func (p *plant) newCrown(sweep float64) *crown {
	c := &crown{heart: rise(p.clear + 0.34*(p.height-p.clear)), cards: [3]int{2, 4, 7}, sweep: sweep}
	if p.nursery.distant {
		c.cards[Coarse] = 1
	}
	return c
}

// forked adds a trunk that divides where the crown starts, and goes on dividing to reach each twig.
func (p *plant) forked(stoutness, crooked float64, twigs []geom.Vec3) {
	girth := p.stoutness(stoutness)
	s := p.newSkeleton(girth, len(twigs), crooked)
	crotch := heading(p.between(0, 2*math.Pi), 0).Scale(0.6 * girth).Add(rise(max(p.clear-0.4*p.species.Stem*p.height, 0.7*p.clear, girth)))
	s.extend(p.bole(crotch, girth, len(twigs)), twigs)
	p.drawWood(s, p.bark(furrowed))
}

// leader adds a trunk that runs on to the last of some groups of twigs, with a bough to each of the others.
// The groups go from the lowest. climb is the gradient of a bough.
func (p *plant) leader(pen mesh.Pen, stoutness, climb float64, groups [][]geom.Vec3) {
	left := len(groups) * len(groups[0])
	girth := p.stoutness(stoutness)
	s := p.newSkeleton(girth, left, 0.15)
	lean := centroid(groups[len(groups)-1]).Plan().Scale(1 / p.height)
	trunk := p.bole(lean.Scale(0.3*p.clear).At(max(p.clear, 0.1*p.height)), girth, left)
	for _, twigs := range groups[:len(groups)-1] {
		aim := centroid(twigs)
		level := max(aim.Y-climb*aim.Plan().Len(), trunk.path[len(trunk.path)-1].Y+0.02*p.height)
		fork := lean.Scale(level * level / p.height).Add(heading(p.between(0, 2*math.Pi), 0).Plan().Scale(0.3 * girth)).At(level)
		s.sprout(fork, aim.Sub(fork).Plan().Unit().At(0.5), twigs)
		left -= len(twigs)
		trunk.path, trunk.girth = append(trunk.path, fork), append(trunk.girth, 0.95*s.girthFor(left))
	}
	top := groups[len(groups)-1]
	s.extend(s.stepped(trunk, rise(1), top), top)
	p.drawWood(s, pen)
}

// drawWood adds as much of a skeleton as shows at the level of detail, which is more if it is bare.
func (p *plant) drawWood(s *skeleton, pen mesh.Pen) {
	leastTips := p.count(6, 3, 1)
	if p.dormant {
		leastTips = p.count(2, 1, 1)
	}
	if p.nursery.distant {
		leastTips *= 3
	}
	s.draw(pen, leastTips)
}

// boughs spreads n lobes of some share of the radius over a dome, down to the sine of a pitch.
func (p *plant) boughs(c *crown, n int, share, lowest float64) (lobes []lobe) {
	turn := p.between(0, 2*math.Pi)
	for i := range n {
		way := spiral(rise(1), i, n, lowest, turn+p.between(-0.3, 0.3))
		radius, out := share*p.radius*p.between(0.82, 1.18), p.between(0.82, 1.12)
		tallness := min(0.8, (p.height-p.clear)/(3*radius))
		reach := way.Plan().Scale(p.radius - radius).At(way.Y * (p.height - c.heart.Y - radius*tallness))
		lobes = append(lobes, lobe{c.heart.Add(reach.Scale(out)), radius, tallness})
	}
	return lobes
}

func (p *plant) broadleaf() {
	c := p.newCrown(-0.2)
	var twigs []geom.Vec3
	for _, l := range p.boughs(c, 10, 0.345, -0.6) {
		twigs = append(twigs, p.fill(c, l, 5, 0.54)...)
	}
	p.forked(0.03, 0.3, twigs)
	p.clothe(c)
}

// tiered spreads n lobes up a crown, and returns the twigs of each. spread gives the share of the radius
// that the crown has at each share of its height.
func (p *plant) tiered(c *crown, n int, share, tallness float64, spread outline) (groups [][]geom.Vec3) {
	for i := range n {
		t := fraction(i, n)
		radius := share * p.radius * (0.62 + 0.38*spread(t)) * p.between(0.88, 1.12)
		tall := min(tallness, (p.height-p.clear)/(4*radius))
		out := max(spread(t)*p.radius-radius, 0.08*p.radius) * p.between(0.85, 1.1)
		level := p.clear + radius*tall + t*(p.height-p.clear-2*radius*tall)
		groups = append(groups, p.fill(c, lobe{heading(p.around(i), 0).Scale(out).Add(rise(level)), radius, tall}, 4, 0.6))
	}
	return groups
}

func (p *plant) slender() {
	c := p.newCrown(-0.9)
	groups := p.tiered(c, 10, 0.42, 1.15, func(t float64) float64 { return math.Sin(math.Pi * (0.3 + 0.62*t)) })
	p.leader(p.bark(banded), 0.016, 0.9, groups)
	p.clothe(c)
}

func (p *plant) column() {
	c := p.newCrown(1.5)
	groups := p.tiered(c, 12, 0.66, 1.6, func(t float64) float64 { return math.Sin(math.Pi * (0.26 + 0.68*t)) })
	p.leader(p.bark(furrowed), 0.015, 2.6, groups)
	p.clothe(c)
}

func (p *plant) umbrella() {
	const lobes = 9
	c := p.newCrown(0)
	c.heart.Y = p.clear + 0.2*(p.height-p.clear)
	var twigs []geom.Vec3
	for i := range lobes {
		out, radius := math.Sqrt(fraction(i, lobes)), p.radius*p.between(0.32, 0.42)
		tallness := min(0.5, (p.height-p.clear)/(4*radius))
		level := p.height - radius*tallness - (p.height-p.clear)*out*(0.34*out+p.between(0, 0.3))
		centre := heading(p.around(i), 0).Scale(out * (p.radius - radius)).Add(rise(level))
		twigs = append(twigs, p.fill(c, lobe{centre, radius, tallness}, 5, 0.55)...)
	}
	p.forked(0.028, 0.35, twigs)
	p.clothe(c)
}

func (p *plant) weeping() {
	c := &crown{heart: rise(max(0.55*p.height, p.clear))}
	var twigs []geom.Vec3
	for _, l := range p.boughs(c, 8, 0.3, -0.1) {
		l.centre = l.centre.Plan().Scale(0.85).At(l.centre.Y)
		twigs = append(twigs, p.fill(c, l, 4, 0.5)...)
	}
	p.forked(0.036, 0.3, twigs)
	for _, own := range c.clusters {
		p.curtain(own)
	}
}

// curtain hangs strands from the end of a twig. They arch out and then fall.
func (p *plant) curtain(own cluster) {
	pen, light := p.twigs, 1.0
	s := bareStrand
	if !p.dormant {
		pen, s, light = p.foliage, leafyStrand, 0.3+0.4*own.centre.Y/p.height+own.tone
	}
	n := p.count(2, 3, 4)
	for i := range n {
		out := heading(own.centre.Plan().Angle()+(float64(i)-float64(n-1)/2)*4.4/float64(n)+p.between(-0.3, 0.3), 0)
		drop := min(p.height*p.between(0.36, 0.62), own.centre.Y-p.clear)
		reach := out.Scale(own.radius * p.between(1, 1.6))
		path := curve(own.centre, own.centre.Add(reach).Add(rise(0.22*drop)), own.centre.Add(reach).Sub(rise(drop)), p.count(2, 3, 4))
		strap{path: path, halfWidth: own.radius * p.measure(1.05, 0.85, 0.72)}.draw(p, pen(s), rise(0.5), light+0.25, light)
	}
}

func (p *plant) bush() {
	const clusters, stems = 16, 5
	c := &crown{heart: rise(0.3 * p.height), cards: [3]int{2, 4, 7}, sweep: 0.5}
	turn, size := p.between(0, 2*math.Pi), math.Sqrt(p.radius*(p.radius+2*p.height)/3)
	var groups [stems][]geom.Vec3
	for i := range clusters {
		way := spiral(rise(1), i, clusters, -0.02, turn+p.between(-0.25, 0.25))
		radius := min(0.255*size*p.between(0.78, 1.22), 0.7*p.radius, 0.4*p.height)
		reach := way.Plan().Scale(p.radius - radius).At(way.Y * (p.height - c.heart.Y - radius))
		centre := c.heart.Add(reach.Scale(p.between(0.72, 1.14)))
		c.clusters = append(c.clusters, cluster{centre, way, radius, 0.9, p.between(-0.12, 0.12)})
		stem := cycle(int(math.Floor(way.Plan().Angle()/(2*math.Pi)*stems)), stems)
		groups[stem] = append(groups[stem], centre)
	}
	s := p.newSkeleton(0.05*p.height, clusters, 0.25)
	for _, twigs := range groups {
		if len(twigs) > 0 {
			s.sprout(centroid(twigs).Plan().Scale(0.08).At(p.root().Y), rise(1.5), twigs)
		}
	}
	leastTips := p.count(4, 2, 1)
	if p.dormant {
		leastTips = p.count(2, 1, 1)
	}
	s.draw(p.bark(smooth), leastTips)
	p.clothe(c)
	if !p.dormant {
		// Dark leaves in its heart keep the gaps from showing bright lawn.
		p.puff(c, cluster{rise(0.32 * p.height), rise(1), 0.36 * min(p.radius, p.height), 1, -0.4}, p.count(1, 2, 3), p.sprays(), p.shade)
	}
}
