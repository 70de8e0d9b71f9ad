package grading

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A padSet finds pads by their values, so that one which a revision leaves alone is known whatever it belongs to.
type padSet map[geom.Vec2][]terrain.Pad // by their first corners

func padSetOf(pads []terrain.Pad) padSet {
	set := make(padSet, len(pads))
	for _, pad := range pads {
		set[pad.Outline[0]] = append(set[pad.Outline[0]], pad)
	}
	return set
}

func (s padSet) has(a terrain.Pad) bool {
	return slices.ContainsFunc(s[a.Outline[0]], func(b terrain.Pad) bool {
		return a.Floor == b.Floor && a.Ceiling == b.Ceiling && a.Solid == b.Solid && a.Tilt == b.Tilt && a.Margin == b.Margin && slices.Equal(a.Outline, b.Outline)
	})
}

// part divides some pads into those that are in the set, and the others.
func (s padSet) part(pads []terrain.Pad) (in, out []terrain.Pad) {
	for _, pad := range pads {
		if s.has(pad) {
			in = append(in, pad)
		} else {
			out = append(out, pad)
		}
	}
	return in, out
}

func padOutlines(pads []terrain.Pad) []geom.Polygon {
	return lists.Map(pads, func(pad terrain.Pad) geom.Polygon { return pad.Outline })
}

// basePads returns the pads that the base was graded for. Those of a hole are slow to work out, so the circuit lends what it can.
func (r *reviser) basePads() (pads []terrain.Pad) {
	b := r.base
	others := site.Course{Gate: b.Gate, Walkways: b.Walkways, Bypasses: b.Bypasses, Routes: b.Routes, Landmarks: b.Landmarks}
	lent := map[string]bool{}
	for _, was := range b.Holes {
		if i := slices.IndexFunc(r.open, func(h site.Hole) bool { return revision.SameHole(was, h) }); i >= 0 {
			lent[site.HoleID(r.open[i].Number)] = true
		} else {
			others.Holes = append(others.Holes, was.Closed())
		}
	}
	for f := range r.built.All(site.Tangible) {
		if lent[f.ID] {
			pads = append(pads, f.Pads...)
		}
	}
	return append(pads, others.Features().Pads()...)
}

// pads returns all that the circuit needs, with its walkways as they are now carried.
func (r *reviser) pads() (pads []terrain.Pad) {
	for f := range r.built.All(site.Tangible) {
		if !site.IsWalkway(f.ID) {
			pads = append(pads, f.Pads...)
		}
	}
	return append(pads, (&site.Course{Walkways: r.Walkways}).Features().Pads()...)
}
