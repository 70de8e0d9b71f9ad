package hole

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

// Sweep returns the convex region in plan that the object's faces pass through below a height, in all of
// its movement if it has one. It is nil if they are never so low. Arcs are followed in steps of 5° or less.
func (o Object) Sweep(below float64) geom.Polygon {
	region, _ := o.sweep(below)
	return region
}

// sweep also returns the bounds of all that the object passes through, at any height.
func (o Object) sweep(below float64) (region geom.Polygon, bounds box) {
	var before []geom.Vec3
	for _, m := range o.Movement.poses() {
		var now []geom.Vec3
		low := slices.Clone(region)
		for _, f := range o.Faces {
			first := len(now)
			for _, v := range f.Vertices {
				now = append(now, m.Point(v))
			}
			for i, v := range now[first:] {
				low = appendBelow(low, v, now[first+(i+1)%len(f.Vertices)], below)
			}
		}
		for i, v := range before {
			low = appendBelow(low, v, now[i], below)
		}
		bounds.add(now...)
		region, before = hull(low), now
	}
	return region, bounds
}

// appendBelow adds a if it is below a height, and the point at which the line from a to b passes that height.
func appendBelow(points []geom.Vec2, a, b geom.Vec3, height float64) []geom.Vec2 {
	if a.Y < height {
		points = append(points, a.Plan())
	}
	if a.Y < height != (b.Y < height) {
		points = append(points, a.Lerp(b, (height-a.Y)/(b.Y-a.Y)).Plan())
	}
	return points
}

// poses returns the places that a movement takes its object to, in order from one extreme to the other.
func (m *Movement) poses() []pose.Matrix {
	const step = 5 // degrees
	if m == nil {
		return []pose.Matrix{pose.Identity().Matrix()}
	}
	extreme, steps := m.Amplitude, 1
	if m.Kind == Turn {
		extreme = 180
	}
	if m.Kind != Slide {
		steps = 2 * min(max(int(math.Ceil(extreme/step)), 1), 180/step)
	}
	poses := make([]pose.Matrix, steps+1)
	for i := range poses {
		t, by := pose.Identity(), extreme*(2*float64(i)/float64(steps)-1)
		if m.Kind == Slide {
			t.Position = m.Axis.Scale(by)
		} else {
			t.Rotation = pose.AxisAngle(m.Axis, by*math.Pi/180)
			t.Position = m.Pivot.Sub(t.Rotation.Rotate(m.Pivot))
		}
		poses[i] = t.Matrix()
	}
	return poses
}

// tilesSwept returns the IDs of the tiles on which a moving object might meet a ball.
func (o Object) tilesSwept(tiles []Tile) (ids []int) {
	region, swept := o.sweep(math.Inf(1))
	bounds := geom.Bounds(region...)
	for _, t := range tiles {
		var b box
		b.add(t.Vertices...)
		plan := geom.Plan(t.Vertices)
		if swept.lo.Y <= b.hi.Y+sunk && swept.hi.Y >= b.lo.Y && geom.Bounds(plan...).Overlaps(bounds) && plan.Gap(region) == 0 {
			ids = append(ids, t.ID)
		}
	}
	return ids
}
