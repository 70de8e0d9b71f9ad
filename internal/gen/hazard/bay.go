package hazard

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	deepestBay = 2.3 // m by which a stream may swell towards a lane
	underLane  = 0.1 // m that the water reaches past the lane's edge, behind its masonry
	bayEnds    = 5   // points at each end of a stream that have no bay
)

// bays lists the places where a hole could be opened to a stream that passes it.
func (c *chooser) bays() (all []candidate) {
	for h := range c.suitable {
		walls, bounds := wallsOf(h), footprint.Bounds(h.Outline())
		for of, s := range c.Streams {
			for i := bayEnds; i < len(s.Points)-bayEnds; i++ {
				at, reach := s.Points[i].Plan(), s.Widths[i]/2+deepestBay
				if !bounds.Grow(reach).Contains(at) || distance(walls, at) > reach {
					continue
				}
				edge := nearest(walls, at)
				for rank, breadth := range [...][2]float64{{1.7, 2.9}, {1.1, 1.9}} {
					if openings := (window{edge, at.Sub(edge).Unit(), breadth[0], breadth[1]}).openings(walls); inPlay(h, openings) {
						cost := edge.Dist(at) + float64(rank) + math.Abs(lowestOf(openings)-bayDrop-s.Points[i].Y) + openerCost(h)
						all = append(all, candidate{h, openings, cost, func(openings []site.Opening) (Hazard, bool) { return c.bay(h, openings, of, 0) }})
					}
				}
			}
		}
	}
	return all
}

// bay swells a stream up to some openings, if it has the room and lies at about their level, give or take some play.
func (c *chooser) bay(h site.Hole, openings []site.Opening, of int, play float64) (Hazard, bool) {
	const mostLowered = 0.4 // m that the stream may be sunk, from there on
	was, felt := c.Streams[of], lowestOf(openings)
	s := swollen(was, openings, deepestBay+play)
	for i, p := range s.Points {
		if beside(openings, p.Plan(), s.Widths[i]) && (p.Y < felt-deepestDrop-play || p.Y > felt-bayDrop+mostLowered+play) {
			return Hazard{}, false
		}
		if s.Widths[i] > was.Widths[i] && !c.bankIsFree(h, s, was, i) {
			return Hazard{}, false
		}
	}
	return Hazard{Stream: s, Of: of}, felt-bayDrop > c.Lowest && washed(openings, s)
}

// bankIsFree reports whether the bank that has moved at point i of a stream keeps off all that is built,
// but for the very edge of a hole.
func (c *chooser) bankIsFree(h site.Hole, s, was site.Stream, i int) bool {
	const clearance, slight, deepest = 0.35, 0.1, 0.4 // m
	if s.Widths[i]-was.Widths[i] < slight {
		return true
	}
	bank := s.Points[i].Plan().Add(s.Points[i].Sub(was.Points[i]).Plan().Unit().Scale(s.Widths[i] / 2))
	if paths, others := c.room(bank, clearance, h.Number); min(paths, others) < clearance {
		return false
	}
	onLane := slices.ContainsFunc(h.Outline(), func(tile geom.Polygon) bool { return tile.Contains(bank) })
	return !onLane || distance(wallsOf(h), bank) < deepest
}

// swollen returns a stream whose nearer bank is drawn out to some openings, by no more than a reach.
// Its other bank stays where it was.
func swollen(s site.Stream, openings []site.Opening, reach float64) site.Stream {
	const (
		taper     = 4   // points over which a bay dies away
		alongside = 0.7 // the least cosine between the way to the bank and the way to the lane
	)
	swell, side := make([]float64, len(s.Points)), 0.0
	for _, o := range openings {
		for _, edge := range []geom.Vec2{o.From.Plan(), o.Plan().A.Lerp(o.Plan().B, 0.5), o.To.Plan()} {
			i := s.Nearest(edge)
			left, _ := s.Banks(i)
			way := edge.Sub(s.Points[i].Plan())
			aside := way.Dot(left.Sub(s.Points[i]).Plan().Unit())
			need := math.Abs(aside) + underLane - s.Widths[i]/2
			if need > reach || math.Abs(aside) < alongside*way.Len() || i < bayEnds || i >= len(swell)-bayEnds {
				continue
			}
			side += aside
			for k := i - taper; k <= i+taper; k++ {
				swell[k] = max(swell[k], need*(1-ease.Between(math.Abs(float64(k-i)), 0.5, taper+0.5)))
			}
		}
	}
	out := site.Stream{Points: slices.Clone(s.Points), Widths: slices.Clone(s.Widths), ID: s.ID}
	for i, by := range swell {
		if left, _ := s.Banks(i); by > 0 {
			out.Points[i] = s.Points[i].Add(left.Sub(s.Points[i]).Unit().Scale(math.Copysign(by/2, side)))
			out.Widths[i] += by
		}
	}
	return out
}
