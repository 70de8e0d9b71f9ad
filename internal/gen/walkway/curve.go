// Package walkway designs the ways between holes and round them: where they meet a hole, their
// curves in plan, and the paths, ramps and stairs by which they climb.
package walkway

import (
	"math"
	"sort"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A gauge is the size of a kind of walkway, in metres.
type gauge struct {
	width   float64
	stub    float64 // from a wall to the first corner
	radius  float64 // of the tightest turn
	setback float64 // the length on each side of a corner that its arc takes, unless there is room to spare
	apron   float64 // the least length that is level at each end
	// accessible says that it has no stairs, and keeps the slopes and the landings that a wheelchair needs.
	accessible bool
}

var (
	mainGauge   = gauge{dimension.WalkwayWidth, dimension.Stub, dimension.TurnRadius, dimension.Setback, 0.96, false}
	routeGauge  = gauge{dimension.RouteWidth, dimension.RouteStub, dimension.RouteTurnRadius, dimension.RouteSetback, dimension.RouteStub, true}
	bypassGauge = gauge{dimension.BypassWidth, 0.43, 0.3, 0.31, 0.58, false}
)

// A Curve is a centre line in plan, made of circular arcs and straights that meet without a kink.
type Curve struct {
	gauge
	arcs  []arc
	broad []stretch // the straights that have room for a broad ramp
}

type arc struct {
	station   float64 // m from the start of the curve
	from      geom.Vec2
	along     geom.Vec2
	length    float64
	curvature float64 // 1/m, positive to the left
}

func (a arc) end() float64 { return a.station + a.length }

func (c *Curve) add(from, along geom.Vec2, length, turn float64) {
	const negligible = 1e-6 // m
	if length > negligible {
		c.arcs = append(c.arcs, arc{c.Length(), from, along, length, turn / length})
	}
}

// Length is the length of the curve.
func (c *Curve) Length() float64 {
	if len(c.arcs) == 0 {
		return 0
	}
	return c.arcs[len(c.arcs)-1].end()
}

func (c *Curve) arcAt(station float64) arc {
	return c.arcs[sort.Search(len(c.arcs)-1, func(i int) bool { return station < c.arcs[i].end() })]
}

// at gives the point and the direction at a distance along the curve.
func (c *Curve) at(station float64) (p, along geom.Vec2) {
	a := c.arcAt(station)
	s := station - a.station
	half := a.curvature * s / 2
	return a.from.Add(a.along.Rotate(half).Scale(s * sinc(half))), a.along.Rotate(2 * half)
}

// sinc is the chord of an arc over its length, given half the angle that it turns through.
func sinc(half float64) float64 {
	if math.Abs(half) < 1e-8 {
		return 1
	}
	return math.Sin(half) / half
}

func turnBetween(u, v geom.Vec2) float64 { return math.Atan2(u.Cross(v), u.Dot(v)) }

// Line gives points along the curve, a stride or less apart.
func (c *Curve) Line(stride float64) []geom.Vec2 {
	steps := math.Ceil(c.Length() / stride)
	points := make([]geom.Vec2, 0, int(steps)+1)
	for i := 0.0; i <= steps; i++ {
		p, _ := c.at(c.Length() * i / steps)
		points = append(points, p)
	}
	return points
}

// round replaces each corner of a line by an arc. The arcs at the bends between the two stubs are
// sweep times as long as the gauge's setback, where they fit. It fails if a turn would be too tight.
func (g gauge) round(corners []geom.Vec2, sweep float64) (*Curve, bool) {
	last := len(corners) - 1
	turns, least, setbacks := make([]float64, last+1), make([]float64, last+1), make([]float64, last+1)
	for i := 1; i < last; i++ {
		turns[i] = turnBetween(corners[i].Sub(corners[i-1]), corners[i+1].Sub(corners[i]))
		least[i] = g.radius * math.Tan(math.Abs(turns[i])/2)
		if setbacks[i] = g.setback; i > 1 && i < last-1 {
			setbacks[i] *= sweep
		}
		setbacks[i] = max(setbacks[i], least[i])
	}
	for i := range last {
		spare := corners[i].Dist(corners[i+1]) - least[i] - least[i+1]
		if spare < 0 {
			return nil, false
		}
		// Where the two arcs on a leg would overlap, both give way in proportion.
		if wanted := setbacks[i] - least[i] + setbacks[i+1] - least[i+1]; wanted > spare {
			for _, k := range [2]int{i, i + 1} {
				setbacks[k] = least[k] + (setbacks[k]-least[k])*spare/wanted
			}
		}
	}
	c := &Curve{gauge: g}
	for i := range last {
		along := corners[i+1].Sub(corners[i]).Unit()
		c.add(corners[i].Add(along.Scale(setbacks[i])), along, corners[i].Dist(corners[i+1])-setbacks[i]-setbacks[i+1], 0)
		half := turns[i+1] / 2
		c.add(corners[i+1].Sub(along.Scale(setbacks[i+1])), along, 2*setbacks[i+1]*math.Cos(half)/sinc(half), 2*half)
	}
	return c, len(c.arcs) > 0
}

// IsRoute reports whether a walkway was built for the accessible route, whether or not it is still a part of that.
func IsRoute(r site.Walkway) bool {
	const rounding = 0.005 // m
	return r.Left[0].Dist(r.Right[0]) > dimension.RouteWidth-rounding
}

// Retrace recovers the curve of a walkway that was built before.
func Retrace(r site.Walkway) *Curve {
	c := &Curve{gauge: mainGauge}
	if IsRoute(r) {
		c.gauge = routeGauge
	}
	along := func(i int) geom.Vec2 { return r.Right[i].Sub(r.Left[i]).Unit().Left() }
	c.add(r.Points[0].Plan().Sub(along(0).Scale(inset)), along(0), inset, 0)
	for i := 1; i < len(r.Points); i++ {
		from, turn := r.Points[i-1].Plan(), turnBetween(along(i-1), along(i))
		chord := r.Points[i].Plan().Sub(from)
		c.add(from, chord.Unit().Rotate(-turn/2), chord.Len()/sinc(turn/2), turn)
	}
	last := len(r.Points) - 1
	c.add(r.Points[last].Plan(), along(last), inset, 0)
	return c
}
