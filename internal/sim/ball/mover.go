package ball

import (
	"math"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

const (
	// topSpeed is the fastest that a blow or a pipe sends a ball.
	topSpeed = 2 * MaxSpeed
	// A ball that is struck pinchBlows times running, each within pinchTime of the last, is being squeezed.
	pinchBlows = 4
	pinchTime  = 0.005 // s
	// maxBlows ends a shot in which the ball is batted about or pushed along without end.
	maxBlows = 80
	// A ball that stops in a sweep waits for a blow that comes within patience, up to maxWaits times in a shot.
	patience = 2.0 // s
	maxWaits = 2
)

// placeMover gives a moving object to the tiles on which a ball may meet it.
func (g *Green) placeMover(o hole.Object) {
	b := newMover(o)
	if b == nil {
		return
	}
	g.movers = append(g.movers, b)
	extent := b.extent()
	for i := range g.tiles {
		t := &g.tiles[i]
		level := extent.lo.Y <= t.bounds.hi.Y+radius && extent.hi.Y >= t.bounds.lo.Y+radius
		if level && extent.plan().Overlaps(t.bounds.plan()) {
			t.movers = append(t.movers, b)
			t.sweeps = append(t.sweeps, sync.OnceValue(func() *sweep { return newSweep(t, b) }))
		}
	}
}

// Periods returns the shortest and the longest period of the hole's moving objects, in seconds. Both are 0 if
// nothing moves.
func (g *Green) Periods() (shortest, longest float64) {
	for i, b := range g.movers {
		if i == 0 || b.period() < shortest {
			shortest = b.period()
		}
		longest = max(longest, b.period())
	}
	return shortest, longest
}

// Swept reports whether a moving object ever touches a ball on a lie, or all but does.
func (g *Green) Swept(l Lie) bool {
	return slices.ContainsFunc(g.tiles[l.Tile].movers, func(b *body) bool { return b.sweeps(centreOver(g.Position(l))) })
}

// meetMovers cuts a run short where a moving object meets the ball, which gains speed along a line at some rate.
func (r *roller) meetMovers(t *tile, line geom.Vec3, gain float64, s hit) (_ hit, met bool) {
	lasts := 0.0
	if s.reach > 0 {
		lasts = 2 * s.reach / (r.speed + math.Sqrt(max(r.speed*r.speed+2*gain*s.reach, 0)))
	}
	i, met := r.firstImpact(t.movers, arc{centreOver(r.green.Position(r.Lie)), line.Scale(r.speed), line.Scale(gain)}, lasts)
	if met {
		s, r.blow = hit{reach: min((r.speed+gain*i.after/2)*i.after, s.reach), side: none}, i
	}
	return s, met
}

// takeBlow rebounds a rolling ball from a moving surface, as from a rail that is seen from that surface. The
// green bears whatever part of the blow is square to it.
func (r *roller) takeBlow(t *tile, i impact) {
	const leastSideways = 0.1 // of a normal; any less and the ball is pressed into the green
	push := t.flatten(i.normal)
	if r.pinched(i) || push.Len() < leastSideways {
		r.relieve()
		return
	}
	velocity := r.heading.Scale(r.speed)
	closing := i.closing(velocity)
	// Parting at no less than restingSpeed, a ball that is pushed along hops ahead a finite number of times.
	change := max(closing+max(restitution*closing, restingSpeed), 0)
	velocity = velocity.Add(push.Scale(change / push.Dot(push)))
	if r.speed = min(velocity.Len(), topSpeed); r.speed > 0 {
		r.heading = velocity.Unit()
	}
	r.guided, r.leaving = false, push.Unit()
	r.note(Struck)
}

// pinched counts a blow, and reports whether the ball has no way to escape.
func (r *roller) pinched(i impact) bool {
	if r.blows > 0 && r.time-r.lastBlow < pinchTime {
		r.quickBlows++
	} else {
		r.quickBlows = 0
	}
	r.blows, r.lastBlow = r.blows+1, r.time
	return i.caught || r.quickBlows >= pinchBlows || r.blows > maxBlows
}

// awaitBlow leaves a ball that has stopped in a sweep to be struck, or gives it relief if that would take too long.
func (r *roller) awaitBlow() {
	t := r.tile()
	r.timed, r.waits = true, r.waits+1
	if r.waits <= maxWaits {
		if i, met := r.firstImpact(t.movers, arc{start: centreOver(r.green.Position(r.Lie))}, patience); met {
			r.note(Rolled)
			r.time += i.after
			r.takeBlow(t, i)
			return
		}
	}
	r.relieve()
}

// leaveMovers gives relief to a ball that has been put inside a moving object.
func (r *roller) leaveMovers() {
	for _, b := range r.green.movers {
		if b.holds(centreOver(r.position()), r.start+r.time) {
			r.timed, r.blows = true, r.blows+1
			r.relieve()
			return
		}
	}
}
