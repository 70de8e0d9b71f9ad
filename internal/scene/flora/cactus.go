package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func (p *plant) saguaro() {
	pen, girth := p.flesh(ribbed).Tinted(p.shade(0.65)), 0.06*p.height
	p.finger(pen, []geom.Vec3{p.root(), rise(p.height - girth)}, girth)
	arms, turn := 2+p.variant%3, p.between(0, 2*math.Pi)
	for i := range arms {
		out := heading(turn+2*math.Pi*(float64(i)+p.between(-0.18, 0.18))/float64(arms), 0).Scale(p.radius - 0.75*girth)
		from := rise(p.clear + girth + p.height*p.between(0, 0.22))
		elbow := curve(from, from.Add(out), from.Add(out).Add(rise(0.14*p.height)), p.count(3, 4, 7))
		end := out.Add(rise(min(from.Y+p.height*p.between(0.22, 0.42), 0.88*p.height)))
		p.finger(pen, append(elbow, end), 0.75*girth)
	}
}

func (p *plant) barrel() {
	pen := p.flesh(ribbed).Tinted(p.shade(0.75))
	for i := range p.count(1, 2, 2) {
		size := p.height * [...]float64{0.5, 0.34, 0.27}[i]
		foot := heading(p.around(i), 0).Scale(p.height - size - 0.05*p.height)
		if i == 0 {
			foot = foot.Scale(0.3)
		}
		rings := p.count(5, 6, 7)
		path, girth := []geom.Vec3{foot.Add(p.root())}, []float64{0.7 * size}
		for k := 1; k < rings; k++ {
			sin, cos := math.Sincos(-0.7 + (math.Pi/2+0.7)*fraction(k, rings))
			path, girth = append(path, foot.Add(rise(size*(0.85+sin)))), append(girth, size*cos)
		}
		tube(pen, path, p.count(9, 11, 14), girth...)
		if p.flowers() {
			p.head(theme.Truss, foot.Add(rise(1.75*size)), rise(1), 0.42*size)
		}
	}
}

func (p *plant) pads() {
	type joint struct{ base, way geom.Vec3 }
	var joints []joint
	for i := range 3 {
		bearing := p.around(i)
		joints = append(joints, joint{heading(bearing, 0).Scale(0.1 * p.height).Add(p.root().Scale(0.6)), heading(bearing, p.between(0.8, 1.3))})
	}
	n := p.count(9, 13, 14)
	for i := range n {
		j, half := joints[i], p.height*0.23*(1-0.3*fraction(i, n))
		x, z := basis(j.way)
		sin, cos := math.Sincos(p.between(0, math.Pi))
		across := x.Scale(cos).Add(z.Scale(sin))
		pen := p.flesh(spined).Tinted(p.shade(0.3 + 0.7*fraction(i, n)))
		centre := j.base.Add(j.way.Scale(0.9 * half))
		p.pad(pen, centre, j.way.Scale(half), across.Scale(0.74*half))
		for _, hand := range []float64{-1, 1} {
			way := j.way.Add(across.Scale(hand * p.between(0.45, 0.95))).Unit()
			edge := centre.Add(way.Scale(0.84 * half))
			if len(joints) < n {
				joints = append(joints, joint{edge, way.Add(rise(0.35)).Unit()})
			} else if p.random.IntN(3) == 0 && p.flowers() {
				p.head(theme.Trumpet, edge.Add(way.Scale(0.14*half)), way.Add(rise(0.6)).Unit(), 0.36*half)
			}
		}
	}
}

// pad adds an oval cushion with two half-axes. Its two faces share their rim, so the light goes smoothly round it.
func (p *plant) pad(pen mesh.Pen, centre, along, across geom.Vec3) {
	sides := p.count(7, 11, 18)
	face := across.Cross(along).Unit()
	rim := make([]uint32, sides)
	for i := range rim {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		wide := sin * (1 + 0.2*cos)
		out := along.Scale(cos).Sub(across.Scale(wide))
		rim[i] = pen.Vertex(centre.Add(out), out, mesh.UV{U: 0.37 * wide, V: 0.5 * cos})
	}
	front := pen.Vertex(centre.Add(face.Scale(0.22*along.Len())), face, mesh.UV{})
	back := pen.Vertex(centre.Sub(face.Scale(0.22*along.Len())), face.Scale(-1), mesh.UV{})
	for i := range rim {
		pen.Triangle(front, rim[i], rim[(i+1)%sides])
		pen.Triangle(back, rim[(i+1)%sides], rim[i])
	}
}
