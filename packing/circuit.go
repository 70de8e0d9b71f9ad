package packing

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A circuit is one try at a problem: a place for each stop and a line for each link.
type circuit struct {
	*problem
	plot    *plot
	pockets []pocket
	via     []geom.Vec2 // the places that it passes
	random  *rand.Rand
	places  []place
	links   []link
	active  []int  // the stops that have a link to lay
	total   energy // set when the search ends
	near    neighbourhood
}

// A place is where a stop stands, with what follows from that.
type place struct {
	geom.Motion
	sin, cos    float64
	centre      geom.Vec2
	entry, exit float64 // the levels of its two ends
}

func (p *place) direction(v geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: v.X*p.cos + v.Z*p.sin, Z: v.Z*p.cos - v.X*p.sin}
}

func (p *place) world(v geom.Vec2) geom.Vec2 { return p.direction(v).Add(p.Shift) }

func (p *place) local(v geom.Vec2) geom.Vec2 {
	v = v.Sub(p.Shift)
	return geom.Vec2{X: v.X*p.cos - v.Z*p.sin, Z: v.Z*p.cos + v.X*p.sin}
}

// within returns the place as seen from another.
func (p *place) within(q *place) place {
	return place{Motion: geom.Motion{Shift: q.local(p.Shift)}, sin: p.sin*q.cos - p.cos*q.sin, cos: p.cos*q.cos + p.sin*q.sin}
}

// A link gets up to so many bends from annealing, and from a router.
const mostBends, mostRoutedBends = 2, 7

// A link runs from a door to the end of its stub, past any bends, to the next stub and door.
type link struct {
	exit, entrance int // which doors
	bends          int
	points         [mostRoutedBends + 4]geom.Vec2 // two doors and two stubs besides
	bounds         geom.Rect
}

func (l *link) corners() []geom.Vec2 { return l.points[:l.bends+4] }

// free reports whether stop i is the search's to place.
func (c *circuit) free(i int) bool { return i > 0 && c.stops[i].Pin == nil }

// open reports whether link i is the search's to lay.
func (c *circuit) open(i int) bool {
	if c.isChord(i) {
		return c.WayBack == nil
	}
	return c.stops[i].Onward == nil
}

func (c *circuit) setPlace(i int, m geom.Motion) {
	p := &c.places[i]
	p.Motion = m
	p.sin, p.cos = math.Sincos(m.Turn)
	p.centre = p.world(c.stops[i].centre)
	if c.Levels != nil {
		p.entry, p.exit = c.Levels(i-1, m)
	} else {
		p.entry = c.groundAt(p.centre)
		p.exit = p.entry
	}
}

func (c *circuit) doors(i int) (exit, entrance *Door) {
	from, to := c.ends(i)
	return &c.stops[from].Exits[c.links[i].exit], &c.stops[to].Entrances[c.links[i].entrance]
}

// relink brings the ends of link i to its doors.
func (c *circuit) relink(i int) {
	if !c.open(i) {
		return
	}
	l := &c.links[i]
	exit, entrance := c.doors(i)
	first, last := c.ends(i)
	from, to, g := &c.places[first], &c.places[last], c.gauge(i)
	l.points[0], l.points[1] = from.world(exit.At), from.world(exit.stub(g))
	l.points[l.bends+2], l.points[l.bends+3] = to.world(entrance.stub(g)), to.world(entrance.At)
	l.bounds = geom.Rect{Min: l.points[0], Max: l.points[0]}
	for _, p := range l.corners()[1:] {
		l.bounds = l.bounds.Union(geom.Rect{Min: p, Max: p})
	}
}

func (d *Door) stub(g *gauge) geom.Vec2 { return d.At.Add(d.Out.Scale(g.stub)) }

// nearestDoors gives link i the doors that face each other best.
func (c *circuit) nearestDoors(i int) {
	if !c.open(i) {
		return
	}
	from, to := c.ends(i)
	g := c.gauge(i)
	nearest := func(doors []Door, p *place, goal geom.Vec2) (best int) {
		goal = p.local(goal)
		for d := range doors {
			if doors[d].stub(g).Dist(goal)+doors[d].Cost < doors[best].stub(g).Dist(goal)+doors[best].Cost {
				best = d
			}
		}
		return best
	}
	l := &c.links[i]
	l.bends = 0
	l.exit = nearest(c.stops[from].Exits, &c.places[from], c.places[to].world(c.stops[to].Entry))
	l.entrance = nearest(c.stops[to].Entrances, &c.places[to], c.places[from].world(c.stops[from].Exits[l.exit].stub(g)))
	c.relink(i)
}

// span is the distance from the exit of stop i to the entry of stop k.
func (c *circuit) span(i, k int) float64 {
	return c.places[i].world(c.stops[i].Exit).Dist(c.places[k].world(c.stops[k].Entry))
}

func (c *circuit) layout() *Layout {
	l := &Layout{Boundary: c.trimmed(), Gate: c.places[0].Motion, Links: make([]Link, len(c.links))}
	for _, p := range c.places[1:] {
		l.Places = append(l.Places, p.Motion)
	}
	for i := range c.links {
		if c.open(i) {
			exit, entrance := c.doors(i)
			l.Links[i] = Link{slices.Clone(c.links[i].corners()), exit.Height, entrance.Height}
		}
	}
	return l
}
