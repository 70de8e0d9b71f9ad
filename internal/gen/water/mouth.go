package water

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	none     = -1
	nearMiss = 1.5  // m: a stream that stops this near to other water is meant to meet it
	overlap  = 0.6  // m that a stream runs on into the water that it meets
	seaDepth = 0.05 // m: shallower water than this is still the beach
	stride   = 0.4  // m between the points that are added to a stream
)

// InSea reports whether a point is under the sea.
func (p *Plan) InSea(at geom.Vec2) bool { return p.Sea != nil && p.ground(at) < p.Sea.Level-seaDepth }

// atWater reports whether a point is in or by any water but one stream.
func (p *Plan) atWater(at geom.Vec2, but int) bool {
	_, found := p.nearestWater(at, but)
	return found
}

// nearestWater returns a point well within the water that a point is in or nearly in, leaving out one stream.
func (p *Plan) nearestWater(at geom.Vec2, but int) (target geom.Vec2, found bool) {
	if p.InSea(at) {
		return at, true
	}
	least := nearMiss
	for _, shore := range p.Ponds {
		if d := shore.Dist(at); d < least {
			edge := nearestOn(shore, at)
			if least, target, found = d, at, true; d > -overlap {
				target = edge.Add(shoreInward(shore, edge).Scale(overlap))
			}
		}
	}
	for i, s := range p.Streams {
		for k, q := range s.Points {
			if d := q.Plan().Dist(at) - s.Widths[k]/2; i != but && d < least {
				least, target, found = d, q.Plan(), true
			}
		}
	}
	return target, found
}

func nearestOn(shore geom.Polygon, at geom.Vec2) (nearest geom.Vec2) {
	least := math.Inf(1)
	for i := range shore {
		if edge := shore.Edge(i); edge.Dist(at) < least {
			nearest, least = edge.A.Lerp(edge.B, edge.Along(at)), edge.Dist(at)
		}
	}
	return nearest
}

// shoreInward returns the direction from a point of a shore towards open water.
func shoreInward(shore geom.Polygon, at geom.Vec2) geom.Vec2 {
	fall := func(step geom.Vec2) float64 { return shore.Dist(at.Sub(step)) - shore.Dist(at.Add(step)) }
	return geom.Vec2{X: fall(geom.Vec2{X: stride}), Z: fall(geom.Vec2{Z: stride})}.Unit()
}

// Connect draws the ends of each stream out into any water that they nearly meet, and gives a pond
// to each that would otherwise run dry.
func (p *Plan) Connect() { p.ConnectFrom(0) }

// ConnectFrom is Connect for the streams from one on.
func (p *Plan) ConnectFrom(first int) {
	for i := first; i < len(p.Streams); i++ {
		s := &p.Streams[i]
		if head := s.Points[0].Plan(); slices.ContainsFunc(p.Ponds, func(shore geom.Polygon) bool { return shore.Dist(head) < nearMiss }) {
			target, _ := p.nearestWater(head, i)
			*s = Reversed(extended(Reversed(*s), target))
		}
		if target, found := p.nearestWater(s.Points[len(s.Points)-1].Plan(), i); found {
			*s = extended(*s, target)
		} else if shore, found := p.seaAhead(*s); found {
			*s = p.levelled(extended(*s, shore))
		} else {
			p.Ponds = append(p.Ponds, p.endPond(s))
		}
	}
}

// Reversed returns a copy of a stream that runs the other way.
func Reversed(s site.Stream) site.Stream {
	s.Points, s.Widths = slices.Clone(s.Points), slices.Clone(s.Widths)
	slices.Reverse(s.Points)
	slices.Reverse(s.Widths)
	return s
}

// extended returns a stream that goes straight on to a point, unless that is at hand or behind it.
func extended(s site.Stream, to geom.Vec2) site.Stream {
	last := len(s.Points) - 1
	end, way := s.Points[last], to.Sub(s.Points[last].Plan())
	if way.Len() < stride/2 || way.Unit().Dot(end.Sub(s.Points[last-1]).Plan().Unit()) < -0.3 {
		return s
	}
	s.Points, s.Widths = slices.Clone(s.Points), slices.Clone(s.Widths)
	for k, pieces := 1.0, math.Round(way.Len()/stride); k <= max(pieces, 1); k++ {
		s.Points, s.Widths = append(s.Points, end.Lerp(to.At(end.Y), k/max(pieces, 1))), append(s.Widths, s.Widths[last])
	}
	return s
}

// seaAhead returns the nearest point of the sea across the beach from a stream's end.
func (p *Plan) seaAhead(s site.Stream) (geom.Vec2, bool) {
	const beach = 10 // m
	last := len(s.Points) - 1
	end, ahead := s.Points[last].Plan(), s.Points[last].Sub(s.Points[last-1]).Plan().Unit()
	for d := stride; p.Sea != nil && d < beach; d += stride {
		for _, turn := range []float64{0, 0.35, -0.35, 0.7, -0.7} {
			if way := ahead.Rotate(turn); p.InSea(end.Add(way.Scale(d))) {
				return end.Add(way.Scale(d + overlap)), true
			}
		}
	}
	return end, false
}

// endPond returns a pond for the end of a stream. To find it room, the stream may stop a little short.
func (p *Plan) endPond(s *site.Stream) (shore geom.Polygon) {
	const corners, mostShort, lobe = 40, 8, 0.2
	last := len(s.Points) - 1
	room := func(i int) float64 {
		at := s.Points[i].Plan()
		if p.Boundary != nil {
			return min(p.room(at), math.Abs(p.Boundary.Dist(at))) - 2*margin
		}
		return p.room(at) - 2*margin
	}
	wanted, end := 1.3+0.9*s.Widths[last], last
	for i := last; s.Found() && i >= max(last-mostShort, last/2, 1) && room(end) < wanted; i-- {
		if room(i) > room(end) {
			end = i
		}
	}
	s.Points, s.Widths = s.Points[:end+1], s.Widths[:end+1]
	radius := max(min(wanted, room(end)), s.Widths[end]/2+0.2)
	ahead, phase := s.Points[end].Sub(s.Points[end-1]).Plan().Unit(), 2*math.Pi*rng.At(p.Seed, len(p.Ponds), 0)
	for k := range corners {
		angle := 2 * math.Pi * float64(k) / corners
		r := radius * (1 - lobe + lobe*(0.6*math.Cos(2*angle+phase/4)+0.4*math.Sin(3*angle+phase)))
		shore = append(shore, s.Points[end].Plan().Add(ahead.Rotate(angle).Scale(r)))
	}
	return shore
}

// Spill adds a stream from one pond to another, where their shores are nearest.
func (p *Plan) Spill(upper, lower geom.Polygon) error {
	const width, alike = 0.9, 0.1 // m
	// Where shores run side by side, it takes the middle of that stretch.
	gap, sum, count := upper.Gap(lower), geom.Vec2{}, 0.0
	for _, at := range Evenly(upper) {
		if lower.Dist(at) < gap+alike+stride/2 {
			sum, count = sum.Add(at), count+1
		}
	}
	lip := nearestOn(upper, sum.Scale(1/max(count, 1)))
	foot := nearestOn(lower, lip)
	way := foot.Sub(lip).Unit().Scale(overlap)
	s, err := p.shape([]geom.Vec2{lip.Sub(way), foot.Add(way)}, Character{Width: width})
	if err == nil {
		p.Streams = append(p.Streams, s)
	}
	return err
}

// MainsFirst returns the indices of the streams, each after the one that it runs into.
func (p *Plan) MainsFirst() (order []int) {
	seen := make([]bool, len(p.Streams))
	var visit func(i int)
	visit = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		end := p.Streams[i].Points[len(p.Streams[i].Points)-1].Plan()
		inPond := slices.ContainsFunc(p.Ponds, func(shore geom.Polygon) bool { return shore.Contains(end) })
		for k, main := range p.Streams {
			if at := main.Nearest(end); !inPond && main.Points[at].Plan().Dist(end) < main.Widths[at]/2+stride {
				visit(k)
			}
		}
		order = append(order, i)
	}
	for i := range p.Streams {
		visit(i)
	}
	return order
}
