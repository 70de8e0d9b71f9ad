package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	// workingScale is the smallest, as the n of 1:n, at which a plan has room for all its figures.
	workingScale = 300
	partOverlap  = 10 // mm at each edge of a part, which its neighbour shows too
	mostParts    = 36
)

// plans returns the sheets that a function draws of the ground: one, or on a large site, several parts. The function
// ends with fillPanel.
func (a *album) plans(title string, draw func(*sheet)) []*sheet {
	return a.plansAt(workingScale, title, draw)
}

// plansAt is plans with a smallest scale.
func (a *album) plansAt(smallest int, title string, draw func(*sheet)) (sheets []*sheet) {
	views := a.views(smallest)
	for i, view := range views {
		s := a.newSheet(title, view)
		if len(views) > 1 {
			s.title, s.part, s.course = fmt.Sprintf("%s, part %d of %d", title, i+1, len(views)), true, near(a.whole, view)
		}
		draw(s)
		sheets = append(sheets, s)
	}
	return sheets
}

// views covers the window with the fewest views that are no smaller than a scale, unless that would take too many.
func (a *album) views(smallest int) []drawing.Viewport {
	if whole := a.fitted(a.window); whole.Scale <= smallest {
		return []drawing.Viewport{whole}
	}
	var best []drawing.Viewport
	for _, scale := range a.scales() {
		if scale > smallest && best != nil {
			break
		}
		if views := a.tiling(scale); views != nil && (best == nil || len(views) < len(best)) {
			best = views
		}
	}
	return best
}

// tiling returns the views at a scale that cover the window, by rows, or none if there would be too many.
func (a *album) tiling(scale int) (views []drawing.Viewport) {
	step := viewArea().Grow(-partOverlap).Size().Scale(float64(scale) / 1000)
	columns, rows := math.Ceil(a.window.Size().X/step.X), math.Ceil(a.window.Size().Z/step.Z)
	if columns*rows > mostParts {
		return nil
	}
	step = xy(a.window.Size().X/columns, a.window.Size().Z/rows) // each part is in the middle of its sheet
	for row := range int(rows) {
		for column := range int(columns) {
			centre := a.window.Centre().Add(xy((float64(column)-(columns-1)/2)*step.X, (float64(row)-(rows-1)/2)*step.Z))
			if own := box(centre.X-step.X/2, centre.Z-step.Z/2, step.X, step.Z); own.Polygon().Gap(a.course.Site.Boundary) == 0 {
				views = append(views, drawing.Viewport{Area: viewArea(), Centre: centre, Scale: scale})
			}
		}
	}
	return views
}

// near returns a course without the things that are out of a view.
func near(whole *site.Course, view drawing.Viewport) *site.Course {
	const margin = 3 // mm, for the width of what is drawn round an outline
	ground, shown := view.Ground(), geom.Polygon(lists.Map(view.Area.Grow(margin).Polygon(), view.ToWorld))
	away := func(points ...geom.Vec2) bool {
		return !geom.Bounds(points...).Overlaps(geom.Bounds(shown...)) || shown.Gap(points) > 0
	}
	c := *whole
	c.Holes = without(c.Holes, func(h site.Hole) bool { return away(slices.Concat(h.Outline()...)...) })
	wayAway := func(w site.Walkway) bool { return away(w.Outline()...) }
	c.Walkways, c.Bypasses, c.Routes = without(c.Walkways, wayAway), without(c.Bypasses, wayAway), without(c.Routes, wayAway)
	c.Walls = without(c.Walls, func(w site.Wall) bool { return away(geom.Plan(w.Top)...) })
	c.Ponds = without(c.Ponds, func(p site.Pond) bool { return away(p.Shore...) })
	c.Streams = without(c.Streams, func(s site.Stream) bool { return away(geom.Plan(streamOutline(s))...) })
	c.Landmarks = without(c.Landmarks, func(l site.Landmark) bool { return away(l.Footprint(0)...) })
	c.Site.KeepClear = without(c.Site.KeepClear, func(area geom.Polygon) bool { return away(area...) })
	c.Retained.Trees = without(c.Retained.Trees, func(t site.ExistingTree) bool { return away(t.Crown()...) })
	c.Retained.Buildings = without(c.Retained.Buildings, func(b site.ExistingBuilding) bool { return away(b.Outline...) })
	c.Plants = without(c.Plants, func(p site.Plant) bool { return !ground.Grow(p.Radius).Contains(p.Position.Plan()) })
	return &c
}

func without[T any](all []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), drop)
}
