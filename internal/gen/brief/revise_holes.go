package brief

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// reviseHoles gives the slots of a revision, which are in their new order, the holes and the landmarks that its
// recipe asks for. Each step of tighten draws other and smaller holes.
func (r Reader) reviseHoles(ctx context.Context, b *Brief, tighten int) error {
	wishes, err := r.wishes(b)
	if err != nil {
		return refusal.ForAnySeed(err)
	}
	b.families = make([][]string, len(b.Slots))
	for i, s := range b.Slots {
		if s.Was > 0 {
			b.families[i] = b.Base.Holes[s.Was-1].Families
		}
		if given := wishes[i].Given; given != nil {
			b.putIn(i, *given)
		}
		r.admit(b, i, &wishes[i])
	}
	r.inherit(b, wishes)
	r.followLimits(b, wishes)
	r.openHoles(b, wishes)
	m := &remaker{Reader: r, ctx: ctx, b: b, site: b.siteAsItStays(), tighten: tighten}
	for i, w := range wishes {
		if err := cmp.Or(m.remake(i, w), ctx.Err()); err != nil {
			return err
		}
	}
	m.addLandmarks(wishes)
	for i, w := range wishes {
		s := &b.Slots[i]
		if w.taken && s.Was > 0 && s.Remade && !slices.ContainsFunc(r.Recipe.Revise.Replace, func(swap recipe.Replace) bool { return swap.Hole == s.Was }) {
			b.recast = append(b.recast, i)
		}
		if s.Was > 0 && s.Hole.Name == plainName(s.Was) {
			s.Hole.Name = plainName(i + 1)
		}
		s.Hole.Name, s.Hole.Par = cmp.Or(w.slot.Name, s.Hole.Name), cmp.Or(w.slot.Par, s.Hole.Par)
		if w.slot.Par != 0 && s.Drafted {
			s.OwnPar = true
		} else if s.Draft != nil && w.slot.Par != 0 && w.slot.Par != b.Base.Holes[s.Was-1].Par {
			s.Draft.Par = 0
		}
	}
	b.namesakes = slices.DeleteFunc(b.namesakes, func(l site.Landmark) bool { return wishes[l.Hole-1].slot.Name != "" })
	return r.completeHoles(ctx, b.Slots)
}

// A holeWish is what a revision's recipe asks of one hole.
type holeWish struct {
	Entry
	family, obstacle, landmark string  // as the generator spells them
	strokes                    float64 // by which it should be harder, or if negative, easier
	thaw                       bool    // it is to lose its ice
	admitted                   bool    // it is to be drawn again, as an accessible hole
	// The keys that ask for those, if they are not the slot's own.
	familyKey, strokesKey string
}

func (w holeWish) key(field string) string { return recipe.SlotKey(w.index, field) }

// wishes gathers all that the recipe says of each slot.
func (r Reader) wishes(b *Brief) ([]holeWish, error) {
	if err := r.checkHoleNumbers(b.Base); err != nil {
		return nil, err
	}
	shelf := holeShelf{reader: r, files: map[string]hole.File{}}
	order, err := r.slotted(&shelf)
	var pool []hole.Hole
	for _, name := range r.Recipe.Holes.Files {
		pool = append(pool, shelf.open(name).Holes...)
	}
	if err := errors.Join(append(shelf.faults, err)...); err != nil {
		return nil, err
	}
	wishes := make([]holeWish, len(b.Slots))
	for i, e := range order {
		if i >= len(wishes) {
			if e.taken && (i == len(wishes) || order[i-1].index != e.index || !order[i-1].taken) {
				b.lacks(tomlbind.Item("holes.slot", e.index), "there is no hole %d in a course of %d, so this slot is left out; "+
					"for a new hole, put its number in revise.add", i+1, len(wishes))
			}
			continue
		}
		if slices.Contains(r.spurned, i) {
			b.lacks(tomlbind.Item("holes.slot", e.index), "is left out, as no layout was found with the hole that it gives for hole %d; "+
				"a smaller hole, a larger site or more holes in revise.move may make room", i+1)
			continue
		}
		wishes[i] = holeWish{
			Entry: e, family: recipe.FamilyName(e.slot.Family), obstacle: recipe.ObstacleName(e.slot.Obstacle), landmark: r.Recipe.LandmarkName(e.slot.Landmark),
			familyKey: recipe.SlotKey(e.index, "family"), strokesKey: recipe.SlotKey(e.index, "difficulty"),
		}
	}
	r.dealFiles(b, wishes, pool)
	r.addRemovals(b, wishes)
	return wishes, errors.Join(r.addReplacements(b, wishes), r.addRegradings(b, wishes))
}

// checkHoleNumbers checks the keys that name holes against the course that is revised.
func (r Reader) checkHoleNumbers(base *site.Course) (faults error) {
	revise, holes := r.Recipe.Revise, len(base.Holes)
	fault := func(key, format string, args ...any) { faults = errors.Join(faults, r.Blame(key, format, args...)) }
	for _, m := range revise.Mentions() {
		if m.Hole > holes {
			fault(m.Key, noSuchHole, m.Hole, holes)
		}
	}
	for i, swap := range revise.Replace {
		if swap.Hole > holes {
			fault(tomlbind.Item("revise.replace", i)+".hole", noSuchHole, swap.Hole, holes)
		}
	}
	if i := slices.IndexFunc(base.Revisions, func(n site.RevisionNote) bool { return n.Letter == revise.Letter }); i >= 0 && i < len(base.Revisions)-1 {
		fault("revise.letter", "the course has had a revision %s; the next is %s", revise.Letter, site.NextLetter(base.Revisions))
	}
	if faults != nil {
		return faults
	}
	count := holes - len(revise.Drop) + len(revise.Add)
	for i, number := range revise.Add {
		if number > count {
			fault(tomlbind.Item("revise.add", i), "the new course has %s, so none can be hole %d", spelling.Counted(count, "hole"), number)
		}
	}
	switch asked := r.Recipe.Holes.Count; {
	case count < 1:
		fault("revise.drop", "would leave the course with no hole")
	case count > recipe.MaxHoles:
		fault("revise.add", "would make %d holes, past the limit of %d in a course", count, recipe.MaxHoles)
	case asked != 0 && asked != count:
		fault("holes.count", "this revision has %s, so it can't have %d; say which go with revise.drop, or which are new with revise.add", spelling.Counted(count, "hole"), asked)
	}
	return faults
}

// slotOf returns the index of the slot that has a hole of the base.
func (b *Brief) slotOf(number int) int {
	return slices.IndexFunc(b.Slots, func(s layout.Slot) bool { return s.Was == number })
}

// addRemovals opens the lane of each hole that is played through a landmark which the recipe removes.
func (r Reader) addRemovals(b *Brief, wishes []holeWish) {
	for _, l := range b.Base.Landmarks {
		if i := b.slotOf(l.Hole); l.Through && i >= 0 && slices.Contains(r.Recipe.Revise.Remove, l.ID) {
			wishes[i].landmark = cmp.Or(wishes[i].landmark, recipe.NoLandmark)
		}
	}
}

func (r Reader) addReplacements(b *Brief, wishes []holeWish) error {
	for i, swap := range r.Recipe.Revise.Replace {
		h, err := r.replacement(i)
		if err != nil {
			return err
		}
		w := &wishes[b.slotOf(swap.Hole)]
		if w.Given != nil || w.slot.Family != "" {
			b.lacks(tomlbind.Item("holes.slot", w.index), "is left out, as [[revise.replace]] gives hole %d another hole", swap.Hole)
			*w = holeWish{}
		}
		w.Given = &h
	}
	return nil
}

func (r Reader) replacement(i int) (hole.Hole, error) {
	swap, key := r.Recipe.Revise.Replace[i], tomlbind.Item("revise.replace", i)
	file, err := r.readHoles(swap.File)
	if err != nil {
		return hole.Hole{}, err
	}
	if swap.Pick > len(file.Holes) || swap.Pick == 0 && len(file.Holes) > 1 {
		return hole.Hole{}, r.Blame(key, "%s has %d holes: say which to take, with pick from 1 to %[2]d", swap.File, len(file.Holes))
	}
	return file.Holes[max(swap.Pick-1, 0)], nil
}

func (r Reader) addRegradings(b *Brief, wishes []holeWish) error {
	for _, m := range r.Recipe.Revise.Mentions() {
		strokes := map[string]float64{"easier": -holegen.UsualChange, "harder": holegen.UsualChange}[m.List]
		if strokes == 0 {
			continue
		}
		w := &wishes[b.slotOf(m.Hole)]
		if w.slot.Difficulty != nil {
			return r.Blame(m.Key, "a slot gives hole %d a difficulty too; keep one of them", m.Hole)
		}
		w.strokes, w.strokesKey = strokes, m.Key
	}
	return nil
}

// dealFiles gives the holes of the recipe's files that the course lacks to those that are added.
func (r Reader) dealFiles(b *Brief, wishes []holeWish, pool []hole.Hole) {
	lacking, last := []hole.Hole(nil), -1 // the index of the last that the course has
	for i, h := range pool {
		if slices.ContainsFunc(b.Base.Holes, func(old site.Hole) bool { return isHole(old, h) }) {
			last = i
		} else {
			lacking = append(lacking, h)
		}
	}
	// A course that was made from the first few holes of a file only repeats that by naming the file again.
	repeats := last >= 0 && len(lacking) == len(pool)-1-last
	for i := range wishes {
		if w := &wishes[i]; len(lacking) > 0 && b.Slots[i].Was == 0 && w.Given == nil && !w.slot.AsksForNew() {
			w.Given, lacking = &lacking[0], lacking[1:]
		}
	}
	if len(lacking) > 0 && !repeats {
		b.lacks("holes.files", "the course goes without %s of these files, as a revision takes from them only the holes that it adds; "+
			"to put one in place of another, name its file in a slot", spelling.Counted(len(lacking), "hole"))
	}
}

// isHole reports whether a course's hole has the shape of another, with its openings to a stream or without.
func isHole(old site.Hole, h hole.Hole) bool {
	_, open := holeshape.Congruent(old.Hole, h)
	_, closed := holeshape.Congruent(old.Closed().Hole, h)
	return open || closed
}

// putIn gives a slot a designer's hole. If that is the hole which it has, only its name and its par are taken.
func (b *Brief) putIn(i int, h hole.Hole) {
	const near = 1.0 // m
	s := &b.Slots[i]
	if s.Was == 0 {
		s.Remake(h)
		return
	}
	old, origin := b.Base.Holes[s.Was-1], b.Base.Site.Frame().OriginInLayout()
	if isHole(old, h) {
		s.Hole.Name, s.Hole.Par = cmp.Or(h.Name, old.Name), cmp.Or(h.Par, old.Par)
		return
	}
	// A hole that was edited from the course's own file lies where the old one does already.
	edited := h.Tee.Plan().Dist(old.Tee.Plan()) < near && footprint.Bounds(holeshape.Outline(h)).Centre().Dist(Middle(old)) < near
	inPlace := s.Takes == s.Was && !s.Moves || s.Shift != nil
	if inPlace && !edited {
		h = h.Moved(holeshape.Onto(h, old.Hole), 0)
	}
	if inPlace {
		h = h.Moved(geom.Motion{Shift: origin.Plan()}, origin.Y)
	}
	s.Remake(h)
	s.InPlace, b.families[i] = inPlace, nil
}

// lacks notes what a key asks for in vain. It is told only if the course is made from this brief.
func (b *Brief) lacks(key, format string, args ...any) {
	b.unmet = append(b.unmet, Warning{Key: key, Message: fmt.Sprintf(format, args...)})
}
