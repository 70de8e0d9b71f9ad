package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Polyhedron is a closed, convex solid. One with no faces is empty.
type Polyhedron []Face

// A Face is a side of a polyhedron, counter-clockwise from outside.
type Face struct {
	Normal  geom.Vec3
	Corners []geom.Vec3
}

// Cube returns a cube that reaches some distance from its centre along each axis.
func Cube(centre geom.Vec3, reach float64) Polyhedron {
	axes := [3]geom.Vec3{{X: reach}, {Y: reach}, {Z: reach}}
	var p Polyhedron
	for i, axis := range axes {
		for _, sign := range [2]float64{1, -1} {
			middle, u, v := centre.Add(axis.Scale(sign)), axes[(i+1)%3].Scale(sign), axes[(i+2)%3]
			p = append(p, Face{axis.Scale(sign).Unit(), []geom.Vec3{
				middle.Sub(u).Sub(v), middle.Add(u).Sub(v), middle.Add(u).Add(v), middle.Sub(u).Add(v),
			}})
		}
	}
	return p
}

// Support returns how far some points reach in a direction.
func Support(points []geom.Vec3, direction geom.Vec3) float64 {
	reach := math.Inf(-1)
	for _, p := range points {
		reach = max(reach, p.Dot(direction))
	}
	return reach
}

// Support returns how far the solid reaches in a direction.
func (p Polyhedron) Support(direction geom.Vec3) float64 {
	reach := math.Inf(-1)
	for _, f := range p {
		reach = max(reach, Support(f.Corners, direction))
	}
	return reach
}

// Chip cuts some depth off the solid, where it reaches farthest in a direction of any length.
func (p Polyhedron) Chip(direction geom.Vec3, depth float64) Polyhedron {
	direction = direction.Unit()
	return p.Cut(direction, p.Support(direction)-depth)
}

// Cut returns the part of the solid that reaches no farther than an offset along a unit normal.
func (p Polyhedron) Cut(normal geom.Vec3, offset float64) Polyhedron {
	const graze = 1e-6 // m
	if p.Support(normal) < offset+graze {
		return p
	}
	kept, rim := make(Polyhedron, 0, len(p)+1), make([]geom.Vec3, 0, 8)
	for _, f := range p {
		if Support(f.Corners, normal) <= offset {
			kept = append(kept, f)
			continue
		}
		corners := make([]geom.Vec3, 0, len(f.Corners)+1)
		for i, a := range f.Corners {
			b := f.Corners[(i+1)%len(f.Corners)]
			overA, overB := a.Dot(normal)-offset, b.Dot(normal)-offset
			switch {
			case overA <= 0 && overB <= 0:
				corners = append(corners, a)
			case overA <= 0:
				// Both faces of an edge interpolate from its kept end, so they agree to the last bit.
				corners = append(corners, a, a.Lerp(b, overA/(overA-overB)))
				rim = append(rim, corners[len(corners)-1])
			case overB <= 0:
				corners = append(corners, b.Lerp(a, overB/(overB-overA)))
			}
		}
		if len(corners) >= 3 {
			kept = append(kept, Face{f.Normal, corners})
		}
	}
	if len(rim) < 3 {
		return nil
	}
	return append(kept, Face{normal, wound(rim, normal)})
}

// wound sorts the corners of a convex face counter-clockwise about its normal.
func wound(corners []geom.Vec3, normal geom.Vec3) []geom.Vec3 {
	middle := Mean(corners)
	u := corners[0].Sub(middle)
	v := normal.Cross(u)
	angle := func(p geom.Vec3) float64 { return math.Atan2(p.Sub(middle).Dot(v), p.Sub(middle).Dot(u)) }
	slices.SortStableFunc(corners, func(a, b geom.Vec3) int { return cmp.Compare(angle(a), angle(b)) })
	return corners
}

// Corners returns the corners of all the faces, so each comes several times.
func (p Polyhedron) Corners() (all []geom.Vec3) {
	for _, f := range p {
		all = append(all, f.Corners...)
	}
	return all
}

// Mean returns the average of some points.
func Mean(points []geom.Vec3) (sum geom.Vec3) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float64(len(points)))
}

// Cuboid returns a box with its sides along the axes, between its least and its greatest corner.
func Cuboid(least, most geom.Vec3) Polyhedron {
	p := Cube(least.Lerp(most, 0.5), least.Dist(most))
	for _, axis := range [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		p = p.Cut(axis, most.Dot(axis)).Cut(axis.Scale(-1), -least.Dot(axis))
	}
	return p
}

// over returns how far a point is outside the plane of a face.
func (f Face) over(p geom.Vec3) float64 { return p.Sub(f.Corners[0]).Dot(f.Normal) }

// Depth returns how far a point is inside the solid. It is negative outside.
func (p Polyhedron) Depth(at geom.Vec3) float64 {
	if len(p) == 0 {
		return math.Inf(-1)
	}
	depth := math.Inf(1)
	for _, f := range p {
		depth = min(depth, -f.over(at))
	}
	return depth
}

// Entry returns the distance at which a ray along a unit vector enters the solid, and the normal there.
// The distance is infinite if the ray misses, and 0 if it starts inside.
func (p Polyhedron) Entry(from, way geom.Vec3) (distance float64, normal geom.Vec3) {
	exit := math.Inf(1)
	for _, f := range p {
		over, closing := f.over(from), -way.Dot(f.Normal)
		switch {
		case closing > 0 && over/closing > distance:
			distance, normal = over/closing, f.Normal
		case closing < 0:
			exit = min(exit, over/closing)
		case closing == 0 && over > 0:
			return math.Inf(1), normal
		}
	}
	if len(p) == 0 || distance > exit {
		return math.Inf(1), normal
	}
	return distance, normal
}

// Outside returns the parts of a flat, convex polygon that lie outside the solid.
func (p Polyhedron) Outside(polygon []geom.Vec3) (parts [][]geom.Vec3) {
	inside := polygon
	for _, f := range p {
		if !slices.ContainsFunc(polygon, func(c geom.Vec3) bool { return f.over(c) < 0 }) {
			return [][]geom.Vec3{polygon}
		}
	}
	for _, f := range p {
		var off []geom.Vec3
		if off, inside = Facet(inside).splitBy(f.over); inside == nil {
			return [][]geom.Vec3{polygon}
		}
		if off != nil {
			parts = append(parts, off)
		}
	}
	return parts
}
