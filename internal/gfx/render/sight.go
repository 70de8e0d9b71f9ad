package render

import "github.com/puttscape/puttscape/geom"

// Hidden counts the points that something solid hides from an eye. What is right at a point, such as
// the flagstick over a cup, doesn't hide it. Moving things count where they are at time 0.
func (r *Renderer) Hidden(eye geom.Vec3, points []geom.Vec3) (count int) {
	from := narrow(eye)
	bundle := box{from, from}
	for _, p := range points {
		bundle.include(narrow(p))
	}
	var near []*object
	for _, objects := range [][]object{r.still, r.movingAt(0)} {
		for i := range objects {
			if o := &objects[i]; !o.material.blend && o.level == 0 && o.world.overlaps(&bundle) {
				near = append(near, o)
			}
		}
	}
	for _, p := range points {
		const shortBy = 0.08 // m
		step := narrow(p).sub(from)
		line := newSightline(from, step.plus(step.unit(), -shortBy))
		for _, o := range near {
			if line.crosses(&o.world) && o.blocks(line) {
				count++
				break
			}
		}
	}
	return count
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

func (o *object) blocks(world sightline) bool {
	// The inverse of a map is the transpose of the one that its normals take, but for a factor.
	k := 1 / o.normals.x.dot(o.axes.x)
	local := func(v vec) vec { return vec{o.normals.x.dot(v), o.normals.y.dot(v), o.normals.z.dot(v)}.scale(k) }
	line := newSightline(local(world.from.sub(o.origin)), local(world.step))
	for i := range o.clusters {
		c := &o.clusters[i]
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
