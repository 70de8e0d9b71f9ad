package audit

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The limits of the hard rules.
const (
	ruleSlack      = 0.001    // m forgiven for rounding
	leastWidth     = 1.0      // m, of a walkway
	levelFall      = 1.0 / 48 // of an apron or a landing
	groundUnder    = 0.03     // m that the ground stays below a green or paving, to allow for its mesh
	restsWithin    = 0.3      // m from a hole down to the ground, somewhere
	leastClearance = 0.3      // m, of the camera
	doorZone       = 0.15     // m at each end of a walkway, where it runs under a rail
)

// A judged is a course under audit.
type judged struct {
	site.Course
	features *site.Features
	holes    []area
	round    func() *round // which is played once
	faults   []fault
}

func judge(c site.Course) *judged {
	j := &judged{Course: c, features: c.Features(), holes: holeAreas(c.Holes)}
	j.round = sync.OnceValue(j.playRound)
	return j
}

// Check returns the first hard rule that a measured course breaks, or nil. Its holes must be a gap
// apart, and the walkways to the first few of them step-free.
func Check(course site.Course, gap float64, stepFree int) error {
	return first(judge(course).check(gap, stepFree))
}

func (c *judged) check(gap float64, stepFree int) []fault {
	c.accessRule() // first, as a fault that other rules find too is best named by its clause
	c.gapRule(gap)
	for _, w := range c.Walkways[:min(stepFree, len(c.Holes))] {
		if w.HasStairs() {
			c.report(paving(w, 0).parts, "%s has stairs, within the step-free run", w.Name())
		}
	}
	for _, rule := range []func(){
		c.siteRule, c.retainedRule, c.waterRule, c.crossingRule, c.landmarkRule, c.walkingRule, c.groundRule, c.standingRule, c.passageRule, c.wallRule, c.guardRule,
	} {
		rule()
	}
	if c.Audit.SteepestBank > dimension.BankSlope+ruleSlack {
		c.report(nil, "a graded bank is as steep as 1:%.1f, past the limit of 1:3", 1/c.Audit.SteepestBank)
	}
	if c.Flight != nil && c.Audit.CameraClearance < leastClearance {
		c.report(nil, "the camera comes within %.2f of something", frame.Length(c.Audit.CameraClearance))
	}
	return c.faults
}

func (c *judged) gapRule(gap float64) {
	for i, a := range c.holes {
		for k, b := range c.holes[:i] {
			if apart := a.gap(b, gap); apart < gap-ruleSlack {
				c.report(slices.Concat(a.parts, b.parts), "holes %d and %d are %.2f apart, and need %g", k+1, i+1, frame.Length(apart), frame.AtLeast(gap))
			}
		}
	}
}

// siteRule keeps everything within the boundary and out of the areas to keep clear.
func (c *judged) siteRule() {
	edge, clear := areaOf(footprint.Line(append(slices.Clone(c.Site.Boundary), c.Site.Boundary[0]))...), areaOf(c.Site.KeepClear...)
	check := func(name string, a area) {
		switch {
		case !c.Site.Boundary.Contains(a.parts[0][0]) || a.touches(edge):
			c.report(a.parts, "%s crosses the boundary", name)
		case a.touches(clear):
			c.report(a.parts, "%s is in an area to keep clear", name)
		}
	}
	for i, a := range c.holes {
		check(site.StopName(i+1), a)
	}
	for _, l := range c.Landmarks {
		check(l.Name(), areaOf(l.Footprint(0)))
	}
	for _, w := range c.Ways() {
		check(w.Name(), paving(w, 0))
	}
}

// crossingRule keeps each walkway off the holes and off the other walkways.
func (c *judged) crossingRule() {
	holes, ways := c.holes, c.Ways()
	var paved []area
	for _, w := range ways {
		middle, whole := paving(w, doorZone), paving(w, 0)
		for i, h := range holes {
			if middle.gap(h, dimension.RailWidth) < dimension.RailWidth/2 {
				c.report(slices.Concat(whole.parts, h.parts), "%s runs into hole %d", w.Name(), i+1)
			}
		}
		for k, other := range paved {
			if whole.touches(other) {
				c.report(slices.Concat(whole.parts, other.parts), "%s runs into %s", w.Name(), ways[k].Name())
			}
		}
		paved = append(paved, whole)
	}
}

// walkingRule holds each walkway to its width, slopes and steps, and to meeting its holes level.
func (c *judged) walkingRule() {
	for _, w := range c.Ways() {
		if !c.meets(w.From, w.Points[0]) || !w.IsBay() && !c.meets(w.To, w.Points[len(w.Points)-1]) {
			c.report(paving(w, 0).parts, "%s doesn't end level with a wall", w.Name())
		}
		for i := range w.Points {
			if w.From != w.To && w.Left[i].Dist(w.Right[i]) < leastWidth {
				c.report([]geom.Polygon{{w.Left[i], w.Right[i]}}, "%s is under %g wide", w.Name(), frame.AtLeast(leastWidth))
			}
		}
		for _, s := range w.Spans {
			if problem := c.spanProblem(w, s); problem != "" {
				c.report(footprint.Line(geom.Plan(w.Points[s.First:s.Last+1])), "%s has %s", w.Name(), problem)
			}
		}
	}
}

// meets reports whether the end of a walkway is at the edge of a hole or the gate, and level with it.
func (c *judged) meets(stop int, end geom.Vec3) bool {
	const near = dimension.RailWidth
	if stop == 0 {
		return math.Abs(c.Gate.Forecourt.Dist(end.Plan())) < near && math.Abs(end.Y-c.Gate.Position.Y) < 2*ruleSlack
	}
	for _, t := range c.Holes[stop-1].Tiles {
		for i, a := range t.Vertices {
			b := t.Vertices[(i+1)%len(t.Vertices)]
			wall := geom.Segment{A: a.Plan(), B: b.Plan()}
			if t.Neighbours[i] == 0 && a.Lerp(b, wall.Along(end.Plan())).Dist(end) < near {
				return true
			}
		}
	}
	return false
}

func (c *judged) spanProblem(w site.Walkway, s site.Span) string {
	steepest := levelFall
	switch s.Kind {
	case site.Path:
		steepest = dimension.PathSlope
	case site.Ramp, site.Stones:
		steepest = dimension.RampSlope
		if rise := math.Abs(w.Points[s.Last].Y - w.Points[s.First].Y); rise > dimension.RampRise+ruleSlack {
			return c.Site.Frame().Unit.Sprintf("a ramp that climbs %.2f with no landing", frame.Length(rise))
		}
	case site.Stairs:
		steepest = math.Inf(1)
		first := w.Points[s.First+1].Y - w.Points[s.First].Y
		for i := s.First; i < s.Last; i++ {
			riser := w.Points[i+1].Y - w.Points[i].Y
			if size := math.Abs(riser); size < dimension.MinRiser-ruleSlack || size > dimension.MaxRiser+ruleSlack || math.Abs(riser-first) > ruleSlack {
				return c.Site.Frame().Unit.Sprintf("an uneven or illegal riser of %.3f", frame.Length(size))
			}
		}
	}
	if gradient := gradient(w, s); gradient > steepest {
		return fmt.Sprintf("a slope of 1:%.1f on its %s", 1/gradient, s.Kind)
	}
	for _, p := range w.Points[s.First : s.Last+1] {
		if level, wet := c.features.WaterAt(p.Plan()); wet && (s.Support != site.OnBridge || p.Y < level) {
			return "a stretch in the water"
		}
	}
	return ""
}

// groundRule keeps the ground under the greens and the paving, and each hole on the ground.
func (c *judged) groundRule() {
	for _, h := range c.Holes {
		lowest := math.Inf(1)
		for _, t := range h.Tiles {
			centre := t.Centre()
			for _, v := range t.Vertices {
				for _, p := range []geom.Vec3{v, v.Lerp(centre, 0.5), centre} {
					lowest = min(lowest, p.Y-c.Ground.At(p.Plan()))
				}
			}
		}
		if lowest < groundUnder {
			c.report(h.Outline(), "the ground comes through hole %d", h.Number)
		} else if lowest > restsWithin {
			c.report(h.Outline(), "hole %d floats %.2f over the ground", h.Number, frame.Length(lowest))
		}
	}
	for _, w := range c.Ways() {
		for i, p := range w.Points {
			if max(c.Ground.At(p.Plan()), c.Ground.At(w.Left[i]), c.Ground.At(w.Right[i])) > p.Y-groundUnder {
				c.report([]geom.Polygon{{w.Left[i], w.Right[i]}}, "the ground comes through %s", w.Name())
			}
		}
	}
}
