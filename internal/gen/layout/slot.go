package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// A Slot is a hole in the playing order, in coordinates of its own.
type Slot struct {
	Hole        hole.Hole
	Drafted     bool           // it was generated, and takes its heights from the ground
	OwnPar      bool           // the recipe sets its par, which a playtest must not change
	Draft       *hole.Hole     // of a hole that a revision keeps as it was fitted
	Line        []geom.Vec3    // of play, if it is known already
	Landmark    *site.Landmark // that travels with it
	ByStream    bool           // it should lie near a stream, for its water mill
	Accessible  bool           // it must be playable from a wheelchair
	Access      walkway.Access
	Level       *float64 // of its lowest point, if that is fixed
	LevelPinned bool     // by the recipe, so that it stays even if the land changes

	// What a revision does with it.
	Was     int          // its number in the base, or 0 if it is new
	Takes   int          // the number of the base's hole whose place it has, which is Was unless it is swapped
	Kept    bool         // it stays as it is, in its old place
	Altered *site.Hole   // what it is in the base's world, if it is kept with other obstacles
	Moves   bool         // it is wanted out of that place
	Shift   *geom.Motion // takes it exactly where the designer wants it
	Remade  bool         // it has another hole, which should stand where the old one stood
	InPlace bool         // that hole is in the layout's coordinates already, where it should stand
	Nudged  bool         // it was to be kept, and has had to make room for another

	mooring
	doors doorChoice // an inherited hole gets them only once a walkway needs one
}

// SlotsOf returns the holes of a course as slots that keep them, in the layout's coordinates.
func SlotsOf(c *site.Course) []Slot {
	origin := c.Site.Frame().OriginInLayout()
	out := geom.Motion{Shift: origin.Plan()}
	return lists.Map(c.Holes, func(h site.Hole) Slot {
		h = h.Closed() // it is open to a stream only while it stays by that
		s := Slot{Hole: h.Moved(out, origin.Y), Line: lists.Map(h.Line, origin.Add), Kept: true, Was: h.Number, Takes: h.Number}
		if draftMatches(h) {
			s.Draft = new(h.Draft.Moved(out, origin.Y))
		}
		return s
	})
}

// draftMatches reports whether a hole has a draft, and has not been moved or reshaped by hand since.
func draftMatches(h site.Hole) bool {
	const sameSpot, sameArea = 0.002, 0.01 // m; m²
	area := func(h hole.Hole) (sum float64) {
		for _, part := range holeshape.Outline(h) {
			sum += part.Area()
		}
		return sum
	}
	return h.Draft != nil && h.Draft.Tee.Dist(h.Tee) < sameSpot && h.Draft.Cup.Plan().Dist(h.Cup.Plan()) < sameSpot &&
		len(h.Draft.Objects) == len(h.Objects) && math.Abs(area(*h.Draft)-area(h.Hole)) < sameArea
}

// Remake gives the slot of a revision another hole.
func (s *Slot) Remake(h hole.Hole) {
	*s = Slot{Hole: h, Was: s.Was, Takes: s.Takes, Moves: s.Moves, Shift: s.Shift, Remade: true}
}

// Inherited reports whether the slot has a hole of a revision's base, as it was built there.
func (s *Slot) Inherited() bool { return s.Was > 0 && !s.Remade && !s.Drafted }

// BypassesIn returns the ways that lead round the slot's hole in a revision's base, in the layout's coordinates.
func (s *Slot) BypassesIn(base *site.Course) []site.Walkway {
	origin := base.Site.Frame().OriginInLayout()
	own := slices.DeleteFunc(slices.Clone(base.Bypasses), func(w site.Walkway) bool { return w.From != s.Was })
	return site.MovedWays(own, geom.Motion{Shift: origin.Plan()}, origin.Y)
}

// Redraft takes a hole that moves back to its draft, to be fitted to its new place. Its tee stays as it is.
func (s *Slot) Redraft() {
	was := *s
	s.Hole, s.Draft, s.Line, s.Drafted, s.OwnPar = *was.Draft, nil, nil, true, was.Draft.Par == 0
	s.Hole.Name, s.Hole.Par = was.Hole.Name, cmp.Or(was.Draft.Par, was.Hole.Par)
	s.Access, s.doors = walkway.SurveyAs(s.Hole, s.Landmark, s.Accessible), usualDoors
	if s.Access.Piece.Pin = was.Access.Piece.Pin; was.Level != nil {
		s.Level = new(*was.Level + s.Access.Base - was.Access.Base)
	}
}

// Strayed returns how far the tee or the cup of a slot is from where a revision wanted it, if it stands in some place.
func (s *Slot) Strayed(place geom.Motion) float64 {
	tee, cup := s.Hole.Tee.Plan(), s.Hole.Cup.Plan()
	return max(place.Apply(tee).Dist(s.wanted.Apply(tee)), place.Apply(cup).Dist(s.wanted.Apply(cup)))
}
