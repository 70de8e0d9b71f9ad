package grading

import (
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// A WaterFit says whether a revision can put water at a place on a course. It is quick, and safe to share.
type WaterFit struct {
	course *site.Course
	stays  *site.Features // what water can't pass under or move aside
}

// NewWaterFit prepares for a course whose holes all stay where they are.
func NewWaterFit(c *site.Course) *WaterFit { return newWaterFit(c, nil) }

func newWaterFit(c *site.Course, leaving []int) *WaterFit {
	stays := site.Course{
		Gate:     c.Gate,
		Retained: c.Retained,
		Holes:    slices.DeleteFunc(lists.Map(c.Holes, site.Hole.Closed), func(h site.Hole) bool { return slices.Contains(leaving, h.Number) }),
		Bypasses: slices.DeleteFunc(slices.Clone(c.Bypasses), func(w site.Walkway) bool { return slices.Contains(leaving, w.From) }),
		Landmarks: slices.DeleteFunc(slices.Clone(c.Landmarks), func(l site.Landmark) bool {
			return slices.Contains(leaving, l.Hole) || l.Entry().Needs == landmark.Stream
		}),
	}
	return &WaterFit{c, stays.Features()}
}

// Pond reports why no pond can have a shore.
func (f *WaterFit) Pond(shore geom.Polygon) error { return refused(f.pondProblem(shore)) }

// Shifted reports why a pond or a stream can't be moved so.
func (f *WaterFit) Shifted(id string, m geom.Motion) error {
	if s, ok := f.course.Stream(id); ok {
		plan := water.Plan{Land: f.course.Ground, Sea: f.course.Sea}
		plan.Redraw(s, m, 0)
		return refused(f.streamProblem(plan.Streams[0]))
	}
	if p, ok := f.course.Pond(id); ok {
		return f.Pond(p.Shore.Moved(m))
	}
	return fmt.Errorf("there is no pond or stream %.40q", id)
}

func refused(problem string) error {
	if problem == "" {
		return nil
	}
	return errors.New("it " + problem)
}

// WaterMiddle returns the point about which a pond or a stream is turned: the middle of its bounds.
func WaterMiddle(c *site.Course, id string) (middle geom.Vec2, found bool) {
	if s, ok := c.Stream(id); ok {
		return geom.Bounds(geom.Plan(s.Points)...).Centre(), true
	}
	if p, ok := c.Pond(id); ok {
		return geom.Bounds(p.Shore...).Centre(), true
	}
	return middle, false
}

// pondProblem says what is wrong with a pond's shore, as the end of a sentence about it, or returns "".
func (f *WaterFit) pondProblem(shore geom.Polygon) string {
	const steepest = deepestPond + usualDam // m from the lowest of the land round it to the highest
	c := f.course
	if problem := shoreProblem(shore, c.Site, &water.Plan{Land: c.Ground, Sea: c.Sea}, f.stays, site.Taken); problem != "" {
		return problem
	}
	heights := lists.Map(water.Evenly(shore), c.Ground.At)
	if fall := slices.Max(heights) - slices.Min(heights); fall > steepest {
		return c.Site.Frame().Unit.Sprintf("would lie across a fall of %.1f: move it to gentler ground, or make it smaller", frame.Length(fall))
	}
	return ""
}

// shoreProblem says where a pond's shore lies that none may, or returns "". It minds what is built for some uses.
func shoreProblem(shore geom.Polygon, plot site.Plot, plan *water.Plan, built *site.Features, uses site.Use) string {
	const slack = 0.01 // m
	if slices.ContainsFunc(shore, func(p geom.Vec2) bool { return plot.Boundary.Dist(p) > slack }) {
		return "runs outside the site: move it in, or make it smaller"
	}
	if k := slices.IndexFunc(plot.KeepClear, func(area geom.Polygon) bool { return area.Gap(shore) == 0 }); k >= 0 {
		return fmt.Sprintf("runs into area %d of site.keep_clear: move one of them", k+1)
	}
	if slices.ContainsFunc(shore, plan.InSea) {
		return "runs into the sea: move it inland"
	}
	for f := range built.Near(geom.Bounds(shore...), uses) {
		if blocksWater(f) && f.Outline.Gap(shore) == 0 {
			if f.Use == site.Played {
				return "would cover part of " + f.Name + ": move the pond or the hole"
			}
			return "would cover part of " + f.Name + ": move one of them"
		}
	}
	return ""
}

// blocksWater reports whether a feature needs dry ground. A walkway between holes can be bridged.
func blocksWater(f *site.Feature) bool {
	return site.IsRetained(f.ID) || f.Pads != nil && f.Kind != site.ObstacleKind && !site.IsWalkway(f.ID)
}

// streamProblem is pondProblem for the course of a stream.
func (f *WaterFit) streamProblem(s site.Stream) string {
	const overrun = 15 // m that a stream may run beyond the site's bounds
	plot, line := f.course.Site, geom.Plan(s.Points)
	if land := geom.Bounds(plot.Boundary...).Grow(overrun); land.Union(geom.Bounds(line...)) != land {
		return plot.Frame().Unit.Sprintf("runs more than %g beyond the site", frame.AtMost(overrun))
	}
	for i, p := range line {
		if k := slices.IndexFunc(plot.KeepClear, func(area geom.Polygon) bool { return area.Dist(p) < s.Widths[i]/2 }); k >= 0 {
			return fmt.Sprintf("runs into area %d of site.keep_clear: move one of them", k+1)
		}
		if name := inTheWay(f.stays, p, leastBank+narrowestStream/2); name != "" {
			return "would run through " + name + ": move one of them"
		}
	}
	return ""
}

// inTheWay names a thing that needs dry ground within a distance of a point, or returns "".
func inTheWay(built *site.Features, p geom.Vec2, distance float64) string {
	for f := range built.Near(geom.Bounds(p).Grow(distance), site.Taken) {
		if blocksWater(f) && f.Outline.Dist(p) < distance {
			return f.Name
		}
	}
	return ""
}
