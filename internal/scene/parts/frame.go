package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// Trestle draws legs from their feet to their heads, with girts and crossed braces between each leg and
// the next. levels are the shares of the way up at which girts run, in order; braces fill the bays
// between them. Two legs make one flat frame, and more make a tower, counter-clockwise from above.
func Trestle(pen mesh.Pen, feet, heads []geom.Vec3, leg float64, levels ...float64) {
	braces := pen.Shaded(0.8)
	for i := range feet {
		k := (i + 1) % len(feet)
		out := feet[k].Sub(feet[i]).Cross(heads[i].Sub(feet[i])).Unit()
		Beam(pen, feet[i], heads[i], out, leg, leg)
		if len(feet) == 2 && i == 1 {
			break
		}
		aside := out.Scale(0.13 * leg) // so that the braces pass one another
		for n, level := range levels {
			left, right := feet[i].Lerp(heads[i], level), feet[k].Lerp(heads[k], level)
			Strut(pen, left, right, out, 0.75*leg, 0.7*leg)
			if n > 0 {
				Strut(braces, feet[i].Lerp(heads[i], levels[n-1]).Add(aside), right.Add(aside), out, 0.5*leg, 0.26*leg)
				Strut(braces, feet[k].Lerp(heads[k], levels[n-1]).Sub(aside), left.Sub(aside), out, 0.5*leg, 0.26*leg)
			}
		}
	}
}

// HalfTimber draws a frame on the face of a wall, from its lower left corner to its lower right as seen from
// outside. It has a sill, a plate and a stud between each two bays, and leaves the corner posts to the
// caller. Each character of bays is one bay: '/', '\' and 'X' are braces, '-' is a rail, and any other is empty.
func HalfTimber(pen mesh.Pen, left, right geom.Vec3, height float64, bays string) {
	// Each sort of timber stands out by its own amount, so that no two faces lie in one plane.
	const width, plate, stud, brace = 0.11, 0.09, 0.07, 0.05 // m
	out, up := right.Sub(left).Cross(geom.Vec3{Y: 1}).Unit(), geom.Vec3{Y: height - width}
	left, right = left.Add(geom.Vec3{Y: width / 2}), right.Add(geom.Vec3{Y: width / 2})
	Strut(pen, left, right, out, width, plate)
	Strut(pen, left.Add(up), right.Add(up), out, width, plate)
	for i, bay := range []byte(bays) {
		a, b := left.Lerp(right, float64(i)/float64(len(bays))), left.Lerp(right, float64(i+1)/float64(len(bays)))
		if i > 0 {
			Strut(pen, a, a.Add(up), out, 0.9*width, stud)
			for _, end := range []geom.Vec3{a, a.Add(up)} {
				Peg(pen.Shaded(0.45), end.Add(out.Scale(plate/2)), out, 0.014)
			}
		}
		if bay == '/' || bay == 'X' {
			Strut(pen, a, b.Add(up), out, 0.75*width, brace)
		}
		if bay == '\\' || bay == 'X' {
			Strut(pen, b, a.Add(up), out, 0.75*width, 0.75*brace)
		}
		if bay == '-' {
			Strut(pen, a.Add(up.Scale(0.5)), b.Add(up.Scale(0.5)), out, 0.8*width, brace)
		}
	}
}

// Log draws a round timber, with sawn ends in a pen of their own.
func Log(bark, ends mesh.Pen, a, b geom.Vec3, radius float64, sides int) {
	axis := b.Sub(a)
	side := axis.Cross(geom.Vec3{Y: 1}).Unit()
	if side == (geom.Vec3{}) {
		side = geom.Vec3{X: 1}
	}
	up := axis.Unit().Cross(side)
	bark, sides = Regrained(bark, a), bark.Sides(sides, radius)
	var from, to shape.Facet
	var before [2]uint32
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%sides) / float64(sides))
		out, round := side.Scale(sin).Sub(up.Scale(cos)), 2*math.Pi*radius*float64(i)/float64(sides)
		from, to = append(from, a.Add(out.Scale(radius))), append(to, b.Add(out.Scale(radius)))
		edge := [2]uint32{bark.Vertex(from[i], out, mesh.UV{V: round}), bark.Vertex(to[i], out, mesh.UV{U: axis.Len(), V: round})}
		if i > 0 {
			bark.Quad(before[0], edge[0], edge[1], before[1])
		}
		before = edge
	}
	drawEnd(ends, from[:sides].Reversed(), a)
	drawEnd(ends, to[:sides], b)
}

// LogWall stacks logs, the lowest of which has its axis from a to b, each a course over the last. Walls
// that cross at a corner should start half a course apart.
func LogWall(bark, ends mesh.Pen, a, b geom.Vec3, course float64, courses int) {
	const bedded, uneven = 0.6, 0.04 // a log's radius in courses; m by which its ends vary
	along := b.Sub(a).Unit()
	for i := range courses {
		lift, odd := geom.Vec3{Y: course * float64(i)}, float64(i*2%5)/4
		short := along.Scale(uneven * odd)
		Log(bark.Shaded(1-0.22*odd), ends, a.Add(lift).Add(short), b.Add(lift).Sub(short), bedded*course, 6)
	}
}

// Railing draws a post on each point of a path, with a handrail and a middle rail between them. A
// path that ends where it starts is a ring.
func Railing(pen mesh.Pen, path []geom.Vec3, height float64) {
	const post, rail, newel = 0.06, 0.04, 0.05 // m
	for i, p := range path {
		if i == 0 || p != path[0] {
			along := path[min(i+1, len(path)-1)].Sub(path[max(i-1, 0)]).Plan().At(0)
			Beam(pen, p, p.Add(geom.Vec3{Y: height + newel}), along, post, post)
		}
		if i == 0 {
			continue
		}
		for _, share := range []float64{0.5, 1} {
			lift := geom.Vec3{Y: share*height - rail/2}
			Strut(pen, path[i-1].Add(lift), p.Add(lift), geom.Vec3{Y: 1}, 0.8*rail, rail)
		}
	}
}

// Ladder draws a ladder from the middle of its foot to the middle of its head. across is the vector from
// one stile to the other.
func Ladder(pen mesh.Pen, foot, head, across geom.Vec3) {
	const rise, stile, rung = 0.28, 0.055, 0.028 // m
	half := across.Scale(0.5)
	Beam(pen, foot.Sub(half), head.Sub(half), across, stile, 0.65*stile)
	Beam(pen, foot.Add(half), head.Add(half), across, stile, 0.65*stile)
	rungs := int(foot.Dist(head) / rise)
	for i := range rungs {
		at := foot.Lerp(head, (float64(i)+0.6)/float64(rungs))
		Strut(pen, at.Sub(half), at.Add(half), head.Sub(foot), rung, rung)
	}
}
