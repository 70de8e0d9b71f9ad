package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// A gorge winds across the site. Its floor drops by a step, and meets the plain downstream.
type gorge struct {
	meander
	first, last float64 // m along its axis, where it enters the site and leaves it
	step, basin float64 // m along its axis, where its floor drops and where it is widest
	halfWidth   float64 // m, where it is narrowest
	fall        float64 // m, of its floor across the site
}

// canyon is a tableland that a gorge cuts in two. Buttes stand on it, and mesas round it.
func (s *shaper) canyon() Formation {
	size := s.size
	downstream := s.axis.Left().Scale(s.draw.sign()).Rotate(s.draw.between(-0.45, 0.45))
	middle := s.centre.Add(s.axis.Scale(s.draw.between(-0.05, 0.1) * s.radius))
	g := gorge{meander: s.draw.meander(middle, downstream, s.draw.between(2.5, 6)*size, s.draw.between(38, 60)*size), halfWidth: 2.3 * clamp(size, 0.75, 1)}
	g.first, g.last = s.span(func(p geom.Vec2) float64 { return p.Sub(middle).Dot(downstream) })
	g.step, g.basin = lerp(g.first, g.last, s.draw.between(0.2, 0.45)), lerp(g.first, g.last, s.draw.between(0.4, 0.6))
	depth := 0.48 * s.Relief
	g.fall = min(0.26*s.Relief, 0.5*steepestLawn*(g.last-g.first))
	var buttes []crag
	for range 1 + s.draw.IntN(3) {
		at := s.place(s.axis.Rotate(s.draw.between(-1.2, 1.2)), s.draw.between(-1, 2)*size)
		buttes = append(buttes, s.draw.crag(at, s.draw.between(3, 5)*size, s.draw.between(0.35, 0.55)*s.Relief, 0.5))
	}
	rim := func(p geom.Vec2) float64 { return s.rimOf(g, p) }
	height := func(p geom.Vec2) float64 {
		out := s.edge.at(p)
		if out > Reach {
			return 0
		}
		run, _ := g.locate(p)
		rugged, from := s.rugged(p, out), rim(p)
		table := depth + g.fall*(1-ease.Between(run, g.first, g.last)) + s.swell(p)
		table += max(s.rise(buttes, p)*rugged, s.mesas(p, out)) * ease.Between(from, 0, 2)
		table *= s.tableland(p, out)
		// The wall has a ledge, whose height wanders.
		ledge, inward := 0.5+0.4*s.rough(p, 9), -from/(0.62*g.halfWidth)
		cut := ledge*ease.Between(inward, 0, 0.42) + (1-ledge)*ease.Between(inward, 0.55, 1)
		return lerp(table, min(g.floor(run), table), cut*rugged)
	}
	f := Formation{Height: height}
	if !s.Smooth {
		f.Gorge, f.Sights, f.Valleys = rim, g.sights(s.Gate), [][]geom.Vec2{s.trace(g.meander, g.first-4, 10)}
	}
	return f
}

// rimOf returns the distance from a gorge's rim to p, which is negative within it.
func (s *shaper) rimOf(g gorge, p geom.Vec2) float64 {
	run, apart := g.locate(p)
	widening := 0.9*(1-ease.InOut(math.Abs(run-g.basin)/(0.2*(g.last-g.first)))) + 1.3*ease.Between(s.edge.at(p), -2, 18)
	return apart - g.halfWidth*(1+widening*(1+s.bent(p, 9))+0.25*math.Abs(s.bent(p, 5)))
}

func (g gorge) floor(run float64) float64 {
	const stepShare = 0.6
	slope := clamp((g.last-run)/(g.last-g.first), 0, 1.5)
	return g.fall * lerp(slope, 1-ease.Between(run, g.step, g.step+faceWidth), stepShare)
}

// sights lead along the near rim, over the gorge, and back along the far one.
func (g gorge) sights(gate geom.Vec2) []geom.Vec2 {
	near := g.along.Left().Scale(math.Copysign(3*g.halfWidth, gate.Sub(g.origin).Dot(g.along.Left())))
	up, down := g.at(lerp(g.first, g.last, 0.22)), g.at(lerp(g.first, g.last, 0.78))
	return []geom.Vec2{up.Add(near), up.Sub(near), down.Sub(near), down.Add(near)}
}

// mesas returns the height of the walls that stand back from parts of the outline, mostly behind the site.
func (s *shaper) mesas(p geom.Vec2, out float64) float64 {
	if out < 1 {
		return 0
	}
	behind := p.Sub(s.centre).Unit().Dot(s.axis)
	in := min(out-2, 12*(s.hilly(p, 24)+0.5*behind+0.1), 30*s.offWay(p)-20) + 1.5*s.rough(p, 7) // m from their foot
	return s.Relief * (0.36*ease.Between(in, 0.5, 0.5+faceWidth) + 0.3*ease.Between(in, 3.5, 3.5+faceWidth))
}

// tableland returns the share of its height that high ground keeps. It ends in two cliffs, but for a slope before the gate.
func (s *shaper) tableland(p geom.Vec2, out float64) float64 {
	if out < 2 {
		return 1
	}
	ragged := out + 8*s.hilly(p, 19)*ease.Between(out, 2, 12) + 1.5*s.rough(p, 7)
	cliffs := 0.4*ease.Between(ragged, 16, 18) + 0.35*ease.Between(ragged, 20, 22) + 0.25*ease.Between(out, 18, Reach)
	return 1 - lerp(ease.Between(out, 2, Reach), cliffs, s.offWay(p))
}
