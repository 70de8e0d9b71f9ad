package packing

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// placeGate chooses where this try's gate stands. It does not move afterwards.
func (c *circuit) placeGate() (geom.Motion, error) {
	if pin := c.stops[0].Pin; pin != nil {
		return *pin, nil
	}
	if c.GateAt != nil {
		m, cause := c.gateOn(c.plot.station(*c.GateAt))
		if cause != "" {
			return m, &FitError{Piece: -1, Other: -1, Cause: cause, Certain: true}
		}
		return m, nil
	}
	const choices, mostTried = 12, 600
	perimeter := c.plot.perimeter()
	best, least := geom.Motion{}, math.Inf(1)
	for tried, found := 0, 0; tried < mostTried && found < choices; tried++ {
		station := perimeter * c.random.Float64()
		if c.plot.own {
			b := c.plot.Bounds
			station = c.plot.station(geom.Vec2{X: b.Min.X + b.Size().X*(0.25+0.5*c.random.Float64()), Z: b.Max.Z})
		}
		if m, cause := c.gateOn(station); cause == "" {
			found++
			if cost := c.gateCost(m); cost < least {
				best, least = m, cost
			}
		}
	}
	if math.IsInf(least, 1) {
		return best, &FitError{Piece: -1, Other: -1, Cause: "finds no stretch of the boundary with room for it"}
	}
	return best, nil
}

// gateCost prefers open and level ground, from which every pinned piece is within the circuit's reach.
func (c *circuit) gateCost(m geom.Motion) float64 {
	const ahead = 7.0 // m into the site, where the first and last pieces will be
	front := m.Apply(geom.Vec2{Z: ahead})
	cost := 2*c.random.Float64() + max(0, ahead/2-c.room(front)) + 2*math.Abs(c.groundAt(front)-c.groundAt(m.Shift))
	// Overviews look along -Z, so a gate on the side of greatest Z is in front.
	cost += 1 + geom.Vec2{Z: 1}.Rotate(m.Turn).Z
	for _, forwards := range []bool{true, false} {
		reach := ahead
		for k := 1; k < len(c.stops); k++ {
			s := c.stops[k]
			end := s.Entry
			if !forwards {
				s = c.stops[len(c.stops)-k]
				end = s.Exit
			}
			if s.Pin != nil {
				cost += max(0, s.Pin.Apply(end).Dist(m.Shift)-reach)
				break
			}
			reach += 0.55 * s.pitch // a circuit seldom runs straight
		}
	}
	return cost
}

// gateOn stands the gate at a distance along the boundary, or says why it can't stand there.
func (c *circuit) gateOn(station float64) (m geom.Motion, cause string) {
	const (
		chord   = 1.5  // m to each side, over which the boundary's direction is taken
		nudge   = 0.05 // m
		deepest = 0.6  // m that a curved boundary may push the gate in
		flush   = 1e-6 // m
	)
	inward := c.plot.pointAt(station + chord).Sub(c.plot.pointAt(station - chord)).Unit().Left()
	m = geom.Motion{Turn: inward.Angle() - geom.Vec2{Z: 1}.Angle(), Shift: c.plot.pointAt(station)}
	gate := c.stops[0]
	juts := func(k cluster) bool {
		return slices.ContainsFunc(k.points, func(p geom.Vec2) bool { return c.plot.boundary.Dist(m.Apply(p)) > flush })
	}
	for depth := 0.0; slices.ContainsFunc(gate.bodies[0].rim, juts); depth += nudge {
		if depth > deepest {
			return m, "is too near a corner of the boundary"
		}
		m.Shift = m.Shift.Add(inward.Scale(nudge))
	}
	outline := footprint.Moved(gate.Outline, m)
	if footprint.Gap(outline, c.KeepClear, pinClearance) < pinClearance {
		return m, "reaches an area to keep clear"
	}
	if footprint.Gap(outline, c.Water, pinClearance) < pinClearance {
		return m, "reaches the water"
	}
	for _, s := range c.stops[1:] {
		if s.Pin != nil && footprint.Gap(outline, footprint.Moved(slices.Concat(s.Outline, s.Annex), *s.Pin), c.Gap) < c.Gap {
			return m, "is too near a pinned piece"
		}
	}
	return m, ""
}
