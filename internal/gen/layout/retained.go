package layout

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Spared lists the ground that is left as it is: the areas to keep clear, and that of the existing trees and buildings.
func (b *Brief) Spared() []geom.Polygon { return slices.Concat(b.KeepClear, b.Retained.Ground()) }

// Spared is that of the brief, in world space.
func (s Stakeout) Spared() []geom.Polygon {
	return slices.Concat(s.Plot.KeepClear, s.Retained.Ground())
}

// blindSides returns slivers along those stretches of the boundary from which the way up to a gate would run into
// an existing thing outside it. The packer, which sees only the gate itself, then stands that elsewhere.
func (b *Brief) blindSides() (slivers []geom.Polygon) {
	const thickness = 0.05 // m
	if b.Gate != nil {
		return nil
	}
	for _, f := range b.Retained.Plots() {
		for i := range b.Boundary {
			side := b.Boundary.Edge(i)
			out, from, to := footprint.Edge{Segment: side}.Out(), 1.0, 0.0
			if f.Outline.Gap(geom.Polygon{side.A, side.B}) > dimension.ApproachLength {
				continue
			}
			for _, p := range f.Outline {
				if p.Sub(side.A).Dot(out) > site.RetainedBerth && !b.Boundary.Contains(p) {
					from, to = min(from, side.Along(p)), max(to, side.Along(p))
				}
			}
			if from < to {
				start, end := side.A.Lerp(side.B, from), side.A.Lerp(side.B, to)
				slivers = append(slivers, geom.Polygon{start, start.Add(out.Scale(thickness)), end.Add(out.Scale(thickness)), end})
			}
		}
	}
	return slivers
}

// GateBy returns the point of the boundary that brings the gate nearest to a building, of those with room for it and for the
// walkways that leave it.
func (b *Brief) GateBy(building geom.Polygon) (at geom.Vec2, found bool) {
	const (
		stride, berth = 0.25, 0.6 // m along the boundary between tries; m round the gate
		leaving       = 3.5       // m behind the forecourt
	)
	plan, least := b.GatePlan(), math.Inf(1)
	points := ring(b.Boundary, stride)
	taken := slices.Concat(b.barred(), b.Waters())
	for _, s := range b.Slots {
		if pin := s.Access.Piece.Pin; pin != nil {
			taken = append(taken, footprint.Bounds(s.ground(*pin)).Grow(generousGap).Polygon())
		}
	}
	strip := func(from, to float64, place geom.Motion) geom.Polygon {
		return geom.Bounds(geom.Vec2{X: -plan.forecourtHalf, Z: from}, geom.Vec2{X: plan.forecourtHalf, Z: to}).Polygon().Moved(place)
	}
	edge := footprint.Line(append(slices.Clone(points), points[0]))
	for i, p := range points {
		place := squareAt(points, i)
		far := building.Gap(strip(0, plan.Depth, place)) + building.Dist(p)/plan.Width() // the second settles ties
		if far < least && !b.leadsToOffice(plan, place) {
			far += site.OfficeReach
		}
		if far >= least {
			continue
		}
		inside, whole := []geom.Polygon{strip(gateSetBack+berth/2, plan.Depth+leaving, place)}, []geom.Polygon{strip(0, plan.Depth+leaving, place)}
		if footprint.Gap(inside, edge, berth/2) >= berth/2-rounding && footprint.Gap(whole, taken, berth) >= berth {
			at, least = p, far
		}
	}
	return at, !math.IsInf(least, 1)
}

// gateSetBack is how far a curve may push in a gate that is square to the boundary, in metres.
const gateSetBack = 0.6

// leadsToOffice reports whether a gate has a way to the ticket office, however far it is pushed in.
// On an accessible course that must leave by a side, as three wide walkways need the back.
func (b *Brief) leadsToOffice(plan GatePlan, place geom.Motion) bool {
	for _, depth := range []float64{0, gateSetBack} {
		gate := plan.At(geom.Motion{Turn: place.Turn, Shift: place.Apply(geom.Vec2{Z: depth})}, 1)
		way, found := b.Retained.WayToOffice(gate)
		if !found || b.Accessible > 0 && math.Abs(way.Door.B.Sub(way.Door.A).Unit().Dot(gate.Inward)) < 0.5 {
			return false
		}
	}
	return true
}

// ring returns points round an outline, at most a stride apart.
func ring(outline geom.Polygon, stride float64) []geom.Vec2 {
	points := site.Run(append(slices.Clone(outline), outline[0])).Divided(stride)
	return points[:len(points)-1]
}

// squareAt returns the place of a gate that is square to a ring at point i.
func squareAt(points []geom.Vec2, i int) geom.Motion {
	const tangent = 1.5 // m to each end of the chord that it is square to
	inward := pointAlong(points, i, 1, tangent).Sub(pointAlong(points, i, len(points)-1, tangent)).Unit().Left()
	return geom.Motion{Turn: inward.Angle() - geom.Vec2{Z: 1}.Angle(), Shift: points[i]}
}

// pointAlong returns the first point of a ring that is a distance from point i, going by some step.
func pointAlong(ring []geom.Vec2, i, step int, distance float64) geom.Vec2 {
	k := (i + step) % len(ring)
	for k != i && ring[k].Dist(ring[i]) < distance {
		k = (k + step) % len(ring)
	}
	return ring[k]
}
