package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// mountain climbs from the gate to the far rim, past a crag, with higher peaks beyond. Part of the slope is
// gathered into a scarp, over which a valley drops.
func (s *shaper) mountain() Formation {
	const steepest = 0.14 // of the lawn, which the round is to climb
	size, side := s.size, s.draw.sign()
	uphill := s.axis.Rotate(s.draw.sign() * s.draw.between(0.05, 0.35))
	apex := s.rim(uphill)
	foot := max(apex.Dist(s.Gate)-2, 1) // m from the apex
	slope := min(0.58*s.Relief/foot, steepest)
	// The crag either closes one side of the top, or leaves room for the round to pass behind it.
	radius := s.draw.between(5, 7) * size
	summit := s.place(s.axis.Rotate(side*s.draw.between(0.05, 0.5)), []float64{0.3 * radius, 0.5 * radius, radius + 7}[s.draw.IntN(3)])
	crags := []crag{s.draw.crag(summit, radius, s.Relief-slope*(foot-summit.Dist(apex)), 0)}
	peaks := s.peaks(uphill)
	downhill := s.besideGate(side * s.draw.between(0.4, 0.55)).Sub(summit).Unit()
	spring := summit.Add(downhill.Scale(1.3*radius + 1))
	stream := s.draw.meander(spring, downhill, 1.4*size, 22).through()
	for range s.draw.IntN(3) {
		at := s.place(uphill.Rotate(s.draw.sign()*s.draw.between(1.2, 2)), s.draw.between(-1, 1.5))
		if _, apart := stream.locate(at); apart > 9*size {
			crags = append(crags, s.draw.crag(at, s.draw.between(3.5, 5)*size, s.draw.between(0.25, 0.45)*s.Relief, 0.1))
		}
	}
	brink := spring.Add(downhill.Scale(2.5 + s.draw.between(1, 5)*size))
	ledge := scarp{brow: brink.Dist(apex), height: min(2.9, 0.6*s.Relief), halfLength: s.draw.between(2.5, 4.5) * size}
	height := func(p geom.Vec2) float64 {
		out := s.edge.at(p)
		if out > Reach {
			return 0
		}
		away, rugged := p.Dist(apex)+0.8*size*s.bent(p, 22*size), s.rugged(p, out)
		_, apart := stream.locate(p)
		lawn := slope * (foot - away)
		lawn += ledge.offset(away+0.6*s.bent(p, 5), apart, slope) * rugged * ease.Between(p.Sub(summit).Dot(downhill), 0, radius)
		lawn += s.swell(p) - stream.dell(p)
		// The site is a spur: the land falls away from it wherever no peak stands.
		flank := 1 - ease.Between(out*(1+0.25*s.hilly(p, 20)), 2, 0.75*Reach)
		rock := max(s.rise(crags, p)*rugged, s.rise(peaks, p)*ease.Between(out+s.rough(p, 6), 1.2, 6)) * stream.aside(p)
		return lawn*flank + rock
	}
	return Formation{Height: height, Sights: []geom.Vec2{s.place(uphill, 3)}, Valleys: [][]geom.Vec2{s.trace(stream, 0, 4)}}
}

// A peak is one of a range: its bearing from uphill in radians, its radius in metres, and its height against the relief.
type peak struct{ turn, radius, height, top float64 }

// ranges lists the ways in which peaks may stand round a site.
func ranges() [][]peak {
	return [][]peak{
		{{0.25, 20, 2, 0}, {0.75, 10, 0.6, 0}},     // a horn
		{{0.75, 17, 1.55, 0}, {-0.7, 16, 1.25, 0}}, // a pass
		{{0, 15, 1.15, 0}, {0.5, 15, 1.25, 0}, {-0.5, 15, 1.05, 0}, {1.05, 14, 0.9, 0}, {-1.05, 14, 0.8, 0}},                  // a cirque
		{{0.1, 8, 1.1, 0}, {0.42, 9, 1.5, 0}, {0.75, 8, 1.25, 0}, {1.1, 7.5, 1.05, 0}, {1.5, 7, 0.75, 0}, {1.9, 6, 0.5, 0.1}}, // a ridge of needles
		{{0.55, 19, 1.25, 0.45}, {-0.35, 7, 0.9, 0.1}},                                                                        // a table, and its outlier
		{{0.05, 10, 1.6, 0.2}, {0.5, 9, 1.35, 0.2}},                                                                           // twin towers
	}
}

// peaks stand in a range beyond the site.
func (s *shaper) peaks(uphill geom.Vec2) (peaks []crag) {
	d, side, all := s.scenery, s.scenery.sign(), ranges()
	for _, k := range all[s.Variant%uint32(len(all))] {
		towards, radius := uphill.Rotate(side*k.turn+d.between(-0.08, 0.08)), k.radius*clamp(s.size, 0.6, 1)*d.between(0.9, 1)
		peaks = append(peaks, d.crag(s.rim(towards).Add(towards.Scale(1+0.62*radius)), radius, k.height*s.wholeRelief*d.between(0.88, 1.1), k.top))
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
