package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// A meander is a line that winds about an axis, and never turns back along it.
type meander struct {
	origin, along geom.Vec2
	waves         [2]struct{ swing, rate, phase float64 }
}

// meander draws one that swings some metres to each side, once in about a wavelength.
func (d dice) meander(origin, along geom.Vec2, swing, wavelength float64) meander {
	m := meander{origin: origin, along: along}
	for i := range m.waves {
		w := &m.waves[i]
		w.swing, w.rate, w.phase = swing*d.between(0.7, 1.1), 2*math.Pi/wavelength*d.between(0.8, 1.25), d.between(0, 2*math.Pi)
		swing, wavelength = swing/4, wavelength/2.3
	}
	return m
}

// swing returns how far to the left of its axis the line lies, and the rate at which that changes.
func (m meander) swing(run float64) (aside, slope float64) {
	for _, w := range m.waves {
		sin, cos := math.Sincos(w.rate*run + w.phase)
		aside, slope = aside+w.swing*sin, slope+w.swing*w.rate*cos
	}
	return aside, slope
}

// at returns the point of the line at a distance along its axis.
func (m meander) at(run float64) geom.Vec2 {
	aside, _ := m.swing(run)
	return m.origin.Add(m.along.Scale(run)).Add(m.along.Left().Scale(aside))
}

// locate returns how far along the axis p lies, and about how far from the line.
func (m meander) locate(p geom.Vec2) (run, apart float64) {
	from := p.Sub(m.origin)
	run = from.Dot(m.along)
	aside, slope := m.swing(run)
	return run, math.Abs(from.Dot(m.along.Left())-aside) / math.Sqrt(1+slope*slope)
}

// through returns the line moved aside to pass through its origin.
func (m meander) through() meander {
	m.origin = m.origin.Add(m.origin.Sub(m.at(0)))
	return m
}

// trace returns the line from a distance along its axis until it has left the site by some metres.
func (s *shaper) trace(m meander, from, beyond float64) (line []geom.Vec2) {
	const step = 1.0 // m
	entered := false
	for run := from; ; run += step {
		p := m.at(run)
		line = append(line, p)
		out := s.edge.at(p)
		if entered = entered || out < 0; len(line) > 1 && (entered && out > beyond || run > 0 && out > Reach) {
			return line
		}
	}
}

// untilItClimbs cuts a valley short at its lowest point, if it goes on from there up a bank.
func untilItClimbs(line []geom.Vec2, height func(geom.Vec2) float64) []geom.Vec2 {
	const bank = 0.4 // m
	lowest, level := 1, math.Inf(1)
	for i := 1; i < len(line); i++ {
		switch h := height(line[i]); {
		case h < level:
			lowest, level = i, h
		case h > level+bank:
			return line[:lowest+1]
		}
	}
	return line
}

// dell returns the depth at p of a shallow valley that starts at a meander's origin.
func (m meander) dell(p geom.Vec2) float64 {
	const depth, halfWidth = 0.3, 3.5 // m
	run, apart := m.locate(p)
	return depth * ease.Between(run, -3, 1) * (1 - ease.InOut(apart/halfWidth))
}

// aside rises from 0 in a valley that starts at a meander's origin to 1 where a crag may stand beside it.
func (m meander) aside(p geom.Vec2) float64 {
	run, apart := m.locate(p)
	return ease.Between(math.Hypot(min(run, 0), apart), 1, 3)
}
