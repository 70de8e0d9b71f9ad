package props

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// How far from what changed a new prop may stand. The plants that give way to it must be within revision.Reach too.
const signReach, propReach = 5.0, 3.5

// A mend is the furnishing of a local revision.
type mend struct {
	*furnisher
	change     *revision.Change
	was        *furnisher     // of the base, with no props
	views      [2]*zones      // before and after
	newcomers  []stance       // of the props that the designer places now
	newPlants  []site.Feature // and of the plants
	displaced  []site.Prop
	addedHoles int
}

// A stance is the ground that something stands on.
type stance struct {
	outline geom.Polygon
	margin  float64
}

// Revise furnishes a course as Place does, but starts from the props of its base. Those stay, with their ids, unless the change
// is in their way or has taken what they served. Each sign has the new number of its hole. One that has to move is new here.
func Revise(ctx context.Context, c site.Course, change *revision.Change, seed uint64) ([]site.Prop, error) {
	old := inherited(c, change)
	id := func(p site.Prop) string { return p.ID }
	if change.Empty() {
		return revision.InOrder(change.Base.Props, slices.Concat(old, c.Props), id), nil
	}
	m := newMend(c, change, seed)
	var staying []site.Prop
	for _, p := range old {
		at := p.Position.Plan()
		if change.Lift(at) != 0 {
			p.Position.Y = site.Round(m.Ground(at))
		}
		if p.Kind == prop.Sign && !m.signServes(p) || change.Contains(at) && !m.stands(p) {
			m.displaced = append(m.displaced, p)
		} else {
			staying = append(staying, p)
		}
	}
	m.adopt(slices.Concat(c.Props, staying)...)
	m.mind(c.Plants...)
	err := inTurn(ctx, m.signs, m.spareTrees, m.furniture, func() { m.stones(c.Streams, c.Theme.Rocks) }, func() { m.rocks(c.Theme.Rocks) })
	return revision.InOrder(change.Base.Props, m.props, id), err
}

// inherited returns the ordinary props of the base, but for the signs of holes that have gone or have been given another.
func inherited(c site.Course, change *revision.Change) (old []site.Prop) {
	for _, p := range change.Base.Props {
		if p.Hole > 0 {
			p.Hole = 1 + slices.Index(change.Was, p.Hole)
		}
		signed := slices.ContainsFunc(c.Props, func(placed site.Prop) bool { return placed.Hole == p.Hole })
		if !slices.Contains(change.Lifted, p.ID) && !change.Base.Ledger.IsPlaced(p.ID) && (p.Kind != prop.Sign || p.Hole > 0 && !signed) {
			old = append(old, p)
		}
	}
	return old
}

func newMend(c site.Course, change *revision.Change, seed uint64) *mend {
	m := &mend{
		furnisher: newFurnisher(c, change.After, seed), change: change, was: newFurnisher(*change.Base, change.Before, seed),
		addedHoles: len(c.Holes) - len(change.Base.Holes),
	}
	m.views = [2]*zones{m.was.views(), m.furnisher.views()}
	isNew := func(id string) bool { return !change.Base.Ledger.IsPlaced(id) || slices.Contains(change.Lifted, id) }
	for _, p := range c.Props {
		if outline, margin := p.Stance(c.Theme, c.Ledger); isNew(p.ID) {
			m.newcomers = append(m.newcomers, stance{outline, margin})
		}
	}
	for _, p := range c.Plants {
		for _, part := range p.AppendFeatures(nil, c.Theme) {
			if isNew(p.ID) {
				m.newPlants = append(m.newPlants, part)
			}
		}
	}
	return m
}

// signServes reports whether a sign is still by its hole's door, and faces those who arrive.
func (m *mend) signServes(p site.Prop) bool {
	const moved, risen, askew = 0.5, 0.2, 0.5 // m; m; the cosine of an angle
	was, now, at := m.was.Holes[m.change.Was[p.Hole-1]-1], m.Holes[p.Hole-1], p.Position.Plan()
	rise := now.door().Y - was.door().Y - m.change.Lift(at)
	return was.door().Plan().Dist(now.door().Plan()) < moved && math.Abs(rise) < risen &&
		was.viewpoint(at).Sub(at).Unit().Dot(now.viewpoint(at).Sub(at).Unit()) > askew
}

// stands reports whether a prop of the base can stay. It answers only to what is new.
func (m *mend) stands(p site.Prop) bool {
	at := p.Position.Plan()
	hides := p.Kind != prop.Sign && m.was.sights.clear(at, 0) && !m.sights.clear(at, 0)
	if p.Kind == prop.Lamp {
		hides = hides || m.views[0].clear(at, 0) && !m.views[1].clear(at, 0)
	}
	return !hides && m.isClear(p) && m.isSteady(p) && m.hasPurpose(p)
}

// isClear reports whether a prop is out of the way of all that is built or placed now.
func (m *mend) isClear(p site.Prop) bool {
	outline, margin := p.Stance(m.Theme, m.ledger)
	uses := site.Taken
	if m.change.Before.Dist(p.Position.Plan(), site.Water, margin) < margin {
		uses &^= site.Water // it was laid there
	}
	for f := range m.change.Fresh.Near(geom.Bounds(outline...).Grow(margin), uses) {
		if f.Outline.Gap(outline) <= margin+f.Margin+f.Clearance.Props {
			return false
		}
	}
	top := p.Position.Y + p.Height
	return !slices.ContainsFunc(m.newcomers, func(s stance) bool { return s.outline.Gap(outline) <= margin+s.margin }) &&
		!slices.ContainsFunc(m.newPlants, func(f site.Feature) bool {
			return f.Outline.Gap(outline) <= margin+f.Margin && (f.Use == site.Solid || f.Top-f.Depth < top)
		})
}

// isSteady reports whether the ground under a prop is as level as it needs, or no worse than it was.
func (m *mend) isSteady(p site.Prop) bool {
	const slack, steepest = 0.02, 0.7 // m; a slope
	at, most := p.Position.Plan(), steepest*p.Radius
	if p.Kind == prop.Bench {
		most = steepestSeat
	}
	return m.unevenness(at, p.Radius) < max(most, m.was.unevenness(at, p.Radius))+slack && (!m.inSea(at) || m.was.inSea(at))
}

// hasPurpose reports whether a piece of furniture still has a walkway before it, and a stone its stream.
func (m *mend) hasPurpose(p site.Prop) bool {
	const reach, farther, step = 1.5, 0.25, 0.35 // m
	at := p.Position.Plan()
	switch p.Kind {
	case prop.Sign:
		return true
	case prop.Rock:
		bank := p.Radius + farther
		was, _ := nearest(m.change.Before, at, site.Water, bank)
		return was == nil || was.Kind != site.StreamKind || m.features.Dist(at, site.Water, 2*bank) < 2*bank
	}
	front := p.Place().Apply(geom.Vec2{Z: 2 * farther})
	was, wasAway := nearest(m.change.Before, front, site.Paved, reach)
	if was == nil {
		return true
	}
	now, _ := nearest(m.features, front, site.Paved, wasAway+farther)
	return now != nil && math.Abs(now.Top-m.Ground(at)) < max(math.Abs(was.Top-m.was.Ground(at))+farther/2, step)
}

// nearest returns the feature of some uses that is nearest to a point, or nil if none is within a reach.
func nearest(features *site.Features, p geom.Vec2, uses site.Use, reach float64) (found *site.Feature, away float64) {
	away = reach
	for f := range features.Near(geom.Bounds(p).Grow(reach), uses) {
		if d := max(f.Outline.Dist(p), 0); d < away {
			found, away = f, d
		}
	}
	return found, away
}

func (m *mend) within(reach float64) func(geom.Vec2) bool {
	return func(p geom.Vec2) bool { return m.change.Dist(p, reach) < reach }
}

// signs gives one to each hole that is new or has lost its own. A hole that had no room for one gets no second look.
func (m *mend) signs() {
	m.allowed = m.within(signReach)
	m.signsFor(func(h lane) bool {
		return slices.ContainsFunc(m.displaced, func(p site.Prop) bool { return p.Hole == h.Number }) || m.change.Dist(h.door().Plan(), 1) < 1
	})
}

// spareTrees keeps the new props off the trees of the base that are likely to stay.
func (m *mend) spareTrees() {
	for _, p := range m.change.Base.Plants {
		at := p.Position.Plan()
		if p.Layer == theme.Trees && m.change.Contains(at) && !slices.Contains(m.change.Lifted, p.ID) &&
			m.change.Fresh.Dist(at, site.Taken, p.Radius) >= p.Radius {
			m.mind(p)
		}
	}
}

// furniture sets out benches and lamps along the new walkways, and near where others had to go.
func (m *mend) furniture() {
	const edge, near = 0.01, 4.0
	m.allowed = m.within(propReach)
	m.serves = func(v verge) bool {
		return m.change.Fresh.Dist(v.edge.Plan(), site.Paved, edge) < edge ||
			slices.ContainsFunc(m.displaced, func(p site.Prop) bool {
				return p.Kind != prop.Rock && p.Kind != prop.Sign && p.Position.Plan().Dist(v.edge.Plan()) < near
			})
	}
	m.benches()
	m.waysides()
}

// stones strews the stretches of stream that are new.
func (m *mend) stones(streams []site.Stream, kind theme.Rocks) {
	const bank = 1.2
	near := m.within(propReach)
	m.allowed = func(p geom.Vec2) bool { return m.change.Fresh.Dist(p, site.Water, bank) < bank && near(p) }
	for range m.change.Fresh.All(site.Water) {
		m.furnisher.stones(streams, kind)
		break
	}
}

// rocks sets out about as many as had to go, and those of the holes that are added.
func (m *mend) rocks(kind theme.Rocks) {
	groups := float64(max(m.addedHoles, 0)) * m.usualGroups(kind) / float64(len(m.Holes))
	for _, p := range m.displaced {
		if p.Kind == prop.Rock && m.change.Before.Dist(p.Position.Plan(), site.Water, p.Radius) >= p.Radius {
			groups += 1 / meanGroup
		}
	}
	var works []geom.Vec2
	for _, features := range []*site.Features{m.change.Gone, m.change.Fresh} {
		works = append(works, slices.Concat(features.Outlines(site.Played|site.Water)...)...)
	}
	if m.allowed = m.within(propReach); works != nil {
		m.rockGroups(kind, int(math.Round(groups)), func(random *rand.Rand) geom.Vec2 {
			return works[random.IntN(len(works))].Add(anyWay(random).Scale(propReach * math.Sqrt(random.Float64())))
		})
	}
}
