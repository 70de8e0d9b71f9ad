package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/rng"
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
	g := gorge{meander: s.gorgeLine(), halfWidth: 2.3 * clamp(size, 0.75, 1)}
	middle, downstream := g.origin, g.along
	g.first, g.last = s.span(func(p geom.Vec2) float64 { return p.Sub(middle).Dot(downstream) })
	g.step, g.basin = lerp(g.first, g.last, s.draw.between(0.2, 0.45)), lerp(g.first, g.last, s.draw.between(0.4, 0.6))
	depth := 0.48 * s.Relief
	g.fall = min(0.26*s.Relief, 0.5*steepestLawn*(g.last-g.first))
	var buttes []crag
	for range 1 + s.draw.IntN(3) {
		at := s.place(s.axis.Rotate(s.draw.between(-1.2, 1.2)), s.draw.between(-1, 2)*size)
		buttes = append(buttes, s.draw.crag(at, s.draw.between(3, 5)*size, s.draw.between(0.35, 0.55)*s.Relief, 0.5))
	}
	walls, towers := s.backdrop()
	rim := func(p geom.Vec2) float64 { return s.rimOf(g, p) }
	height := func(p geom.Vec2) float64 {
		out := s.edge.at(p)
		if out > Reach {
			return 0
		}
		run, _ := g.locate(p)
		rugged, from := s.rugged(p, out), rim(p)
		table := depth + g.fall*(1-ease.Between(run, g.first, g.last)) + s.swell(p)
		table += max(s.rise(buttes, p)*rugged, s.mesas(p, out, walls)) * ease.Between(from, 0, 2)
		table = table*s.tableland(p, out, walls) + s.rise(towers, p)*ease.Between(min(from, out-1), 0, 2)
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

// gorgeSkew returns the angle in radians between a gorge and the front of its site.
func gorgeSkew(seed uint32) float64 {
	d := dice{rng.New(uint64(seed), "gorge")}
	return d.sign() * []float64{0.1, 0.55, 0.85, 1}[d.IntN(4)]
}

// gorgeLine runs across the site in a horseshoe, or winds down it from the back, so that the gate looks up it.
func (s *shaper) gorgeLine() meander {
	const berth, bent = 15.0, 0.3 // m from the gate; radians of skew, under which there is room for a deep bend
	middle := s.centre.Add(s.axis.Scale(s.draw.between(0, 0.1) * s.radius))
	most := math.Acos(min(berth/max(middle.Dist(s.Gate), berth), 1))
	skew := clamp(gorgeSkew(s.Seed), -most, most)
	along := s.axis.Left().Rotate(skew)
	if along.Dot(s.axis) > 0 {
		along = along.Scale(-1)
	}
	if math.Abs(skew) > bent {
		return s.draw.meander(middle, along, s.draw.between(2.5, 4)*s.size, s.draw.between(34, 50)*s.size)
	}
	m := s.draw.meander(middle, along, 6.5*s.size*min(s.size, 1), 52*s.size)
	m.waves[0].phase = s.draw.sign() * math.Pi / 2
	return m
}

// backdrop returns what stands round a canyon: walls on the side that a vector points to, or with none, towers.
func (s *shaper) backdrop() (walls geom.Vec2, towers []crag) {
	d, count := s.scenery, 0
	const backdrops = 3
	switch s.Variant % backdrops {
	case 0:
		walls = s.axis
	case 1:
		walls, count = s.axis.Rotate(d.sign()*1.2).Scale(1.6), 2
	default:
		count = 4 + d.IntN(3)
	}
	for i := range count {
		towards, radius := s.axis.Rotate(3.4*(float64(i)+d.between(0.2, 0.8))/float64(count)-1.7), d.between(3.5, 7.5)*min(s.size, 1)
		if towards.Dot(walls) < 0.5 {
			at := s.rim(towards).Add(towards.Scale(radius + d.between(1, 6)))
			towers = append(towers, d.crag(at, radius, d.between(0.8, 1.5)*s.Relief, 0.5))
		}
	}
	return walls, towers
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

// mesas returns the height of the walls that stand back from parts of the outline, mostly on one side.
func (s *shaper) mesas(p geom.Vec2, out float64, side geom.Vec2) float64 {
	if out < 1 || side == (geom.Vec2{}) {
		return 0
	}
	behind := p.Sub(s.centre).Unit().Dot(side)
	in := min(out-2, 12*(s.hilly(p, 24)+0.6*behind-0.1), 30*s.offWay(p)-20) + 1.5*s.rough(p, 7) // m from their foot
	return s.Relief * (0.36*ease.Between(in, 0.5, 0.5+faceWidth) + 0.3*ease.Between(in, 3.5, 3.5+faceWidth))
}

// tableland returns the share of its height that high ground keeps. It ends in two cliffs, but for a slope before the gate.
// They are nearest where no walls stand.
func (s *shaper) tableland(p geom.Vec2, out float64, walls geom.Vec2) float64 {
	if out < 2 {
		return 1
	}
	ragged := out + 8*s.hilly(p, 19)*ease.Between(out, 2, 12) + 1.5*s.rough(p, 7)
	ragged += 9 * ease.Between(out, 2, 7) * (1 - ease.Between(p.Sub(s.centre).Unit().Dot(walls), 0, 0.5))
	cliffs := 0.4*ease.Between(ragged, 16, 18) + 0.35*ease.Between(ragged, 20, 22) + 0.25*ease.Between(out, 18, Reach)
	return 1 - lerp(ease.Between(out, 2, Reach), cliffs, s.offWay(p))
}
