package holeshape

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// sameSpot is the distance in metres within which two points of a hole are the same, whatever rounding has done.
const sameSpot = 0.004

// Onto returns the motion that puts one hole's tee on another's, with their cups in line.
func Onto(from, to hole.Hole) geom.Motion {
	turn := to.Cup.Sub(to.Tee).Plan().Angle() - from.Cup.Sub(from.Tee).Plan().Angle()
	return geom.Motion{Turn: turn, Shift: to.Tee.Plan().Sub(from.Tee.Plan().Rotate(turn))}
}

// Congruent reports whether two holes are the same but for their places, levels, names and pars, and
// returns the motion from the first to the second.
func Congruent(a, b hole.Hole) (geom.Motion, bool) {
	m, lift := Onto(a, b), b.Tee.Y-a.Tee.Y
	same := func(p, q geom.Vec3) bool { return m.Apply(p.Plan()).At(p.Y+lift).Dist(q) < sameSpot }
	return m, same(a.Cup, b.Cup) && sameObjects(a, b, m) &&
		slices.EqualFunc(a.Ledges, b.Ledges, func(p, q hole.Ledge) bool { return same(p.From, q.From) && same(p.To, q.To) }) &&
		slices.EqualFunc(a.Tiles, b.Tiles, func(p, q hole.Tile) bool {
			return p.Surface == q.Surface && p.Target == q.Target && slices.Equal(p.Neighbours, q.Neighbours) &&
				slices.EqualFunc(p.Vertices, q.Vertices, same) && slices.EqualFunc(p.Pipe, q.Pipe, same)
		})
}

// SamePlan reports whether two holes look alike from above, wherever they stand and however they are tiled.
func SamePlan(a, b hole.Hole) bool {
	const sameArea = 0.01 // m²
	was, is := Surfaces(a), Surfaces(b)
	for surface, area := range was {
		if math.Abs(area-is[surface]) > sameArea {
			return false
		}
	}
	m := Onto(a, b)
	return len(was) == len(is) && m.Apply(a.Cup.Plan()).Dist(b.Cup.Plan()) < sameSpot && sameObjects(a, b, m)
}

// sameObjects reports whether a motion takes the objects of one hole to those of another, in plan.
func sameObjects(a, b hole.Hole, m geom.Motion) bool {
	same := func(p, q geom.Vec3) bool { return m.Apply(p.Plan()).Dist(q.Plan()) < sameSpot }
	return slices.EqualFunc(a.Objects, b.Objects, func(p, q hole.Object) bool {
		if (p.Movement == nil) != (q.Movement == nil) {
			return false
		}
		if u, v := p.Movement, q.Movement; u != nil && (u.Kind != v.Kind || u.Period != v.Period || u.Phase != v.Phase || u.Amplitude != v.Amplitude) {
			return false
		}
		return p.Kind == q.Kind && slices.EqualFunc(p.Outline, q.Outline, same) &&
			slices.EqualFunc(p.Faces, q.Faces, func(f, g hole.Face) bool {
				return f.Colour == g.Colour && slices.EqualFunc(f.Vertices, g.Vertices, same)
			})
	})
}

// Surfaces returns the area in plan of each surface that a hole has, in m².
func Surfaces(h hole.Hole) map[hole.Surface]float64 {
	areas := map[hole.Surface]float64{}
	for _, t := range h.Tiles {
		areas[t.Surface] += geom.Plan(t.Vertices).Area()
	}
	return areas
}
