package export

import (
	"cmp"
	"slices"
)

// What counts against a viewpoint for each one already picked that is like it, against 1 for a well shown subject.
const (
	sameKindWeight     = 0.55
	sameSightWeight    = 0.6
	samePlaceWeight    = 0.45 // for another sight at the same hole, or close by
	sameLandmarkWeight = 0.25 // for a landmark that is large in both
	sameViewWeight     = 1.5  // for much the same picture
)

// A picker chooses viewpoints one at a time. Rays have ranked them all, and for each choice it looks closer at the
// few that promise most, so that the work grows with the trailer and not with the course.
type picker struct {
	*scout
	views []*viewpoint
	count int            // of the shots before the closing one
	shown map[string]int // how often each landmark has been large in a picture
}

func newPicker(sc *scout, sights []sight, count int) *picker {
	places := make([][]*viewpoint, len(sights))
	sc.each(len(sights), func(i int) { places[i] = sc.placesOf(&sights[i]) })
	return &picker{sc, slices.Concat(places...), count, map[string]int{}}
}

// closing picks the view under the title card.
func (p *picker) closing() *viewpoint {
	return p.pick(func(v *viewpoint) bool { return v.kind == closingSight })
}

// varied picks the viewpoints of the other shots. Unless they are very few, the first is of the whole course.
func (p *picker) varied() (picked []*viewpoint) {
	const roomForVista = 4 // shots
	for i := 0; i < p.count && p.ctx.Err() == nil; i++ {
		opens := i == 0 && p.count >= roomForVista
		picked = append(picked, p.pick(func(v *viewpoint) bool { return v.kind != closingSight && opens == (v.kind == vistaSight) }))
	}
	return picked
}

// pick returns the best of the viewpoints that are wanted, and counts it against those that are like it.
func (p *picker) pick(wanted func(*viewpoint) bool) *viewpoint {
	const surveyed, drawn = 22, 4
	best := func(stage, n int) []*viewpoint {
		return p.best(n, func(v *viewpoint) bool { return v.stage == stage && wanted(v) })
	}
	for stage, look := range []struct {
		n  int
		at func(*viewpoint)
	}{{surveyed, p.survey}, {drawn, func(v *viewpoint) { v.merit += p.brilliance(v.camera, v.time()) }}} {
		views := best(stage, look.n)
		p.each(len(views), func(i int) { look.at(views[i]) })
		for _, v := range views {
			v.stage++
		}
	}
	chosen := best(2, 1)[0]
	for _, id := range chosen.landmarks {
		p.shown[id]++
	}
	const closeBy = 4.0 // m
	for _, v := range p.views {
		if chosen.kind == v.kind {
			v.staleness += sameKindWeight * p.novelty()
		}
		if chosen.id == v.id {
			v.staleness += sameSightWeight
		} else if v.scale != wide && chosen.scale != wide && (v.hole != 0 && v.hole == chosen.hole || v.focus.Dist(chosen.focus) < closeBy) {
			v.staleness += samePlaceWeight
		}
		v.staleness += sameViewWeight * v.likeness(chosen)
	}
	return chosen
}

// novelty returns how much it matters that a kind of sight or a landmark shows again. In a long trailer it has to.
func (p *picker) novelty() float64 {
	const usualCount = 8 // shots
	return usualCount / float64(max(p.count, usualCount))
}

// best returns up to n of the wanted viewpoints that are worth most. It passes over near neighbours while it can,
// since they would fail or please alike.
func (p *picker) best(n int, wanted func(*viewpoint) bool) (kept []*viewpoint) {
	worth := func(v *viewpoint) float64 {
		worth := v.merit + v.appeal - v.staleness
		for _, id := range v.landmarks {
			worth -= sameLandmarkWeight * p.novelty() * float64(p.shown[id])
		}
		return worth
	}
	views := slices.DeleteFunc(slices.Clone(p.views), func(v *viewpoint) bool { return !wanted(v) })
	slices.SortStableFunc(views, func(a, b *viewpoint) int { return cmp.Compare(worth(b), worth(a)) })
	for _, most := range []float64{0.7, 1} {
		for _, v := range views[:min(len(views), 3*n)] {
			if len(kept) < n && !slices.ContainsFunc(kept, func(k *viewpoint) bool { return k == v || k.likeness(v) > most }) {
				kept = append(kept, v)
			}
		}
	}
	return kept
}
