package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

const (
	freeboard = 1.25 // m from the sea to the lowest lawns
	seaBed    = -3.0 // m
)

// island slopes from beaches by the gate up to a headland, which stands in the sea on cliffs.
func (s *shaper) island() Formation {
	uphill := s.axis.Rotate(s.draw.between(-0.9, 0.9))
	low, high := s.span(uphill.Dot)
	climb := min(0.45*s.Relief, 0.65*steepestLawn*(high-low))
	size := s.size
	summit := s.place(uphill.Rotate(s.draw.between(-0.5, 0.5)), s.draw.between(4, 12)*size)
	crags := []crag{s.draw.crag(summit, s.draw.between(5, 7)*size, s.Relief-0.85*climb, s.draw.between(0, 0.3))}
	if s.draw.IntN(2) == 0 {
		at := s.place(uphill.Rotate(s.draw.sign()*s.draw.between(0.9, 1.6)), size)
		crags = append(crags, s.draw.crag(at, 4.5*size, 0.45*s.Relief, 0.2))
	}
	stacks := s.seaStacks(uphill, size)
	// The stream keeps to one side, and leaves the middle to the holes.
	side := s.draw.sign()
	downhill := uphill.Rotate(side * s.draw.between(1.9, 2.3))
	stream := s.draw.meander(summit.Lerp(s.centre, 0.6).Add(downhill.Scale(4*size)), downhill, 1.3*size, 20).through()
	height := func(p geom.Vec2) float64 {
		out := s.edge.at(p)
		if out > Reach {
			return seaBed
		}
		lawn := climb*ease.Between(uphill.Dot(p), lerp(low, high, 0.08), high) + s.swell(p) - stream.dell(p)
		land := s.coast(p, out, lawn) + s.rise(crags, p)*s.rugged(p, out)*stream.aside(p)
		return max(land, seaBed+s.rise(stacks, p)*ease.Between(out, 1, 4))
	}
	return Formation{
		Height: height, Plain: seaBed, Sea: true, Sights: []geom.Vec2{summit},
		Valleys: [][]geom.Vec2{toSea(s.trace(stream, 0, Reach/2), height)},
	}
}

// coast returns the level of an island whose lawn stands some height over its lowest. Low land ends in a beach, and high land in a cliff.
func (s *shaper) coast(p geom.Vec2, out, lawn float64) float64 {
	const verge, beachSlope = 0.8, 0.11 // m of lawn beyond the outline
	if out < verge {
		return freeboard + lawn
	}
	cliff := ease.Between(lawn, 1, 2.2)
	seaward := (out - verge) * (1 + 0.6*s.hilly(p, 16)*s.offWay(p))
	// The lawn ends in a low bank, and the sand shelves from its foot.
	beach := freeboard - 0.7*ease.Between(seaward, 0, 1.8) - lerp(beachSlope, 0.5, cliff)*seaward - 0.15*max(seaward-5, 0)
	beach = lerp(max(beach, seaBed), seaBed, ease.Between(out, Reach/2, Reach*0.8))
	brow := 1 + 1.6*s.rough(p, 7)
	return beach + lawn*(1-ease.Between(seaward, max(brow, 0), max(brow, 0)+lerp(5, faceWidth*1.3, cliff)))
}

// seaStacks stand off the high side of an island.
func (s *shaper) seaStacks(uphill geom.Vec2, size float64) (stacks []crag) {
	for range 2 + s.scenery.IntN(4) {
		towards := uphill.Rotate(s.scenery.between(-math.Pi/2, math.Pi/2))
		at := s.rim(towards).Add(towards.Scale(s.scenery.between(8, 16)))
		if s.offWay(at) > 0.9 {
			stacks = append(stacks, s.scenery.crag(at, s.scenery.between(3, 5.5)*max(size, 0.7), s.Relief*s.scenery.between(0.3, 0.8)-seaBed, 0.3))
		}
	}
	return stacks
}

// toSea cuts a line short where it is well under the sea.
func toSea(line []geom.Vec2, height func(geom.Vec2) float64) []geom.Vec2 {
	const depth = 0.3 // m
	for i := 1; i < len(line); i++ {
		if height(line[i]) < -depth {
			return line[:i+1]
		}
	}
	return line
}
