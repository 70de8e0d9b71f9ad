package brief

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

// siteAsItStays returns a copy of a revision's base without its dropped holes and the landmarks that go. What the designer has
// placed counts as ground to keep clear.
func (b *Brief) siteAsItStays() site.Course {
	c := *b.Base
	c.Holes, c.Site.KeepClear = slices.Clone(c.Holes), slices.Clone(c.Site.KeepClear)
	for i := range c.Holes {
		if b.slotOf(i+1) < 0 {
			c.Holes[i].Tiles = nil
		}
	}
	c.Landmarks = slices.DeleteFunc(slices.Clone(c.Landmarks), func(l site.Landmark) bool {
		return !slices.ContainsFunc(b.inherited, func(kept site.Landmark) bool { return kept.ID == l.ID })
	})
	for _, f := range b.Fixtures {
		c.Site.KeepClear = append(c.Site.KeepClear, f.Outline.Moved(c.Site.Frame().LayoutToWorld()))
	}
	return c
}

// numberOnSite returns the number under which the remaker's site has the place of a slot. Added holes follow those of the base.
func (m *remaker) numberOnSite(i int) int { return cmp.Or(m.b.Slots[i].Takes, len(m.b.Base.Holes)+i+1) }

// occupy stands a slot's new hole on the remaker's site, about level with the ground.
func (m *remaker) occupy(i int, h hole.Hole) {
	number := m.numberOnSite(i)
	for len(m.site.Holes) < number {
		m.site.Holes = append(m.site.Holes, site.Hole{Number: len(m.site.Holes) + 1})
	}
	m.site.Holes[number-1] = site.Hole{Number: number, Hole: h.Moved(geom.Motion{}, m.site.Ground.At(h.Cup.Plan())-h.Cup.Y)}
}

// groundOf returns what a hole of the base takes beside its lanes, or nil.
func (m *remaker) groundOf(number int) []geom.Polygon {
	ground := m.b.Base.Holes[number-1].Outworks()
	for _, l := range m.site.Landmarks {
		if l.Hole == number {
			ground = append(ground, l.Grounds()...)
		}
	}
	return ground
}

// roomBy returns the room for what is to stand on a hole of the remaker's site, or by it, in place of its landmark.
// If its walkways are relaid, they take none.
func (m *remaker) roomBy(number int, relaid bool) room {
	c := m.site
	c.Holes = slices.DeleteFunc(slices.Clone(c.Holes), func(h site.Hole) bool { return h.Number == number })
	c.Landmarks = slices.DeleteFunc(slices.Clone(c.Landmarks), func(l site.Landmark) bool { return l.Hole == number })
	if relaid {
		c.Walkways = slices.DeleteFunc(slices.Clone(c.Walkways), func(w site.Walkway) bool { return w.From == number || w.To == number })
	}
	r := roomOn(c, "new", number, false)
	for _, l := range c.Landmarks { // no landmark stands under another's eaves
		r.taken = append(r.taken, takenGround{[]geom.Polygon{l.Footprint(0)}, l.Entry().Overhang})
	}
	return r
}

// A plot finds the place for a new hole among what stays, by distance maps. The layout has the last word.
type plot struct {
	site          *site.Course
	lanes, others *footprint.Map
	gap           float64 // m between holes
	// The hole's tee and cup should be near these, and up to slack from them costs nothing.
	tee, cup geom.Vec3
	slack    float64 // m
}

// searchReach is how far from where it is wanted the middle of a new hole is tried, in metres.
const searchReach = 6.0

// roomFor returns the room of a slot: that of the hole whose place it has, or what lies between its neighbours.
func (m *remaker) roomFor(i int, w holeWish) *plot {
	const usualLink, mapped = 3.5, searchReach + 10 // m
	b, c, number := m.b, &m.site, m.numberOnSite(i)
	r := &plot{site: c, gap: b.LeastGap()}
	before, after := m.neighbours(i)
	if b.Slots[i].Takes > 0 {
		r.tee, r.cup = b.Base.Holes[number-1].Tee, b.Base.Holes[number-1].Cup
	} else {
		r.tee, r.cup, r.slack = c.Gate.Position, c.Gate.Position, usualLink
		if before > 0 {
			r.tee = c.Holes[before-1].Cup
		}
		if after > 0 {
			r.cup = c.Holes[after-1].Tee
		}
	}
	var lanes []geom.Polygon
	for _, h := range c.Holes {
		if h.Number != number {
			lanes = append(lanes, h.Outline()...)
		}
	}
	others := slices.Concat(c.Site.KeepClear, c.Gate.Outline(), lists.Map(c.Ponds, func(p site.Pond) geom.Polygon { return p.Shore }))
	for _, s := range c.Streams {
		if strip := water.Outlines([]site.Stream{s}, 1); !s.Rill() || number > len(c.Holes) || footprint.Gap(strip, c.Holes[number-1].Outline(), 1) > 0 {
			others = append(others, strip...)
		}
	}
	for _, l := range c.Landmarks {
		if l.Hole != number || !l.Through && w.landmark == "" && b.Slots[i].Kept {
			others = append(others, l.Grounds()...)
		}
	}
	gone := func(stop int) bool { return stop == number || stop > 0 && b.slotOf(stop) < 0 }
	for _, way := range c.Ways() {
		if !gone(way.From) && !gone(way.To) && (way.From != before || way.To != after) {
			others = append(others, way.Outline())
		}
	}
	area := geom.Bounds(r.tee.Plan(), r.cup.Plan()).Grow(mapped)
	far := func(p geom.Polygon) bool { return !area.Overlaps(geom.Bounds(p...)) }
	r.lanes, r.others = footprint.NewMap(slices.DeleteFunc(lanes, far), r.gap+1), footprint.NewMap(slices.DeleteFunc(others, far), 2)
	return r
}

// neighbours returns the numbers on the remaker's site of the holes that have places before a slot and after it. The gate is 0.
func (m *remaker) neighbours(i int) (before, after int) {
	for k, s := range m.b.Slots {
		if k < i && (s.Takes > 0 || s.InPlace) {
			before = m.numberOnSite(k)
		} else if k > i && s.Takes > 0 {
			return before, s.Takes
		}
	}
	return before, 0
}

// A pose is a place for a hole, and how far that is from where it is wanted, in metres.
type pose struct {
	geom.Motion
	cost float64
}

// place returns the best place for a hole, with the landmark that it is played through if that is not nil.
func (r *plot) place(h hole.Hole, l *site.Landmark) (geom.Motion, float64, bool) {
	const mostFitting = 12 // places whose ground is compared
	piece := walkway.SurveyWith(h, l).Piece
	lanes, annex := rim(piece.Outline), rim(piece.Annex)
	best, fitting := pose{cost: math.Inf(1)}, 0
	for _, p := range r.poses(h) {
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
				if cost < farthest {
					all = append(all, pose{geom.Motion{Turn: turn, Shift: shift}, cost})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pose) int { return cmp.Compare(a.cost, b.cost) })
	return all
}

// holds reports whether some points are in the open once they are moved, and at least a gap from other holes.
func (r *plot) holds(m geom.Motion, points []geom.Vec2, gap float64) bool {
	const berth, sampling = 0.6, 0.1 // m
	along, across := geom.Vec2{X: 1}.Rotate(m.Turn), geom.Vec2{Z: 1}.Rotate(m.Turn)
	moved := func(p geom.Vec2) geom.Vec2 { return m.Shift.Add(along.Scale(p.X)).Add(across.Scale(p.Z)) }
	return !slices.ContainsFunc(points, func(p geom.Vec2) bool {
		return r.lanes.At(moved(p)) < max(gap, berth)+sampling || r.others.At(moved(p)) < berth
	}) && !slices.ContainsFunc(points, func(p geom.Vec2) bool { return r.site.Site.Boundary.Dist(moved(p)) > -dimension.EdgeClearance-sampling })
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
