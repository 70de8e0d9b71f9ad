package packing

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// perturb makes one random change to the visited stop or its links. The size is a length in metres.
func (c *circuit) perturb(size float64) {
	i := c.near.stop
	// Most moves are smaller than the size and a few larger, so that one schedule suits every site.
	size *= portable.Exp2(3*c.random.Float64() - 2)
	// The bounds on kind are running shares of the moves. A fixed stop spends all of its own on its links.
	switch kind := c.random.Float64(); {
	case kind < 0.06 || !c.free(i) && kind < 0.5:
		c.bend(c.near.own[c.random.IntN(len(c.near.own))], size)
	case kind < 0.08 || !c.free(i) && kind < 0.65: // two doors that are too near may both need replacing
		for _, l := range c.near.own {
			c.changeDoor(l)
		}
	case kind < 0.2 || !c.free(i):
		c.changeDoor(c.near.own[c.random.IntN(len(c.near.own))])
	case kind < 0.5:
		c.turnAbout(i, geom.Vec2{}, 0, c.jitter(size))
	case kind < 0.97:
		s := c.stops[i]
		pivot := [...]geom.Vec2{s.Entry, s.Exit, s.centre}[c.random.IntN(3)]
		c.turnAbout(i, pivot, c.spread()*size/max(s.radius, 1), c.jitter(size/3))
	default:
		c.turnAbout(i, c.stops[i].centre, c.spread()*math.Pi, c.jitter(size))
		for _, l := range c.near.own {
			c.nearestDoors(l)
		}
	}
}

// spread returns a random number from -1 to 1.
func (c *circuit) spread() float64 { return 2*c.random.Float64() - 1 }

func (c *circuit) jitter(size float64) geom.Vec2 {
	return geom.Vec2{X: c.spread() * size, Z: c.spread() * size}
}

// turnAbout turns stop i, which is the visited one, about a point of its own, and shifts it.
func (c *circuit) turnAbout(i int, pivot geom.Vec2, angle float64, shift geom.Vec2) {
	p := &c.places[i]
	m := geom.Motion{Turn: p.Turn + angle, Shift: p.Shift.Add(shift)}
	if angle != 0 {
		m.Shift = p.world(pivot).Add(shift).Sub(pivot.Rotate(m.Turn))
	}
	c.setPlace(i, m)
	for _, l := range c.near.own {
		c.relink(l)
	}
}

// changeDoor gives link l another door at one end or both.
func (c *circuit) changeDoor(l int) {
	ends := c.random.IntN(5) // two chances of each end alone, and one of both
	from, to := c.ends(l)
	if ends <= 2 {
		c.links[l].exit = c.random.IntN(len(c.stops[from].Exits))
	}
	if ends >= 2 {
		c.links[l].entrance = c.random.IntN(len(c.stops[to].Entrances))
	}
	c.relink(l)
}

// bend adds, moves or removes a bend of link l.
func (c *circuit) bend(l int, size float64) {
	line := &c.links[l]
	const first = 2 // the index of the first bend
	switch kind := c.random.Float64(); {
	case line.bends == 0 || kind < 0.15 && (line.bends < mostBends || c.isChord(l) && line.bends < 2*mostBends):
		at := first + c.random.IntN(line.bends+1)
		a, b := line.points[at-1], line.points[at]
		copy(line.points[at+1:], line.points[at:])
		line.points[at] = a.Lerp(b, 0.15+0.7*c.random.Float64()).Add(c.jitter(min(0.3*a.Dist(b)+0.5, leeway)))
		line.bends++
	case kind < 0.4:
		at := first + c.random.IntN(line.bends)
		copy(line.points[at:], line.points[at+1:])
		line.bends--
	default:
		at := first + c.random.IntN(line.bends)
		line.points[at] = line.points[at].Add(c.jitter(2 * size))
	}
	c.relink(l)
}
