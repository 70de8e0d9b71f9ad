package render

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Hidden counts the points that something solid hides from an eye. What is right at a point, such as
// the flagstick over a cup, doesn't hide it. Moving things count where they are at time 0.
func (r *Renderer) Hidden(eye geom.Vec3, points []geom.Vec3) (count int) {
	const shortBy = 0.08 // m
	from, steps := narrow(eye), emptyBox()
	open := make([]sightline, len(points))
	for i, p := range points {
		step := narrow(p).sub(from)
		open[i] = newSightline(from, step.plus(step.unit(), -shortBy))
		steps.include(open[i].step)
	}
	all := newBundle(from, steps)
	for _, objects := range [][]object{r.still, r.movingAt(0)} {
		for i := 0; i < len(objects) && len(open) > 0; i++ {
			if o := &objects[i]; !o.material.blend && o.level == 0 && all.crosses(&o.world) {
				open = o.unblocked(open)
			}
		}
	}
	return len(points) - len(open)
}

// A bundle holds some sightlines from one point, so that a box that all of them miss is tested only once.
type bundle struct {
	middle sightline
	spread vec // how far any strays from the middle, along each axis
}

// newBundle takes the box that holds the lines' steps.
func newBundle(from vec, steps box) bundle {
	const slack = 1e-3 // m, for rounding
	return bundle{newSightline(from, steps.centre()), grey(slack).plus(steps.hi.sub(steps.lo), 0.5)}
}

func (b *bundle) crosses(c *box) bool {
	return b.middle.crosses(&box{c.lo.sub(b.spread), c.hi.add(b.spread)})
}

// A sightline runs from a point by a step.
type sightline struct{ from, step, inverse vec }

func newSightline(from, step vec) sightline {
	return sightline{from, step, vec{1 / (step.x + tiny), 1 / (step.y + tiny), 1 / (step.z + tiny)}}
}

func (l *sightline) crosses(b *box) bool {
	p, q := b.lo.sub(l.from).mul(l.inverse), b.hi.sub(l.from).mul(l.inverse)
	enter := atLeast(atLeast(atMost(p.x, q.x), atMost(p.y, q.y)), atLeast(atMost(p.z, q.z), 0))
	leave := atMost(atMost(atLeast(p.x, q.x), atLeast(p.y, q.y)), atMost(atLeast(p.z, q.z), 1))
	return enter <= leave
}

// hits is the test of Möller and Trumbore, "Fast, minimum storage ray-triangle intersection" (1997).
// It returns the weights of b and c too.
func (l *sightline) hits(a, b, c vec) (u, v float32, hit bool) {
	ab, ac, away := b.sub(a), c.sub(a), l.from.sub(a)
	p, q := l.step.cross(ac), away.cross(ab)
	k := 1 / ab.dot(p)
	u, v, t := away.dot(p)*k, l.step.dot(q)*k, ac.dot(q)*k
	return u, v, u >= 0 && v >= 0 && u+v <= 1 && t > 0 && t < 1
}

// unblocked deletes the sightlines that the object blocks. They are all from one point.
func (o *object) unblocked(lines []sightline) []sightline {
	// The inverse of a map is the transpose of the one that its normals take, but for a factor.
	k := 1 / o.normals.x.dot(o.axes.x)
	local := func(v vec) vec { return vec{o.normals.x.dot(v), o.normals.y.dot(v), o.normals.z.dot(v)}.scale(k) }
	from, steps := local(lines[0].from.sub(o.origin)), emptyBox()
	for i := range lines {
		if lines[i].crosses(&o.world) {
			steps.include(local(lines[i].step))
		}
	}
	if steps == emptyBox() {
		return lines
	}
	all := newBundle(from, steps)
	var near []*cluster
	for i := range o.clusters {
		if all.crosses(&o.clusters[i].bounds) {
			near = append(near, &o.clusters[i])
		}
	}
	return slices.DeleteFunc(lines, func(world sightline) bool {
		return world.crosses(&o.world) && o.blocks(newSightline(from, local(world.step)), near)
	})
}

// blocks reports whether a line in the object's own space meets any of some of its clusters.
func (o *object) blocks(line sightline, clusters []*cluster) bool {
	for _, c := range clusters {
		if !line.crosses(&c.bounds) {
			continue
		}
		for _, t := range c.triangles {
			if u, v, hit := line.hits(c.positions[t[0]], c.positions[t[1]], c.positions[t[2]]); hit && o.material.solidAt(c, t, u, v) {
				return true
			}
		}
	}
	return false
}
