package brief

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A variant is one way to draw a hole for a wish.
type variant struct {
	family, obstacle string
	through          *site.Landmark
}

// variants lists the ways to draw a slot's hole, from that which keeps most of what it has and is wished. Unless it must
// be drawn, each has all that is wished.
func (m *remaker) variants(i int, w holeWish, must bool) (all []variant) {
	const slimmest = "straight"
	s := m.b.Slots[i]
	full := variant{family: cmp.Or(w.family, m.b.familyOf(i)), obstacle: w.obstacle}
	switch old := s.Landmark; {
	case w.landmark == "" && old != nil && old.Through:
		full.through = old
	case m.mayPass(w):
		full.through = new(m.newLandmark(i, w.landmark, true))
	}
	windmill := func(l *site.Landmark) bool { return l != nil && l.Through && l.Kind == landmark.Windmill }
	if own := movingKinds(s.Hole); w.obstacle == "" && len(own) > 0 && m.tighten == 0 && !windmill(s.Landmark) && !windmill(full.through) &&
		slices.Contains(obstacle.Moving(), own[0]) {
		all = append(all, variant{full.family, own[0], full.through})
	}
	if full.through == nil || !must || m.tighten < tightest {
		all = append(all, full)
	}
	if w.family == "" && s.Was > 0 && full.family != slimmest && w.strokes == 0 && w.slot.Difficulty == nil {
		all = append(all, variant{slimmest, full.obstacle, full.through}) // its own family may be too large to take more
	}
	if must && full.through != nil {
		all = append(all, variant{full.family, full.obstacle, nil})
	}
	return all
}

// redraw gives a slot a new hole that fits its room, and reports whether it found one. If it must, it takes one that
// does not fit, for which the layout may yet make room.
func (m *remaker) redraw(i int, w holeWish, strokes *[2]float64, must bool) bool {
	s, variants := m.b.Slots[i], m.variants(i, w, must)
	memo := m.memo()
	var room *plot
	if !s.Moves && s.Shift == nil && !m.pinned(i+1) {
		room = m.roomFor(i, w)
	}
	for _, v := range variants {
		tried := drawing{i, v.family, v.obstacle, v.through != nil}
		if memo.unfit[tried] {
			continue
		}
		if m.draw(i, w, v, strokes, room) {
			return true
		}
		memo.unfit[tried] = room != nil // and a smaller one is no likelier to, as the search has tried those
	}
	return must && room != nil && m.draw(i, w, variants[len(variants)-1], strokes, nil)
}

func (m *remaker) draw(i int, w holeWish, v variant, strokes *[2]float64, room *plot) bool {
	request := m.request(i, w, v)
	if request.Strokes = strokes; room != nil {
		request.Room = func(made holegen.Made) (geom.Motion, float64, bool) {
			return room.place(made.Hole, passedBy(made, v.through), m.accessible(i))
		}
	}
	made, place, ok := holegen.Redraw(m.ctx, request)
	if !ok {
		return false
	}
	b, origin := m.b, m.b.Base.Site.Frame().OriginInLayout()
	s, old := &b.Slots[i], b.Slots[i]
	if room == nil && old.Takes > 0 {
		place = holeshape.Onto(made.Hole, b.Base.Holes[old.Was-1].Hole)
	}
	toLayout := geom.Motion{Turn: place.Turn, Shift: place.Shift.Add(origin.Plan())}
	s.Remake(made.Moved(toLayout, 0))
	s.Drafted, s.InPlace, s.Hole.Name = true, room != nil || old.Shift != nil, old.Hole.Name
	b.Generated, b.families[i] = true, made.Families
	m.occupy(i, made.Moved(place, 0))

	switch l := passedBy(made, v.through); {
	case l != nil:
		m.giveLandmark(i, l.Moved(toLayout, 0))
	case w.landmark == recipe.NoLandmark:
		m.takeLandmark(i)
	case w.landmark != "":
		if s.Landmark = old.Landmark; m.mayPass(w) {
			b.lacks(w.key("landmark"), "hole %d is not played through it, as no hole that would be fits between its neighbours", i+1)
		}
		m.standBeside(i, w, m.newLandmark(i, w.landmark, false))
	case old.Landmark != nil && old.Kept && !old.Landmark.Through && room != nil:
		b.Standing = append(b.Standing, *old.Landmark)
	case old.Landmark != nil:
		m.standBeside(i, w, besideVersion(*old.Landmark))
	}
	s.Hole.Name = m.trueName(i, site.Hole{Hole: s.Hole, Families: made.Families})
	return true
}

// passedBy returns a landmark in the place that a new hole was drawn for it, or nil if it was drawn for none.
func passedBy(made holegen.Made, l *site.Landmark) *site.Landmark {
	if l != nil {
		l = new(*l)
		l.Position, l.Heading = made.Passage, made.Heading
	}
	return l
}

// request describes a slot's new hole to the generator. The hole is about as large as the old one, and less at each try.
func (m *remaker) request(i int, w holeWish, v variant) holegen.Request {
	const tightening = 0.84
	b, asked := m.b, m.Recipe.Holes
	r := holegen.Request{Options: holegen.Options{
		Seed: rng.Derive(m.Seed("holes"), "revision", len(b.Base.Revisions), m.tighten), Theme: m.Recipe.Theme, Size: asked.Size,
		Difficulty: *cmp.Or(asked.Difficulty, new(recipe.DefaultDifficulty)), Families: lists.Map(asked.Families, recipe.FamilyName),
		Moving: asked.Moving, Unbuildable: new(0), Ground: holegen.GroundFor(cmp.Or(asked.Size, 1)),
	}}
	for k, s := range b.Slots {
		r.Slots, r.Used = append(r.Slots, holegen.Slot{Given: true}), append(r.Used, []string{b.familyOf(k)})
		if asked.Unbuildable == nil && unbuildable(s.Hole) { // a course that could be built stays so
			r.Unbuildable = nil
		}
	}
	if old := b.Slots[i].Hole; old.Tiles != nil {
		r.Ground = holegen.Ground(old)
	}
	r.Ground *= portable.Pow(tightening, float64(m.tighten))
	r.Slots[i] = holegen.Slot{Family: v.family, Obstacle: v.obstacle, Difficulty: w.slot.Difficulty, StepFree: m.stepFree(i, len(b.Slots)), Accessible: m.accessible(i)}
	if w.strokes != 0 {
		r.Slots[i].Difficulty = new(min(max(r.Difficulty+w.strokes, 0), 1))
	}
	if v.through != nil {
		r.Slots[i].Landmark, r.Slots[i].Through = v.through.Kind, true
	}
	return r
}
