package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// section returns the corners of a rectangle across an axis, counter-clockwise from beyond it. Its
// depth lies as nearly along a direction as it can, and its first two corners are at the back.
func section(centre, axis, facing geom.Vec3, width, depth float64) shape.Facet {
	side := facing.Cross(axis).Unit()
	up := axis.Unit().Cross(side).Scale(depth / 2)
	side = side.Scale(width / 2)
	return shape.Facet{centre.Sub(side).Sub(up), centre.Add(side).Sub(up), centre.Add(side).Add(up), centre.Sub(side).Add(up)}
}

// regrained starts a pen at a place in its texture that depends on a point, so that no two timbers look alike.
func regrained(pen mesh.Pen, at geom.Vec3) mesh.Pen {
	return pen.Shifted(mesh.UV{U: at.Dot(shape.At(1.7, 2.9, 0.7)), V: at.Dot(shape.At(0.37, 0.61, 0.83))})
}

// Beam draws a squared timber from a to b, with its depth towards a direction.
func Beam(pen mesh.Pen, a, b, facing geom.Vec3, width, depth float64) {
	axis := b.Sub(a)
	regrained(pen, a).Loft(section(a, axis, facing, width, depth), section(b, axis, facing, width, depth))
}

// Strut is a Beam with no end faces, for one whose ends are housed in other timbers.
func Strut(pen mesh.Pen, a, b, facing geom.Vec3, width, depth float64) {
	axis := b.Sub(a)
	regrained(pen, a).Sleeve(section(a, axis, facing, width, depth), section(b, axis, facing, width, depth))
}

// Plank draws a flat, convex face, counter-clockwise from the front, with a thickness behind it.
func Plank(pen mesh.Pen, grain geom.Vec3, thickness float64, face ...geom.Vec3) {
	behind := mesh.Normal(face).Scale(-thickness)
	back := make(shape.Facet, len(face))
	for i, p := range face {
		back[i] = p.Add(behind)
	}
	pen.Grained(grain, face...)
	pen.Grained(grain, back.Reversed()...)
	for i := range face {
		k := (i + 1) % len(face)
		pen.Grained(face[k].Sub(face[i]), back[i], back[k], face[k], face[i])
	}
}

// Rope draws a line that hangs between two points, and sags by some metres in the middle.
func Rope(pen mesh.Pen, a, b geom.Vec3, sag, radius float64) {
	const sides, slackSpans = 3, 4
	spans := 1
	if sag != 0 {
		spans = slackSpans
	}
	path := make([]geom.Vec3, spans+1)
	for i := range path {
		t := float64(i) / float64(spans)
		path[i] = a.Lerp(b, t).Sub(shape.At(0, 4*sag*t*(1-t), 0))
	}
	pen.Tube(path, sides, radius)
}

// Spoke returns the unit vector at an angle counter-clockwise from X, about Z.
func Spoke(angle float64) geom.Vec3 {
	sin, cos := math.Sincos(angle)
	return shape.At(cos, sin, 0)
}

// Rim draws a ring of rectangular section about a line along Z. It has a corner towards X.
func Rim(pen mesh.Pen, centre geom.Vec3, inner, outer, thickness float64, sides int) {
	profile := func(i int) shape.Facet {
		angle := 2 * math.Pi * float64(i%sides) / float64(sides)
		return section(centre.Add(Spoke(angle).Scale((inner+outer)/2)), Spoke(angle+math.Pi/2), geom.Vec3{Z: 1}, outer-inner, thickness)
	}
	for i := range sides {
		pen.Sleeve(profile(i), profile(i+1))
	}
}

// Cloth draws both sides of a smooth sheet through a grid of points.
func Cloth(pen mesh.Pen, rows [][]geom.Vec3) {
	const halfThickness = 0.002 // m
	last, width := len(rows)-1, len(rows[0])
	for _, side := range []float64{1, -1} {
		var above []uint32
		for i, row := range rows {
			vertices := make([]uint32, width)
			for k, p := range row {
				across := row[min(k+1, width-1)].Sub(row[max(k-1, 0)])
				along := rows[min(i+1, last)][k].Sub(rows[max(i-1, 0)][k])
				normal := across.Cross(along).Unit().Scale(side)
				vertices[k] = pen.Vertex(p.Add(normal.Scale(halfThickness)), normal, mesh.UV{U: p.Dist(row[0]), V: p.Dist(rows[0][k])})
			}
			for k := 1; k < len(above); k++ {
				if side > 0 {
					pen.Quad(above[k-1], above[k], vertices[k], vertices[k-1])
				} else {
					pen.Quad(above[k-1], vertices[k-1], vertices[k], above[k])
				}
			}
			above = vertices
		}
	}
}
