package brief

import (
	"slices"

	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// WantsView reports whether a landmark should be seen from a course's gate. A lone one stands at the last
// hole, wherever that is, and a revision's stand where they did.
func (b *Brief) WantsView(c site.Course) bool { return len(c.Landmarks) > 1 && b.Base == nil }

// ReviewLandmarks warns of the landmarks that a recipe asked for or a revised course had, and that a
// finished course lacks.
func (r Reader) ReviewLandmarks(b *Brief, c site.Course) {
	if b.WantsView(c) && c.Audit.SeenFromGate == "" {
		r.warn("", "no landmark can be seen from the gate; another seeds.layout may bring one into view")
	}
	for _, l := range b.named {
		if !hasLandmark(c, l) {
			r.warn("", "hole %d goes without %s that its slot names, as %s", l.Hole, l.Name(), r.whyLeftOut(l, c))
		} else if !l.Through && l.Entry().Passable && b.Slots[l.Hole-1].Drafted {
			r.warn("", "hole %d is not played through %s that its slot names, which stands beside it, as %s", l.Hole, l.Name(), r.whyNoSails(l.Hole))
		}
	}
	for _, l := range b.modelled {
		if !c.PlayedThrough(l.Hole) {
			r.warn("", "hole %d keeps a plain model of %s that it is played through, since that is left out and the hole is not altered", l.Hole, l.Name())
		}
	}
	for _, l := range b.inherited {
		if !hasID(c, l.ID) {
			r.warn("", "%s, %s, is left out, as %s", l.Name(), l.ID, r.whyLeftOut(l, c))
		}
	}
	if wanted := r.Recipe.Landmarks.Count; wanted != nil && len(c.Landmarks) < *wanted && b.Base == nil {
		r.warn("landmarks.count", "the course has %d of the %d: a larger site, more holes or more landmarks.kinds would make more", len(c.Landmarks), *wanted)
	}
}

// hasLandmark reports whether a course has one of a landmark's kind at its hole.
func hasLandmark(c site.Course, l site.Landmark) bool {
	return slices.ContainsFunc(c.Landmarks, func(built site.Landmark) bool { return built.Hole == l.Hole && built.Kind == l.Kind })
}

func (r Reader) whyLeftOut(l site.Landmark, c site.Course) string {
	streams, remedy := r.Recipe.Terrain.Streams, "try another seeds.land"
	if r.Recipe.Boundary() != nil {
		remedy = "give a larger site"
	} else if c.Landform == formation.Rolling {
		remedy = `set terrain.landform = "terraces", or a roomy site.size`
	}
	switch {
	case l.Entry().Needs != landmark.Stream:
		return "there is no room for it by the hole"
	case streams != nil && *streams == 0 && len(r.Recipe.Streams) == 0:
		return "the course has no stream; raise terrain.streams, or draw one with [[stream]]"
	case c.Landform == formation.Canyon:
		return "a canyon's stream runs in a gorge; set another terrain.landform, or draw a stream with [[stream]]"
	}
	return `no stream has a free, low bank for it; draw one over gentle ground with [[stream]], or ` + remedy
}

// whyNoSails says why a windmill can't sweep a new hole. Any other kind with a passage is always played through.
func (r Reader) whyNoSails(number int) string {
	order, _, err := r.RunningOrder()
	if err == nil && !r.landmarkSlot(number-1, order[number-1]).Sails {
		return `its sails would be the hole's obstacle; leave out the slot's obstacle, or make that "sails"`
	}
	return "holes.moving allows no more sails"
}
