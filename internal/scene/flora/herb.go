package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// sheaf adds n blades that rise from a small patch of ground and splay by up to an angle.
func (p *plant) sheaf(n int, length, halfWidth, splay float64) {
	for i := range n {
		out, bearing := math.Sqrt(fraction(i, n)), p.around(i)
		foot := heading(bearing+p.between(-1, 1), 0).Scale(0.42 * out * p.radius).Add(p.root())
		path := arch(foot, bearing, 1.52-0.45*splay*out, splay*p.between(0.5, 1.3), length*p.between(0.75, 1.1), p.count(1, 2, 2))
		p.ribbon(path, halfWidth, 0.1, p.between(0.8, 1.2))
	}
}

func (p *plant) tuft() {
	p.sheaf(p.count(12, 14, 26), 1.15*p.height, p.height*p.measure(0.11, 0.075, 0.052), 0.95)
}

func (p *plant) rushes() {
	p.sheaf(p.count(9, 12, 20), 1.05*p.height, p.height*p.measure(0.05, 0.036, 0.028), 0.45)
	pen, ok := p.blooms()
	if !ok {
		return
	}
	// Dark heads are the velvet spikes of bulrushes, and bright ones are flowers or tufts of seed.
	width, length := 0.06*p.height, 0.06*p.height
	const dark = 0.25 // in linear light
	colour, _ := p.bloom("bloom")
	if c := texture.Linear(colour); max(c[0], c[1], c[2]) < dark {
		width, length = 0.028*p.height, 0.1*p.height
	}
	g := newSphere(1)
	for i := range p.count(1, 2, 4) {
		head := heading(p.around(i), 0).Scale(p.radius * p.between(0.2, 0.6)).Add(rise(p.height * p.between(0.72, 0.95)))
		p.stalk(head.Add(rise(0.5 * length)))
		spheroid(pen, g, head, width, length)
	}
}

// stalk adds the stem of a flower.
func (p *plant) stalk(head geom.Vec3) {
	p.ribbon([]geom.Vec3{head.Plan().Scale(0.3).At(p.root().Y), head}, 0.006+0.012*p.height, 0.2, 0.7)
}

// cushion adds a low mound of n leaves.
func (p *plant) cushion(n int, height float64) {
	for i := range n {
		out := 0.45 + 0.55*fraction(i, n)
		tip := heading(p.around(i), 0).Scale(out * p.radius).Add(rise(height * (1.35 - out) * p.between(0.9, 1.2)))
		p.diamond(p.root().Scale(0.3), tip, p.radius*p.measure(0.3, 0.24, 0.19), p.between(0.7, 1.1))
	}
}

func (p *plant) daisies() {
	p.cushion(p.count(3, 6, 10), 0.6*p.height)
	pen, ok := p.paintedBlooms(petals)
	if !ok {
		return
	}
	n := p.count(4, 7, 12)
	for i := range n {
		out, bearing := math.Sqrt((float64(i)+0.3)/float64(n)), p.around(i)
		head := heading(bearing, 0).Scale(0.8 * out * p.radius).Add(rise(p.height * (1 - 0.35*out*out) * p.between(0.8, 1)))
		p.stalk(head)
		normal := heading(bearing, 1.5-0.7*out)
		p.flower(pen, head, normal, p.height*p.between(0.13, 0.17)*p.measure(1.4, 1.1, 1))
	}
}

// flower adds an open flower, as a disc with its petals painted on.
func (p *plant) flower(pen mesh.Pen, at, normal geom.Vec3, radius float64) {
	x, y := basis(normal)
	rim := make([]uint32, p.count(5, 6, 7))
	for i := range rim {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(rim)))
		rim[i] = pen.Vertex(at.Add(x.Scale(cos*radius)).Add(y.Scale(sin*radius)), normal, mesh.UV{U: 0.5 + cos/2, V: 0.5 - sin/2})
		if i > 1 {
			pen.Triangle(rim[0], rim[i-1], rim[i])
		}
	}
}

func (p *plant) spires() {
	p.cushion(p.count(3, 6, 11), 0.5*p.height)
	pen, ok := p.paintedBlooms(florets)
	if !ok {
		return
	}
	n := p.count(2, 4, 6)
	for i := range n {
		out := math.Sqrt((float64(i) + 0.2) / float64(n))
		tip := heading(p.around(i), 0).Scale(0.7 * out * p.radius).Add(rise(p.height * (1 - 0.3*out) * p.between(0.88, 1.05)))
		foot := tip.Plan().Scale(0.4).At(0)
		girth := p.height * p.measure(0.085, 0.068, 0.06)
		path := []geom.Vec3{foot.Lerp(tip, 0.3), foot.Lerp(tip, 0.52), tip}
		p.stalk(foot.Lerp(tip, 0.8))
		tube(pen, path, p.count(3, 4, 5), 0, girth, p.measure(0, 0.25, 0.3)*girth)
	}
}
