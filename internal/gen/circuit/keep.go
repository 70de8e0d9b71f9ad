package circuit

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
)

// A local revision copies what it leaves alone from its base, since a trip through the layout's coordinates
// may change a last digit.

// keptHole returns the hole of a slot that is kept, and its bypasses.
func (b builder) keptHole(i int) (h site.Hole, bypasses []site.Walkway) {
	s := b.Slots[i]
	h = *cmp.Or(s.Altered, &b.Base.Holes[s.Was-1])
	if h.Draft != nil && (h.Name != s.Hole.Name || h.Par != s.Hole.Par) {
		h.Draft = new(*h.Draft)
		if h.Draft.Name = s.Hole.Name; h.Par != s.Hole.Par {
			h.Draft.Par = 0 // which marks the par as the designer's
		}
	}
	h.Number, h.Name, h.Par = i+1, s.Hole.Name, s.Hole.Par
	for _, w := range b.Base.Bypasses {
		if w.From == s.Was {
			w.From, w.To = h.Number, h.Number
			bypasses = append(bypasses, w)
		}
	}
	return h, bypasses
}

// keptWay returns the walkway of a link, which is kept with its two stops.
func (b builder) keptWay(link int) site.Walkway {
	w, _ := b.WayInBase(link)
	w.From, w.To = b.Ends(link)
	return w
}

// keptLandmark returns the base's own landmark in place of one that stands where it did, and reports whether there is one.
func (b builder) keptLandmark(l site.Landmark) (site.Landmark, bool) {
	const same = 0.001 // m, and radians
	for _, old := range b.Base.Landmarks {
		still := l
		still.Position, still.Heading = old.Position, old.Heading
		if old.Position.Dist(l.Position) < same && math.Abs(math.Remainder(old.Heading-l.Heading, 2*math.Pi)) < same && revision.SameLandmark(old, still) {
			return still, true
		}
	}
	return l, false
}

// inBaseOrder sorts landmarks as the base lists them, with new ones last.
func (b builder) inBaseOrder(all []site.Landmark) {
	rank := func(l site.Landmark) int {
		if i := slices.IndexFunc(b.Base.Landmarks, func(old site.Landmark) bool { return old.ID == l.ID }); i >= 0 {
			return i
		}
		return len(b.Base.Landmarks)
	}
	slices.SortStableFunc(all, func(a, c site.Landmark) int { return rank(a) - rank(c) })
}
