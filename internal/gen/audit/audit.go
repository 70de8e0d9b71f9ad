// Package audit measures a finished course, and holds it to the hard rules. It looks only at the
// course, with exact geometry, and shares no shortcut with the stages that it judges.
package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// Judge measures a course, and refuses it if it breaks a hard rule. See Check for its gap and its step-free run.
//
// The base is the course that it revises in part, or nil. A fault that it has from there is only warned of,
// unless it is within reach of what was changed.
func Judge(course site.Course, base *site.Course, gap float64, stepFree int) (_ site.Audit, warnings []string, _ error) {
	c := judge(course)
	c.Audit = c.measure()
	faults := c.check(gap, stepFree)
	if len(faults) == 0 {
		return c.Audit, nil, nil
	}
	var inherited, warned []fault
	var changed revision.Region
	if base != nil {
		inherited, changed = judge(*base).check(gap, stepFree), revision.Changed(base, &course)
	}
	for _, f := range faults {
		switch {
		case base == nil:
			return c.Audit, nil, refusal.OfLayout(fmt.Errorf("%w. Choose gentler land or a larger site", f))
		case !f.among(inherited):
			return c.Audit, nil, refusal.OfLayout(fmt.Errorf("after this revision, %w", f))
		case changed.Touches(f.place...):
			return c.Audit, nil, refusal.OfLayout(frame.Errorf("%w. The course had this fault already, but it is within %g of what "+
				"is changed: mend it in the same revision", f, frame.Length(revision.Reach)))
		case !slices.ContainsFunc(warned, func(g fault) bool { return g.rule == f.rule && g.subject == f.subject }):
			warned, warnings = append(warned, f), append(warnings, f.message+"; the course had this fault already, and nothing near it is changed")
		}
	}
	return c.Audit, warnings, nil
}

// Measure returns the course's audit. The figures that only grading and the camera can know are
// taken from the one that it has.
func Measure(c site.Course) site.Audit { return judge(c).measure() }

func (c *judged) measure() site.Audit {
	a := site.Audit{
		Cut: c.Audit.Cut, Fill: c.Audit.Fill, SteepestBank: c.Audit.SteepestBank, CameraClearance: c.Audit.CameraClearance,
		SiteArea: c.Site.Boundary.Area(), PavedArea: c.Gate.Forecourt.Area(),
	}
	for i, h := range c.Holes {
		for _, part := range h.Outline() {
			a.TurfArea += part.Area()
		}
		link := h.Cup.Plan().Dist(c.Holes[(i+1)%len(c.Holes)].Tee.Plan())
		a.Links = append(a.Links, site.Round(link))
		a.MeanLink += link / float64(len(c.Holes))
		a.LongestLink = max(a.LongestLink, link)
	}
	if len(c.Holes) > 1 {
		a.LeastGap = leastGap(c.holes)
	}
	for _, w := range c.Ways() {
		a.PavedArea += w.Outline().Area()
	}
	if w, paved := c.OfficePath(); paved {
		a.PavedArea += w.Outline().Area()
	}
	for _, w := range c.Walkways {
		a.WalkLength += w.Length(0, len(w.Points)-1)
	}
	for _, w := range c.Walls {
		for i, p := range w.Top[1:] {
			a.WallLength += p.Plan().Dist(w.Top[i].Plan())
		}
	}
	a.WaterArea = waterArea(c.Course)
	if len(c.Landmarks) > 0 {
		seen, _ := c.SeenFromGate(c.features)
		a.SeenFromGate = seen.ID
	}
	for _, figure := range []*float64{&a.LeastGap, &a.MeanLink, &a.LongestLink, &a.WalkLength, &a.SiteArea, &a.PavedArea, &a.TurfArea, &a.CameraClearance} {
		*figure = site.Round(*figure)
	}
	c.round().record(&a)
	c.Audit = a
	return WithClimbs(c.Course)
}

// WithClimbs returns the course's audit with its stairs and its steepest slope measured, on the
// walkways and the bypasses alike.
func WithClimbs(c site.Course) site.Audit {
	a := c.Audit
	a.Flights, a.Risers, a.StepFree, a.SteepestPath = 0, 0, len(c.Holes), 0
	for _, w := range c.Ways() {
		for _, s := range w.Spans {
			if s.Kind != site.Stairs {
				a.SteepestPath = max(a.SteepestPath, site.Round(gradient(w, s)))
				continue
			}
			a.Flights++
			a.Risers += s.Last - s.First
			a.StepFree = min(a.StepFree, w.From)
		}
	}
	return a
}

// gradient is the rise of a span over its length. It is even from end to end.
func gradient(w site.Walkway, s site.Span) float64 {
	const rounding = 1 / site.StepsPerMetre // which may have added to the rise
	return max(math.Abs(w.Points[s.Last].Y-w.Points[s.First].Y)-rounding, 0) / max(w.Length(s.First, s.Last), rounding)
}
