package flora

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A limb is one unbroken run of wood, from a fork to the end of a twig.
type limb struct {
	path  []geom.Vec3
	girth []float64 // its radius at each point
	tips  int       // the twigs that it carries
}

// A skeleton is the wood of a plant. It is grown towards the places where the leaves are to be, by halving
// them again and again, and each limb is as thick as the twigs that it carries need (the pipe model).
type skeleton struct {
	plant   *plant
	twig    float64 // m, the radius of a limb that carries one twig
	crooked float64 // how far a limb strays from its line, from 0 to 1
	limbs   []limb
}

// pipeExponent relates a limb's radius to the twigs that it carries.
const pipeExponent = 0.55

// newSkeleton returns one whose trunk, which carries some twigs, has a radius.
func (p *plant) newSkeleton(girth float64, twigs int, crooked float64) *skeleton {
	return &skeleton{plant: p, twig: girth / portable.Pow(float64(twigs), pipeExponent), crooked: crooked}
}

func (s *skeleton) girthFor(twigs int) float64 {
	return s.twig * portable.Pow(float64(twigs), pipeExponent)
}

// sprout adds a limb that leaves a fork along a way, and all that branches from it.
func (s *skeleton) sprout(from, way geom.Vec3, targets []geom.Vec3) {
	l := limb{path: []geom.Vec3{from}, girth: []float64{s.girthFor(len(targets))}, tips: len(targets)}
	s.extend(s.stepped(l, way, targets), targets)
}

// extend forks a limb at its end. The greater share of the targets stays with it, until it has only one.
func (s *skeleton) extend(l limb, targets []geom.Vec3) {
	for len(targets) > 1 {
		end, way := l.path[len(l.path)-1], tangent(l.path, len(l.path)-1)
		var lesser []geom.Vec3
		targets, lesser = halve(end, targets)
		s.sprout(end, way, lesser)
		l = s.stepped(l, way, targets)
	}
	l.path, l.girth = append(l.path, targets[0]), append(l.girth, 0)
	s.limbs = append(s.limbs, l)
}

// stepped returns a limb that has grown part of the way to some targets, keeping some of its direction.
func (s *skeleton) stepped(l limb, way geom.Vec3, targets []geom.Vec3) limb {
	const stride, momentum = 0.4, 0.4
	end := l.path[len(l.path)-1]
	ahead := centroid(targets).Sub(end)
	way = ahead.Unit().Add(way.Scale(momentum)).Add(s.plant.randomDirection().Scale(s.crooked)).Unit()
	next := end.Add(way.Scale(stride * ahead.Len()))
	next.Y = max(next.Y, s.plant.clear+s.girthFor(len(targets)))
	l.path, l.girth = append(l.path, next), append(l.girth, 0.9*s.girthFor(len(targets)))
	return l
}

func centroid(points []geom.Vec3) (sum geom.Vec3) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float64(len(points)))
}

// halve parts two or more targets by which of the two most unlike directions from a fork each lies nearer to.
func halve(fork geom.Vec3, targets []geom.Vec3) (greater, lesser []geom.Vec3) {
	way := func(i int) geom.Vec3 { return targets[i].Sub(fork).Unit() }
	farthest := func(from geom.Vec3, except int) int {
		best := (except + 1) % len(targets)
		for i := range targets {
			if i != except && way(i).Dot(from) < way(best).Dot(from) {
				best = i
			}
		}
		return best
	}
	a := farthest(way(0), 0)
	b := farthest(way(a), a)
	for i, target := range targets {
		if i == a || i != b && way(i).Dot(way(a)) > way(i).Dot(way(b)) {
			lesser = append(lesser, target)
		} else {
			greater = append(greater, target)
		}
	}
	if len(lesser) > len(greater) {
		return lesser, greater
	}
	return greater, lesser
}

// smoothed returns the limb with each corner cut off (Chaikin 1974), as far as it is thicker than a radius.
func (l limb) smoothed(thick float64) limb {
	out := limb{tips: l.tips}
	add := func(i, towards int, t float64) {
		out.path = append(out.path, l.path[i].Lerp(l.path[towards], t))
		out.girth = append(out.girth, l.girth[i]+(l.girth[towards]-l.girth[i])*t)
	}
	for i := range l.path {
		if i == 0 || i == len(l.path)-1 || l.girth[i] < thick || l.path[i].Y <= 0 {
			add(i, i, 0)
			continue
		}
		add(i, i-1, 0.2)
		add(i, i+1, 0.2)
	}
	return out
}

// simplified returns the limb without the points that lie within a distance of the line between their neighbours.
func (l limb) simplified(tolerance float64) limb {
	l.path, l.girth = slices.Clone(l.path), slices.Clone(l.girth)
	for i := len(l.path) - 2; i > 0; i-- {
		before, after := l.path[i-1], l.path[i+1]
		t := l.path[i].Dist(before) / (l.path[i].Dist(before) + l.path[i].Dist(after))
		thinning := math.Abs(l.girth[i-1] + (l.girth[i+1]-l.girth[i-1])*t - l.girth[i])
		if l.path[i].Dist(before.Lerp(after, t))+4*thinning < tolerance {
			l.path, l.girth = slices.Delete(l.path, i, i+1), slices.Delete(l.girth, i, i+1)
		}
	}
	return l
}

// draw adds the limbs that carry some twigs or more. The last limb is the trunk, if the plant has one.
func (s *skeleton) draw(pen mesh.Pen, leastTips int) {
	p := s.plant
	for i, l := range s.limbs {
		if l.tips < leastTips {
			continue
		}
		if p.detail == Fine && p.clear > 0 && !p.nursery.Compact {
			l = l.smoothed(2 * s.twig)
		}
		l = l.simplified(p.height * p.measure(0.045, 0.02, 0.003) * p.crudeness())
		// A limb has as many sides as keep its facets from showing.
		sides := 3 + int(min(l.girth[0], 0.025*p.height)/p.height*p.measure(50, 130, 230)/p.crudeness())
		if i == len(s.limbs)-1 && p.clear > 0 {
			p.trunk(pen, l)
		} else {
			tube(pen, l.path, sides, l.girth...)
		}
		if p.dormant || l.tips > 2 && p.detail > Coarse {
			p.snowOnLimb(l)
		}
	}
}

// crudeness is how much more simply than a tree's the plant's wood is modelled.
func (p *plant) crudeness() float64 {
	if p.clear == 0 {
		return 10
	}
	return 1
}

// stoutness returns the radius of a trunk: a share of the height, or less if its flare would pass the species' stem.
func (p *plant) stoutness(share float64) float64 {
	if p.clear > 0 {
		share = min(share, 0.36*p.species.Stem)
	}
	return share * p.height
}

// bole returns a trunk of a radius that flares into the ground and rises, bowing a little, to a point.
func (p *plant) bole(top geom.Vec3, girth float64, tips int) limb {
	bow := heading(p.between(0, 2*math.Pi), 0).Scale(0.5 * girth)
	return limb{
		path:  []geom.Vec3{p.root(), rise(0), rise(min(1.8*girth, 0.2*top.Y)), top.Scale(0.55).Add(bow), top},
		girth: []float64{p.measure(1.3, 1.8, 1.9) * girth, p.measure(1.25, 1.5, 1.6) * girth, 1.1 * girth, 0.95 * girth, girth}, tips: tips,
	}
}

// trunk adds a limb that starts in the ground. Close by, its foot is fluted into roots.
func (p *plant) trunk(pen mesh.Pen, l limb) {
	flutes := make([]float64, len(l.path))
	for i, at := range l.path {
		flutes[i] = p.measure(0, 0, 0.24) * min(max(1-at.Y/l.girth[0], 0), 1)
	}
	flutedTube(pen, l.path, p.count(4, 6, 10), l.girth, flutes)
}
