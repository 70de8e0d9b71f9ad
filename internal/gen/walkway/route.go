package walkway

import (
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Brief is what a walkway's route must do.
type Brief struct {
	// Corners is the line that the layout has kept free: door, stub, any bends, stub, door.
	Corners    []geom.Vec2
	Need       float64 // m of room for stairs to keep, as far as that line has it
	Accessible bool    // if so, Need is the height to be climbed, and it winds to make room for that
	Obstacles  Obstacles
	Water      Water
	Ground     func(geom.Vec2) float64
}

// What a route costs, in metres of length.
const (
	bendingPrice   = 0.55 // times the integral of the squared curvature
	earthPrice     = 1.5  // for each square metre between the ground and an even grade
	bridgePrice    = 3.0  // for each metre over water
	straightPrice  = 0.45 // for each metre that runs dead straight, beyond the first
	shortfallPrice = 40.0 // for each metre that an accessible walkway can't climb
)

// Route finds the least costly of a family of bowed and S-shaped curves round the reserved line,
// weighing length, curvature and the slope of the ground as Galin and others (2010) do for roads.
// The reserved line itself, with its corners rounded, is the last resort.
func Route(b Brief) (*Curve, error) {
	g := mainGauge
	if b.Accessible {
		g = routeGauge
	}
	best, ok := g.round(b.Corners, 1)
	if !ok {
		return nil, errors.New("its turns are too tight")
	}
	need, least := min(b.Need, best.spare()), b.cost(best)
	corners := b.Corners
	// Each leg between the stubs is tried in turn, from the last, so that the indices before it hold.
	for leg := len(b.Corners) - 3; leg >= 1; leg-- {
		from := corners
		for _, bends := range sways(from[leg], from[leg+1]) {
			line := slices.Concat(from[:leg+1], bends, from[leg+1:])
			for _, sweep := range []float64{40, 3} {
				c, ok := g.round(line, sweep)
				if !ok || c.spare() < need {
					continue
				}
				if cost := b.cost(c); cost < least && b.allows(c) {
					best, least, corners = c, cost, line
				}
			}
		}
	}
	return best, nil
}

// spare is what the curve has of a brief's Need.
func (c *Curve) spare() float64 {
	if c.accessible {
		return c.Room().Reach(true)
	}
	return c.Room().Stairs
}

// sways lists sets of bends that make a leg bow to one side, or wind from side to side.
func sways(from, to geom.Vec2) [][]geom.Vec2 {
	const wave = 4.5 // m between the bends of a winding leg
	all := [][]geom.Vec2{nil}
	length := from.Dist(to)
	left := to.Sub(from).Unit().Left()
	for _, count := range slices.Compact([]int{1, 2, max(2, int(length/wave))}) {
		for _, share := range []float64{0.04, -0.04, 0.09, -0.09, 0.15, -0.15, 0.22, -0.22, 0.32, -0.32} {
			var bends []geom.Vec2
			offset := share * length / float64(count)
			for i := range count {
				bends = append(bends, from.Lerp(to, (float64(i)+0.5)/float64(count)).Add(left.Scale(offset)))
				offset = -offset
			}
			all = append(all, bends)
		}
	}
	return all
}

func (b Brief) cost(c *Curve) float64 {
	const (
		stride       = 0.5 // m
		deadStraight = 25  // m of radius
	)
	cost, straight := c.Length()+bridgePrice*b.Water.under(c, stretch{0, c.Length()}), 0.0
	for _, a := range c.arcs {
		cost += bendingPrice * a.curvature * a.curvature * a.length
		if math.Abs(a.curvature)*deadStraight < 1 {
			straight += a.length
		}
	}
	line := c.Line(stride)
	first, last := b.Ground(line[0]), b.Ground(line[len(line)-1])
	for i, p := range line {
		even := first + (last-first)*float64(i)/float64(len(line)-1)
		cost += earthPrice * stride * math.Abs(b.Ground(p)-even)
	}
	if b.Accessible {
		cost += shortfallPrice * max(b.Need-c.spare(), 0)
	}
	return cost + straightPrice*max(straight-1, 0)
}

// allows checks the curve beyond the reach of its doors, where it is bound to be near a hole.
func (b Brief) allows(c *Curve) bool {
	const stride = 0.1 // m
	for s := c.apron; s < c.Length()-c.apron+stride; s += stride {
		if p, _ := c.at(min(s, c.Length()-c.apron)); !b.Obstacles.allow(p, c.width/2) {
			return false
		}
	}
	return true
}
