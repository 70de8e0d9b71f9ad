package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// terraces climb from the gate in level benches, which bow out like a hill or in like a theatre. Taller
// steps go on behind the site.
func (s *shaper) terraces() Formation {
	const narrowestBench = 13.0               // m
	const usualRiser, tallestRiser = 2.2, 2.6 // m
	size := s.size
	uphill := s.axis.Rotate(s.draw.between(-0.4, 0.4))
	bow := s.draw.sign() * s.draw.between(0.1, 0.45) / s.radius
	up := func(p geom.Vec2) float64 {
		from := p.Sub(s.centre)
		aside := min(math.Abs(from.Cross(uphill)), 1.5*s.radius)
		return from.Dot(uphill) + bow*aside*aside + 4*size*s.bent(p, 26*size)
	}
	low, high := s.span(up)
	wanted, room := math.Round(s.Relief/usualRiser)+float64(s.draw.IntN(2)), math.Floor((high-low)/narrowestBench)-1
	risers := max(min(wanted, max(room, min(math.Ceil(s.Relief/tallestRiser), room+1))), 1)
	bench, rise := (high-low)/(risers+1.2), s.Relief/risers
	across := uphill.Left().Scale(s.draw.sign() * s.draw.between(0.5, 0.8) * s.radius)
	top := s.place(uphill, 0.4*bench)
	stream := s.draw.meander(s.place(top.Add(across).Sub(s.centre).Unit(), 3), uphill.Scale(-1), 1.8*size, 24).through()
	height := func(p geom.Vec2) float64 {
		out := s.edge.at(p)
		if out > Reach {
			return 0
		}
		level := clamp((up(p)+0.5*s.bent(p, 4)-low)/bench-0.6, 0, risers+0.2)
		if out > 1 {
			behind := ease.Between(level, risers/2, risers) * (1 + 0.5*s.hilly(p, 34))
			level += 2.4 * behind * ease.Between(out+s.rough(p, 11), 0, 12) * ease.Between(out, 1, 3) * s.offWay(p)
			level *= 1 - ease.Between(out*(1+0.15*s.hilly(p, 24)), 8, 0.9*Reach)
		}
		riser := lerp(faceWidth/bench, 0.3, ease.Between(out, 1, 6))
		return rise*lerp(level, stair(level, min(riser, 1)), s.rugged(p, out)) + (0.5*s.swell(p)-stream.dell(p))*(1-ease.Between(out, 10, Reach))
	}
	return Formation{Height: height, Stepped: rise <= 1.25*tallestRiser, Sights: []geom.Vec2{top}, Valleys: [][]geom.Vec2{s.trace(stream, 0, 4)}}
}
