package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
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

// Regrained gives a pen a place in its texture and a tone that depend on a point, so that no two timbers look alike.
func Regrained(pen mesh.Pen, at geom.Vec3) mesh.Pen {
	const variety = 0.26 // of the tone
	tone := 1 - variety*(0.5+0.5*math.Sin(at.Dot(shape.At(37, 53, 71))))
	return pen.Shifted(mesh.UV{U: at.Dot(shape.At(1.7, 2.9, 0.7)), V: at.Dot(shape.At(0.37, 0.61, 0.83))}).Shaded(tone)
}

// Beam draws a squared timber from a to b, with its depth towards a direction. Its ends are darker.
func Beam(pen mesh.Pen, a, b, facing geom.Vec3, width, depth float64) {
	const endShade = 0.7
	Sawn(pen, pen.Shaded(endShade), a, b, facing, width, depth)
}

// Sawn is a Beam whose ends are in a pen of their own.
func Sawn(pen, ends mesh.Pen, a, b, facing geom.Vec3, width, depth float64) {
	from, to := drawSides(pen, a, b, facing, width, depth)
	drawEnd(ends, from.Reversed(), from[0])
	drawEnd(ends, to, to[0])
}

// drawEnd draws the end of a timber, with the pith of [kit.Materials.EndGrain] at a point.
func drawEnd(pen mesh.Pen, end shape.Facet, pith geom.Vec3) {
	flat := mesh.Upright(end...)
	origin := flat(pith)
	pen.Shifted(mesh.UV{U: kit.EndGrainSpan/2 - origin.U, V: kit.EndGrainSpan/2 - origin.V}).Mapped(flat, end...)
}

// drawSides draws the long faces of a squared timber, and returns its ends. Its arrises are eased, if the pen
// shows so little. They borrow the faces' vertices, so they cost no more of those, and look rounded.
func drawSides(pen mesh.Pen, a, b, facing geom.Vec3, width, depth float64) (from, to shape.Facet) {
	const share, widest = 0.13, 0.012 // of its lesser side; m
	axis, bevel := b.Sub(a), min(share*min(width, depth), widest)
	pen, square := Regrained(pen, a), section(a, axis, facing, width, depth)
	if !pen.Shows(bevel) {
		to = section(b, axis, facing, width, depth)
		pen.Sleeve(square, to)
		return square, to
	}
	var edges [][2]uint32
	round := 0.0
	for i := range 2*len(square) + 1 {
		start, end := square[i/2%len(square)], square[(i/2+1)%len(square)]
		way := end.Sub(start).Unit()
		at := [2]geom.Vec3{start.Add(way.Scale(bevel)), end.Sub(way.Scale(bevel))}[i%2]
		if i > 0 {
			round += at.Dist(from[i-1])
		}
		from, to = append(from, at), append(to, at.Add(axis))
		out := way.Cross(axis)
		edges = append(edges, [2]uint32{pen.Vertex(at, out, mesh.UV{V: round}), pen.Vertex(to[i], out, mesh.UV{U: axis.Len(), V: round})})
		if i > 0 {
			pen.Quad(edges[i-1][0], edges[i][0], edges[i][1], edges[i-1][1])
		}
	}
	return from[:len(from)-1], to[:len(to)-1]
}

// Peg draws the head of a peg or a bolt, which stands a little out of a face at a point.
func Peg(pen mesh.Pen, at, out geom.Vec3, radius float64) {
	const sides, proud = 6, 0.3 // a count; in radii
	if !pen.Shows(radius / 2) {
		return
	}
	out = out.Unit()
	corners := section(at, out, out.Cross(shape.At(1, 2, 3)), 2, 2)
	x, y := corners[1].Sub(corners[0]).Unit(), corners[2].Sub(corners[1]).Unit()
	middle := mesh.UV{U: kit.EndGrainSpan / 2, V: kit.EndGrainSpan / 2}
	head := pen.Vertex(at.Add(out.Scale(proud*radius)), out, middle)
	for i := range uint32(sides) {
		s := Spoke(2 * math.Pi * float64(i) / sides)
		aside := x.Scale(s.X).Add(y.Scale(s.Y))
		pen.Vertex(at.Add(aside.Scale(radius)), out.Add(aside.Scale(proud)), mesh.UV{U: middle.U + radius*s.X, V: middle.V - radius*s.Y})
	}
	for i := range uint32(sides) {
		pen.Triangle(head, head+1+i, head+1+(i+1)%sides)
	}
}

// Strut is a Beam with no end faces, for one whose ends are housed in other timbers.
func Strut(pen mesh.Pen, a, b, facing geom.Vec3, width, depth float64) {
	drawSides(pen, a, b, facing, width, depth)
}

// Plank draws a flat, convex face, counter-clockwise from the front, with a thickness behind it.
func Plank(pen mesh.Pen, grain geom.Vec3, thickness float64, face ...geom.Vec3) {
	pen = Regrained(pen, face[0])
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
	sides = pen.Sides(sides, outer)
	for face := range 4 {
		var before [2]uint32
		for i := range sides + 1 {
			angle := 2 * math.Pi * float64(i%sides) / float64(sides)
			ahead := Spoke(angle + math.Pi/2)
			cut := section(centre.Add(Spoke(angle).Scale((inner+outer)/2)), ahead, geom.Vec3{Z: 1}, outer-inner, thickness)
			a, b, run := cut[face], cut[(face+1)%4], math.Pi*(inner+outer)*float64(i)/float64(sides)
			out := b.Sub(a).Cross(ahead)
			edge := [2]uint32{pen.Vertex(a, out, mesh.UV{U: run}), pen.Vertex(b, out, mesh.UV{U: run, V: a.Dist(b)})}
			if i > 0 {
				pen.Quad(before[0], before[1], edge[1], edge[0])
			}
			before = edge
		}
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
