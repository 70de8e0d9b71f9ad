package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// snowShade is the tint of snow where it curves under.
func snowShade() texture.RGB { return texture.RGB{0.8, 0.85, 0.95} }

// settles reports whether snow lies at a place. It draws no random number, so snow changes no plant's shape.
func (n *Nursery) settles(at geom.Vec3) bool {
	const perMetre = 97
	return texture.Hash(3, int(perMetre*(at.X+at.Y)), int(perMetre*at.Z)) < n.Snow
}

// snowOnCard lays a patch of snow on a card that faces up.
func (n *Nursery) snowOnCard(b *mesh.Builder, c card) {
	const leastUp, depth = 0.4, 0.06 // the Y of its normal; a share of its length
	if face, _ := c.frame(); face.Y < leastUp || !n.settles(c.base.Lerp(c.tip, 0.5)) {
		return
	}
	c = c.moved(rise(depth * c.base.Dist(c.tip)))
	c.draw(b.Pen(n.snowPatches()), func(_, face geom.Vec3) (geom.Vec3, texture.RGB) {
		return face.Add(rise(1)), texture.Grey(1)
	})
}

// snowOnFrond lays a patch of snow along the last two thirds of a frond, where it levels out.
func (p *plant) snowOnFrond(s strap) {
	base, tip := s.path[len(s.path)/3], s.path[len(s.path)-1]
	length := base.Dist(tip)
	hump := s.path[2*(len(s.path)-1)/3].Dist(base.Lerp(tip, 0.5))
	p.nursery.snowOnCard(&p.builder, card{base: base, tip: tip, face: rise(1), width: s.halfWidth / length, arch: min(hump/length, 0.15)})
}

// snowOnCluster caps a cluster of leaves.
func (p *plant) snowOnCluster(c cluster) {
	// What faces the sky is covered first, and what faces the ground never.
	if p.nursery.Snow == 0 || c.out.Y < 0.9-1.1*p.nursery.Snow+2*c.tone {
		return
	}
	axis := c.out.Scale(0.35).Add(rise(1)).Unit()
	dome{
		centre: c.centre.Add(axis.Scale(0.45 * c.radius * c.tallness)), axis: axis, radius: c.radius * (0.68 + 0.26*p.nursery.Snow),
		depth: 0.62 * min(c.tallness+0.2, 1), sides: p.count(4, 5, 7), rounded: p.detail > Coarse,
	}.draw(p.builder.Pen(p.nursery.snowPatches()), c.out.Plan().Angle(), snowShade())
}

// snowOnLimb lays a ridge of snow along a limb. It sinks into the wood where that is steep.
func (p *plant) snowOnLimb(l limb) {
	if p.nursery.Snow == 0 {
		return
	}
	var path []geom.Vec3
	var girth []float64
	for i, at := range l.path {
		if at.Y < p.clear {
			continue
		}
		lying := math.Sqrt(p.nursery.Snow) * texture.Step(1, 0.75, math.Abs(tangent(l.path, i).Y))
		path = append(path, at.Add(rise(l.girth[i]*lying)))
		girth = append(girth, l.girth[i]*(0.5+0.65*lying))
	}
	if len(path) > 1 {
		tube(p.builder.Pen(p.nursery.boughSnow()), path, p.count(3, 3, 4), girth...)
	}
}
