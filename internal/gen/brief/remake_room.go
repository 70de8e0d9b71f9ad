package brief

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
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
		c.Routes = slices.DeleteFunc(slices.Clone(c.Routes), func(w site.Walkway) bool { return w.From == number })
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
	bounds        *footprint.Map // of the site
	gap           float64        // m between holes
	// The hole's tee and cup should be near these, and up to slack from them costs nothing.
	tee, cup geom.Vec3
	slack    float64 // m
}

// boundaryMap returns the distance map of the site's boundary.
func (m *remaker) boundaryMap() *footprint.Map {
	memo := m.memo()
	if memo.bounds == nil {
		memo.bounds = footprint.NewMap([]geom.Polygon{m.site.Site.Boundary}, 2)
	}
	return memo.bounds
}

// searchReach is how far from where it is wanted the middle of a new hole is tried, in metres.
const searchReach = 6.0

// roomFor returns the room of a slot: that of the hole whose place it has, or what lies between its neighbours.
func (m *remaker) roomFor(i int, w holeWish) *plot {
	const usualLink, mapped = 3.5, searchReach + 10 // m
	b, c, number := m.b, &m.site, m.numberOnSite(i)
	r := &plot{site: c, bounds: m.boundaryMap(), gap: b.LeastGap()}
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
	others := slices.Concat(c.Site.KeepClear, c.Retained.Ground(), c.Gate.Outline(), lists.Map(c.Ponds, func(p site.Pond) geom.Polygon { return p.Shore }))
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
