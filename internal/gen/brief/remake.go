package brief

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A remaker changes the holes of a revision, one by one. It works in the base's world.
type remaker struct {
	Reader
	ctx     context.Context
	b       *Brief
	site    site.Course // the base, less what leaves it, with what has been put in so far; its holes have their old numbers
	tighten int
}

// A Memo keeps the costly work of a revision from one try at its layout to the next. The zero value is empty.
type Memo struct {
	regraded []regrading
	unfit    map[drawing]bool // those for which no candidate fits
	bounds   *footprint.Map
}

// A drawing is a slot, and a variant of its hole.
type drawing struct {
	slot             int
	family, obstacle string
	through          bool
}

func (m *remaker) memo() *Memo {
	if m.Memo = cmp.Or(m.Memo, new(Memo)); m.Memo.unfit == nil {
		m.Memo.unfit = map[drawing]bool{}
	}
	return m.Memo
}

// A regrading is a hole that was to be made harder by some strokes, and what came of that.
type regrading struct {
	from, to site.Hole
	strokes  float64
	ok       bool
}

// An alteration is a hole as far as it can follow a wish within its walls.
type alteration struct {
	holegen.Subject
	changed bool
	housing *site.Landmark // that it is now played through
	lacking []Warning      // what only a new drawing could give it
	strokes *[2]float64    // the mean scores that such a drawing may have
}

func (a *alteration) become(h site.Hole) { a.Hole, a.changed = h, true }

func (a *alteration) lacks(key, format string, args ...any) {
	a.lacking = append(a.lacking, Warning{Key: key, Message: fmt.Sprintf(format, args...)})
}

// mostTries is how many layouts are tried with a new drawing of a hole that could stay as it is.
const mostTries = 2

// remake follows a wish for a slot: within the hole's walls if that can be done, or else by a new drawing.
func (m *remaker) remake(i int, w holeWish) error {
	s := &m.b.Slots[i]
	if m.b.hasLandmarkOf(i+1, w.landmark) {
		w.landmark = ""
	}
	if w.family != "" && m.accessible(i) {
		if err := m.checkFamilies(i, w.familyKey, w.family); err != nil {
			return err
		}
	}
	if s.Was == 0 && !s.Remade {
		if !m.redraw(i, w, nil, true) {
			return m.Blame("revise.add", "no playable hole was found for hole %d; give its slot another family or difficulty, or a file", i+1)
		}
		return nil
	}
	if w.admitted {
		return m.redrawAccessible(i, w)
	}
	otherFamily := w.family != "" && w.family != m.b.familyOf(i)
	if w.landmark == "" && w.obstacle == "" && w.strokes == 0 && w.slot.Difficulty == nil && !w.thaw && !otherFamily {
		return nil
	}
	a := alteration{Subject: m.subject(i)}
	if otherFamily {
		if m.redraw(i, w, m.strokesFor(a, w), true) {
			return nil
		}
		m.b.lacks(w.familyKey, "hole %d stays as it is, since no playable hole of the family %s was found for it", i+1, w.family)
		w.family = ""
	}
	m.house(&a, i, w)
	m.obstruct(&a, w)
	ungraded := a
	m.regrade(&a, w)
	if len(a.lacking) > 0 && s.Draft != nil && m.tighten < mostTries {
		if a.strokes == nil {
			a.strokes = m.strokesFor(ungraded, w)
		}
		if m.redraw(i, w, a.strokes, false) {
			return nil
		}
	}
	m.b.unmet = append(m.b.unmet, a.lacking...)
	m.commit(i, w, a)
	if w.landmark == landmark.Windmill && m.mayPass(w) && !m.b.hasLandmarkOf(i+1, w.landmark) && !a.changed && !s.Remade {
		return m.giveSmallMill(i, w)
	}
	return nil
}

// giveSmallMill stands a small windmill on the lane of a hole that has no room for one of full size.
func (m *remaker) giveSmallMill(i int, w holeWish) error {
	told := len(m.b.unmet)
	err := m.remake(i, holeWish{Entry: Entry{index: w.index}, obstacle: obstacle.Sails})
	if m.b.unmet = m.b.unmet[:told]; slices.Contains(movingKinds(m.b.Slots[i].Hole), obstacle.Sails) {
		m.b.unmet[told-1].Message += "; it has a small one on its lane instead"
	}
	return err
}

// subject returns the hole of a slot as it stands, in the base's world unless it has come from a file.
func (m *remaker) subject(i int) holegen.Subject {
	s := m.b.Slots[i]
	subject := holegen.Subject{
		Hole: site.Hole{Number: i + 1, Hole: s.Hole}, Theme: m.Recipe.Theme, Seed: rng.Derive(m.Seed("holes"), "revision", i),
		StepFree: m.stepFree(i, len(m.b.Slots)), Accessible: m.accessible(i), Pinned: m.pinned(i + 1),
	}
	if s.Remade {
		return subject
	}
	subject.Hole = m.b.Base.Holes[s.Was-1]
	if subject.Number, subject.Name, subject.Par = i+1, s.Hole.Name, s.Hole.Par; s.Draft == nil {
		subject.Draft = nil
	}
	for _, w := range m.b.Base.Bypasses {
		if w.From == s.Was {
			subject.Paths = append(subject.Paths, w.Joining(i+1, i+1))
		}
	}
	if !s.Kept {
		subject.Hole = subject.Closed()
		return subject
	}
	for _, w := range m.b.Base.Ways() {
		if w.From == s.Was {
			subject.Doors = append(subject.Doors, w.Points[0].Plan())
		}
		if w.To == s.Was {
			subject.Doors = append(subject.Doors, w.Points[len(w.Points)-1].Plan())
		}
	}
	subject.Room = func(ground []geom.Polygon) bool {
		return len(ground) == 0 || m.roomBy(s.Was, false).holds(ground, m.groundOf(s.Was), dimension.EdgeClearance)
	}
	return subject
}

// whyNotRedrawn says why a hole that can't take something within its walls is not drawn again.
func whyNotRedrawn(a *alteration) string {
	if a.Draft == nil {
		return "a hole that is your own, or was saved with no draft, keeps its walls; give its slot a family for a new one"
	}
	return "no new drawing that would serve fits between its neighbours"
}

func (m *remaker) obstruct(a *alteration, w holeWish) {
	moving := movingKinds(a.Hole.Hole)
	switch {
	case w.obstacle == obstacle.None && len(moving) > 0:
		a.become(holegen.Stilled(a.Subject))
	case w.obstacle != "" && w.obstacle != obstacle.None && !slices.Contains(moving, w.obstacle):
		if h, ok := holegen.Obstructed(m.ctx, a.Subject, w.obstacle); ok {
			a.become(h)
		} else {
			a.lacks(w.key("obstacle"), "hole %d goes without it, as it has no level stretch that is wide enough, and %s", a.Number, whyNotRedrawn(a))
		}
	}
	if w.thaw {
		a.become(holegen.Thawed(a.Subject))
	}
}

// strokesFor returns the mean scores that make a new drawing easier or harder than a hole, if a wish is for that.
func (m *remaker) strokesFor(a alteration, w holeWish) *[2]float64 {
	const margin, most = 0.3, 1.5 // strokes; the first leaves room for what the land does to a new hole
	if w.strokes == 0 {
		return nil
	}
	now := playtest.UsualMean(a.Hole.Hole)
	if w.strokes < 0 {
		return &[2]float64{0, now - margin}
	}
	return &[2]float64{now + margin, now + most}
}

func (m *remaker) regrade(a *alteration, w holeWish) {
	const tolerated, inside, spread = 0.1, 0.2, 1.0 // strokes: outside those that suit a difficulty; within them, to aim at; across them
	strokes := w.strokes
	if (strokes != 0 || w.slot.Difficulty != nil) && holegen.Hopeless(a.Hole.Hole) {
		a.lacks(w.strokesKey, "hole %d stays as it is, since an expert can hardly finish it; puttscape playtest shows why, and a slot's file or family replaces it", a.Number)
		return
	}
	if d := w.slot.Difficulty; d != nil {
		now := playtest.UsualMean(a.Hole.Hole)
		if miss := holegen.Miss(a.Hole.Hole, *d, now); math.Abs(miss) > tolerated {
			strokes = -miss - math.Copysign(inside, miss)
			nearest, farthest := now-miss, now-miss-math.Copysign(spread, miss)
			a.strokes = &[2]float64{min(nearest, farthest), max(nearest, farthest)}
		}
	}
	if strokes == 0 {
		return
	}
	way := map[bool]string{true: "easier", false: "harder"}[strokes < 0]
	h, ok := m.regraded(a.Subject, strokes)
	if ok {
		a.become(h)
	}
	if ok && w.slot.Difficulty == nil {
		return
	}
	switch now := playtest.UsualMean(a.Hole.Hole); {
	case !ok:
		a.lacks(w.strokesKey, "hole %d, at %.1f strokes in the playtest, is no %s: no change to its obstacles, hazards, tee or cup makes it so by %g, and %s",
			a.Number, now, way, holegen.LeastChange, whyNotRedrawn(a))
	case w.slot.Difficulty != nil && math.Abs(holegen.Miss(h.Hole, *w.slot.Difficulty, now)) > tolerated:
		a.lacks(w.strokesKey, "hole %d is %s, at %.1f strokes in the playtest, but not yet of this difficulty, and %s", a.Number, way, now, whyNotRedrawn(a))
	}
}

// regraded is holegen.Regrade, with the memo.
func (m *remaker) regraded(s holegen.Subject, strokes float64) (site.Hole, bool) {
	memo := m.memo()
	for _, done := range memo.regraded {
		if done.strokes == strokes && reflect.DeepEqual(done.from, s.Hole) {
			return done.to, done.ok
		}
	}
	h, ok := holegen.Regrade(m.ctx, s, strokes)
	memo.regraded = append(memo.regraded, regrading{s.Hole, h, strokes, ok})
	return h, ok
}

// commit gives a slot its hole as it has been altered, and the landmark that is wished for.
func (m *remaker) commit(i int, w holeWish, a alteration) {
	s, origin := &m.b.Slots[i], m.b.Base.Site.Frame().OriginInLayout()
	switch {
	case a.housing != nil && s.Remade:
		m.giveLandmark(i, *a.housing)
	case a.housing != nil:
		m.giveLandmark(i, a.housing.Moved(geom.Motion{Shift: origin.Plan()}, origin.Y))
	case w.landmark == recipe.NoLandmark:
		m.takeLandmark(i)
	case w.landmark != "":
		m.standBeside(i, w, m.newLandmark(i, w.landmark, false))
	}
	if !a.changed && w.landmark == "" {
		return
	}
	named := a.Hole
	if s.Draft != nil {
		named.Families = slices.DeleteFunc(append([]string{m.b.familyOf(i)}, named.Families...), func(name string) bool { return name == "" })
		a.Name = m.trueName(i, named)
	}
	if s.Hole.Name = a.Name; !a.changed {
		return
	}
	if s.Remade {
		s.Hole = a.Hole.Hole
		return
	}
	if a.Draft != nil {
		a.Draft = new(*a.Draft)
		a.Draft.Name = a.Name
	}
	altered := layout.SlotsOf(&site.Course{Site: m.b.Base.Site, Holes: []site.Hole{a.Hole}})[0]
	s.Hole, s.Draft, s.Line, s.Altered = altered.Hole, altered.Draft, altered.Line, &a.Hole
}

// trueName returns the name of a slot's hole, which is the one that it has unless that has become untrue.
func (m *remaker) trueName(i int, h site.Hole) string {
	words := m.b.Base.Theme.Words.Hole
	if h.Name == "" {
		words = m.Recipe.Theme.Words.Hole
	}
	m.b.namesakes = slices.DeleteFunc(m.b.namesakes, func(l site.Landmark) bool { return l.Hole == i+1 && !m.b.hasLandmarkOf(l.Hole, l.Kind) })
	return holegen.TrueName(h, m.b.landmarkOf(i+1), words, lists.Map(m.b.Slots, func(s layout.Slot) string { return s.Hole.Name }))
}
