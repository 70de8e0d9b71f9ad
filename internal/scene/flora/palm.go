package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

func (p *plant) palm() {
	lean := heading(p.between(0, 2*math.Pi), 0).Scale(p.species.Stem * p.height * p.between(0.3, 0.75))
	length := 1.25 * (p.radius - 0.5*lean.Len())
	head := lean.Add(rise(p.height - 0.55*length))
	path := curve(p.root(), lean.Scale(0.85).Add(rise(0.4*head.Y)), head, p.count(3, 6, 10))
	girth := taper(0.028*p.height, 0.019*p.height, len(path))
	girth[0] *= 1.6
	girth[len(girth)-1] *= 1.35 // the stubs of old fronds
	tube(p.bark(ringed), path, p.count(5, 7, 12), girth...)

	fronds := p.count(14, 19, 24)
	for i := range fronds {
		age := fraction(i, fronds)
		path := arch(head, p.around(i), 1.25-1.25*age, p.between(1.5, 1.9)-0.55*age, length*p.between(0.88, 1.05), p.count(3, 5, 8))
		frond := strap{path, length * p.measure(0.23, 0.2, 0.18), 0.45 + 0.55*age, p.between(-0.35, 0.35)}
		frond.draw(p, p.foliage(palmFrond), rise(0.3), 0.55-0.4*age, 1.25-0.6*age)
		p.snowOnFrond(frond)
	}
	if p.flowers() && p.detail > Coarse {
		g, size := newSphere(p.count(1, 2, 3)), 0.017*p.height
		for i := range 4 {
			spheroid(p.fruit(), g, head.Add(heading(p.around(i), -0.8).Scale(2.4*size)), size, 1.15*size)
		}
	}
}

func (p *plant) fern() {
	const tall = 0.6 // m, past which it has the stiff fronds of a cycad
	fronds, steps, leaf, fold := p.count(6, 8, 12), p.count(2, 3, 4), fernFrond, p.measure(0, 0, 0.2)
	if p.height > tall {
		fronds, steps, leaf, fold = p.count(10, 14, 20), p.count(3, 4, 6), palmFrond, p.measure(0, -0.3, -0.3)
	}
	for i := range fronds {
		age := fraction(i, fronds)
		length := 1.5 * p.height * p.between(0.85, 1.1)
		path := arch(p.root().Scale(0.3), p.around(i), 1.3-0.65*age, p.between(1.3, 1.7), length, steps)
		frond := strap{path, length * p.measure(0.21, 0.19, 0.16), fold, p.between(-0.25, 0.25)}
		frond.draw(p, p.foliage(leaf), rise(0.3), 0.3, 1.3-0.4*age)
		p.snowOnFrond(frond)
	}
}

func (p *plant) paddles() {
	pen := p.bark(smooth)
	n := p.count(6, 8, 11)
	for i := range n {
		age, bearing := fraction(i, n), p.around(i)
		pitch := 1.5 - 0.38*age
		stalk := arch(p.root().Scale(0.5), bearing, pitch+0.05, 0.2, p.height*(0.62-0.3*age)*p.between(0.9, 1.1), 1)
		tube(pen, stalk, p.count(3, 3, 6), 0.03*p.height, 0.006*p.height)
		length := p.height * p.between(0.55, 0.7)
		path := arch(stalk[1], bearing, pitch-0.25-0.25*age, p.between(1.1, 1.7), length, p.count(3, 4, 8))
		leaf := strap{path, 0.21 * length, p.measure(0, -0.25, -0.25), p.between(-0.4, 0.4)}
		leaf.draw(p, p.foliage(paddleLeaf), rise(0.3), 0.6-0.3*age, 1.2-0.35*age)
		p.snowOnFrond(leaf)
	}
}

func (p *plant) rosette() {
	n, steps := p.count(10, 18, 26), p.count(2, 3, 5)
	if p.height < 0.5 {
		n, steps = p.count(5, 8, 13), 2
	}
	for i := range n {
		age := fraction(i, n)
		length := 1.05 * p.height * p.between(0.88, 1.05)
		path := arch(p.root().Scale(0.3), p.around(i), 1.45-1.05*age, 0.35*age, length, steps)
		p.blade(path, 0.55, 1.15-0.3*age, func(t float64) float64 { return 0.125 * length * math.Sin(math.Pi*(0.2+0.76*t)) })
	}
}

func (p *plant) yucca() {
	const heads = 8
	spike, turn := 0.15*p.height, p.between(0, 2*math.Pi)
	var tips []geom.Vec3
	for i := range heads {
		way := spiral(rise(1), i, heads, 0.1, turn).Scale(p.between(0.8, 1.05))
		tips = append(tips, way.Plan().Scale(p.radius).At(p.clear+spike+way.Y*(p.height-p.clear-2*spike)))
	}
	girth := p.stoutness(0.04)
	s := p.newSkeleton(girth, heads, 0.45)
	s.extend(p.bole(rise(p.clear+girth), girth, heads), tips)
	for i, l := range s.limbs {
		// Its limbs are thatched with dead leaves, so they don't taper.
		for k := range l.girth {
			s.limbs[i].girth[k] = max(l.girth[k], 0.55*girth)
		}
	}
	s.draw(p.bark(furrowed), 1)
	for _, l := range s.limbs {
		p.burst(l.path[len(l.path)-1], tangent(l.path, len(l.path)-1), spike)
	}
}

// burst adds a ball of spiky leaves at the end of a limb.
func (p *plant) burst(heart, way geom.Vec3, length float64) {
	n, turn := p.count(6, 10, 16), p.between(0, 2*math.Pi)
	for i := range n {
		out := spiral(way, i, n, -0.55, turn)
		fan := card{base: heart, tip: heart.Add(out.Scale(length)), face: p.randomDirection().Add(rise(1)), width: 1.2, fold: 0.15}
		p.blades(fan.over(p.floor()), 0.8+0.3*out.Y)
	}
}
