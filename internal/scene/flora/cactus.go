package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func (p *plant) saguaro() {
	pen, girth := p.mass(ribbed).Tinted(p.shade(0.65)), 0.06*p.height
	p.finger(pen, []geom.Vec3{p.root(), rise(p.height - girth)}, girth)
	arms, turn := 2+p.variant%3, p.between(0, 2*math.Pi)
	for i := range arms {
		out := heading(turn+2*math.Pi*(float64(i)+p.between(-0.18, 0.18))/float64(arms), 0).Scale(p.radius - 0.75*girth)
		from := rise(p.clear + girth + p.height*p.between(0, 0.22))
		elbow := curve(from, from.Add(out), from.Add(out).Add(rise(0.14*p.height)), p.count(2, 3, 5))
		end := out.Add(rise(min(from.Y+p.height*p.between(0.22, 0.42), 0.88*p.height)))
		p.finger(pen, append(elbow, end), 0.75*girth)
	}
}

func (p *plant) barrel() {
	pen := p.mass(ribbed).Tinted(p.shade(0.75))
	for i := range p.count(1, 2, 3) {
		size := p.height * [...]float64{0.5, 0.34, 0.27}[i]
		foot := heading(p.around(i), 0).Scale(p.height - size - 0.05*p.height)
		if i == 0 {
			foot = foot.Scale(0.3)
		}
		path := []geom.Vec3{foot.Add(p.root()), foot.Add(rise(0.8 * size)), foot.Add(rise(1.55 * size)), foot.Add(rise(1.85 * size))}
		tube(pen, path, p.count(5, 6, 8), 0.7*size, size, 0.72*size, 0)
		if blooms, ok := p.blooms(); ok {
			p.truss(blooms, foot.Add(rise(1.8*size)), rise(1), 0.36*size)
		}
	}
}

func (p *plant) pads() {
	blooms, flowering := p.blooms()
	type joint struct{ base, way geom.Vec3 }
	var joints []joint
	for i := range 3 {
		bearing := p.around(i)
		joints = append(joints, joint{heading(bearing, 0).Scale(0.1 * p.height).Add(p.root().Scale(0.6)), heading(bearing, p.between(0.8, 1.3))})
	}
	n := p.count(7, 13, 14)
	for i := range n {
		j, half := joints[i], p.height*0.23*(1-0.3*fraction(i, n))
		x, z := basis(j.way)
		sin, cos := math.Sincos(p.between(0, math.Pi))
		across := x.Scale(cos).Add(z.Scale(sin))
		pen := p.leaves().Tinted(p.shade(0.3 + 0.7*fraction(i, n)))
		centre := j.base.Add(j.way.Scale(0.9 * half))
		p.pad(pen, centre, j.way.Scale(half), across.Scale(0.74*half))
		for _, hand := range []float64{-1, 1} {
			way := j.way.Add(across.Scale(hand * p.between(0.45, 0.95))).Unit()
			edge := centre.Add(way.Scale(0.84 * half))
			if len(joints) < n {
				joints = append(joints, joint{edge, way.Add(rise(0.35)).Unit()})
			} else if flowering && p.detail > Coarse && p.random.IntN(3) == 0 {
				spheroid(blooms, newSphere(1), edge.Add(way.Scale(0.15*half)), 0.19*half, 0.25*half)
			}
		}
	}
}

// pad adds an oval cushion with two half-axes.
func (p *plant) pad(pen mesh.Pen, centre, along, across geom.Vec3) {
	sides := p.count(4, 6, 10)
	face := across.Cross(along).Unit()
	bulge := face.Scale(0.22 * along.Len())
	for _, hand := range []float64{1, -1} {
		hub := pen.Vertex(centre.Add(bulge.Scale(hand)), face.Scale(hand), mesh.UV{})
		rim := make([]uint32, sides)
		for i := range rim {
			sin, cos := math.Sincos(hand * 2 * math.Pi * float64(i) / float64(sides))
			out := along.Scale(cos).Sub(across.Scale(sin * (1 + 0.2*cos)))
			rim[i] = pen.Vertex(centre.Add(out), out.Unit().Add(face.Scale(0.7*hand)), mesh.UV{})
		}
		for i := range rim {
			pen.Triangle(hub, rim[i], rim[(i+1)%sides])
		}
	}
}
