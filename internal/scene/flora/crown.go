package flora

import (
	"cmp"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A cluster is the leaves at the end of one twig.
type cluster struct {
	centre   geom.Vec3
	out      geom.Vec3 // a unit vector, away from the wood that carries it
	radius   float64
	tallness float64 // its height over its width
	tone     float64 // how much lighter it is than its neighbours
}

// A lobe is the part of a crown that one bough carries: an ellipsoid with clusters over its outer side.
type lobe struct {
	centre           geom.Vec3
	radius, tallness float64
}

// A crown is clusters that are lit as one soft mass. Every level of detail has the same ones.
type crown struct {
	clusters []cluster
	heart    geom.Vec3
	cards    [3]int  // to a cluster, at each level of detail
	sweep    float64 // how far its sprays point up; under 0 they droop
}

// spiral returns the i-th of n directions that spread evenly round an axis, down to some cosine from it.
func spiral(axis geom.Vec3, i, n int, lowest, turn float64) geom.Vec3 {
	along := 1 - (1-lowest)*(float64(i)+0.5)/float64(n)
	x, y := basis(axis)
	sin, cos := math.Sincos(turn + float64(i)*goldenAngle)
	return x.Scale(cos).Add(y.Scale(sin)).Scale(math.Sqrt(1 - along*along)).Add(axis.Scale(along))
}

// stretched returns a vector whose Y is scaled.
func stretched(v geom.Vec3, tallness float64) geom.Vec3 { return v.Plan().At(v.Y * tallness) }

// fill spreads n clusters over a lobe, each of about some share of its radius, and returns their centres.
func (p *plant) fill(c *crown, l lobe, n int, share float64) (centres []geom.Vec3) {
	away := l.centre.Sub(c.heart).Unit()
	axis, turn, tone := away.Add(rise(0.6)).Unit(), p.between(0, 2*math.Pi), p.between(-0.1, 0.1)
	for i := range n {
		way, radius := spiral(axis, i, n, -0.45, turn), share*l.radius*p.between(0.8, 1.2)
		centre := l.centre.Add(stretched(way, l.tallness).Scale((l.radius - 0.55*radius) * p.between(0.85, 1.15)))
		centre.Y = max(centre.Y, p.clear+0.7*radius*l.tallness)
		c.clusters = append(c.clusters, cluster{centre, way.Add(away).Unit(), radius, l.tallness, tone + p.between(-0.1, 0.1)})
		centres = append(centres, centre)
	}
	return centres
}

// inCrown shades a card of a cluster. Its normals are bent out from the cluster and from the crown, and its
// light falls off inwards and downwards in both.
func (p *plant) inCrown(c *crown, own cluster, tone float64, tint func(light float64) texture.RGB) shading {
	return func(at, face geom.Vec3) (geom.Vec3, texture.RGB) {
		local := stretched(at.Sub(own.centre), 1/own.tallness).Scale(1 / own.radius)
		whole := stretched(at.Sub(c.heart), p.radius/(p.height-c.heart.Y)).Scale(1 / p.radius)
		normal := local.Scale(p.measure(0.2, 0.35, 0.45)).Add(whole.Unit().Scale(p.measure(0.85, 0.6, 0.5))).Add(face.Scale(0.5)).Add(rise(0.3))
		inCrown := 0.55*texture.Step(0.25, 0.9, whole.Len()) + p.measure(0.4, 0.25, 0.16)*whole.Y
		inCluster := 0.3*local.Y + p.measure(0, 0.2, 0.28)*(local.Dot(own.out)-0.5)
		return normal, tint(0.2 + inCrown + inCluster + p.mottling()*(own.tone+tone))
	}
}

// mottling is how much clusters differ in tone. Leaves don't all turn at once.
func (p *plant) mottling() float64 {
	if p.nursery.Season == theme.Autumn && p.species.Leaf == p.species.Autumn {
		return 2.2
	}
	return 1
}

// clothe adds the leaves and flowers of a crown, or its twigs if it is bare.
func (p *plant) clothe(c *crown) {
	flower := cmp.Or(p.species.Flower, theme.Blossom)
	if p.clear == 0 {
		flower = cmp.Or(p.species.Flower, theme.Truss)
	}
	for i, own := range c.clusters {
		p.body = p.body.including(own.centre, p.skin()*own.radius)
		// Blossom covers a tree, but leaves a shrub some clusters of green.
		blossoms := p.flowers() && flower == theme.Blossom && (i%3 > 0 || p.clear > 0)
		switch {
		case p.dormant:
			p.bare(own)
		case blossoms:
			inner := own
			inner.centre, inner.radius = own.centre.Sub(rise(0.3*own.radius*own.tallness)), 0.75*own.radius
			p.puff(c, inner, p.count(i%2, 1, 2), p.sprays(), p.shade)
		default:
			p.puff(c, own, c.cards[p.detail], p.sprays(), p.shade)
		}
		if blossoms {
			p.puff(c, own, c.cards[p.detail], p.petals(sprite(flower)), p.petalShade)
		} else if p.flowers() && flower != theme.Blossom {
			p.headsOn(c, own, flower)
		}
		// Snow would bury berries and heads of flowers, so half of the clusters that bear them go without.
		if showsHeads := p.flowers() && flower != theme.Blossom && i%2 == 0; !p.dormant && !showsHeads {
			p.snowOnCluster(own)
		}
	}
}

// skin returns how far from its centre a cluster shows, in radii. Heads of flowers need room beyond the leaves.
func (p *plant) skin() float64 {
	if p.flowers() && p.species.Flower != theme.Blossom && (p.clear == 0 || p.species.Flower != "") {
		return 1
	}
	return 0.68
}

// sprays returns a pen for the species' kind of foliage.
func (p *plant) sprays() mesh.Pen { return p.foliage(sprite(cmp.Or(p.species.Foliage, theme.Oval))) }

// puff adds n cards that lie over a cluster like shingles. Fewer cards are larger and nearer its centre, so that
// it keeps its size.
func (p *plant) puff(c *crown, own cluster, n int, pen mesh.Pen, tint func(light float64) texture.RGB) {
	if n == 0 {
		return
	}
	const cover = 3.9 // radii: the length of one card that would have the area of them all
	length := own.radius * (cover/math.Sqrt(float64(n)+0.6) + 0.32)
	offset := max(1.02*own.radius-0.25*length, 0)
	pole, turn := own.out.Scale(own.tallness).Add(rise(p.measure(0.3, 0.5, 0.55))).Unit(), p.between(0, 2*math.Pi)
	for i := range n {
		way := spiral(pole, i, n, p.measure(0.1, -0.25, -0.4), turn)
		face := stretched(way, 1/own.tallness).Unit().Add(p.randomDirection().Scale(0.3)).Unit()
		along := way.Sub(pole).Add(own.out.Scale(0.5)).Add(rise(c.sweep)).Add(p.randomDirection().Scale(0.4))
		along = along.Sub(face.Scale(along.Dot(face))).Unit().Add(face.Scale(0.3)).Unit().Scale(length / 2)
		centre, tone := own.centre.Add(stretched(way, own.tallness).Scale(offset)), p.between(-0.12, 0.12)
		spray := card{base: centre.Sub(along), tip: centre.Add(along), face: face, width: 0.95, fold: 0.14}
		spray.over(p.floor()).draw(pen, p.inCrown(c, own, tone, tint))
	}
}

// bare adds the fine twigs of a cluster that has lost its leaves.
func (p *plant) bare(own cluster) {
	n, turn := p.count(2, 2, 3), p.between(0, 2*math.Pi)
	axis := own.out.Add(rise(0.6 * own.tallness)).Unit()
	for i := range n {
		way := spiral(axis, i, n, 0.35, turn)
		base := own.centre.Sub(way.Scale(0.5 * own.radius))
		twigs := card{base: base, tip: base.Add(way.Scale(2.2 * own.radius)), face: p.randomDirection(), width: 1, fold: 0.12}
		twigs.over(p.floor()).draw(p.twigs(bareTwigs), plainly)
	}
}

// plainly shades a card by the way that it faces.
func plainly(_, face geom.Vec3) (geom.Vec3, texture.RGB) { return face, texture.Grey(1) }

// headsOn stands heads of flowers out of a cluster, beyond its leaves.
func (p *plant) headsOn(c *crown, own cluster, kind theme.Flower) {
	if own.out.Y < -0.3 {
		return
	}
	size := map[theme.Flower]float64{theme.Truss: 0.46, theme.Mophead: 0.5, theme.Trumpet: 0.42, theme.Berries: 0.44}[kind]
	n, turn := p.count(1, 2, 2), p.between(0, 2*math.Pi)
	for i := range n {
		way := spiral(own.out.Add(rise(0.4)).Unit(), i, n, p.measure(0.9, 0.45, 0.45), turn)
		radius := size * own.radius * p.between(0.8, 1.1) * p.measure(1.45, 1.05, 1)
		at := own.centre.Add(stretched(way, own.tallness).Scale(p.measure(0.62, 0.8, 0.86) * own.radius))
		at.Y = max(at.Y, p.clear+1.5*radius)
		p.head(kind, at, way.Add(rise(0.3)).Unit(), radius)
		if p.detail == Fine { // a collar of leaves joins it to its cluster
			along := way.Cross(p.randomDirection()).Unit().Scale(0.8 * own.radius)
			under := at.Sub(way.Scale(0.4 * radius))
			card{base: under.Sub(along), tip: under.Add(along), face: way, width: 1, fold: 0.12}.over(p.floor()).draw(p.sprays(), p.inCrown(c, own, 0, p.shade))
		}
	}
}

// head adds one head of flowers that faces along an axis.
func (p *plant) head(kind theme.Flower, at, axis geom.Vec3, radius float64) {
	d := dome{centre: at, axis: axis, radius: radius, depth: 0.85, sides: p.count(4, 5, 5), rounded: p.detail == Fine}
	if kind == theme.Trumpet {
		d.centre, d.depth, d.rounded = at.Add(axis.Scale(0.3*radius)), -0.4, false
	}
	d.draw(p.petals(sprite(kind)), p.between(0, 2*math.Pi), p.petalShade(0))
}
