package site

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The approach to most courses is a track. That to an accessible one is paved, and like the fence it follows from the
// rest of the course, and is not saved.

// ApproachRun returns how far out from the gate an accessible approach runs. It stops short of any part of the site that lies across the way.
func (g Gate) ApproachRun(boundary geom.Polygon) float64 {
	const stride = 0.5 // m
	run := 2 * dimension.ApproachLanding
	for run < dimension.ApproachLength && !boundary.Contains(g.Outside(run+stride+dimension.ApproachLanding)) {
		run += stride
	}
	return run
}

// HasJetty reports whether the approach ends in the sea.
func (c *Course) HasJetty() bool {
	return c.Sea != nil && c.Ground.At(c.Gate.Outside(dimension.JettyLength+1)) <= c.Sea.Level
}

// ApproachPath returns the paving that leads out from the gate, and reports whether there is any. It sinks to meet the
// ground at its far end, or stops where the deck of a jetty starts.
func (c *Course) ApproachPath() (w Walkway, ok bool) {
	const (
		width, stride = 1.8, 0.5 // m
		lip           = 0.01     // m over the ground at its end
	)
	g := c.Gate
	if c.Accessible == 0 || c.Ground == nil || len(g.Forecourt) == 0 {
		return w, false
	}
	run, sinking := g.ApproachRun(c.Site.Boundary), dimension.PavingDepth-lip
	if c.HasJetty() {
		run, sinking = stride, 0
	}
	side := g.Inward.Left().Scale(width / 2)
	for i := range int(math.Round(run/stride)) + 1 {
		d := float64(i) * stride
		p, level := g.Outside(d), g.Position.Y
		if d > stride {
			level = c.Ground.At(p) + dimension.PavingDepth - sinking*max(1-(run-d)/dimension.ApproachLanding, 0)
		}
		w.Points, w.Left, w.Right = append(w.Points, p.At(level)), append(w.Left, p.Sub(side)), append(w.Right, p.Add(side))
	}
	w.Spans = []Span{{Last: len(w.Points) - 1, Kind: Path, Support: OnGround}}
	return w, true
}

// approachPaving returns the features of that paving. The approach has been graded already, so they need no pads.
func (c *Course) approachPaving() []Feature {
	w, ok := c.ApproachPath()
	if !ok {
		return nil
	}
	all := partsOf(ApproachKind, "the approach", w.features())
	for i := range all {
		all[i].Pads = nil
	}
	return all
}
