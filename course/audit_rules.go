package course

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The hard rules look only at the finished course, with exact geometry. They share no shortcut with
// the stages that they judge.
const (
	ruleSlack      = 0.001    // m forgiven for rounding
	leastWidth     = 1.0      // m, of a walkway
	levelFall      = 1.0 / 48 // of an apron or a landing
	groundUnder    = 0.03     // m that the ground stays below a green or paving, to allow for its mesh
	restsWithin    = 0.3      // m from a hole down to the ground, somewhere
	leastClearance = 0.3      // m, of the camera
	doorZone       = 0.15     // m at each end of a walkway, where it runs under a rail
)

// brokenRule returns the first hard rule that the course breaks, or nil.
func (c *Course) brokenRule(gap float64, stepFree int) error {
	if least, a, b := c.nearestHoles(); least < gap-ruleSlack {
		return fmt.Errorf("holes %d and %d are %.2f m apart, and need %g m", a, b, least, gap)
	}
	if i := slices.IndexFunc(c.Walkways[:stepFree], Walkway.hasStairs); i >= 0 {
		return fmt.Errorf("%s has stairs, within the step-free run", wayName(i, len(c.Holes)))
	}
	for _, rule := range []func() error{c.siteRule, c.crossingRule, c.walkingRule, c.groundRule, c.plantRule, c.passageRule} {
		if err := rule(); err != nil {
			return err
		}
	}
	if c.Audit.SteepestBank > dimension.BankSlope+ruleSlack {
		return fmt.Errorf("a graded bank is as steep as 1:%.1f, past the limit of 1:3", 1/c.Audit.SteepestBank)
	}
	if c.Flight != nil && c.Audit.CameraClearance < leastClearance {
		return fmt.Errorf("the camera comes within %.2f m of something", c.Audit.CameraClearance)
	}
	return nil
}

func (c *Course) wayName(w Walkway) string {
	if w.From == w.To {
		return fmt.Sprint("the way round hole ", w.From)
	}
	return wayName(w.From, len(c.Holes))
}

// paving is a walkway's ground, less a length at each end.
func (w Walkway) paving(trim float64) area {
	var quads []geom.Polygon
	r, last := w.ribbon(), len(w.Points)-1
	for i := range last {
		if w.Points[i].Dist(w.Points[0]) >= trim && w.Points[i+1].Dist(w.Points[last]) >= trim {
			quads = append(quads, r.Quad(i))
		}
	}
	return areaOf(quads...)
}

// siteRule keeps everything within the boundary and out of the areas to keep clear.
func (c *Course) siteRule() error {
	edge, clear := areaOf(footprint.Line(append(slices.Clone(c.Site.Boundary), c.Site.Boundary[0]))...), areaOf(c.Site.KeepClear...)
	check := func(name string, a area) error {
		switch {
		case !c.Site.Boundary.Contains(a.parts[0][0]) || a.gap(edge, 1) == 0:
			return errors.New(name + " crosses the boundary")
		case a.gap(clear, 1) == 0:
			return errors.New(name + " is in an area to keep clear")
		}
		return nil
	}
	for i, a := range c.holeAreas() {
		if err := check(stopName(i+1), a); err != nil {
			return err
		}
		for _, pond := range c.Ponds {
			if a.gap(areaOf(pond.Shore), 1) == 0 {
				return fmt.Errorf("a pond lies over hole %d", i+1)
			}
		}
	}
	for _, w := range c.allWays() {
		if err := check(c.wayName(w), w.paving(0)); err != nil {
			return err
		}
	}
	return nil
}

// crossingRule keeps each walkway off the holes and off the other walkways.
func (c *Course) crossingRule() error {
	holes, ways := c.holeAreas(), c.allWays()
	var paved []area
	for _, w := range ways {
		middle, whole := w.paving(doorZone), w.paving(0)
		for i, h := range holes {
			if middle.gap(h, dimension.RailWidth) < dimension.RailWidth/2 {
				return fmt.Errorf("%s runs into hole %d", c.wayName(w), i+1)
			}
		}
		for k, other := range paved {
			if whole.gap(other, 1) == 0 {
				return fmt.Errorf("%s runs into %s", c.wayName(w), c.wayName(ways[k]))
			}
		}
		paved = append(paved, whole)
	}
	return nil
}

// walkingRule holds each walkway to its width, slopes and steps, and to meeting its holes level.
func (c *Course) walkingRule() error {
	for _, w := range c.allWays() {
		if !c.meets(w.From, w.Points[0]) || !c.meets(w.To, w.Points[len(w.Points)-1]) {
			return errors.New(c.wayName(w) + " doesn't end level with a wall")
		}
		for i := range w.Points {
			if w.From != w.To && w.Left[i].Dist(w.Right[i]) < leastWidth {
				return fmt.Errorf("%s is under %g m wide", c.wayName(w), leastWidth)
			}
		}
		for _, s := range w.Spans {
			if problem := c.spanProblem(w, s); problem != "" {
				return fmt.Errorf("%s has %s", c.wayName(w), problem)
			}
		}
	}
	return nil
}

// meets reports whether the end of a walkway is at the edge of a hole or the gate, and level with it.
func (c *Course) meets(stop int, end geom.Vec3) bool {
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

func (c *Course) spanProblem(w Walkway, s Span) string {
	steepest := levelFall
	switch s.Kind {
	case site.Path:
		steepest = dimension.PathSlope
	case site.Ramp, site.Stones:
		steepest = dimension.RampSlope
		if rise := math.Abs(w.Points[s.Last].Y - w.Points[s.First].Y); rise > dimension.RampRise+ruleSlack {
			return fmt.Sprintf("a ramp that climbs %.2f m with no landing", rise)
		}
	case site.Stairs:
		steepest = math.Inf(1)
		first := w.Points[s.First+1].Y - w.Points[s.First].Y
		for i := s.First; i < s.Last; i++ {
			riser := w.Points[i+1].Y - w.Points[i].Y
			if size := math.Abs(riser); size < dimension.MinRiser-ruleSlack || size > dimension.MaxRiser+ruleSlack || math.Abs(riser-first) > ruleSlack {
				return fmt.Sprintf("an uneven or illegal riser of %.3f m", size)
			}
		}
	}
	if gradient := w.gradient(s); gradient > steepest {
		return fmt.Sprintf("a slope of 1:%.1f on its %s", 1/gradient, s.Kind)
	}
	for _, pond := range c.Ponds {
		for _, p := range w.Points[s.First : s.Last+1] {
			if pond.Shore.Contains(p.Plan()) && (s.Support != site.OnBridge || p.Y < pond.Level) {
				return "a stretch in the water"
			}
		}
	}
	return ""
}

// groundRule keeps the ground under the greens and the paving, and each hole on the ground.
func (c *Course) groundRule() error {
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
			return fmt.Errorf("the ground comes through hole %d", h.Number)
		} else if lowest > restsWithin {
			return fmt.Errorf("hole %d floats %.2f m over the ground", h.Number, lowest)
		}
	}
	for _, w := range c.allWays() {
		for i, p := range w.Points {
			if max(c.Ground.At(p.Plan()), c.Ground.At(w.Left[i]), c.Ground.At(w.Right[i])) > p.Y-groundUnder {
				return errors.New("the ground comes through " + c.wayName(w))
			}
		}
	}
	return nil
}

// plantRule keeps plants and props off the holes and the walkways.
func (c *Course) plantRule() error {
	areas := c.holeAreas()
	for _, w := range c.allWays() {
		areas = append(areas, areaOf(w.ribbon().Outline()))
	}
	check := func(name string, foot geom.Vec3) error {
		p := foot.Plan()
		for _, a := range areas {
			if a.bounds.Contains(p) && slices.ContainsFunc(a.parts, func(part geom.Polygon) bool { return part.Contains(p) }) {
				return fmt.Errorf("a %s stands on a hole or a walkway, at (%.1f, %.1f)", name, p.X+c.Site.Origin[0], c.Site.Origin[1]-p.Z)
			}
		}
		return nil
	}
	for _, p := range c.Plants {
		if err := check(p.Species, p.Position); err != nil {
			return err
		}
	}
	for _, p := range c.Props {
		if err := check(p.Kind, p.Position); err != nil {
			return err
		}
	}
	return nil
}

// passageRule keeps the fence, the walls and the props out of the way in and off the middle of each walkway.
func (c *Course) passageRule() error {
	const shoulder, stepOver = 0.2, 0.3 // m
	check := func(name string, from, to geom.Vec3) error {
		line := geom.Polygon{from.Plan(), to.Plan()}
		blocks := func(outline geom.Polygon, margin, top float64) bool {
			return top > max(from.Y, to.Y)+stepOver && outline.Gap(line) < margin+shoulder
		}
		for _, panel := range c.fencePanels() {
			if blocks(geom.Polygon{panel.A, panel.B}, dimension.FenceReach, math.Inf(1)) {
				return errors.New("the fence stands across " + name)
			}
		}
		return nil
	}
	in := c.Gate.Inward.Scale(dimension.GateSetBack).At(0)
	return check("the gate", c.Gate.Position.Sub(in), c.Gate.Position.Add(in))
}
