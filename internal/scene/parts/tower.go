package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// Oblong returns a rectangular plan about a point. Its sides are the front, +X, the back and -X.
func Oblong(centre geom.Vec2, width, depth float64) geom.Polygon {
	return shape.Rectangle(centre, geom.Vec2{X: 1}, width, depth)
}

// Polygonal returns a regular plan whose first side is the front. The radius is to the middle of a side.
// With 12 sides or more, mesh.Builder.Smooth at shape.GentleBend makes it look round.
func Polygonal(centre geom.Vec2, radius float64, sides int) geom.Polygon {
	half := math.Pi / float64(sides)
	return shape.Regular(centre, radius/math.Cos(half), sides, -math.Pi/2-half)
}

// Grown returns a convex plan with every side moved out by a distance, which may be negative. Unlike
// footprint.Offset it keeps each corner, so that two such plans can be joined.
func Grown(plan geom.Polygon, by float64) geom.Polygon {
	grown := make(geom.Polygon, len(plan))
	for i, corner := range plan {
		before, after := outwards(plan, (i+len(plan)-1)%len(plan)), outwards(plan, i)
		grown[i] = corner.Add(before.Add(after).Scale(by / (1 + before.Dot(after))))
	}
	return grown
}

func outwards(plan geom.Polygon, side int) geom.Vec2 {
	e := plan.Edge(side)
	return e.A.Sub(e.B).Unit().Left()
}

// A Tower is the outside of a storey with a convex, counter-clockwise plan.
type Tower struct {
	Plan        geom.Polygon // at the level of the floor, wherever its own bottom is
	Bottom, Top float64
	Batter      float64 // m that its sides lean in for each metre of height
}

// At returns the tower's plan at a height.
func (t Tower) At(y float64) geom.Polygon { return Grown(t.Plan, -t.Batter*y) }

// Face returns the plane of one of the tower's sides.
func (t Tower) Face(side int) Face {
	e := t.Plan.Edge(side)
	f := Face{Middle: e.A.Lerp(e.B, 0.5), Out: outwards(t.Plan, side), Batter: t.Batter, run: e.A.Dist(e.B) / 2}
	for i := range side {
		f.run += t.Plan[i].Dist(t.Plan[i+1])
	}
	return f
}

// Side returns the outline of one of the tower's sides, on its face.
func (t Tower) Side(side int) Outline {
	f, low, high := t.Face(side), t.At(t.Bottom).Edge(side), t.At(t.Top).Edge(side)
	u := func(p geom.Vec2) float64 { return p.Sub(f.Middle).Dot(f.Out.Left()) }
	return Outline{{u(low.A), t.Bottom}, {u(low.B), t.Bottom}, {u(high.B), t.Top}, {u(high.A), t.Top}}
}

// Draw draws the tower's sides, with holes for the openings of each. It has no top and no bottom, and
// each hole needs a [Face.Recess], a [Face.Door] or a [Face.Tunnel].
func (t Tower) Draw(pen mesh.Pen, openings map[int][]Opening) {
	for side := range t.Plan {
		t.Face(side).Fill(pen, t.Side(side), 0, openings[side]...)
	}
}

// Quoins draws long and short stones up the corner at the start of a side, between two heights.
func (t Tower) Quoins(pen mesh.Pen, side int, bottom, top float64) {
	const course, long, short, proud = 0.36, 0.36, 0.2, 0.018 // m
	n := len(t.Plan)
	ahead, behind := t.Plan[(side+1)%n].Sub(t.Plan[side]).Unit(), t.Plan[(side+n-1)%n].Sub(t.Plan[side]).Unit()
	courses := max(int((top-bottom)/course), 1)
	for i := range courses {
		a, b := ahead.Scale(long), behind.Scale(short)
		if i%2 == 1 {
			a, b = ahead.Scale(short), behind.Scale(long)
		}
		bed := func(k int) shape.Facet {
			y := bottom + (top-bottom)*float64(k)/float64(courses)
			corner := Grown(t.At(y), proud)[side]
			return shape.Flat(geom.Polygon{corner, corner.Add(a), corner.Add(a).Add(b), corner.Add(b)}, y)
		}
		pen.Shaded(1-0.07*float64(i*2%3)).Loft(bed(i), bed(i+1))
	}
}

// Moulding runs a profile round a convex plan, as a lathe does round a point. Each ring's radius is its
// distance out from the plan, and a profile that rises faces outwards.
func Moulding(pen mesh.Pen, plan geom.Polygon, profile ...mesh.Ring) {
	climbed := 0.0
	for i, upper := range profile[1:] {
		from, to := shape.Flat(Grown(plan, profile[i].Radius), profile[i].Y), shape.Flat(Grown(plan, upper.Radius), upper.Y)
		run := 0.0
		for k := range plan {
			next := (k + 1) % len(plan)
			corners, along := []geom.Vec3{from[k], from[next], to[next], to[k]}, plan[next].Sub(plan[k]).Unit().At(0)
			up := mesh.Normal(corners).Cross(along)
			pen.Mapped(func(c geom.Vec3) mesh.UV {
				return mesh.UV{U: run + c.Sub(plan[k].At(0)).Dot(along), V: -profile[0].Y - climbed - c.Sub(from[k]).Dot(up)}
			}, corners...)
			run += plan[k].Dist(plan[next])
		}
		climbed += math.Hypot(upper.Radius-profile[i].Radius, upper.Y-profile[i].Y)
	}
}

// Cornice is a [Moulding] that is closed below and above, so it also roofs what it stands on.
func Cornice(pen mesh.Pen, plan geom.Polygon, profile ...mesh.Ring) {
	first, last := profile[0], profile[len(profile)-1]
	Moulding(pen, plan, profile...)
	pen.Ceiling(Grown(plan, first.Radius), first.Y)
	pen.Polygon(shape.Flat(Grown(plan, last.Radius), last.Y)...)
}

// StringCourse draws a band with a sloping top round a tower, from a height upwards.
func (t Tower) StringCourse(pen mesh.Pen, y, height, proud float64) {
	Moulding(pen, t.At(y), shape.Ring(-embed, y), shape.Ring(proud, y), shape.Ring(proud, y+0.6*height), shape.Ring(-embed-t.Batter*height, y+height))
}
