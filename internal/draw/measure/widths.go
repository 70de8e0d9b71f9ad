package measure

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A wall is one side of a lane's outline, with the lane on its left.
type wall struct{ from, to geom.Vec3 }

func (w wall) plan() geom.Segment { return geom.Segment{A: w.from.Plan(), B: w.to.Plan()} }

func (w wall) inward() geom.Vec2 { return w.to.Sub(w.from).Plan().Unit().Left() }

// beside reports whether a wall belongs to the lane at a point, and not to one that passes over or under it.
func (w wall) beside(p geom.Vec3) bool {
	const step, bank = 0.1, 0.12 // m; rise over run
	nearest := w.from.Lerp(w.to, w.plan().Along(p.Plan()))
	return math.Abs(nearest.Y-p.Y) <= step+bank*nearest.Plan().Dist(p.Plan())
}

func wallsOf(lanes [][]geom.Vec3) (walls []wall) {
	for _, loop := range lanes {
		for i, p := range loop {
			if next := loop[(i+1)%len(loop)]; next.Plan() != p.Plan() {
				walls = append(walls, wall{p, next})
			}
		}
	}
	return walls
}

// firstWall returns the wall that a ray from a point in a lane meets, and how far off it is. With none, that is infinite.
func firstWall(walls []wall, from geom.Vec3, direction geom.Vec2) (met wall, distance float64) {
	const touching = 1e-6
	distance = math.Inf(1)
	for _, w := range walls {
		side, offset := w.to.Sub(w.from).Plan(), w.from.Sub(from).Plan()
		far, along := offset.Cross(side)/direction.Cross(side), offset.Cross(direction)/direction.Cross(side)
		if w.inward().Dot(direction) < 0 && far > touching && far < distance && along >= -touching && along <= 1+touching && w.beside(from) {
			met, distance = w, far
		}
	}
	return met, distance
}

// Widths returns lines across some lanes, wherever they are square to both rails. Each outline has its lane on its left.
func Widths(lanes [][]geom.Vec3) (widths []geom.Segment) {
	const (
		stride   = 0.25
		parallel = 0.978 // the cosine of 12°
		room     = 0.42  // round a width's middle, as a share of it. With less, it runs along the lane and not across
	)
	walls := wallsOf(lanes)
	for _, w := range walls {
		places := math.Ceil(w.plan().A.Dist(w.plan().B) / stride)
		for i := 0.5; i < places; i++ {
			from := w.from.Lerp(w.to, i/places)
			other, width := firstWall(walls, from, w.inward())
			if math.IsInf(width, 1) || other.inward().Dot(w.inward()) > -parallel {
				continue
			}
			middle := from.Add(w.inward().Scale(width / 2).At(0))
			if !slices.ContainsFunc(walls, func(w wall) bool { return w.plan().Dist(middle.Plan()) < room*width && w.beside(middle) }) {
				widths = append(widths, geom.Segment{A: from.Plan(), B: from.Plan().Add(w.inward().Scale(width))})
			}
		}
	}
	return widths
}
