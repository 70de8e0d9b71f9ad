package ball

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

const (
	// FreeFall is the acceleration of a ball in the air.
	FreeFall = 9.81 // m/s²
	// tipSpeed is the least with which a ball leaves a ledge. One that creeps to the edge gains it in rolling over.
	tipSpeed = 0.2 // m/s
	// leastBounce is the speed off a surface below which a ball stops bouncing: a hop of 3 mm.
	leastBounce = 0.25 // m/s
	// maxHops ends a shot in which the ball stays on top of a rail or an object. It is lost.
	maxHops = 100
)

// takeOff sends the ball over a ledge.
func (r *roller) takeOff(t *tile, e *edge) {
	const clear = 1e-6 // m past the edge, so that it can't land on it
	velocity, out := r.heading.Scale(r.speed), t.across(e.out)
	velocity = velocity.Add(out.Scale(max(tipSpeed-velocity.Dot(out), 0)))
	at := r.At.Add(e.out.Scale(e.offset - e.out.Dot(r.At) + clear))
	r.launch(at.At(t.height(at)), velocity, TookOff)
}

// launch starts an arc from a point under the ball.
func (r *roller) launch(at, velocity geom.Vec3, e Event) {
	r.flying, r.aloft = true, at
	r.heading, r.speed = velocity.Unit(), velocity.Len()
	r.guided, r.lipped, r.leaving = false, false, geom.Vec3{}
	r.note(e)
}

// fly moves the ball along one parabola and deals with what it meets there.
func (r *roller) fly() {
	g := r.green
	path := arc{centreOver(r.aloft), r.heading.Scale(r.speed), geom.Vec3{Y: -FreeFall}}
	lasts, onto := g.landing(r.aloft, path.velocity)
	i, met := r.firstImpact(g.bodies(), path, lasts)
	if met {
		lasts = i.after
	}
	velocity := path.velocityAt(lasts)
	r.aloft, r.time, r.hops = underCentre(path.at(lasts)), r.time+lasts, r.hops+1
	r.lately += r.speed * lasts
	switch {
	case met && i.moving && r.pinched(i):
		r.relieve()
	case r.hops > maxHops || met && i.caught || !met && onto == none:
		r.finish(Lost)
	case met:
		r.glance(i, velocity)
	default:
		r.land(onto, velocity)
	}
}

// fallTime returns when a ball that is some height over a plane, and rising from it at some speed, comes down on it.
func fallTime(height, rising float64) float64 {
	return (rising + math.Sqrt(rising*rising+2*FreeFall*height)) / FreeFall
}

// landing returns how long a ball flies if nothing is in its way, and the tile that it comes down on, or none.
func (g *Green) landing(from, velocity geom.Vec3) (lasts float64, onto int) {
	lasts, onto = fallTime(max(from.Y-g.floor, 0), velocity.Y), none
	for i := range g.tiles {
		t := &g.tiles[i]
		enters, leaves := t.passage(from.Plan(), velocity.Plan(), lasts)
		if enters > leaves || t.steep {
			continue
		}
		rising := velocity.Y - t.gradient.Dot(velocity.Plan())
		height := from.Y - t.height(from.Plan()) + (rising-FreeFall*enters/2)*enters
		// A ball that comes in a little low, over the edge or across a seam, is on the tile at once.
		after := enters + fallTime(max(height, 0), rising-FreeFall*enters)
		if height > -crushed && after <= leaves {
			lasts, onto = after, i
		}
	}
	return lasts, onto
}

// passage returns the times, from 0 to a limit, between which p + t·d is over the tile. If it never is, the first
// is the later. The tile reaches a little past its links, so that no ball falls between two.
func (t *tile) passage(p, d geom.Vec2, limit float64) (enters, leaves float64) {
	const overlap = 0.0005 // m
	leaves = limit
	for i := 0; i < len(t.edges) && enters <= leaves; i++ {
		e := &t.edges[i]
		gap, closing := e.offset-e.out.Dot(p), e.out.Dot(d)
		if e.next != none {
			gap += overlap
		}
		switch {
		case closing > 0:
			leaves = min(leaves, gap/closing)
		case closing < 0:
			enters = max(enters, gap/closing)
		case gap < 0:
			return 1, 0
		}
	}
	return enters, leaves
}

// under reports whether the tile is under a point.
func (t *tile) under(p geom.Vec2) bool {
	enters, leaves := t.passage(p, geom.Vec2{}, 0)
	return enters <= leaves
}

// ownTile puts a lie that is just past a link on the tile beyond.
func (g *Green) ownTile(l Lie) Lie {
	for _, e := range g.tiles[l.Tile].edges {
		if e.next != none && e.out.Dot(l.At) > e.offset && g.tiles[e.next].under(l.At) {
			return Lie{e.next, l.At}
		}
	}
	return l
}

// glance rebounds a ball in the air from a body.
func (r *roller) glance(i impact, velocity geom.Vec3) {
	closing := i.closing(velocity)
	// What a ball comes down on gives less back than what it runs into.
	share := restitution + (topBounce-restitution)*max(i.normal.Y, 0)
	velocity = velocity.Add(i.normal.Scale(closing + max(share*closing, leastBounce)))
	event := Rebounded
	if i.moving {
		event = Struck
	}
	r.launch(r.aloft, velocity.Scale(min(1, topSpeed/velocity.Len())), event)
}

// land brings the ball down on a tile. It keeps its speed along the tile, and bounces or rolls on.
func (r *roller) land(onto int, velocity geom.Vec3) {
	r.Lie, r.flying = r.green.ownTile(Lie{onto, r.aloft.Plan()}), false
	t := r.tile()
	along, fall := t.flatten(velocity), -velocity.Dot(t.normal)
	r.heading, r.speed = t.along(geom.Vec2{X: 1}), along.Len()
	if r.speed > 0 {
		r.heading = along.Unit()
	}
	if t.byCup {
		r.miss = min(r.miss, r.At.Dist(r.green.cup.At))
	}
	switch {
	case t.hazard:
		r.finish(Lost)
	case r.drops(max(fall, 0)):
	case t.target != none && r.transport():
	case t.bounce*fall > leastBounce:
		r.launch(r.green.Position(r.Lie), along.Add(t.normal.Scale(t.bounce*fall)), Landed)
	default:
		r.note(Landed)
	}
}
