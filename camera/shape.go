package camera

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A shape is an obstacle made ready to be measured.
type shape struct {
	Obstacle
	outline  geom.Polygon
	bounds   geom.Rect
	gradient geom.Vec2 // of a polygon's top
	steepest float64   // rise over run, anywhere on the top
	peak     float64
}

func newShape(o Obstacle) shape {
	s := shape{Obstacle: o, outline: geom.Plan(o.Top), peak: math.Inf(-1)}
	s.bounds = geom.Bounds(s.outline...).Grow(o.Radius)
	var normal geom.Vec3
	for i, v := range o.Top {
		s.peak = max(s.peak, v.Y)
		next := o.Top[(i+1)%len(o.Top)]
		normal = normal.Add(v.Sub(o.Top[0]).Cross(next.Sub(o.Top[0])))
		if rise := math.Abs(next.Y - v.Y); rise > 0 {
			s.steepest = max(s.steepest, rise/max(next.Sub(v).Plan().Len(), 1e-9))
		}
	}
	if normal.Y != 0 {
		s.gradient = normal.Plan().Scale(-1 / normal.Y)
		s.steepest = max(s.steepest, s.gradient.Len())
	}
	return s
}

// near returns the distance in plan from p to the shape, which is 0 over it, and the height of the
// top at the nearest place.
func (s *shape) near(p geom.Vec2) (gap, top float64) {
	switch {
	case len(s.Top) == 1:
		return max(p.Dist(s.outline[0])-s.Radius, 0), s.peak
	case len(s.Top) > 2 && s.bounds.Contains(p) && s.outline.Contains(p):
		return 0, min(s.Top[0].Y+s.gradient.Dot(p.Sub(s.outline[0])), s.peak)
	}
	gap = math.Inf(1)
	for i, a := range s.Top {
		q := a.Lerp(s.Top[(i+1)%len(s.Top)], s.outline.Edge(i).Along(p))
		if d := p.Dist(q.Plan()); d < gap {
			gap, top = d, q.Y
		}
	}
	return max(gap-s.Radius, 0), top
}

// distance is exact for a level top, and a little short for one that slopes.
func (s *shape) distance(p geom.Vec3) float64 {
	gap, top := s.near(p.Plan())
	above := p.Y - top
	if s.Depth > 0 {
		above = max(above, -above-s.Depth)
	}
	return math.Hypot(gap, max(above/math.Hypot(1, s.steepest), p.Y-s.peak, 0))
}
