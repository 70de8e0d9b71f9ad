package brief

import (
	"slices"

	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
)

// admit readies a hole of the base that a revision brings in among the accessible ones. It stays as it is if kerbs are
// all that it needs. Otherwise a generated hole is to be drawn again, and the designer's own is surveyed for a path alongside.
func (r Reader) admit(b *Brief, i int, w *holeWish) {
	s := &b.Slots[i]
	if !r.accessible(i) || !s.Inherited() || s.Was <= b.Base.Accessible {
		return
	}
	bypassed := slices.ContainsFunc(b.Base.Bypasses, func(w site.Walkway) bool { return w.From == s.Was })
	if !bypassed && len(b.Base.Holes[s.Was-1].StreamTiles) == 0 {
		last := i+1 == r.Recipe.Accessible && i+1 < len(b.Slots)
		if a := walkway.SurveyGreen(s.Hole); a.Fault == nil && (!last || a.LeftByTwo()) {
			return
		}
	}
	if s.Draft == nil {
		inPlace := s.Takes == s.Was && !s.Moves || s.Shift != nil
		s.Remake(s.Hole)
		s.InPlace = inPlace
		return
	}
	if w.admitted = true; holegen.CheckAccessible(b.familyOf(i)) != nil {
		b.families[i] = nil
	}
}

// redrawAccessible gives a slot an accessible hole in place of the generated one that it has.
func (m *remaker) redrawAccessible(i int, w holeWish) error {
	was := m.b.Slots[i].Was
	if !m.redraw(i, w, nil, true) {
		return m.Blame("accessible", "hole %d comes among the accessible holes, and no accessible hole was found for its place; "+
			"give its slot another family, or set accessible to %d", was, i)
	}
	m.b.lacks("accessible", "hole %d is drawn again as the accessible hole %d, since it could not be played from a wheelchair", was, i+1)
	return nil
}
