package water

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
)

// Redraw adds a finished stream as it might have been planned after a motion, and with another width unless that is 0.
func (p *Plan) Redraw(s site.Stream, m geom.Motion, width float64) {
	scale := 1.0
	if width > 0 {
		scale = width / s.UsualWidth()
	}
	s.Points = lists.Map(s.Points, func(at geom.Vec3) geom.Vec3 { return m.Apply(at.Plan()).At(at.Y) })
	s.Widths = lists.Map(s.Widths, func(w float64) float64 { return w * scale })
	p.Streams = append(p.Streams, p.untilConfluence(p.unsettled(s)))
}

// EndsInWater reports whether the last point of a stream lies in a pond, another stream or the sea.
func (p *Plan) EndsInWater(i int) bool {
	end := p.Streams[i].Points[len(p.Streams[i].Points)-1].Plan()
	for k, other := range p.Streams {
		if at := other.Nearest(end); k != i && other.Points[at].Plan().Dist(end) < other.Widths[at]/2 {
			return true
		}
	}
	return p.InSea(end) || slices.ContainsFunc(p.Ponds, func(shore geom.Polygon) bool { return shore.Contains(end) })
}

// Shallows returns points round a pond, a little way in from its shore, for a stream to end at.
func Shallows(shore geom.Polygon) []geom.Vec2 {
	points := lists.Map(Evenly(shore), func(at geom.Vec2) geom.Vec2 { return at.Add(shoreInward(shore, at).Scale(overlap)) })
	return slices.DeleteFunc(points, func(at geom.Vec2) bool { return !shore.Contains(at) })
}

// Led returns a stream that leaves its course to run to one of some goals, and how many of its first points are
// as they were. It keeps as much of the course as it well can, and fails if the way is long or uphill.
func (p *Plan) Led(s site.Stream, goals []geom.Vec2) (led site.Stream, kept int, ok bool) {
	const (
		longest, mostUphill = 15.0, 1.5 // m
		lossPrice, bendCost = 0.15, 2.0 // for each point that is given up; for a right angle
	)
	least, goal := math.Inf(1), geom.Vec2{}
	ahead := func(i int) geom.Vec2 { return s.Points[i].Sub(s.Points[i-2]).Plan().Unit() }
	for i := 2; i < len(s.Points); i++ {
		for _, at := range goals {
			way := at.Sub(s.Points[i].Plan())
			cost := way.Len() + lossPrice*float64(len(s.Points)-i) + bendCost*(1-way.Unit().Dot(ahead(i)))
			if cost < least && way.Len() > stride && way.Len() < longest && p.ground(at) < s.Points[i].Y+mostUphill {
				least, kept, goal = cost, i+1, at
			}
		}
	}
	if kept == 0 {
		return s, 0, false
	}
	from := s.Points[kept-1].Plan()
	tail, err := p.shape([]geom.Vec2{from, from.Add(ahead(kept - 1).Scale(min(from.Dist(goal)/3, 1))), goal}, Character{Width: min(s.Widths[kept-1], s.UsualWidth()), Meander: 0.2})
	if err != nil {
		return s, 0, false
	}
	s.Points, s.Widths = slices.Concat(s.Points[:kept], tail.Points[1:]), slices.Concat(s.Widths[:kept], tail.Widths[1:])
	return s, kept, true
}

// Sinking returns a stream that dwindles at its end, where it meets no other water.
func Sinking(s site.Stream) site.Stream {
	const taper, narrowest = 6, 0.3 // points; m
	s.Widths = slices.Clone(s.Widths)
	for i, w := range s.Widths {
		if left := len(s.Widths) - 1 - i; left < taper && w > narrowest {
			s.Widths[i] = site.Round(narrowest + (w-narrowest)*ease.Between(float64(left), -1, taper))
		}
	}
	return s
}
