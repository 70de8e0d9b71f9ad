package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// mountain climbs from the gate to a crag, with higher peaks behind. Part of the slope is gathered into
// a scarp, over which a valley drops.
func (s *shaper) mountain() Formation {
	size := s.size
	uphill := s.axis.Rotate(s.draw.sign() * s.draw.between(0.05, 0.4))
	// The crag either closes the top of the site, or leaves room for the round to pass behind it.
	radius := s.draw.between(5.5, 7.5) * size
	summit := s.place(uphill, []float64{0.3 * radius, radius + 7, radius + 9}[s.draw.IntN(3)])
	foot := max(summit.Dist(s.Gate)-2, radius+1) // m from the summit
	slope := min(0.42*s.Relief/foot, steepestLawn)
	crags := []crag{s.draw.crag(summit, radius, s.Relief-slope*(foot-radius/2), 0)}
	for range s.draw.IntN(3) {
		at := s.place(uphill.Rotate(s.draw.sign()*s.draw.between(1.2, 2)), s.draw.between(-1, 1.5))
		crags = append(crags, s.draw.crag(at, s.draw.between(3.5, 5)*size, s.draw.between(0.25, 0.45)*s.Relief, 0.1))
	}
	peaks := s.peaks(uphill, size)
	downhill := s.Gate.Sub(summit).Unit().Rotate(s.draw.sign() * s.draw.between(0.3, 0.6))
	spring := 1.3*radius + 1 // m from the summit
	stream := s.draw.meander(summit.Add(downhill.Scale(spring)), downhill, 1.4*size, 22).through()
	ledge := scarp{brow: spring + 2.5 + s.draw.between(1, 5)*size, height: min(2.9, 0.6*s.Relief), halfLength: s.draw.between(2.5, 4.5) * size}
	height := func(p geom.Vec2) float64 {
		out := s.edge.at(p)
		if out > Reach {
			return 0
		}
		away, rugged := p.Dist(summit)+2*size*s.bent(p, 22*size), s.rugged(p, out)
		_, apart := stream.locate(p)
		lawn := slope * min(foot-away, foot-radius/2)
		lawn += ledge.offset(away+0.6*s.bent(p, 5), apart, slope) * rugged * ease.Between(p.Sub(summit).Dot(downhill), 0, radius)
		lawn += s.swell(p) - stream.dell(p)
		shoulders := 0.45 * s.Relief * ease.Between(out, 2, 16) * ease.Between(s.hilly(p, 36), -0.6, 0.9) * s.offWay(p) * ease.Between(apart, 3, 14)
		rock := max(s.rise(crags, p)*rugged, s.rise(peaks, p)*ease.Between(out+s.rough(p, 6), 1.2, 6)) * stream.aside(p)
		return (lawn+shoulders)*(1-ease.Between(out, 10, Reach)) + rock
	}
	return Formation{Height: height, Sights: []geom.Vec2{summit}, Valleys: [][]geom.Vec2{s.trace(stream, 0, 4)}}
}

// peaks stand in a range behind the site, the highest first.
func (s *shaper) peaks(uphill geom.Vec2, size float64) (peaks []crag) {
	d, side := s.scenery, s.scenery.sign()
	for i := range 2 + d.IntN(3) {
		radius, height := d.between(15, 19)*clamp(size, 0.6, 1), d.between(1.2, 1.6)*s.Relief
		turn := d.between(-0.3, 0.3)
		if i > 0 {
			side = -side
			turn, radius, height = side*(d.between(0.5, 0.75)*float64((i+1)/2)), radius*0.8, height*d.between(0.45, 0.75)
		}
		towards := uphill.Rotate(turn)
		peaks = append(peaks, d.crag(s.rim(towards).Add(towards.Scale(0.62*radius)), radius, height, 0))
	}
	return peaks
}

// A scarp is a cliff across a slope. It takes its height from the ground above and below it, which is
// the more level for it, so that the way round either end is no steeper than the slope was.
type scarp struct{ brow, height, halfLength float64 } // m

// offset returns what the scarp adds to a slope, at some distance down that and along the scarp from its middle.
func (c scarp) offset(down, along, slope float64) float64 {
	const fade, longest = 7, 14 // m along the scarp, and down the slope
	run := clamp(c.height/(2*math.Max(slope, 0.01)), 1, longest)
	past := down - c.brow
	gathered := clamp(0.5+past/(2*run), 0, 1) - ease.Between(past, -faceWidth/2, faceWidth/2)
	return c.height * gathered * (1 - ease.Between(along, c.halfLength/2, c.halfLength+fade))
}
