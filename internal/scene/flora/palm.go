package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

func (p *plant) palm() {
	lean := heading(p.between(0, 2*math.Pi), 0).Scale(p.species.Stem * p.height * p.between(0.3, 0.75))
	length := 1.25 * (p.radius - 0.5*lean.Len())
	head := lean.Add(rise(p.height - 0.55*length))
	path := curve(p.root(), lean.Scale(0.85).Add(rise(0.4*head.Y)), head, p.count(2, 4, 7))
	girth := taper(0.028*p.height, 0.019*p.height, len(path))
	girth[0] *= 1.6
	tube(p.bark(ringed), path, p.count(4, 5, 8), girth...)

	fronds := p.count(10, 16, 22)
	for i := range fronds {
		age := fraction(i, fronds)
		path := arch(head, p.around(i), 1.35-1.35*age, p.between(1.2, 1.6)-0.3*age, length*p.between(0.88, 1.05), p.count(3, 9, 16))
		for k := range path {
			path[k].Y = max(path[k].Y, p.clear)
		}
		p.frond(path, length*p.measure(0.3, 0.26, 0.23), 0.3+0.35*age, 1.15-0.6*age)
	}
	if pen, ok := p.blooms(); ok && p.detail == Fine {
		g, size := newSphere(2), 0.02*p.height
		for i := range 3 {
			spheroid(pen, g, head.Add(heading(p.around(i), -0.7).Scale(1.8*size)), size, 1.15*size)
		}
	}
}

func (p *plant) fern() {
	fronds, steps := p.count(5, 7, 9), p.count(2, 3, 7)
	if p.height > 0.6 {
		fronds, steps = p.count(8, 13, 18), p.count(3, 7, 12)
	}
	for i := range fronds {
		age := fraction(i, fronds)
		length := 1.5 * p.height * p.between(0.85, 1.1)
		path := arch(p.root().Scale(0.3), p.around(i), 1.3-0.65*age, p.between(1.3, 1.7), length, steps)
		p.frond(path, length*p.measure(0.26, 0.2, 0.17), 0.12, 1.15-0.4*age)
	}
}

func (p *plant) paddles() {
	pen := p.bark(smooth)
	n := p.count(5, 7, 11)
	for i := range n {
		age, bearing := fraction(i, n), p.around(i)
		pitch := 1.5 - 0.38*age
		stalk := arch(p.root().Scale(0.5), bearing, pitch+0.05, 0.2, p.height*(0.62-0.3*age)*p.between(0.9, 1.1), 1)
		if p.detail > Coarse {
			tube(pen, stalk, 3, 0.03*p.height, 0.008*p.height)
		} else {
			p.ribbon(stalk, 0.03*p.height, 0.2, 0.5)
		}
		length := p.height * p.between(0.55, 0.7)
		path := arch(stalk[1], bearing, pitch-0.25-0.25*age, p.between(1.1, 1.7), length, p.count(2, 4, 7))
		p.blade(path, 0.28, 1.1-0.35*age, func(t float64) float64 { return 0.2 * length * math.Sqrt(math.Sin(math.Pi*t)) })
	}
}

func (p *plant) rosette() {
	n, steps := p.count(8, 16, 26), p.count(2, 2, 4)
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
	pen, girth := p.bark(furrowed), 0.042*p.height
	crotch := rise(p.clear + girth)
	p.trunk(pen, crotch.Add(rise(0.5*girth)), girth, 0.8*girth)
	arms, spike := 3+p.variant%2, 0.15*p.height
	for i := range arms {
		bearing := 2 * math.Pi * (float64(i) + p.between(-0.2, 0.2)) / float64(arms)
		elbow := crotch.Add(heading(bearing, p.between(0.55, 1.15)).Scale(p.height * p.between(0.2, 0.3)))
		for k := range p.count(1, 2, 2) {
			end := elbow.Add(heading(bearing+float64(2*k-1)*p.between(0.6, 1.4), p.between(0.5, 1.4)).Scale(p.height * p.between(0.16, 0.3)))
			path := []geom.Vec3{crotch.Sub(rise(girth)), elbow, end}
			p.branch(pen, path[k:], (0.75-0.15*float64(k))*girth, 0.5*girth)
			p.burst(end, end.Sub(elbow).Unit(), spike)
		}
	}
}

// burst adds a ball of spiky leaves at the end of a limb.
func (p *plant) burst(heart, way geom.Vec3, length float64) {
	n := p.count(14, 24, 60)
	x, y := basis(way)
	for i := range n {
		along := 0.98 - 1.6*fraction(i, n)
		sin, cos := math.Sincos(p.around(i))
		out := x.Scale(cos).Add(y.Scale(sin)).Scale(math.Sqrt(1 - along*along)).Add(way.Scale(along))
		p.ribbon([]geom.Vec3{heart, heart.Add(out.Scale(length))}, length*p.measure(0.26, 0.2, 0.13), 0.15, 0.75+0.35*along)
	}
}
