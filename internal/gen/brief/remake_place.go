package brief

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/packing"
)

// A pose is a place for a hole, and how far that is from where it is wanted, in metres.
type pose struct {
	geom.Motion
	cost float64
}

// place returns the best place for a hole, with the landmark that it is played through if that is not nil.
func (r *plot) place(h hole.Hole, l *site.Landmark, accessible bool) (geom.Motion, float64, bool) {
	const mostFitting = 12 // places whose ground is compared
	lanes := rim(holeshape.Outline(h))
	poses := r.poses(h)
	first := slices.IndexFunc(poses, func(p pose) bool { return r.holds(p.Motion, lanes, r.gap) })
	if first < 0 { // which spares the survey
		return geom.Motion{}, 0, false
	}
	piece := walkway.SurveyAs(h, l, accessible).Piece
	annex, best, fitting := rim(piece.Annex), pose{cost: math.Inf(1)}, 0
	for _, p := range poses[first:] {
		if p.cost >= best.cost || fitting == mostFitting {
			break
		}
		if !r.holds(p.Motion, lanes, r.gap) || !r.holds(p.Motion, annex, 0) || !r.opens(p.Motion, piece.Entrances) || !r.opens(p.Motion, piece.Exits) {
			continue
		}
		if cost, ok := r.earthworks(p.Motion, lanes); ok {
			if fitting++; p.cost+cost < best.cost {
				best = pose{p.Motion, p.cost + cost}
			}
		}
	}
	return best.Motion, best.cost, fitting > 0
}

// rim returns points a short way apart round some ground.
func rim(parts []geom.Polygon) (points []geom.Vec2) {
	const stride = 0.3 // m
	for _, e := range footprint.Edges(parts) {
		steps := math.Ceil(e.A.Dist(e.B) / stride)
		for step := 0.0; step < steps; step++ {
			if p := e.A.Lerp(e.B, step/steps); len(points) == 0 || p.Dist(points[len(points)-1]) > stride/2 {
				points = append(points, p)
			}
		}
	}
	return points
}

// poses lists places on a grid, at each of some headings, with the nearest to where the hole is wanted first.
func (r *plot) poses(h hole.Hole) (all []pose) {
	const step, headings, farthest = 0.4, 36, 11.0 // m; a count; m at both ends together
	tee, cup := h.Tee.Plan(), h.Cup.Plan()
	wanted, own := r.tee.Plan().Lerp(r.cup.Plan(), 0.5), tee.Lerp(cup, 0.5)
	for k := range headings {
		turn := r.cup.Sub(r.tee).Plan().Angle() - cup.Sub(tee).Angle() + 2*math.Pi*float64(k)/headings
		turnedTee, turnedCup, centred := tee.Rotate(turn), cup.Rotate(turn), wanted.Sub(own.Rotate(turn))
		for x := -searchReach; x <= searchReach; x += step {
			for z := -searchReach; z <= searchReach; z += step {
				shift := centred.Add(geom.Vec2{X: x, Z: z})
				cost := max(turnedTee.Add(shift).Dist(r.tee.Plan())-r.slack, 0) + max(turnedCup.Add(shift).Dist(r.cup.Plan())-r.slack, 0)
				if cost < farthest && r.open(turnedTee.Add(shift), r.gap) && r.open(turnedCup.Add(shift), r.gap) {
					all = append(all, pose{geom.Motion{Turn: turn, Shift: shift}, cost})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pose) int { return cmp.Compare(a.cost, b.cost) })
	return all
}

// open reports whether a point is inside the boundary, clear of all that stays, and at least a gap from other holes.
func (r *plot) open(p geom.Vec2, gap float64) bool {
	const berth = 0.5 // m
	return r.lanes.At(p) >= max(gap+sampling, berth) && r.others.At(p) >= berth && -r.bounds.At(p) >= dimension.EdgeClearance
}

// sampling is what the maps and the stride between points may hide, in metres.
const sampling = 0.1

// holds reports whether some points are open, once they are moved.
func (r *plot) holds(m geom.Motion, points []geom.Vec2, gap float64) bool {
	along, across := geom.Vec2{X: 1}.Rotate(m.Turn), geom.Vec2{Z: 1}.Rotate(m.Turn)
	moved := func(p geom.Vec2) geom.Vec2 { return m.Shift.Add(along.Scale(p.X)).Add(across.Scale(p.Z)) }
	return !slices.ContainsFunc(points, func(p geom.Vec2) bool { return !r.open(moved(p), gap) })
}

// opens reports whether a walkway could leave by any of some doors.
func (r *plot) opens(m geom.Motion, doors []packing.Door) bool {
	return slices.ContainsFunc(doors, func(d packing.Door) bool {
		return r.holds(m, []geom.Vec2{d.At.Add(d.Out.Scale(dimension.Stub))}, dimension.WalkwayClearance)
	})
}

// earthworks returns what the ground under some points costs, in metres of walkway. It reports false for a cliff or the sea.
func (r *plot) earthworks(m geom.Motion, points []geom.Vec2) (cost float64, ok bool) {
	const steepest, dry, price = 1.8, 0.3, 3.0 // m from the lowest to the highest; m over the sea; for each metre
	heights := lists.Map(points, func(p geom.Vec2) float64 { return r.site.Ground.At(m.Apply(p)) })
	low, high := slices.Min(heights), slices.Max(heights)
	off := max(high-max(r.tee.Y, r.cup.Y), 0) + max(min(r.tee.Y, r.cup.Y)-dimension.BedDepth-low, 0)
	return price * off, off < steepest && (r.site.Sea == nil || low > r.site.Sea.Level+dry)
}

// farthestApart is how far the middle of a landmark may stand from its hole, in metres.
const farthestApart = 10.0

// standApart finds a landmark the nearest level ground that is free round the hole of a slot, beyond any walkway or water.
// Its place is in the base's world, at the level of the land.
func (m *remaker) standApart(i int, l site.Landmark) (site.Landmark, bool) {
	const (
		step, headings, mostChecked = 0.5, 12, 2000
		steepest, dry               = 1.5, 0.4 // m across its footprint; m over the sea
		turnPrice, slopePrice       = 0.8, 2.0 // m for each radian from facing the hole, and for each metre across it
	)
	c, number := &m.site, m.numberOnSite(i)
	own := c.Holes[number-1].Outline()
	room := m.roomBy(number, false)
	room.taken = append(room.taken, takenGround{own, 2 * swingRoom})
	area, lanes := footprint.Bounds(own).Grow(farthestApart), footprint.NewMap(own, farthestApart+1)
	var taken []geom.Polygon
	for _, t := range room.taken {
		if footprint.Bounds(t.outline).Overlaps(area.Grow(farthestApart)) {
			taken = append(taken, t.outline...)
		}
	}
	l.Position, l.Heading = geom.Vec3{}, 0
	free := footprint.NewMap(taken, 2)
	r, grounds := &plot{site: c, lanes: free, others: free, bounds: m.boundaryMap()}, slices.Concat(lists.Map(l.Grounds(), func(p geom.Polygon) []geom.Vec2 { return rim([]geom.Polygon{p}) })...)
	var all []pose
	for x := area.Min.X; x <= area.Max.X; x += step {
		for z := area.Min.Z; z <= area.Max.Z; z += step {
			at := geom.Vec2{X: x, Z: z}
			facing := area.Centre().Sub(at)
			for k := 0; k < headings && lanes.At(at) <= farthestApart && free.At(at) > 1; k++ {
				turn := 2 * math.Pi * float64((k+1)/2*(1-k%2*2)) / headings
				place := geom.Motion{Turn: math.Atan2(facing.X, facing.Z) + turn, Shift: at}
				if !r.holds(place, grounds, 2*swingRoom) {
					continue
				}
				low, high := landmarks.GroundUnder(l.Moved(place, 0), c.Ground.At)
				if high-low < steepest && (c.Sea == nil || low > c.Sea.Level+dry) {
					all = append(all, pose{place, lanes.At(at) + turnPrice*math.Abs(turn) + slopePrice*(high-low)})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pose) int { return cmp.Compare(a.cost, b.cost) })
	for _, p := range all[:min(len(all), mostChecked)] {
		low, high := landmarks.GroundUnder(l.Moved(p.Motion, 0), c.Ground.At)
		if placed := l.Moved(p.Motion, (low+high)/2+dimension.BedDepth); m.clearOfEaves(placed, number) && room.holds(placed.Grounds(), nil, dimension.EdgeClearance) {
			return placed, true
		}
	}
	return l, false
}

// clearOfEaves reports whether no landmark stands under the overhang of one, but for that of a hole which it replaces.
func (m *remaker) clearOfEaves(l site.Landmark, number int) bool {
	return !slices.ContainsFunc(m.site.Landmarks, func(other site.Landmark) bool {
		return other.Hole != number && other.Footprint(0).Gap(l.Footprint(0)) < l.Entry().Overhang
	})
}
