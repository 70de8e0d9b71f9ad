package brief

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// keepWays keeps the walkways of a revision between the stops that stay, but for those that must give way.
func (b *Brief) keepWays() {
	origin := b.Base.Site.Frame().OriginInLayout()
	stays := func(stop int) bool {
		if stop == 0 {
			return b.Gate != nil && !b.rerouted
		}
		return b.Slots[stop-1].Kept
	}
	solid, wet := b.newSolids(), b.newWater()
	for link := range b.Ways {
		from, to := b.Ends(link)
		w, was := b.WayInBase(link)
		if !stays(from) || !stays(to) || !was || b.LinkAccessible(link) && !walkway.IsRoute(w) {
			continue
		}
		w = w.Moved(geom.Motion{Shift: origin.Plan()}, origin.Y)
		w.From, w.To = from, to
		if !b.Local || !blocked(w, solid, wet) && !b.needsRamps(w) {
			b.Ways[link] = &w
		}
	}
}

// needsRamps reports whether a walkway has stairs, and has come into the step-free run.
func (b *Brief) needsRamps(w site.Walkway) bool {
	return w.From < min(b.StepFree, len(b.Slots)) && w.HasStairs()
}

// blocked reports whether something solid stands on a walkway, or water lies where no bridge could carry it.
func blocked(w site.Walkway, solid, wet []geom.Polygon) bool {
	const berth = 0.05 // m
	paving := []geom.Polygon{w.Outline()}
	if footprint.Gap(paving, solid, berth) < berth {
		return true
	}
	if footprint.Gap(paving, wet, berth) == berth {
		return false
	}
	for f := range (&site.Course{Walkways: []site.Walkway{w}}).Features().All(site.Paved) {
		if !f.Bridgeable && footprint.Gap([]geom.Polygon{f.Outline}, wet, berth) < berth {
			return true
		}
	}
	return false
}

// newSolids returns the fixtures and the landmarks that stand where nothing like them did in the base.
func (b *Brief) newSolids() []geom.Polygon {
	var now, was []geom.Polygon
	for _, s := range b.Slots {
		if s.Kept && s.Landmark != nil && !s.Landmark.Through {
			now = append(now, s.Landmark.Grounds()...)
		}
	}
	for _, l := range b.Standing {
		now = append(now, l.Grounds()...)
	}
	for _, f := range b.Fixtures {
		now = append(now, f.Outline)
	}
	for _, l := range b.Base.Landmarks {
		was = append(was, l.Grounds()...)
	}
	return b.notIn(was, now)
}

// newWater returns the ponds, and the pieces of streams, that the base does not have.
func (b *Brief) newWater() []geom.Polygon {
	was := water.Outlines(b.Base.Streams, 1)
	for _, p := range b.Base.Ponds {
		was = append(was, p.Shore)
	}
	return b.notIn(was, slices.Concat(b.Ponds, water.Outlines(b.Streams, 1)))
}

// notIn returns those outlines of the layout that are not among some of the base's world.
func (b *Brief) notIn(was, now []geom.Polygon) []geom.Polygon {
	const same = 0.001 // m
	origin := b.Base.Site.Frame().OriginInLayout().Plan()
	return slices.DeleteFunc(now, func(outline geom.Polygon) bool {
		return slices.ContainsFunc(was, func(old geom.Polygon) bool {
			return slices.EqualFunc(old, outline, func(p, q geom.Vec2) bool { return p.Add(origin).Dist(q) < same })
		})
	})
}
