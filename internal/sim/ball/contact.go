package ball

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// rebound turns the ball back from a barrier whose normal in plan is away.
func (r *roller) rebound(t *tile, away geom.Vec2) {
	n := t.across(away)
	closing := -r.speed * r.heading.Dot(n)
	if closing < restingSpeed && (closing <= 0 || t.gravity.Dot(n) < 0) {
		r.guide(t, n)
		return
	}
	velocity := r.heading.Scale(r.speed).Add(n.Scale((1 + restitution) * closing))
	r.heading, r.speed, r.leaving = velocity.Unit(), velocity.Len(), n
	r.note(Rebounded)
}

// guide keeps only the ball's motion along the line on the tile whose normal is n.
func (r *roller) guide(t *tile, n geom.Vec3) {
	line := t.normal.Cross(n)
	share := r.heading.Dot(line)
	r.heading, r.speed, r.guided = line.Scale(math.Copysign(1, share)), r.speed*math.Abs(share), true
	r.leaving = n
	r.note(Rolled)
}

// cross takes the ball over an edge. Its path is straight if the two tiles are unfolded.
func (r *roller) cross(from *tile, e *edge) {
	if e.ledge {
		r.takeOff(from, e)
		return
	}
	rise, open := r.green.step(r.Lie, e.next)
	if rise < 1e-9 {
		rise = 0 // The energy gained in dropping from a step is lost on landing.
	}
	out := from.across(e.out)
	over, climb := r.speed*r.heading.Dot(out), 2*Gravity*rise
	if !open || climb > over*over {
		r.rebound(from, e.out.Scale(-1))
		return
	}
	to := &r.green.tiles[e.next]
	in := out
	if to.normal != from.normal || climb > 0 {
		in = to.across(e.out)
		sideways := r.heading.Dot(from.normal.Cross(out))
		r.heading = to.normal.Cross(in).Scale(sideways).Add(in.Scale(r.heading.Dot(out)))
		r.speed = math.Sqrt(max(r.speed*r.speed-climb, 0))
	}
	r.Tile, r.leaving = e.next, in
	switch {
	case to.hazard:
		r.finish(Lost)
	case to.target != none && to.target != from.target && r.transport():
	case over < restingSpeed && (over < 0 || to.gravity.Dot(in) < -parallel):
		r.guide(to, in)
	default:
		r.note(Rolled)
	}
}

// transport sends the ball on from the transporter that it has entered, through its pipe, or with its
// speed and its direction in plan. Both ends are then disabled for the rest of the shot, so that no pair
// can trap it. An end is known by its target, since it may be made of several tiles.
func (r *roller) transport() bool {
	arrival, ok := r.green.Arrival(r.Tile)
	if !ok || slices.Contains(r.spent, arrival.Tile) {
		return false
	}
	r.spent = append(r.spent, arrival.Tile, r.green.tiles[arrival.Tile].target)
	if pipe := r.tile().pipe; pipe != nil {
		r.ride(pipe, &r.green.tiles[arrival.Tile])
		r.Lie = arrival
		r.leaveMovers()
		return true
	}
	r.note(Vanished)
	r.Lie, r.leaving = arrival, geom.Vec3{}
	r.heading = r.tile().along(r.heading.Plan())
	r.note(Appeared)
	if r.tile().hazard {
		r.finish(Lost)
	} else {
		r.leaveMovers()
	}
	return true
}

// scatter deflects the ball as a grain of sand or gravel would.
func (r *roller) scatter(t *tile) {
	r.turn(t, t.scatter*(2*rng.At(r.luck, r.grains, 0)-1))
	r.loose = grain
	r.grains++
	r.note(Rolled)
}

// turn swings the ball's heading to the left by an angle.
func (r *roller) turn(t *tile, angle float64) {
	sin, cos := math.Sincos(angle)
	r.heading = r.heading.Scale(cos).Add(t.normal.Cross(r.heading).Scale(sin))
}
