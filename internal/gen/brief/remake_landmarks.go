package brief

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// landmarkOf returns the landmark that belongs to the hole with some number, or nil.
func (b *Brief) landmarkOf(number int) *site.Landmark {
	others := slices.Concat(b.Standing, b.mills)
	if i := slices.IndexFunc(others, func(l site.Landmark) bool { return l.Hole == number }); i >= 0 {
		return cmp.Or(b.Slots[number-1].Landmark, &others[i])
	}
	return b.Slots[number-1].Landmark
}

// hasLandmarkOf reports whether a hole has a landmark of some kind, or with recipe.NoLandmark, has none.
func (b *Brief) hasLandmarkOf(number int, kind string) bool {
	if l := b.landmarkOf(number); l != nil {
		return l.Kind == kind
	}
	return kind == recipe.NoLandmark
}

// newLandmark returns one of a kind for a slot. It has no place yet.
func (m *remaker) newLandmark(i int, kind string, through bool) site.Landmark {
	o := landmarks.Options{
		Seed: rng.Derive(m.Seed("holes"), "revision", i), Catalogue: m.Recipe.Theme.LandmarkKinds(), Sails: 1, Still: m.still(),
		Slots: make([]landmarks.Slot, len(m.b.Slots)),
	}
	o.Slots[i] = landmarks.Slot{Named: kind, Passage: through, Sails: through}
	return landmarks.Choose(o)[0]
}

// mayPass reports whether a wish is for a landmark that its hole could be played through.
func (m *remaker) mayPass(w holeWish) bool {
	kind, err := m.Recipe.Theme.Landmark(w.landmark)
	sails := (w.obstacle == "" || w.obstacle == obstacle.Sails) && !m.still()
	return err == nil && kind.Passable && (kind.Name != landmark.Windmill || sails)
}

// besideVersion returns a landmark as it is when it stands alone.
func besideVersion(l site.Landmark) site.Landmark {
	least, most := l.Entry().Heights(false)
	l.Through, l.Height = false, min(max(l.Height, least), most)
	return l
}

// house takes the parts of the landmark that a hole is to lose off it, and leads its lane through the one that it is to have.
func (m *remaker) house(a *alteration, i int, w holeWish) {
	if w.landmark == "" {
		return
	}
	if old := m.b.Slots[i].Landmark; old != nil && old.Through {
		a.become(holegen.Opened(a.Subject))
	}
	if !m.mayPass(w) {
		return
	}
	if h, l, ok := holegen.Housed(a.Subject, m.newLandmark(i, w.landmark, true)); ok {
		a.become(h)
		a.housing = &l
	} else {
		a.lacks(w.key("landmark"), "hole %d is not played through it, as its lane has no straight that suits, and %s", i+1, whyNotRedrawn(a))
	}
}

// takeLandmark takes away all that belongs to the hole of a slot.
func (m *remaker) takeLandmark(i int) {
	b, was := m.b, m.b.Slots[i].Was
	own := func(l site.Landmark) bool { return l.Hole == i+1 }
	b.Slots[i].Landmark = nil
	for _, list := range []*[]site.Landmark{&b.Standing, &b.mills, &b.inherited, &b.modelled} {
		*list = slices.DeleteFunc(slices.Clone(*list), own)
	}
	m.site.Landmarks = slices.DeleteFunc(m.site.Landmarks, func(l site.Landmark) bool { return was > 0 && l.Hole == was })
}

// giveLandmark gives a slot a landmark in place of any other. It is in the same coordinates as the slot's hole.
func (m *remaker) giveLandmark(i int, l site.Landmark) {
	m.takeLandmark(i)
	s := &m.b.Slots[i]
	if l.Hole = i + 1; l.Entry().Needs == landmark.Stream {
		m.b.mills = append(m.b.mills, l)
	} else {
		s.Landmark = &l
	}
	if s.Kept || s.InPlace {
		origin := m.b.Base.Site.Frame().OriginInLayout()
		l := l.Moved(geom.Motion{Shift: origin.Plan().Scale(-1)}, -origin.Y)
		l.Hole = m.numberOnSite(i)
		m.site.Landmarks = append(m.site.Landmarks, l)
	}
}

// standBeside gives a slot a landmark that stands by its hole, or else near it. If there is no room, it warns,
// and the hole keeps any that stood by it.
func (m *remaker) standBeside(i int, w holeWish, l site.Landmark) {
	if placed, ok := m.placeBeside(i, l, true); ok {
		m.giveLandmark(i, placed)
		return
	}
	if s := &m.b.Slots[i]; (s.Kept || s.InPlace) && l.Entry().Needs != landmark.Stream {
		if placed, ok := m.standApart(i, l); ok {
			origin := m.b.Base.Site.Frame().OriginInLayout()
			m.giveLandmark(i, placed.Moved(geom.Motion{Shift: origin.Plan()}, origin.Y))
			m.b.Standing, s.Landmark = append(m.b.Standing, *s.Landmark), nil // it keeps its own level
			return
		}
	}
	if old := m.b.Slots[i].Landmark; old != nil && (old.Through || m.b.Slots[i].Remade) {
		m.takeLandmark(i)
	}
	why := "there is no room for it by the hole"
	if l.Entry().Needs == landmark.Stream {
		why = "no stream has a free, low bank for it near the hole; draw one there with [[stream]], and name the mill in the next revision"
	}
	if w.landmark == "" {
		m.b.lacks("", "%s, %s, is left out, as %s", l.Name(), l.ID, why)
		return
	}
	key := w.key("landmark")
	m.b.unmet = slices.DeleteFunc(m.b.unmet, func(earlier Warning) bool { return earlier.Key == key })
	m.b.lacks(key, "hole %d goes without %s, as %s", i+1, l.Name(), why)
}

// placeBeside finds a landmark a place by the hole of a slot, in the same coordinates as that. If it must, the hole's walkways may give way.
func (m *remaker) placeBeside(i int, l site.Landmark, must bool) (site.Landmark, bool) {
	s, origin := m.b.Slots[i], m.b.Base.Site.Frame().OriginInLayout()
	out := geom.Motion{Shift: origin.Plan()}
	if l.Entry().Needs == landmark.Stream {
		l, ok := m.onBank(i, l)
		return l.Moved(out, origin.Y), ok
	}
	if !s.Kept && (!s.InPlace || s.Shift != nil) { // it travels with the hole
		l, _, ok := landmarks.Beside(s.Hole, m.accessible(i), l, m.roomByPin(m.b, i))
		return l, ok
	}
	l.Hole = m.numberOnSite(i)
	if !s.Kept {
		m.occupy(i, s.Hole.Moved(out.Inverse(), 0))
	}
	for _, relaid := range []bool{!s.Kept, true} {
		if placed, ok := besideItsHole(m.site, l, m.roomBy(l.Hole, relaid)); ok && m.clearOfEaves(placed, l.Hole) {
			return placed.Moved(out, origin.Y), true
		} else if relaid || !must {
			break
		}
	}
	return l, false
}

// onBank finds a water mill a place near the hole of a slot, in the base's world.
func (m *remaker) onBank(i int, mill site.Landmark) (site.Landmark, bool) {
	const reach = 10.0 // m from the hole's middle
	dry, number := m.site, m.numberOnSite(i)
	if dry.Streams = nil; number > len(dry.Holes) || dry.Holes[number-1].Tiles == nil {
		return mill, false
	}
	room, middle := roomOn(dry, "mill", 0, false), Middle(dry.Holes[number-1])
	return landmarks.LevelBank(mill, m.site.Streams, m.site.Ground.At, func(l site.Landmark) bool {
		return l.Position.Plan().Dist(middle) < reach && room.holds(l.Grounds(), nil, dimension.EdgeClearance)
	})
}

// addLandmarks stands more beside the holes that have room, if the recipe raises their count.
func (m *remaker) addLandmarks(wishes []holeWish) {
	b, count := m.b, m.Recipe.Landmarks.Count
	if count == nil {
		return
	}
	o := landmarks.Options{
		Seed: m.Seed("holes"), Theme: m.Recipe.Theme.Landmarks, Catalogue: m.Recipe.Theme.LandmarkKinds(), Kinds: m.Recipe.LandmarkKinds(),
		Still: m.still(), Island: b.Base.Sea != nil, Count: *count, Slots: make([]landmarks.Slot, len(b.Slots)),
	}
	has := len(b.Standing) + len(b.mills)
	for i, s := range b.Slots {
		if s.Landmark != nil {
			has++
		}
		o.Slots[i].Barred = b.landmarkOf(i+1) != nil || wishes[i].landmark != "" || !s.Kept
		if l := b.landmarkOf(i + 1); l != nil {
			o.Slots[i].Named = l.Kind
		}
	}
	if was, _ := m.Inputs.Settings(); has >= *count || alike(was.Landmarks, m.Recipe.Landmarks) {
		return
	}
	for _, l := range landmarks.Choose(o) {
		if l.Hole > 0 && !o.Slots[l.Hole-1].Barred && has < *count && m.standNear(l, o.Slots) {
			has++
		}
	}
	if has < *count {
		b.lacks("landmarks.count", "the course has %d of the %d, as no other hole has room beside it, or there are no more kinds", has, *count)
	}
}

// standNear stands a landmark by the hole that has room for it, and whose number is nearest to its own.
func (m *remaker) standNear(l site.Landmark, slots []landmarks.Slot) bool {
	for step := range 2 * len(slots) {
		i := l.Hole - 1 + (step+1)/2*(1-step%2*2)
		if i < 0 || i >= len(slots) || slots[i].Barred || m.b.landmarkOf(i+1) != nil {
			continue
		}
		if placed, ok := m.placeBeside(i, l, false); ok {
			m.giveLandmark(i, placed)
			return true
		}
	}
	return false
}
