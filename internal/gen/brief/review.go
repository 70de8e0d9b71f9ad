package brief

import (
	"slices"

	"github.com/puttscape/puttscape/internal/gen/audit"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
)

// Judge audits a finished course whose holes were laid out a gap apart, and warns of the faults that it may keep.
func (r Reader) Judge(b *Brief, c site.Course, gap float64) (site.Audit, error) {
	measured, inherited, err := audit.Judge(c, b.Kept(b.Local), gap, r.Recipe.StepFreeRun())
	for _, message := range inherited {
		r.warn("", "%s", message)
	}
	return measured, err
}

// Review warns of what the recipe wanted and a finished course lacks. The layout, the grading and the
// planting say what they could not do.
func (r Reader) Review(c site.Course, l *layout.Layout, graded grading.Result, stamped []planting.Stamped) {
	r.reviewOffice(c)
	for _, w := range graded.Warnings {
		r.warn(w.Key, "%s", w.Message)
	}
	if wanted := r.Recipe.Terrain.Ponds; wanted != nil && !graded.Revised && graded.Found < *wanted {
		r.warn("", "there is room for %d of the %d ponds: a larger site or spacing would make more", graded.Found, *wanted)
	}
	if wanted := r.Recipe.Terrain.Streams; wanted != nil && !graded.Revised && graded.FoundStreams < *wanted {
		r.warn("", "there is room for %d of the %d streams: a larger site or more relief would make more, or draw them with [[stream]]", graded.FoundStreams, *wanted)
	}
	for _, h := range c.Holes {
		if !c.Ledger.Unsigned(h.Number) && !slices.ContainsFunc(c.Props, func(p site.Prop) bool { return p.Hole == h.Number }) {
			r.warn("", "hole %d has no sign, as there is no free ground near its tee; a wider spacing would leave some", h.Number)
		}
	}
	for i, s := range stamped {
		if s.Planted < s.Cells {
			r.warn(recipe.StampKey(i)+".at", "only %d of the pattern's %d cells have room for a plant; "+
				"move it onto open ground, or make it smaller", s.Planted, s.Cells)
		}
	}
	if c.Accessible > 0 && c.ApproachIsSteep() {
		r.warn("accessible", "the land before the gate is too steep for an approach of 1:20, so the accessible route starts at the gate; "+
			"the way to it needs a ramp of its own, or site.gate a place on gentler ground")
	}
	for _, w := range c.Bypasses {
		if w.From < min(r.Recipe.StepFreeRun(), len(c.Holes)) && w.HasStairs() {
			r.warn("", "the way round hole %d has stairs, so the holes after it are not step-free: "+
				"step_free shapes only the walkways between holes. Put the hole later, or give it a gentler lane", w.From)
		}
	}
	for i, s := range l.Slots {
		if s.Access.Stranded {
			r.warn("", "hole %d can't be walked from tee to cup, and no steps can lead round it: "+
				"give its tee and its cup level ground by an outer wall, or make its lane wider and gentler", i+1)
		}
	}
}
