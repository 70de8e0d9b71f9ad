package hole

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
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
	corners, edges := o.wireframe()
	before, now := make([]geom.Vec3, len(corners)), make([]geom.Vec3, len(corners))
	var low []geom.Vec2
	for step, m := range o.Movement.poses() {
		low = append(low[:0], region...)
		for i, v := range corners {
			if now[i] = m.Point(v); now[i].Y < below {
				low = append(low, now[i].Plan())
			}
			if step > 0 {
				low = appendCrossing(low, before[i], now[i], below)
			}
		}
		for _, e := range edges {
			low = appendCrossing(low, now[e[0]], now[e[1]], below)
		}
		bounds.add(now...)
		region = footprint.Hull(low)
		before, now = now, before
	}
	return region, bounds
}

// wireframe returns the corners of the object's faces, each once, and their edges as pairs of indices.
func (o Object) wireframe() (corners []geom.Vec3, edges [][2]int) {
	indices := map[geom.Vec3]int{}
	index := func(v geom.Vec3) int {
		i, known := indices[v]
		if !known {
			i, indices[v] = len(corners), len(corners)
			corners = append(corners, v)
		}
		return i
	}
	for _, f := range o.Faces {
		for i, v := range f.Vertices {
			edges = append(edges, [2]int{index(v), index(f.Vertices[(i+1)%len(f.Vertices)])})
		}
	}
	return corners, edges
}

// appendCrossing adds the point at which the line from a to b passes a height, if it does.
func appendCrossing(points []geom.Vec2, a, b geom.Vec3, height float64) []geom.Vec2 {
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
