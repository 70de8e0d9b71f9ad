package ball

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// maxProbes bounds the work of one shot near bodies, whatever the hole.
const maxProbes = 20_000

// An arc is the path of a ball's centre at a constant acceleration.
type arc struct{ start, velocity, acceleration geom.Vec3 }

func (a *arc) at(t float64) geom.Vec3 {
	return a.start.Add(a.velocity.Add(a.acceleration.Scale(t / 2)).Scale(t))
}

func (a *arc) velocityAt(t float64) geom.Vec3 { return a.velocity.Add(a.acceleration.Scale(t)) }

// centreOver returns the centre of a ball that stands on a point.
func centreOver(p geom.Vec3) geom.Vec3 { return p.Add(geom.Vec3{Y: radius}) }

// underCentre is the inverse of centreOver.
func underCentre(p geom.Vec3) geom.Vec3 { return p.Sub(geom.Vec3{Y: radius}) }

// An impact is the meeting of a ball and a body.
type impact struct {
	touch
	after  float64 // s along the arc
	moving bool    // the body is a moving object
	caught bool    // the ball can't get out of its way
}

// firstImpact finds the first of some bodies that the ball meets on an arc that starts now and lasts for a time.
func (r *roller) firstImpact(bodies []*body, path arc, lasts float64) (first impact, met bool) {
	for _, b := range bodies {
		if i, ok := r.impactWith(b, &path, lasts); ok {
			first, met, lasts = i, true, i.after
		}
	}
	return first, met
}

// impactWith uses conservative advancement: each step is too short for the ball and the body to close the gap
// that was measured before it. Outside the body's zone the steps need no measuring.
func (r *roller) impactWith(b *body, path *arc, lasts float64) (_ impact, met bool) {
	local := arc{b.place(path.start), b.local(path.velocity), b.local(path.acceleration)}
	last, moving := local.velocityAt(lasts), b.keys != nil
	for before, t := 0.0, 0.0; ; {
		velocity := local.velocityAt(t)
		step := b.zone.soonest(local.at(t), velocity, last)
		if t+step > lasts {
			return impact{}, false
		}
		speed := max(velocity.Len(), last.Len()) + b.topSpeed
		if step == 0 {
			r.probes++
			r.timed = r.timed || moving
			c := b.touch(local.at(t), path.velocity.Plan(), r.start+r.time+t)
			if r.probes > maxProbes || moving && c.gap < -crushed {
				return impact{after: t, moving: moving, caught: true}, true
			}
			rollsOver := moving && !r.flying && c.normal.Y > underfoot
			if c.gap < 0 && c.closing(path.velocityAt(t)) > parallel && !rollsOver {
				return r.refine(b, path, before, impact{touch: c, after: t, moving: moving}), true
			}
			step = c.gap / speed
		}
		if t >= lasts {
			return impact{}, false
		}
		before, t = t, min(t+max(step, stride/speed), lasts)
	}
}

// refine takes an impact back to the instant of touching by Newton's method, but to no earlier than a time.
func (r *roller) refine(b *body, path *arc, earliest float64, i impact) impact {
	const rounds, tolerance = 4, 1e-9 // m
	latest := i.after
	for range rounds {
		if math.Abs(i.gap) < tolerance {
			break
		}
		t := min(max(i.after+i.gap/i.closing(path.velocityAt(i.after)), earliest), latest)
		c := b.touch(b.place(path.at(t)), path.velocity.Plan(), r.start+r.time+t)
		if t == i.after || c.closing(path.velocityAt(t)) <= parallel {
			break
		}
		i.touch, i.after = c, t
	}
	return i
}
