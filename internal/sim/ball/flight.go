package ball

import (
	"math"
	"slices"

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
// It is negative if the ball never does.
func fallTime(height, rising float64) float64 {
	room := rising*rising + 2*FreeFall*height
	if room < 0 {
		return -1
	}
	return (rising + math.Sqrt(room)) / FreeFall
}

// landing returns how long a ball flies if nothing is in its way, and the tile that it comes down on, or none.
func (g *Green) landing(from, velocity geom.Vec3) (lasts float64, onto int) {
	lasts, onto = max(fallTime(from.Y-g.floor, velocity.Y), 0), none
	for i := range g.tiles {
		t := &g.tiles[i]
		height := from.Y - t.height(from.Plan())
		if height < 0 && height > -crushed && t.under(from.Plan()) {
			height = 0 // It has come in low over the edge, or across a seam.
		}
		after := fallTime(height, velocity.Y-t.gradient.Dot(velocity.Plan()))
		if after >= 0 && after < lasts && !t.steep && t.under(from.Plan().Add(velocity.Plan().Scale(after))) {
			lasts, onto = after, i
		}
	}
	return lasts, onto
}

// under reports whether the tile is under a point. It reaches past its links, so no ball falls through a seam.
func (t *tile) under(p geom.Vec2) bool {
	for i := range t.edges {
		e := &t.edges[i]
		if beyond := e.out.Dot(p) - e.offset; beyond > seam || beyond > 0 && e.next == none {
			return false
		}
	}
	return true
}

// ownTile puts a lie that is just past a link on the tile beyond.
func (g *Green) ownTile(l Lie) Lie {
	const mostLinks = 8 // round a corner that several tiles share
	for range mostLinks {
		edges := g.tiles[l.Tile].edges
		past := slices.IndexFunc(edges, func(e edge) bool { return e.next != none && e.out.Dot(l.At) > e.offset })
		if past < 0 {
			break
		}
		l.Tile = edges[past].next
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
