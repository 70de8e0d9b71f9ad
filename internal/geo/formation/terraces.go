package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// The plans that terraces follow. Curved and straight ones alternate, since seeds take them in turn.
const (
	theatre = iota // in arcs round the gate, and on up the sides of a bowl
	flight         // straight, and askew to the gate
	mound          // in rings round a summit, and down again on every side
	prow           // in chevrons that point at the gate
	terracePlans
)

const outerBench = 4.2 // m, the width of a terrace beyond the site

// A hillside is a slope that is to be cut into benches.
type hillside struct {
	plan        int
	uphill, top geom.Vec2
	low, bench  float64 // m up the slope: where the site starts, and from one riser to the next
	risers      float64 // on the site
}

// terraces climb from the gate in level benches. Narrower ones go on beyond the site.
func (s *shaper) terraces() Formation {
	const narrowestBench = 13.0               // m
	const usualRiser, tallestRiser = 2.2, 2.6 // m
	h, side := hillside{plan: int(s.Variant % terracePlans)}, s.draw.sign()
	turn := s.draw.between(0, 0.3)
	if h.plan == flight {
		turn += 0.35
	}
	h.uphill = s.axis.Rotate(s.draw.sign() * turn)
	h.top = s.place(h.uphill, 9*s.size)
	low, high := s.span(func(p geom.Vec2) float64 { return s.upSlope(h, p) })
	high = max(high, s.upSlope(h, h.top))
	wanted, room := math.Round(s.Relief/usualRiser)+float64(s.draw.IntN(2)), math.Floor((high-low)/narrowestBench)-1
	h.risers = max(min(wanted, max(room, min(math.Ceil(s.Relief/tallestRiser), room+1))), 1)
	h.low, h.bench = low, (high-low)/(h.risers+1.2)
	rise := s.Relief / h.risers
	spring := s.place(h.top.Add(s.axis.Left().Scale(side*s.draw.between(0.3, 0.5)*s.radius)).Sub(s.centre).Unit(), 4)
	aside := s.draw.between(0.5, 0.8)
	if h.plan == theatre {
		aside /= 2 // only the middle is low
	}
	stream := s.draw.meander(spring, s.besideGate(side*aside).Sub(spring).Unit(), 1.8*s.size, 24).through()
	height := func(p geom.Vec2) float64 {
		const step = 0.2 // m
		out := s.edge.at(p)
		if out > Reach {
			return 0
		}
		// A riser is as steep where the benches are wide as where they are narrow.
		level := s.benches(h, p)
		perMetre := math.Hypot(s.benches(h, p.Add(geom.Vec2{X: step}))-level, s.benches(h, p.Add(geom.Vec2{Z: step}))-level) / step
		stepped := stair(level, clamp(faceWidth*perMetre, 0.01, 0.9))
		return rise*lerp(level, stepped, s.rugged(p, out)) + (0.5*s.swell(p)-stream.dell(p))*(1-ease.Between(out, 10, Reach))
	}
	return Formation{Height: height, Stepped: rise <= 1.25*tallestRiser, Sights: []geom.Vec2{h.top}, Valleys: [][]geom.Vec2{untilItClimbs(s.trace(stream, 0, 4), height)}}
}

// upSlope returns how far up a hillside p lies, in metres from no place in particular. The risers follow its contours.
func (s *shaper) upSlope(h hillside, p geom.Vec2) float64 {
	from, wander := p.Sub(s.centre), 1.6*s.size*s.bent(p, 26*s.size)
	switch h.plan {
	case theatre:
		return p.Dist(s.Gate.Lerp(s.centre, 0.25)) + wander
	case mound:
		return wander - p.Dist(h.top)
	case prow:
		return wander + 0.82*from.Dot(h.uphill) - 0.57*math.Hypot(from.Cross(h.uphill), 2)
	}
	return wander + from.Dot(h.uphill)
}

// benches returns how many benches up p lies, before they are levelled.
func (s *shaper) benches(h hillside, p geom.Vec2) float64 {
	const verge, above = 1.2, 2.2 // m beyond the outline; benches over the site's highest
	up, out := (s.upSlope(h, p)-h.low)/h.bench-0.6, s.edge.at(p)
	level := clamp(up, 0, h.risers+0.2)
	if out < verge {
		return level
	}
	beyond := (out - verge) * (1 + 0.2*s.hilly(p, 24)) / outerBench
	switch h.plan {
	case theatre:
		level += min(beyond, above) * ease.Between(level, 0, h.risers/2) * s.offWay(p)
	case mound:
		level -= beyond
	default:
		level += clamp((up-h.risers-0.2)*h.bench/outerBench, 0, min(beyond, above))
	}
	level -= 1.3 * max(beyond-above, 0)
	const footing = 0.85 * Reach // m out, where the last of them meets the plain
	return max(min(level, (footing-out)/(footing-verge)*max(h.risers+0.2, 8)), 0)
}
