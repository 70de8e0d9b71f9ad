package planting

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// mendReach is how far from ground that was freed or built on new plants may stand, in metres. A border along a new
// walkway is about as deep.
const mendReach = 2.0

// regionsPerMend is about how much larger a revision's region is than the ground that is planted again.
const regionsPerMend = 3

// Where a hole or a pond has gone, the ground is as fertile as if the density were higher by vacantDensity, and
// its plants rank better by vacantRank. Otherwise the lawn round it and its own ground would make one bald patch.
const vacantDensity, vacantRank = 1.3, 0.4

// A mend is the planting of a local revision.
type mend struct {
	*garden
	change    *revision.Change
	area      geom.Rect      // holds all that may change
	firstBed  int            // of those that the revision adds
	fresh     *land          // with only what is new on it
	works     *index         // what was built or taken down, and the spots of the plants that had to go
	nearby    map[string]int // by layer, how many of the base's plants stood in the region
	vacated   *index         // the greens and the water that have gone
	newcomers *crowd         // the plants that are placed now, and those of the new beds
}

// Revise plants a course as Grow does, but starts from the plants of its base. Those stay, with their ids, unless the change
// is in their way. The ground that it frees is planted by the automata that planted the rest, so that no seam shows.
func Revise(ctx context.Context, c site.Course, change *revision.Change, options Options) (result Result, err error) {
	base, present := change.Base, map[string]bool{}
	for _, id := range slices.Concat(change.Lifted, c.Ledger.Placed) {
		present[id] = true
	}
	old := slices.DeleteFunc(slices.Clone(base.Plants), func(p site.Plant) bool { return present[p.ID] })
	if change.Empty() && len(c.Ledger.Beds) == len(base.Ledger.Beds) {
		result.Plants = slices.Concat(old, c.Plants)
	} else if result, err = newMend(c, change, options).grow(ctx, old, options.Stamps); err != nil {
		return result, err
	}
	result.Plants = revision.InOrder(base.Plants, result.Plants, func(p site.Plant) string { return p.ID })
	if options.Record { // a mend has only scraps of the automata to show
		whole, err := Grow(ctx, c, options)
		result.Frames = whole.Frames
		return result, err
	}
	return result, nil
}

func newMend(c site.Course, change *revision.Change, options Options) *mend {
	base := change.Base
	m := &mend{change: change, area: geom.Bounds(), nearby: map[string]int{}, firstBed: len(base.Ledger.Beds), newcomers: newCrowd(c.Ground.Bounds())}
	if !change.Empty() {
		m.area = change.Bounds()
	}
	for _, b := range c.Ledger.Beds[m.firstBed:] {
		m.area = m.area.Union(geom.Bounds(b.Outline...).Grow(sowingMargin * layerNamed(theme.Trees).cell))
	}
	m.area = intersection(m.area, c.Ground.Bounds())
	var props, newProps []site.Feature
	for _, p := range c.Props {
		if props = append(props, p.Feature(c.Ledger)); !slices.ContainsFunc(base.Props, func(was site.Prop) bool { return sameSpot(was, p) }) {
			newProps = append(newProps, p.Feature(c.Ledger))
		}
	}
	whole := siteWith(c, change.After.With(props...))
	if change.Empty() {
		whole = siteOf(c)
	}
	m.garden = newGarden(whole, options, m.area)
	m.vacated = newIndex(m.area, mendReach, openToTheSky(change.Gone.Outlines(site.Played|site.Water)), 0)
	m.fresh = survey(siteWith(c, change.Fresh.With(newProps...)), nil, m.area)
	for _, p := range c.Plants {
		if !base.Ledger.IsPlaced(p.ID) || slices.Contains(change.Lifted, p.ID) {
			m.newcomers.add(measured(m.theme, p))
		}
	}
	return m
}

func sameSpot(a, b site.Prop) bool {
	a.Hole, a.Position.Y = b.Hole, b.Position.Y
	return a == b
}

// grow decides which of the base's ordinary plants stay, and adds the new ones, layer by layer.
func (m *mend) grow(ctx context.Context, old []site.Plant, stamps []Stamp) (Result, error) {
	staying := m.cull(old)
	m.adopt(m.Placed...)
	m.restamp(stamps)
	for _, l := range layers() {
		for _, s := range staying {
			if s.Layer != l.name {
				continue
			} else if l.name == theme.Shrubs {
				m.awaited--
			}
			if !m.inNewBed(s.Position.Plan()) || m.newcomers.admits(&s, l.packing) {
				m.crowd.add(s)
				m.result.Plants = append(m.result.Plants, s.Plant)
			}
		}
		m.cutoff[l.name] = m.baseCutoff(l, old)
		if err := m.fillIn(ctx, l); err != nil {
			return Result{}, err
		}
		before := len(m.crowd.plants)
		if err := m.growBeds(ctx, l, m.firstBed); err != nil {
			return Result{}, err
		}
		for _, s := range m.crowd.plants[before:] {
			m.newcomers.add(s)
		}
	}
	m.result.Bare = m.bareBeds(m.firstBed)
	return m.result, nil
}

// inNewBed reports whether a point is in a bed that the revision plants. What stays there gives way to that.
func (m *mend) inNewBed(p geom.Vec2) bool {
	return slices.ContainsFunc(m.Beds[m.firstBed:], func(b site.Bed) bool { return b.Density > 0 && b.Outline.Contains(p) })
}

// cull returns the plants that stay, on the ground as it is now, and notes the ground that is freed.
func (m *mend) cull(old []site.Plant) (staying []sapling) {
	var works []Obstacle
	for _, features := range []*site.Features{m.change.Gone, m.change.Fresh} {
		for f := range features.All(site.Taken) {
			works = append(works, Obstacle{Outline: f.Outline})
		}
	}
	m.later = newCrowd(m.Ground.Bounds())
	for _, p := range old {
		at := p.Position.Plan()
		if m.bedAt(p.Layer, at) >= m.firstBed {
			continue
		}
		moved := m.change.Lift(at) != 0
		if moved {
			p.Position.Y = m.Ground.At(at)
		}
		s := measured(m.theme, p)
		inRegion := m.area.Contains(at) && m.change.Contains(at)
		if inRegion {
			m.nearby[p.Layer]++
		}
		if inRegion && !m.stands(s, moved) {
			// One that gives way to a prop or to a placed plant leaves no gap to fill.
			if near := p.Radius + mendReach; moved || m.change.Fresh.Dist(at, site.Taken, near) < near {
				works = append(works, Obstacle{Outline: geom.Polygon{at}})
			}
			continue
		}
		if staying = append(staying, s); p.Layer == theme.Shrubs {
			m.awaited++
		}
		if inset(m.area, at) > -crownReach && !m.inNewBed(at) {
			m.later.add(s)
		}
	}
	m.works = newIndex(m.area, mendReach+sowingMargin*layerNamed(theme.Trees).cell, works, 0)
	return staying
}

// stands reports whether a plant of the base can stay. It answers only to what is new, unless its ground has moved.
func (m *mend) stands(s sapling, moved bool) bool {
	const slack, stranded = 0.02, reedBank + 0.3 // m by which it may overstep a limit; m from a reed to the water
	const giveWay = 1.25                         // how much more room than usual a placed plant is given
	at := s.Position.Plan()
	if !m.newcomers.admits(&s, giveWay*layerNamed(s.Layer).packing) {
		return false
	}
	if s.Layer == theme.Reeds && m.water.dist(at) > stranded && m.change.Gone.Dist(at, site.Water, stranded) < stranded {
		return false
	}
	s.Radius, s.stem, s.Height, s.crown = s.Radius-slack, s.stem-slack, s.Height-slack, s.crown+slack
	judge := m.fresh
	if moved {
		judge = m.land
		if species, _ := m.theme.Plant(s.Species); m.barren(at) || s.Radius > m.footing(&species, at) {
			return false
		}
	}
	spot := judge.spotAt(s.Layer, at)
	// An index knows nothing beyond its reach, and the widest crowns reach farther.
	s.Radius = min(s.Radius, crownReach)
	return judge.wadeable(s.Layer, at) && s.Radius <= spot.room && s.Height <= spot.tallest && judge.clears(spot, &s)
}

// freed leaves out the seedlings that are far from the works, where the planting is as it should be.
func (m *mend) freed(l layer, seedlings []seedling) []seedling {
	return slices.DeleteFunc(seedlings, func(s seedling) bool { return !m.isFreed(s.at, mendReach+l.cell) })
}

func (m *mend) isFreed(p geom.Vec2, reach float64) bool {
	return m.area.Contains(p) && m.works.dist(p) < reach
}

// isVacant reports whether a point is on or by a green or a pond that has gone, and has not just moved a little.
func (m *mend) isVacant(p geom.Vec2) bool {
	const verge = 1.0 // m
	return m.vacated.dist(p) < verge && min(m.greens.dist(p), m.water.dist(p)) > verge
}

// allows keeps the whole of a new plant within the region.
func (m *mend) allows(s *sapling) bool {
	return m.change.Dist(s.Position.Plan(), revision.Reach)+s.Radius < revision.Reach
}

// fillIn plants a layer on the freed ground, and that part of the designer's older beds.
func (m *mend) fillIn(ctx context.Context, l layer) error {
	if len(m.works.edges) == 0 {
		return nil
	}
	settings, seed := m.settings(l), rng.Derive(m.seed, l.name)
	if b := newBed(l.area(m.land), m.area, l.cell); b != nil && settings.Density > 0 {
		habitat, fertile := m.habitat(l, settings.Density, seed), m.habitat(l, max(settings.Density, 1)+vacantDensity, seed)
		seedlings, err := b.sow(ctx, func(p geom.Vec2) float64 {
			if !m.isFreed(p, mendReach+sowingMargin*l.cell) {
				return 0
			} else if m.isVacant(p) {
				return fertile(p)
			}
			return habitat(p)
		}, settings, seed, nil)
		if err != nil {
			return err
		}
		before, stands := len(m.crowd.plants), m.usualStands(l, settings.Density, seed)
		stands.allows = m.allows
		if err := m.settle(ctx, l, m.inBed(l, noBed, m.freed(l, seedlings)), stands); err != nil {
			return err
		}
		for i, s := range m.crowd.plants[before:] {
			if m.isVacant(s.Position.Plan()) {
				m.crowd.plants[before+i].rank -= vacantRank
			}
		}
		most := math.MaxInt
		if settings.Density < 1 { // an older course was not thinned by these ranks
			most = m.nearby[l.name]/regionsPerMend + 1
		}
		m.keepBelow(l, before, m.cutoff[l.name], most)
	}
	for i, own := range m.Beds[:m.firstBed] {
		if geom.Bounds(own.Outline...).Overlaps(m.area) {
			if _, err := m.growBed(ctx, l, i, m); err != nil {
				return err
			}
		}
	}
	return nil
}

// baseCutoff estimates the rank past which the base had too many plants of a layer, from the ranks of those that it kept.
// Without it, a mend would be thicker than what is round it.
func (m *mend) baseCutoff(l layer, old []site.Plant) float64 {
	const samples, nearlyFull, strays = 150, 0.85, 0.04 // a count; shares of the quota, and of the samples that are misjudged
	settings := m.settings(l)
	own := slices.DeleteFunc(slices.Clone(old), func(p site.Plant) bool { return p.Layer != l.name || m.bedAt(l.name, p.Position.Plan()) != noBed })
	if len(own) == 0 || settings.Density >= 1 && float64(len(own)) < nearlyFull*m.quota(l, settings.Density) {
		return math.Inf(1)
	}
	var outlines []geom.Polygon
	for _, h := range m.change.Base.Holes {
		outlines = append(outlines, h.Outline()...)
	}
	greens, stands := revision.Around(playReach, outlines...), m.usualStands(l, settings.Density, rng.Derive(m.seed, l.name))
	var picked []geom.Vec2
	for i := 0; i < len(own); i += len(own)/samples + 1 {
		picked = append(picked, own[i].Position.Plan())
	}
	ranks := lists.Map(picked, func(p geom.Vec2) float64 {
		return m.rank(p, greens.Dist(p, playReach), stands.at(seedling{at: p}, false))
	})
	slices.Sort(ranks)
	misjudged := strays
	if l.name == theme.Trees {
		misjudged *= 3 // some belong to no stand
	}
	return ranks[int((1-misjudged)*float64(len(ranks)))]
}

// restamp plants the cells of the stamps that the change has freed.
func (m *mend) restamp(stamps []Stamp) {
	const knit = 0.05 // the packing at which only a cell's own plant is in its way
	for i, stamp := range stamps {
		m.plantStamp(stamp, rng.Derive(m.seed, "stamp", i), func(s *sapling) bool {
			return m.isFreed(s.Position.Plan(), mendReach) && m.allows(s) && m.later.admits(s, knit)
		})
	}
}
