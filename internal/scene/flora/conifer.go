package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func (p *plant) conifer() {
	tiers := p.count(4, 6, 9)
	span := 0.5 + 0.16*p.height
	if p.clear == 0 {
		tiers = p.count(3, 4, 5)
	}
	p.trunk(p.bark(furrowed), rise(0.85*p.height), 0.018*p.height, 0.004*p.height)
	pen := p.mass(needled).Span(span)
	level := func(t float64) float64 { return p.clear + (p.height-p.clear)*t*(1.18-0.18*t) }
	for i := range tiers {
		t := float64(i) / (float64(tiers) + 0.5)
		reach := p.radius * portable.Pow(1-t, 0.9) * p.between(0.92, 1.06)
		apex := level(min(t+2/float64(tiers), 1))
		boughs := max(5, int(float64(p.count(6, 8, 11))*(1-0.45*t)))
		p.tier(pen, boughs, reach, level(t), apex, t)
	}
}

// tier adds a whorl of boughs that slope from an apex on the stem to their tips at a level. Each has
// a ridge, so that the whorl is pleated like a skirt.
func (p *plant) tier(pen mesh.Pen, boughs int, reach, level, apex, high float64) {
	turn, step := p.between(0, 2*math.Pi), 2*math.Pi/float64(boughs)
	drop := apex - level
	place := func(bearing, out, up float64) geom.Vec3 {
		return heading(turn+bearing*step, 0).Scale(out * reach).Add(rise(level + up*drop))
	}
	for k := range boughs {
		middle := float64(k)
		axis := heading(turn+middle*step, 0)
		vertex := func(at geom.Vec3, light, roll float64) uint32 {
			normal := at.Plan().Unit().At(0.85).Add(axis.Plan().Left().Scale(roll).At(0))
			uv := mesh.UV{U: at.Plan().Dot(axis.Plan().Left()) + middle, V: math.Hypot(at.Dot(axis), apex-at.Y)}
			return pen.Tinted(p.shade(light*(0.8+0.3*high))).Vertex(at, normal, uv)
		}
		long, sag := p.between(0.85, 1.08), p.between(0, 0.13)
		tipAt, leftAt, rightAt := place(middle, long, sag), place(middle+0.5, 0.66, 0.17), place(middle-0.5, 0.66, 0.17)
		top, tip := vertex(rise(apex), 0.5*high*high, 0), vertex(tipAt, 1, 0)
		left, right := vertex(leftAt, 0.25, 0.3), vertex(rightAt, 0.25, -0.3)
		if p.detail == Fine {
			ridge := vertex(place(middle, 0.58*long, 0.4), 0.55, 0)
			pen.Quad(top, right, ridge, left)
			for _, side := range []float64{-1, 1} {
				spur := vertex(place(middle+0.37*side, 0.92*long, sag+0.02), 0.9, 0.35*side)
				notch := vertex(place(middle+0.14*side, 0.82*long, sag+0.11), 0.6, 0.15*side)
				if side < 0 {
					pen.Quad(ridge, right, spur, notch)
					pen.Triangle(ridge, notch, tip)
				} else {
					pen.Quad(ridge, notch, spur, left)
					pen.Triangle(ridge, tip, notch)
				}
			}
		} else {
			pen.Quad(top, right, tip, left)
		}
	}
}
