package brief

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// restyledLandmarks returns a course's landmarks at the sizes that they have in the recipe's theme, wherever there
// is room, with the theme's modelled kinds in the places of those that it does not list. It returns nil if none changes.
func (r Reader) restyledLandmarks(c site.Course) (all []site.Landmark, replaced map[string]bool) {
	t, before := r.Recipe.Theme, c.Landmarks
	c.Landmarks, replaced = slices.Clone(before), map[string]bool{}
	for i, l := range c.Landmarks {
		if kind, err := t.Landmark(l.Kind); err == nil && (kind.ModelHeights != nil || l.Overhang > 0) {
			c.Landmarks[i], _ = inPlaceOf(c, l, kind)
		}
	}
	listed := r.Recipe.LandmarkKinds()
	if len(listed) == 0 {
		listed = slices.Concat(t.Landmarks.Own, t.Landmarks.Shared)
	}
	for _, name := range listed {
		kind, _ := t.Landmark(name)
		if kind.ModelHeights == nil || kind.Needs == landmark.Stream || hasKind(c, name) {
			continue
		}
		if i, l, ok := r.replacing(c, kind, listed); ok {
			replaced[c.Landmarks[i].ID], c.Landmarks[i] = true, firstOfItsKind(c, l)
		} else if l, ok := r.adding(c, kind); ok {
			c.Landmarks = append(c.Landmarks, firstOfItsKind(c, l))
		}
	}
	if slices.Equal(c.Landmarks, before) {
		return nil, nil
	}
	return c.Landmarks, replaced
}

// firstOfItsKind gives a landmark an id that no earlier one of a course has had.
func firstOfItsKind(c site.Course, l site.Landmark) site.Landmark {
	l.ID = ""
	return site.Course{Landmarks: []site.Landmark{l}}.After(&c).Landmarks[0]
}

func hasKind(c site.Course, kinds ...string) bool {
	return slices.ContainsFunc(c.Landmarks, func(l site.Landmark) bool { return slices.Contains(kinds, l.Kind) })
}

// replacing finds the last landmark that is neither listed nor modelled, and whose place can take a kind.
func (r Reader) replacing(c site.Course, kind landmark.Kind, listed []string) (index int, l site.Landmark, ok bool) {
	for i, old := range slices.Backward(c.Landmarks) {
		if slices.Contains(listed, old.Kind) || c.Ledger.IsPlaced(old.ID) || r.Recipe.Theme.Models(old.Kind) != nil || old.Entry().Needs == landmark.Stream {
			continue
		}
		if l, ok = inPlaceOf(c, old, kind); ok {
			return i, l, true
		}
	}
	return 0, l, false
}

// adding stands one of the theme's own kinds by the last hole that has room, if the course has none of those.
func (r Reader) adding(c site.Course, kind landmark.Kind) (site.Landmark, bool) {
	own, most := r.Recipe.Theme.Landmarks.Own, *cmp.Or(r.Recipe.Landmarks.Count, new(len(c.Holes)))
	if !slices.Contains(own, kind.Name) || hasKind(c, own...) || len(c.Landmarks) >= most {
		return site.Landmark{}, false
	}
	for _, h := range slices.Backward(c.Holes) {
		if slices.ContainsFunc(c.Landmarks, func(l site.Landmark) bool { return l.Hole == h.Number }) {
			continue
		}
		l := ofKind(site.Landmark{Hole: h.Number, Still: r.still()}, kind)
		if l, ok := besideItsHole(c, l, roomOn(c, l.ID, l.Hole, false)); ok {
			return l, true
		}
	}
	return site.Landmark{}, false
}

// ofKind returns a landmark with the measurements of a kind. If that is another kind, it is the course's first of it.
func ofKind(l site.Landmark, kind landmark.Kind) site.Landmark {
	sized := site.NewLandmark(kind, l.Through)
	if kind.ModelHeights != nil {
		sized.Height = kind.ModelHeights[l.Variant%len(kind.ModelHeights)]
	}
	if l.Kind != kind.Name {
		l.ID = site.Course{Landmarks: []site.Landmark{sized}}.WithIDs().Landmarks[0].ID
	}
	l.Kind, l.Height, l.Size, l.Overhang = sized.Kind, sized.Height, sized.Size, sized.Overhang
	return l
}

// inPlaceOf returns a landmark of some kind that stands where another did, or else by the same hole. If there
// is no room, it returns the old one.
func inPlaceOf(c site.Course, old site.Landmark, kind landmark.Kind) (site.Landmark, bool) {
	l, room := ofKind(old, kind), roomOn(c, old.ID, old.Hole, false)
	switch {
	case old.Through:
		if kind.ModelHeights != nil { // the hole was drawn for the old walls, so a smaller model stands within them
			l.Size = [2]float64{max(l.Size[0], old.Size[0]), max(l.Size[1], old.Size[1])}
		}
		sameSails := (l.Kind == landmark.Windmill) == (old.Kind == landmark.Windmill)
		if !kind.Passable || !sameSails || !landmarks.Suits(l, c.Holes[l.Hole-1].Hole) {
			return old, false
		}
	case kind.Needs == landmark.Stream: // its wheel stays over the water
		l.Position = old.Place().Apply(geom.Vec2{X: (old.Size[0] - l.Size[0]) / 2}).At(old.Position.Y)
	}
	if room.holds(l.Grounds(), old.Grounds(), dimension.EdgeClearance) {
		return l, true
	}
	if !old.Through && old.Hole > 0 && kind.Needs != landmark.Stream {
		if l, ok := besideItsHole(c, l, room); ok {
			return l, true
		}
	}
	return old, false
}

// besideItsHole finds a landmark a new place, on ground that is about level with its hole.
func besideItsHole(c site.Course, l site.Landmark, room room) (site.Landmark, bool) {
	const steepest = 1.5 // m over or under the cup
	h := c.Holes[l.Hole-1]
	l, _, ok := landmarks.Beside(h.Hole, len(h.Kerbs) > 0, l, func(grounds []geom.Polygon) bool {
		return nearLevel(c, grounds, h.Cup.Y, steepest) && room.holds(grounds, nil, dimension.EdgeClearance)
	})
	l.Position.Y = c.Ground.At(l.Position.Plan()) + dimension.BedDepth
	return l, ok
}

// reviewRestyle warns of each landmark of a revised course whose kind is gone with its theme.
func (r Reader) reviewRestyle(b *Brief, c site.Course) {
	t := r.Recipe.Theme
	for _, old := range b.Base.Landmarks {
		i := slices.IndexFunc(c.Landmarks, func(l site.Landmark) bool { return l.Hole == old.Hole && !hasID(*b.Base, l.ID) })
		switch {
		case r.restyle.replaced[old.ID] && i >= 0:
			r.warn("", "%s takes the place of %s, %s, which the theme does not list", c.Landmarks[i].Name(), old.Name(), old.ID)
		case !slices.Contains(t.LandmarkNames(), old.Kind):
			r.warn("", "%s, %s, is left out, as the theme has no model of it", old.Name(), old.ID)
		}
	}
}
