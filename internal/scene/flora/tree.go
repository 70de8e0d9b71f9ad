package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// canopy returns a crown of broad leaves, at the scale of a tree.
func (p *plant) canopy(clumps []clump) crown {
	c := crown{
		clumps: clumps, detailMap: leafy, span: 1.4 + 0.22*p.height, cuts: p.count(2, 2, 3),
		sprigs: p.count(0, 55, 320), sprig: 0.15 + 0.036*p.height, slimness: 1.7,
	}
	if p.flowers() {
		c.span, c.sprig = 0.8*c.span, 0.75*c.sprig
	}
	return c
}

// dome returns a core, and n clumps spread over it from its top to a little below its middle.
func (p *plant) dome(n int, bottom, size float64) []clump {
	half := (p.height - bottom) / 2
	core := clump{rise(bottom + 0.95*half), 0.68 * p.radius, 0.78 * half}
	clumps := []clump{core}
	for i := range n {
		way := heading(p.around(i), math.Asin(0.95-1.5*fraction(i, n)))
		width := size * p.radius * p.between(0.72, 1.25)
		depth := min(0.76*width, 0.6*half)
		out := p.between(0.8, 1.15)
		centre := core.centre.Add(way.Plan().Scale(out * (p.radius - 0.8*width)).At(out * way.Y * (half - 0.6*depth)))
		centre.Y = max(centre.Y, bottom+0.8*depth)
		clumps = append(clumps, clump{centre, width, depth})
	}
	return clumps
}

// fork adds a trunk that divides where the crown starts, with a limb to each of some clumps.
func (p *plant) fork(girth float64, to []clump) {
	pen := p.bark(furrowed)
	crotch := heading(p.between(0, 2*math.Pi), 0).Scale(0.6 * girth).Add(rise(0.92 * p.clear))
	if p.detail == Coarse && p.clear < 0.4*p.height {
		p.trunk(pen, crotch.Add(rise(0.25*p.height)), girth, 0.7*girth)
		return
	}
	p.trunk(pen, crotch.Add(rise(girth)), girth, 0.72*girth)
	for _, c := range to {
		from := crotch.Sub(rise(girth))
		via := from.Plan().Lerp(c.centre.Plan(), 0.25).At(from.Y + 0.65*(c.centre.Y-from.Y))
		p.branch(pen, curve(from, via, c.centre, p.count(1, 2, 3)), 0.66*girth, 0.22*girth)
	}
}

func (p *plant) broadleaf() {
	clumps := p.dome(p.count(5, 10, 13), p.clear, p.measure(0.58, 0.48, 0.43))
	p.grow(p.canopy(clumps))
	p.fork(0.032*p.height, append(clumps[len(clumps)-p.count(0, 2, 4):], clumps[0]))
}

func (p *plant) slender() {
	n := p.count(4, 9, 12)
	lean := heading(p.between(0, 2*math.Pi), 0).Scale(0.04 * p.height)
	pen := p.bark(banded)
	var clumps []clump
	for i := range n {
		t := fraction(i, n)
		spread := math.Sin(math.Pi * (0.25 + 0.75*t))
		width := p.radius * (0.36 + 0.17*spread) * p.between(0.85, 1.15) * p.measure(1.45, 1.08, 1)
		stem := lean.Scale(0.4 + 0.6*t).Add(rise(p.clear + width + t*(p.height-p.clear-2*width)))
		c := clump{stem.Add(heading(p.around(i), 0).Scale(spread * (p.radius - width))), width, 1.2 * width}
		clumps = append(clumps, c)
		if p.detail == Fine && i < 4 {
			from := lean.Scale(0.35).Add(rise(max(c.centre.Y-1.8*width, 0.9*p.clear)))
			p.branch(pen, []geom.Vec3{from, c.centre}, 0.007*p.height, 0.003*p.height)
		}
	}
	c := p.canopy(clumps)
	c.span, c.sprig = 0.8*c.span, 0.8*c.sprig
	p.grow(c)
	p.trunk(pen, lean.Scale(0.85).Add(rise(0.85*p.height)), 0.018*p.height, 0.006*p.height)
}

func (p *plant) column() {
	n := p.count(2, 8, 11)
	half := (p.height - p.clear) / 2
	clumps := []clump{{rise(p.clear + 0.8*half), 0.8 * p.radius, half}}
	for i := range n {
		t := fraction(i, n)
		spread := math.Sin(math.Pi * (0.3 + 0.66*t))
		width := p.radius * (0.36 + 0.28*spread)
		centre := heading(p.around(i), 0).Scale(spread * (p.radius - width)).Add(rise(p.clear + half*(0.4+1.35*t)))
		clumps = append(clumps, clump{centre, width, 2.3 * width})
	}
	c := p.canopy(clumps)
	c.span, c.sprig = 0.7*c.span, 0.7*c.sprig
	p.grow(c)
	p.trunk(p.bark(furrowed), rise(p.clear+half/2), 0.017*p.height, 0.012*p.height)
}

func (p *plant) weeping() {
	clumps := p.dome(p.count(1, 3, 5), 0.5*p.height, 0.42)
	curtains := p.count(5, 9, 13)
	for i := range curtains {
		bearing := 2 * math.Pi * (float64(i) + p.between(-0.25, 0.25)) / float64(curtains)
		top, hem := p.height*p.between(0.72, 0.88), p.clear+p.height*p.between(0, 0.16)
		centre := heading(bearing, 0).Scale(p.radius * p.between(0.6, 0.76)).Add(rise(0.45*top + 0.55*hem))
		clumps = append(clumps, clump{centre, p.radius * p.measure(0.4, 0.3, 0.24), 0.55 * (top - hem)})
	}
	c := p.canopy(clumps)
	c.detailMap, c.sprigs = needled, 0
	outside := p.grow(c)
	for _, s := range outside[:min(p.count(0, 25, 110), len(outside))] {
		if length := min(p.height*p.between(0.14, 0.26), s.at.Y-p.clear-0.1); length > 0.3 && s.normal.Y > -0.3 {
			p.ribbon(arch(s.at, s.normal.Plan().Angle(), -0.5, 1.5, length, 2), 0.012*p.height, s.light+0.1, s.light+0.35)
		}
	}
	p.trunk(p.bark(furrowed), rise(0.65*p.height), 0.04*p.height, 0.025*p.height)
}

func (p *plant) umbrella() {
	n := p.count(3, 7, 10)
	depth := p.height - p.clear
	var clumps []clump
	for i := range n + 1 {
		out := math.Sqrt(fraction(i, n+1))
		width := p.radius * p.between(0.34, 0.46) * p.measure(1.4, 1.12, 1)
		thick := min(0.5*width, 0.27*depth)
		level := p.height - thick - depth*(0.3*out*out+p.between(0, 0.14)*out)
		clumps = append(clumps, clump{heading(p.around(i), 0).Scale(out * (p.radius - width)).Add(rise(level)), width, thick})
	}
	c := p.canopy(clumps)
	c.span, c.sprig = 0.8*c.span, 0.85*c.sprig
	p.grow(c)
	p.fork(0.03*p.height, append(clumps[len(clumps)-p.count(2, 3, 5):], clumps[0]))
}

func (p *plant) bush() {
	n := p.count(2, 5, 8)
	clumps := []clump{{rise(0.26 * p.height), 0.74 * p.radius, 0.7 * p.height}}
	for i := range n {
		width := p.radius * p.between(0.42, 0.58) * p.measure(1.15, 1, 0.9)
		depth := min(width, 0.45*p.height) * p.between(0.85, 1.1)
		centre := heading(p.around(i), 0).Scale(p.radius - width).Add(rise(depth * p.between(0.45, 1.5)))
		clumps = append(clumps, clump{centre, width, depth})
	}
	c := crown{clumps: clumps, detailMap: leafy, span: 1, cuts: 2, sprigs: p.count(0, 36, 120), sprig: 0.09 + 0.07*p.height, slimness: 1.9}
	if p.flowers() {
		c.span, c.sprigs = 1.25, c.sprigs*3/4
	}
	p.grow(c)
}
