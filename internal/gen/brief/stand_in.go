package brief

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
)

// recognise returns the landmark that the hole with some number has stand-ins for. Its slot may name a kind.
func (r Reader) recognise(h hole.Hole, number int, named string) (site.Landmark, bool) {
	l, ok := landmarks.Options{Theme: r.Recipe.Theme.Landmarks, Catalogue: r.Recipe.Theme.LandmarkKinds(), Kinds: r.Recipe.LandmarkKinds()}.Recognise(h, named)
	l.Hole = number
	return l, ok
}

// modelled returns the landmarks that the given holes of a running order have stand-ins for.
func (r Reader) modelled(order []Entry) (all []site.Landmark) {
	for i, e := range order {
		if e.Given == nil {
			continue
		}
		if l, ok := r.recognise(*e.Given, i+1, r.Recipe.LandmarkName(e.slot.Landmark)); ok {
			all = append(all, l)
		}
	}
	return all
}

// mayRebuild reports whether a landmark that no slot names is of a kind that is allowed, and need not give way.
func (r Reader) mayRebuild(l site.Landmark) bool {
	kinds := r.Recipe.LandmarkKinds()
	return r.restraint < noLandmarks && (len(kinds) == 0 || slices.Contains(kinds, l.Kind))
}

// rebuilt returns those of the modelled landmarks that are to be built. They take little more ground than
// their stand-ins, so only the recipe's own count limits them, and then the earliest are left out.
func (r Reader) rebuilt(order []Entry, modelled []site.Landmark) (all []site.Landmark) {
	left := *cmp.Or(r.Recipe.Landmarks.Count, new(len(order)))
	for _, e := range order {
		if named := r.Recipe.LandmarkName(e.slot.Landmark); named != "" && named != recipe.NoLandmark {
			left--
		}
	}
	for _, l := range slices.Backward(modelled) {
		switch named := r.Recipe.LandmarkName(order[l.Hole-1].slot.Landmark); {
		case named == l.Kind:
			all = append(all, l)
		case named == "" && left > 0 && r.mayRebuild(l):
			all = append(all, l)
			left--
		}
	}
	return all
}

// rebuildReplacements gives the holes that a revision puts in the landmarks that they have stand-ins for. Each
// takes the place of any that the old hole had.
func (r Reader) rebuildReplacements(b *Brief, wishes []holeWish) {
	count := len(b.inherited)
	for i := range b.Slots {
		s, old, named := &b.Slots[i], site.Landmark{}, wishes[i].landmark
		if !s.Remade {
			continue
		}
		if k := slices.IndexFunc(b.inherited, func(l site.Landmark) bool { return l.Hole == i+1 }); k >= 0 {
			old = b.inherited[k]
		}
		l, ok := r.recognise(s.Hole, i+1, cmp.Or(named, old.Kind))
		if !ok {
			continue
		}
		b.modelled = append(b.modelled, l)
		limit := r.Recipe.Landmarks.Count
		if named != l.Kind && (named != "" || !r.mayRebuild(l) || old.Kind == "" && limit != nil && count >= *limit) {
			continue
		}
		if old.Kind == "" {
			count++
		}
		l.Still = r.still()
		s.Landmark, b.optional = &l, b.optional || named == ""
	}
}
