package site

import (
	"iter"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The approach to most courses is a track. That to an accessible one is paved, and like the fence it follows from the
// rest of the course, and is not saved.

const approachStride = 0.5 // m between the points of its paving

// ApproachRun returns how far out from the gate an accessible approach runs. It stops short of any part of the site that lies across the way.
func (g Gate) ApproachRun(boundary geom.Polygon) float64 {
	run := 2 * dimension.ApproachLanding
	for run < dimension.ApproachLength && !boundary.Contains(g.Outside(run+approachStride+dimension.ApproachLanding)) {
		run += approachStride
	}
	return run
}

// HasJetty reports whether the approach ends in the sea.
func (c *Course) HasJetty() bool {
	return c.Sea != nil && c.Ground.At(c.Gate.Outside(dimension.JettyLength+1)) <= c.Sea.Level
}

// ApproachPath returns the paving that leads out from the gate, and reports whether there is any. It stops where
// the deck of a jetty starts, and is only a landing if the approach is too steep for a wheelchair.
func (c *Course) ApproachPath() (w Walkway, ok bool) {
	const lip = 0.01 // m over the ground at its end
	switch {
	case c.Accessible == 0 || c.Ground == nil || len(c.Gate.Forecourt) == 0:
		return w, false
	case c.HasJetty():
		return c.pavedFor(approachStride, 0), true
	case c.ApproachIsSteep():
		return c.pavedFor(dimension.ApproachLanding, dimension.PavingDepth-lip), true
	}
	return c.pavedFor(c.Gate.ApproachRun(c.Site.Boundary), dimension.PavingDepth-lip), true
}

// ApproachIsSteep reports whether any of the ground that leads up to the gate is steeper than a path may be.
func (c *Course) ApproachIsSteep() bool {
	for d, run := approachStride, c.Gate.ApproachRun(c.Site.Boundary); d < run; d += approachStride {
		if math.Abs(c.Ground.At(c.Gate.Outside(d+approachStride))-c.Ground.At(c.Gate.Outside(d))) > dimension.PathSlope*approachStride {
			return true
		}
	}
	return false
}

// pavedFor returns paving on a length of the approach, that sinks by some height towards its far end.
func (c *Course) pavedFor(run, sinking float64) (w Walkway) {
	const width = 1.8 // m
	g := c.Gate
	side := g.Inward.Left().Scale(width / 2)
	for i := range int(math.Round(run/approachStride)) + 1 {
		d := float64(i) * approachStride
		p, level := g.Outside(d), g.Position.Y
		if d > approachStride {
			level = c.Ground.At(p) + dimension.PavingDepth
		}
		level -= sinking * max(1-(run-d)/dimension.ApproachLanding, 0)
		w.Points, w.Left, w.Right = append(w.Points, p.At(level)), append(w.Left, p.Sub(side)), append(w.Right, p.Add(side))
	}
	w.Spans = []Span{{Last: len(w.Points) - 1, Kind: Path, Support: OnGround}}
	return w
}

// EntrancePaths yields those of the paved approach and the path to a ticket office that the course has, with their ids.
func (c *Course) EntrancePaths() iter.Seq2[string, Walkway] {
	return func(yield func(string, Walkway) bool) {
		if w, ok := c.ApproachPath(); ok && !yield(ApproachKind, w) {
			return
		}
		if w, ok := c.OfficePath(); ok {
			yield(OfficePathID, w)
		}
	}
}

// entrancePaving returns the features of those paths. Their ground has been graded already, so they need no pads.
func (c *Course) entrancePaving() (all []Feature) {
	names := map[string]string{ApproachKind: "the approach", OfficePathID: "the path to the ticket office"}
	for id, w := range c.EntrancePaths() {
		all = append(all, partsOf(id, names[id], w.features())...)
	}
	for i := range all {
		all[i].Pads = nil
	}
	return all
}
