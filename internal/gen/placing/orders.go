package placing

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// An Order is a thing that the designer wants at a place.
type Order struct {
	Thing
	Key string // of the recipe; empty if it stands there from before
}

// Orders are all that the designer has settled by hand, in this revision and before it. Places are in the world of
// the base, or for a new course in the layout's coordinates.
type Orders struct {
	Things []Order
	// Gone holds the ids of what the base has, and no longer stands where it did.
	Gone []string
	// Ledger is the base's, with what is removed, cleared and replanted now.
	Ledger site.Ledger
	// Notes say what could not stay as the designer left it.
	Notes []string

	base  *site.Course // empty for a new course
	theme *theme.Theme
}

// Open returns the orders that a course in some theme inherits from its base, which may be nil.
func Open(base *site.Course, t *theme.Theme) *Orders {
	if base == nil {
		base = &site.Course{Theme: t}
	}
	o := &Orders{base: base, theme: t, Ledger: base.Ledger.Shifted(geom.Vec2{})}
	for _, id := range base.Ledger.Placed {
		if thing, ok := Find(base, id); ok {
			if thing, ok = o.rethemed(thing); ok {
				o.Things = append(o.Things, Order{Thing: thing})
			}
		}
	}
	return o
}

// rethemed returns a thing of the base as the theme can have it, which only an artist's own kind may not be.
func (o *Orders) rethemed(t Thing) (_ Thing, ok bool) {
	t = t.copied()
	if t.theme = o.theme; t.Plant == nil {
		return t, t.Landmark == nil || slices.Contains(o.theme.LandmarkNames(), t.Kind())
	}
	species, known := o.theme.Plant(t.Kind())
	if !known {
		species = planting.CommonestSpecies(o.theme, t.Plant.Layer)
		o.Notes = append(o.Notes, fmt.Sprintf("the theme has no %s, so a plant of the species %s takes the place of %s", t.Kind(), species.Name, t.ID()))
		o.Gone, t.Plant.ID, t.Plant.Variant = append(o.Gone, t.ID()), "", 0
	}
	t.Plant.Layer, t.Plant.Species = species.Layer, species.Name
	return t, true
}

// find returns a plant, a prop or a landmark of the base.
func (o *Orders) find(id string) (Thing, error) {
	if t, ok := Find(o.base, id); ok {
		return t, nil
	}
	ids := o.base.IDs()
	switch stem, _, _ := strings.Cut(id, "_"); {
	case slices.Contains(ids, id):
		return Thing{}, fmt.Errorf("%s holds up the ground, and goes only if that is raised or lowered with [[revise.ground]]", id)
	case stem == "walkway" || stem == "bypass":
		return Thing{}, errors.New("a walkway follows from the holes that it joins; move one of those")
	case o.base.OnceHad(id):
		return Thing{}, fmt.Errorf("%s is no longer on the course, as an earlier revision took it away", id)
	}
	for _, h := range o.base.Holes {
		ids = append(ids, site.HoleID(h.Number))
	}
	nearest, likely := spelling.Nearest(id, ids)
	if i := slices.IndexFunc(ids, func(known string) bool { return unpadded(known) == unpadded(id) }); i >= 0 {
		nearest, likely = ids[i], true
	}
	if likely {
		return Thing{}, fmt.Errorf("nothing on the course has the id %.60q; did you mean %s?", id, nearest)
	}
	return Thing{}, fmt.Errorf("nothing on the course has the id %.60q; an id is the name of a node, such as %s, and the viewer shows it", id, ids[0])
}

// unpadded returns an id without the zeros that lead its number.
func unpadded(id string) string {
	number := strings.LastIndex(id, "_") + 1
	return id[:number] + strings.TrimLeft(id[number:], "0")
}

// take lifts a thing of the base from its place.
func (o *Orders) take(t Thing) {
	o.Things = slices.DeleteFunc(o.Things, func(old Order) bool { return old.ID() == t.ID() })
	o.Gone = append(o.Gone, t.ID())
}

// Remove takes away a plant, a prop or a landmark for good. One that the designer has removed already stays so.
func (o *Orders) Remove(id string) error {
	t, err := o.find(id)
	_, stands := Find(o.base, id)
	if !stands && slices.ContainsFunc(o.Ledger.Removed, func(r site.Removal) bool { return r.ID == id }) {
		return nil
	} else if err != nil {
		return err
	}
	o.take(t)
	o.Ledger.Removed = append(o.Ledger.Removed, t.removal())
	return nil
}

// Shift moves a thing, to the place and by the turn that a function gives for its middle. It keeps its id, and from now on counts as placed.
func (o *Orders) Shift(key, id string, move func(middle geom.Vec2) (to geom.Vec2, turn float64)) error {
	t, err := o.find(id)
	if err = cmp.Or(err, t.Fixed()); err != nil {
		return err
	}
	o.take(t)
	if left := t.removal(); !o.base.Ledger.IsPlaced(id) { // or a reroll would put another where it stood
		left.Hole = 0
		o.Ledger.Removed = append(o.Ledger.Removed, left)
	}
	to, turn := move(t.Middle())
	t, ok := o.rethemed(t.At(to, t.Heading()+turn))
	if !ok {
		return fmt.Errorf("the theme has no model of %s", id)
	}
	o.Things = append(o.Things, Order{t, key})
	return nil
}

// Place adds a new thing. If one of its kind was placed there before, this is that one: a recipe that is run on its
// own result adds nothing.
func (o *Orders) Place(key string, t Thing, ownHeight bool) {
	const sameSpot = 0.01 // m
	reach := sameSpot
	if t.IsMill() {
		reach = BankReach
	}
	i := slices.IndexFunc(o.Things, func(old Order) bool {
		return old.Key == "" && old.Kind() == t.Kind() && old.Middle().Dist(t.Middle()) < reach
	})
	if i < 0 {
		o.Things = append(o.Things, Order{t, key})
		return
	}
	old := o.Things[i].Thing
	if resized := ownHeight && *t.fields().height != *old.fields().height; !resized {
		if t = old.At(old.Middle(), t.Heading()); t.Heading() == old.Heading() || t.IsMill() {
			return
		}
	}
	t = t.copied()
	*t.fields().id = old.ID()
	o.take(old)
	o.Things = append(o.Things, Order{t, key})
}

// Model returns a new thing of an artist's file, and gives that a kind if the course has not had it.
func (o *Orders) Model(m site.Model, height float64) (Thing, error) {
	if i := slices.IndexFunc(o.Ledger.Models, func(known site.Model) bool { return known.File == m.File }); i >= 0 {
		return newModel(o.theme, o.Ledger.Models[i], height)
	}
	m.Kind = ModelKind(o.theme, m.File, o.Ledger.Models)
	o.Ledger.Models = append(o.Ledger.Models, m)
	return newModel(o.theme, m, height)
}

// Renumber gives the holes their new numbers. was holds the number that each had in the base, or 0.
func (o *Orders) Renumber(was []int) {
	now := func(hole int) int {
		if hole == 0 {
			return 0
		}
		return 1 + slices.Index(was, hole)
	}
	for i := range o.Ledger.Removed {
		o.Ledger.Removed[i].Hole = now(o.Ledger.Removed[i].Hole)
	}
	var kept []Order
	for _, t := range o.Things {
		switch t.Thing = t.copied(); {
		case t.Landmark != nil:
			t.Landmark.Hole = now(t.Landmark.Hole)
		case t.isProp(prop.Sign) && t.Prop.Hole > 0:
			if t.Prop.Hole = now(t.Prop.Hole); t.Prop.Hole == 0 {
				o.Notes = append(o.Notes, fmt.Sprintf("%s, which was placed by hand, goes with its hole", t.ID()))
				continue
			}
		}
		kept = append(kept, t)
	}
	o.Things = kept
}

// Name gives an id to each new thing.
func (o *Orders) Name() {
	if !slices.ContainsFunc(o.Things, func(t Order) bool { return t.ID() == "" }) {
		return
	}
	var all site.Course
	for _, t := range o.Things {
		t.addTo(&all)
	}
	all = all.After(o.base)
	for _, t := range o.Things { // each is a copy of its own
		switch {
		case t.Prop != nil:
			t.Prop.ID, all.Props = all.Props[0].ID, all.Props[1:]
		case t.Landmark != nil:
			t.Landmark.ID, all.Landmarks = all.Landmarks[0].ID, all.Landmarks[1:]
		default:
			t.Plant.ID, all.Plants = all.Plants[0].ID, all.Plants[1:]
		}
	}
}

func (t Thing) addTo(c *site.Course) {
	switch {
	case t.Prop != nil:
		c.Props = append(c.Props, *t.Prop)
	case t.Landmark != nil:
		c.Landmarks = append(c.Landmarks, *t.Landmark)
	default:
		c.Plants = append(c.Plants, *t.Plant)
	}
}

// Outlines returns those of what is placed or shifted now.
func (o *Orders) Outlines() (all []geom.Polygon) {
	for _, t := range o.Things {
		if t.Key != "" {
			all = append(all, t.Outline())
		}
	}
	return all
}
