package packing

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A stance is a way to stand the gate on the boundary.
type stance struct {
	from, to float64 // m along the boundary from the opening: the gate is parallel to the chord between these
	deepest  float64 // m that the boundary may push the gate in
}

// stances lists the ways to stand the gate, the better first: square to the boundary at its opening,
// and then, for a tight curve, on the chord that spans its whole front.
func (c *circuit) stances() []stance {
	front := footprint.Bounds(c.stops[0].Outline)
	return []stance{{-1.5, 1.5, 0.6}, {-front.Max.X, -front.Min.X, dimension.GateSetBack}}
}

// placeGate chooses where this try's gate stands. It does not move afterwards.
func (c *circuit) placeGate() (geom.Motion, error) {
	if pin := c.stops[0].Pin; pin != nil {
		return *pin, nil
	}
	fault := &FitError{Piece: -1, Other: -1, Cause: "finds no stretch of the boundary with room for it", Certain: !c.plot.own}
	for i, s := range c.stances() {
		if c.GateAt == nil {
			if m, found := c.chooseGate(s); found {
				return m, nil
			}
		} else if m, cause := c.gateOn(c.plot.station(*c.GateAt), s); cause == "" {
			return m, nil
		} else if i == 0 || cause != nearCorner {
			fault.Cause = cause
		}
	}
	if c.GateAt == nil {
		if m, found := c.anyGate(); found {
			return m, nil
		}
	}
	return geom.Motion{}, fault
}

// anyGate goes round the whole boundary for the best place that has room, even one in a narrow bay.
func (c *circuit) anyGate() (best geom.Motion, ok bool) {
	const step, mostSteps = 0.25, 4000 // m
	perimeter, least := c.plot.perimeter(), math.Inf(1)
	for _, s := range c.stances() {
		for station := 0.0; station < perimeter; station += max(step, perimeter/mostSteps) {
			if m, cause := c.gateOn(station, s); cause == "" {
				if cost := c.gateCost(m); cost < least {
					best, least = m, cost
				}
			}
		}
	}
	return best, !math.IsInf(least, 1)
}

// chooseGate takes the best of a few random places that have room for the gate.
func (c *circuit) chooseGate(s stance) (best geom.Motion, ok bool) {
	const choices, mostTried = 12, 600
	perimeter, least := c.plot.perimeter(), math.Inf(1)
	for tried, found := 0, 0; tried < mostTried && found < choices; tried++ {
		station := perimeter * c.random.Float64()
		if c.plot.own {
			b := c.plot.Bounds
			station = c.plot.station(geom.Vec2{X: b.Min.X + b.Size().X*(0.25+0.5*c.random.Float64()), Z: b.Max.Z})
		}
		if m, cause := c.gateOn(station, s); cause == "" && !c.facesSite(m) {
			found++
			if cost := c.gateCost(m); cost < least {
				best, least = m, cost
			}
		}
	}
	return best, !math.IsInf(least, 1)
}

// facesSite reports whether the way out of a gate soon runs into the site again, as it does in a narrow bay.
func (c *circuit) facesSite(m geom.Motion) bool {
	const width, length = 2.0, 2.0 // m
	const start = dimension.GateSetBack + 0.1
	way := geom.Rect{Min: geom.Vec2{X: -width / 2, Z: -start - length}, Max: geom.Vec2{X: width / 2, Z: -start}}
	return c.plot.boundary.Gap(way.Polygon().Moved(m)) == 0
}

// gateCost prefers open and level ground, from which every pinned piece is within the circuit's reach.
func (c *circuit) gateCost(m geom.Motion) float64 {
	const ahead = 7.0 // m into the site, where the first and last pieces will be
	front := m.Apply(geom.Vec2{Z: ahead})
	cost := 2*c.random.Float64() + max(0, ahead/2-c.room(front)) + 2*math.Abs(c.groundAt(front)-c.groundAt(m.Shift))
	// Overviews look along -Z, so a gate on the side of greatest Z is in front.
	cost += 1 + geom.Vec2{Z: 1}.Rotate(m.Turn).Z
	cost += c.approachCost(m)
	if len(c.Via) > 0 {
		const viaPrice = 0.2 // for each metre to the first place that the circuit should pass, and from the last
		cost += viaPrice * (front.Dist(c.Via[0]) + front.Dist(c.Via[len(c.Via)-1]))
	}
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

const nearCorner = "is too near a corner of the boundary"

// gateOn stands the gate at a distance along the boundary, or says why it can't stand there.
func (c *circuit) gateOn(station float64, s stance) (m geom.Motion, cause string) {
	const (
		nudge = 0.05 // m
		flush = 1e-6 // m
	)
	inward := c.plot.pointAt(station + s.to).Sub(c.plot.pointAt(station + s.from)).Unit().Left()
	m = geom.Motion{Turn: inward.Angle() - geom.Vec2{Z: 1}.Angle(), Shift: c.plot.pointAt(station)}
	gate := c.stops[0]
	juts := func(k cluster) bool {
		return slices.ContainsFunc(k.points, func(p geom.Vec2) bool { return c.plot.boundary.Dist(m.Apply(p)) > flush })
	}
	for depth := 0.0; slices.ContainsFunc(gate.bodies()[0].rim, juts); depth += nudge {
		if depth > s.deepest {
			return m, nearCorner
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
	for _, k := range c.stops[1:] {
		if k.Pin != nil && footprint.Gap(outline, footprint.Moved(slices.Concat(k.Outline, k.Annex), *k.Pin), c.Gap) < c.Gap {
			return m, "is too near a pinned piece"
		}
	}
	return m, ""
}
