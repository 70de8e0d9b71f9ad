package render

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Waypoint is where an eye is at a time of the scene.
type Waypoint struct {
	Eye  geom.Vec3
	Time float64
}

// Touches returns, for each point of a path, a node whose triangles the eye meets on its way there or comes so near
// that a picture would cut into them, or else nil. Water counts, but not foam, spray or the holes of a cut-out.
func (r *Renderer) Touches(path []Waypoint) []*mesh.Node {
	const run = 32 // points that share one search of the objects
	touched := make([]*mesh.Node, len(path))
	for first := 0; first < len(path); first += run {
		points, bounds := path[first:min(first+run, len(path))], emptyBox()
		for _, p := range path[max(first-1, 0) : first+len(points)] {
			bounds.include(narrow(p.Eye))
		}
		near := nearObjects(r.still, bounds)
		for i, p := range points {
			eye, before := narrow(p.Eye), narrow(path[max(first+i-1, 0)].Eye)
			for _, o := range slices.Concat(near, nearObjects(r.movingAt(p.Time), bounds)) {
				if o.touches(before, eye) {
					touched[first+i] = o.node
					break
				}
			}
		}
	}
	return touched
}

// nearObjects returns the objects that an eye in a box could touch.
func nearObjects(objects []object, b box) (near []*object) {
	lo, hi := b.lo.sub(grey(nearest)), b.hi.add(grey(nearest))
	for i := range objects {
		o := &objects[i]
		if w := &o.world; w.lo.x <= hi.x && w.hi.x >= lo.x && w.lo.z <= hi.z && w.hi.z >= lo.z && w.lo.y <= hi.y && w.hi.y >= lo.y &&
			o.level == 0 && !o.material.foam {
			near = append(near, o)
		}
	}
	return near
}

// touches tries the eye's step, and a cross of short lines round it, which find what sweeps past an eye that keeps still.
func (o *object) touches(before, eye vec) bool {
	lines := []sightline{newSightline(eye, before.sub(eye))}
	for _, arm := range []vec{{x: nearest}, {y: nearest}, {z: nearest}} {
		lines = append(lines, newSightline(eye, arm), newSightline(eye, arm.scale(-1)))
	}
	return len(o.unblocked(lines)) < len(lines)
}
