package tiling

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// fillet replaces each corner that is neither shared nor flowing with a quadratic Bézier curve, which
// starts at most a distance away.
func fillet(knots []knot, rounding float64) (outline []knot) {
	const (
		shortest = 0.05        // m: no piece of a curve is much shorter
		coarsest = 15 * degree // nor does it turn more, unless it is that short
	)
	knots = withoutCollinear(knots)
	for i, k := range knots {
		before, after := knots[(i+len(knots)-1)%len(knots)], knots[(i+1)%len(knots)]
		in, out := k.Sub(before.Vec2), after.Sub(k.Vec2)
		turn := math.Abs(math.Atan2(in.Cross(out), in.Dot(out)))
		back, on := min(rounding, in.Len()/2), min(rounding, out.Len()/2)
		back, on = min(back, 2*on), min(on, 2*back)
		n := int(min(math.Ceil(turn/coarsest), (back+on)/shortest))
		if k.shared || k.flows() || n < 2 {
			outline = append(outline, k)
			continue
		}
		// These points lie between the tangents at even steps, so the curve meets its walls with no kink.
		from, to := k.Sub(in.Unit().Scale(back)), k.Add(out.Unit().Scale(on))
		for j := range n {
			s, t := float64(j)/float64(n), float64(j+1)/float64(n)
			outline = append(outline, knot{Vec2: from.Lerp(k.Vec2, s).Lerp(k.Lerp(to, s), t)})
		}
	}
	return outline
}

// withoutCollinear drops repeated corners, and free ones at which the wall runs straight on.
func withoutCollinear(knots []knot) []knot {
	const straight = 1e-6 // m
	for i := 0; i < len(knots) && len(knots) > 3; {
		next := (i + 1) % len(knots)
		k, before, after := knots[i], knots[(i+len(knots)-1)%len(knots)], knots[next]
		switch {
		case k.Dist(after.Vec2) < straight:
			knots[next].shared, knots[next].fairing = after.shared || k.shared, min(after.fairing, k.fairing)
		case k.shared || math.Abs(after.Sub(before.Vec2).Unit().Cross(k.Sub(before.Vec2))) > straight || k.Dist(before.Vec2) < straight:
			i++
			continue
		}
		knots, i = slices.Delete(knots, i, i+1), max(i-1, 0)
	}
	return knots
}

// Regular returns a regular polygon about the origin, whose sides are a radius from it. One side faces -X.
func Regular(sides int, radius float64) geom.Polygon {
	p, half := make(geom.Polygon, sides), math.Pi/float64(sides)
	for i := range p {
		p[i] = geom.Vec2{X: -radius / math.Cos(half)}.Rotate(half * float64(2*i+1))
	}
	return p
}

// Box returns a rectangle about the origin, with a length along X.
func Box(length, width float64) geom.Polygon {
	half := geom.Vec2{X: length / 2, Z: width / 2}
	return geom.Rect{Min: half.Scale(-1), Max: half}.Polygon()
}
