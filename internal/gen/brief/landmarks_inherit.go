package brief

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// renumbered returns some landmarks of a revision's base with the new numbers of their holes. That of a dropped
// hole goes with it, unless it stands by a stream.
func (b *Brief) renumbered(all []site.Landmark) (kept []site.Landmark) {
	for _, l := range all {
		if l.Hole > 0 {
			if l.Hole = b.slotOf(l.Hole) + 1; l.Hole == 0 && l.Entry().Needs != landmark.Stream {
				continue
			}
		}
		kept = append(kept, l)
	}
	return kept
}

// allowed returns those of a revision's landmarks that its recipe lets it keep. One that a slot names always stays.
func (r Reader) allowed(all []site.Landmark, wishes []holeWish) []site.Landmark {
	named := func(l site.Landmark) bool { return l.Hole > 0 && wishes[l.Hole-1].landmark == l.Kind }
	kinds := r.Recipe.LandmarkKinds()
	all = slices.DeleteFunc(all, func(l site.Landmark) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, l.Kind) && !named(l) || !slices.Contains(r.Recipe.Theme.LandmarkNames(), l.Kind)
	})
	slices.SortStableFunc(all, func(a, b site.Landmark) int { return a.Hole - b.Hole })
	surplus := len(all) - *cmp.Or(r.Recipe.Landmarks.Count, new(len(all)))
	return slices.DeleteFunc(all, func(l site.Landmark) bool {
		if named(l) {
			return false
		}
		surplus--
		return surplus >= 0
	})
}

// inherit gives a revision the landmarks of its course, as far as the recipe allows them. Each travels with
// its hole, and that of a hole which is replaced finds a new place beside it.
func (r Reader) inherit(b *Brief, wishes []holeWish) {
	origin, all := b.Base.Site.Frame().OriginInLayout(), b.Base.Landmarks
	if r.restyle.landmarks != nil {
		all = r.restyle.landmarks
	}
	b.inherited = r.allowed(b.renumbered(all), wishes)
	b.namesakes = slices.DeleteFunc(b.renumbered(b.Base.Landmarks), func(l site.Landmark) bool {
		return l.Hole == 0 || b.Slots[l.Hole-1].Draft == nil // its hole is the designer's own
	})
	b.modelled = slices.DeleteFunc(b.renumbered(b.Base.Landmarks), func(l site.Landmark) bool { return !l.Through || b.Slots[l.Hole-1].Remade })
	r.rebuildReplacements(b, wishes)
	for _, l := range b.inherited {
		l = l.Moved(geom.Motion{Shift: origin.Plan()}, origin.Y)
		if r.Recipe.Holes.Moving != nil {
			l.Still = r.still()
		}
		switch {
		case l.Entry().Needs == landmark.Stream:
			b.mills = append(b.mills, l)
		case l.Hole > 0 && b.Slots[l.Hole-1].Remade && b.Slots[l.Hole-1].Landmark != nil && b.Slots[l.Hole-1].Landmark.Through:
			if own := b.Slots[l.Hole-1].Landmark; own.Kind == l.Kind {
				own.ID, own.Variant, own.Still = l.ID, l.Variant, l.Still
			}
		case l.Hole == 0 || b.Slots[l.Hole-1].Landmark != nil:
			b.Standing = append(b.Standing, l)
		default:
			r.inheritWithHole(b, l)
		}
	}
}

func (r Reader) inheritWithHole(b *Brief, l site.Landmark) {
	s := &b.Slots[l.Hole-1]
	if s.Remade && s.InPlace && s.Shift == nil && !l.Through && footprint.Gap(l.Grounds(), holeshape.Outline(s.Hole), swingRoom) >= swingRoom {
		b.Standing = append(b.Standing, l)
		return
	}
	if s.Remade && l.Through {
		l = besideVersion(l)
	}
	if !s.Kept && !l.Through {
		if r.restraint == noLandmarks {
			return
		}
		b.optional = true
	}
	s.Landmark = &l
}

// swingRoom is the least room in metres between a hole and its landmark's grounds, in which a putter is swung.
const swingRoom = 0.4
