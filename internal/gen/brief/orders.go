package brief

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/placing"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
)

// readOrders gives a brief all that the designer places, moves and removes, and the fixtures that the layout keeps clear of.
func (r Reader) readOrders(b *Brief) (err error) {
	var base *site.Course
	var toWorld geom.Motion
	if r.Recipe.Revise.From != "" {
		if base, err = r.Inputs.Base(); err != nil {
			return err
		}
		toWorld = base.Site.Frame().LayoutToWorld()
	}
	b.Orders = placing.Open(base, r.Recipe.Theme)
	if err := errors.Join(r.place(b.Orders, toWorld), r.takeAway(b.Orders), r.shift(b.Orders, toWorld), r.addBeds(b.Orders, base)); err != nil {
		return refusal.ForAnySeed(err)
	}
	for _, m := range r.mounds() {
		b.Orders.Ledger.Mounds = append(b.Orders.Ledger.Mounds, site.Mound{Outline: m.Outline.Moved(toWorld), Raise: m.Raise, Level: m.Level})
	}
	b.Orders.Name()
	b.Fixtures = fixturesOf(b.Orders, base == nil, toWorld.Inverse())
	return nil
}

// fixturesOf returns the ground that the layout keeps for the designer's things. That of a new course is generous.
func fixturesOf(o *placing.Orders, generous bool, toLayout geom.Motion) (all []layout.Fixture) {
	for _, t := range o.Things {
		for _, outline := range t.Claim(generous) {
			all = append(all, layout.Fixture{Name: t.ID(), Outline: outline.Moved(toLayout)})
		}
	}
	return all
}

func (r Reader) place(o *placing.Orders, toWorld geom.Motion) (faults error) {
	for i, p := range r.Recipe.Places {
		t, err := r.thingOf(o, i)
		if faults = errors.Join(faults, err); err == nil {
			o.Place(recipe.PlaceKey(i), t.At(toWorld.Apply(recipe.InLayout(p.At)), p.Turn()), p.Height != 0)
		}
	}
	return faults
}

func (r Reader) thingOf(o *placing.Orders, i int) (placing.Thing, error) {
	p, key := r.Recipe.Places[i], recipe.PlaceKey(i)+".model"
	if p.Model == "" {
		return p.Thing(r.Recipe.Theme)
	}
	m, err := r.Inputs.Model(p.Model)
	if err != nil {
		return placing.Thing{}, err
	}
	for _, warning := range m.Shape.Warnings {
		r.warn(key, "%s: %s", m.Shape.Path, warning)
	}
	t, err := o.Model(m, p.Height)
	if err != nil {
		return t, r.Blame(key, "%w", err)
	}
	return t, nil
}

func isHoleID(id string) bool {
	number, named := strings.CutPrefix(id, "hole_")
	return named && number != "" && strings.Trim(number, "0123456789") == ""
}

func (r Reader) takeAway(o *placing.Orders) (faults error) {
	for i, id := range r.Recipe.Revise.Remove {
		key := tomlbind.Item("revise.remove", i)
		if isHoleID(id) {
			faults = errors.Join(faults, r.Blame(key, "a hole is taken out by its number: write drop = [%s]", cmp.Or(strings.TrimLeft(id[len("hole_"):], "0"), "1")))
		} else if site.IsRetained(id) {
			faults = errors.Join(faults, r.Blame(key, staysListed, id))
		} else if !site.IsWater(id) && !slices.Contains(r.Recipe.Revise.Remove[:i], id) {
			if err := o.Remove(id); err != nil {
				faults = errors.Join(faults, r.Blame(key, "%w", err))
			}
		}
	}
	return faults
}

func (r Reader) shift(o *placing.Orders, toWorld geom.Motion) (faults error) {
	for i, s := range r.Recipe.Revise.Shifts {
		if isHoleID(s.ID) || site.IsWater(s.ID) {
			continue
		}
		key := tomlbind.Item("revise.shift", i)
		if site.IsRetained(s.ID) {
			faults = errors.Join(faults, r.Blame(key+".id", staysListed, s.ID))
			continue
		}
		err := o.Shift(key, s.ID, func(middle geom.Vec2) (to geom.Vec2, turn float64) {
			middle = toWorld.Inverse().Apply(middle)
			m := s.Motion(middle)
			return toWorld.Apply(m.Apply(middle)), m.Turn
		})
		if err != nil {
			faults = errors.Join(faults, r.Blame(key+".id", "%w", err))
		}
	}
	return faults
}

func (r Reader) addBeds(o *placing.Orders, base *site.Course) (faults error) {
	if base == nil {
		return nil
	}
	beds, keys := r.Recipe.Beds(base.Site.Frame().LayoutToWorld())
	for i, bed := range beds {
		if bed.Outline.Gap(base.Ground.Bounds().Polygon()) > 0 {
			faults = errors.Join(faults, r.Blame(keys[i], "lies off the land; draw it in the site's coordinates"))
		}
	}
	o.Ledger.Beds = append(o.Ledger.Beds, beds...)
	return faults
}

// followOrders tries the designer's things against what is known before the layout, once a brief has its slots. The
// landmarks among them then stand by themselves, and travel with no hole.
func (r Reader) followOrders(b *Brief) error {
	o := b.Orders
	o.Renumber(b.origins())
	if err := o.Try(r.courseSoFar(b), r.yetToChange(b), r.Blame); err != nil {
		return refusal.ForAnySeed(err)
	}
	lifted := b.liftLandmarks(func(id string) bool {
		return slices.Contains(o.Gone, id) || b.Base != nil && b.Base.Ledger.IsPlaced(id)
	})
	for _, t := range o.Things {
		if t.Landmark == nil {
			continue
		}
		l := *t.Landmark
		if own, ok := lifted[l.ID]; ok && t.Key == "" { // a new theme may have sized it
			own.Hole = l.Hole
			l = own
		} else if b.Base != nil {
			origin := b.Base.Site.Frame().OriginInLayout()
			l = l.Moved(geom.Motion{Shift: origin.Plan()}, origin.Y)
		}
		if l.Still = l.Still || r.still(); t.IsMill() {
			b.mills = append(b.mills, l)
		} else {
			b.Standing = append(b.Standing, l)
		}
	}
	return nil
}

// origins returns the number that each hole had in the base, or 0.
func (b *Brief) origins() []int { return lists.Map(b.Slots, func(s layout.Slot) int { return s.Was }) }

// liftLandmarks takes the landmarks of some ids out of a brief, and returns them as it had them.
func (b *Brief) liftLandmarks(picked func(id string) bool) map[string]site.Landmark {
	lifted := map[string]site.Landmark{}
	lift := func(l site.Landmark) bool {
		if picked(l.ID) {
			lifted[l.ID] = l
		}
		return picked(l.ID)
	}
	b.Standing, b.mills = slices.DeleteFunc(b.Standing, lift), slices.DeleteFunc(b.mills, lift)
	b.inherited = slices.DeleteFunc(slices.Clone(b.inherited), func(l site.Landmark) bool { return picked(l.ID) })
	for i, s := range b.Slots {
		if s.Landmark != nil && picked(s.Landmark.ID) {
			if b.Slots[i].Landmark = nil; s.Kept {
				lift(*s.Landmark)
			}
		}
	}
	return lifted
}

// courseSoFar returns what a brief's things are tried against: the base, or else the site and its ponds.
func (r Reader) courseSoFar(b *Brief) *site.Course {
	if b.Base == nil {
		ponds := lists.Map(r.handPonds(), func(shore geom.Polygon) site.Pond { return site.Pond{Shore: shore} })
		return &site.Course{Theme: r.Recipe.Theme, Site: site.Plot{Boundary: b.Boundary, KeepClear: b.KeepClear}, Retained: b.Retained, Ponds: ponds}
	}
	c := *b.Base
	if !b.Scope.Ground {
		c.Site.Boundary = b.Boundary.Moved(c.Site.Frame().LayoutToWorld())
		c.Retained = b.Retained.Shifted(c.Site.Frame().LayoutToWorld().Shift).Seated(c.Ground)
	}
	return &c
}

// yetToChange returns a test of whether a revision may move or remake a feature of its base.
func (r Reader) yetToChange(b *Brief) func(*site.Feature) bool {
	if b.Base == nil {
		return func(*site.Feature) bool { return false }
	}
	leaving := map[string]bool{}
	for _, h := range b.Base.Holes {
		i := slices.Index(b.origins(), h.Number)
		if i >= 0 && b.Slots[i].Kept && !r.pinned(i+1) {
			continue
		}
		leaving[site.HoleID(h.Number)] = true
		for _, l := range b.Base.Landmarks {
			leaving[l.ID] = leaving[l.ID] || l.Hole == h.Number && !b.Base.Ledger.IsPlaced(l.ID)
		}
	}
	own := r.Recipe.Revise
	was, now := r.Inputs.Settings()
	relaid := len(leaving) > 0 || len(b.Slots) != len(b.Base.Holes) || !b.Scope.Ground
	flooded := !b.Scope.Ground || len(own.Shapes) > 0 || !alike(was.Ponds, now.Ponds) || !alike(was.Streams, now.Streams)
	return func(f *site.Feature) bool {
		switch {
		case f.Use == site.Water:
			return flooded || slices.Contains(own.Remove, f.ID) || slices.ContainsFunc(own.Shifts, func(s recipe.Shift) bool { return s.ID == f.ID })
		case f.Kind == site.PavingKind || f.Kind == site.WallKind || f.Kind == site.FenceKind:
			return relaid
		}
		return leaving[f.ID] || f.Kind == site.KeepClearKind && !b.Scope.Ground
	}
}

// bankMills moves each mill that a new course places to the nearest bank, once the streams have their courses.
func (r Reader) bankMills(b *Brief) error {
	for _, t := range b.Orders.Things {
		i := slices.IndexFunc(b.mills, func(l site.Landmark) bool { return l.ID == t.ID() })
		if i < 0 || b.Base != nil {
			continue
		}
		mill, ok := placing.OnBank(b.mills[i], b.Streams)
		if !ok {
			return r.Blame(t.Key, "%w; draw one with [[stream]]", placing.ErrNoBank)
		}
		b.mills = slices.Clone(b.mills)
		b.mills[i] = mill
	}
	return nil
}

// Change returns what a revision that keeps its ground has changed in a graded course, and nil for any other brief.
// Any props that the course has by then count as changed.
func (r Reader) Change(b *Brief, c *site.Course) *revision.Change {
	if !b.Scope.Ground {
		return nil
	}
	areas := b.Orders.Outlines()
	for _, g := range r.Recipe.Revise.Ground {
		areas = append(areas, recipe.Area{Outline: g.Outline, Centre: g.Centre, Radius: g.Radius}.Polygon().Moved(c.Site.Frame().LayoutToWorld()))
	}
	for _, p := range c.Props {
		areas = append(areas, p.Feature(c.Ledger).Outline)
	}
	change := revision.Compare(b.Base, c, areas...)
	change.Was, change.Lifted = b.origins(), b.Orders.Gone
	return change
}

// Identified returns a furnished and planted course with its ids.
func (b *Brief) Identified(c site.Course) site.Course {
	if b.Base != nil && !b.Scope.Ground {
		c = revision.WithWaterRecognised(c, b.Base)
	}
	if b.Base != nil {
		c = revision.Recognised(c, b.Base, b.origins(), b.Orders.Gone)
	}
	return c.After(b.Base)
}

// ReviewOrders warns of what is not as the designer wanted it, given the notes of the placing and the beds that are bare.
func (r Reader) ReviewOrders(c site.Course, notes []string, bare []int) {
	for _, note := range notes {
		r.warn("", "%s", note)
	}
	_, keys := r.Recipe.Beds(geom.Motion{})
	for _, i := range bare {
		if i -= len(c.Ledger.Beds) - len(keys); i >= 0 {
			r.warn(keys[i], "no plant has room there; name smaller species, or draw the area farther from the holes and the walkways")
		}
	}
}
