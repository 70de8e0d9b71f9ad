package recipe

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// A course doesn't record which table of its recipe made a pond or a stream, so they are matched by their places.

// MadeIn returns the ids of the water that the pond is in a course: ponds, or the stream that a narrow one became.
func (r Pond) MadeIn(c *site.Course) (ids []string) {
	const leastShare = 0.25 // of the smaller one's shore, which a pond that only touches it lacks
	shore := r.Shore().Moved(c.Site.Frame().LayoutToWorld())
	for _, p := range c.Ponds {
		if max(shareNear(p.Shore, shore), shareNear(shore, p.Shore)) > leastShare && p.Shore.Gap(shore) == 0 {
			ids = append(ids, p.ID)
		}
	}
	for _, s := range c.Streams {
		if drawn(s) && ids == nil && shareNear(geom.Plan(s.Points), shore) > mostOfIt {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

// MadeIn returns the ids of the streams that run along its line in a course.
func (r Stream) MadeIn(c *site.Course) (ids []string) {
	line := footprint.Line(geom.Polygon(r.Course()).Moved(c.Site.Frame().LayoutToWorld()))
	for _, s := range c.Streams {
		along := slices.DeleteFunc(geom.Plan(s.Points), func(p geom.Vec2) bool {
			return footprint.Gap(line, []geom.Polygon{{p}}, r.Breadth()+stray) >= r.Breadth()+stray
		})
		if drawn(s) && float64(len(along)) > mostOfIt*float64(len(s.Points)) {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

const (
	stray    = 0.4 // m that finished water may lie from where it was drawn
	mostOfIt = 0.5
)

func drawn(s site.Stream) bool { return !s.Found() && !s.Rill() }

// shareNear returns the share of some points that lie in an outline or just outside it.
func shareNear(points, outline geom.Polygon) float64 {
	near := slices.DeleteFunc(slices.Clone(points), func(p geom.Vec2) bool { return outline.Dist(p) > stray })
	return float64(len(near)) / float64(len(points))
}

// WaterAfter returns the ponds and the streams that a course has from the designer, given the recipe that made
// it. Those that its revision removed are left out, and those that it moved or reshaped are as they now lie.
func (r *Recipe) WaterAfter(c *site.Course) (ponds []Pond, streams []Stream) {
	edited := slices.Concat(lists.Map(r.Revise.Shifts, func(s Shift) string { return s.ID }), lists.Map(r.Revise.Shapes, func(s Reshape) string { return s.ID }))
	if !slices.ContainsFunc(slices.Concat(edited, r.Revise.Remove), site.IsWater) {
		return r.Ponds, r.Streams
	}
	lost := func(made []string) bool {
		return !slices.ContainsFunc(made, func(id string) bool { return !slices.Contains(edited, id) })
	}
	ponds = slices.DeleteFunc(slices.Clone(r.Ponds), func(p Pond) bool { return lost(p.MadeIn(c)) })
	streams = slices.DeleteFunc(slices.Clone(r.Streams), func(s Stream) bool { return lost(s.MadeIn(c)) })
	for _, p := range c.Ponds {
		if slices.Contains(edited, p.ID) && len(ponds) < MaxPonds {
			ponds = append(ponds, r.pondAsItLies(c, p))
		}
	}
	for _, s := range c.Streams {
		// A found stream keeps its course through any revision, with no table of its own.
		if !slices.Contains(edited, s.ID) || !drawn(s) || len(streams) >= maxStreams {
			continue
		}
		const stride = 1.0 // m
		own := Stream{Line: thinned(c, geom.Plan(s.Points), stride), Width: min(max(s.UsualWidth(), minStreamWidth), maxStreamWidth)}
		if geom.Bounds(own.Course()...).Size().Len() >= minStreamLength {
			streams = append(streams, own)
		}
	}
	return ponds, streams
}

func (r *Recipe) pondAsItLies(c *site.Course, p site.Pond) Pond {
	const stride, leastCorners = 0.5, 16 // m
	var own Pond
	if k := slices.IndexFunc(r.Revise.Shapes, func(s Reshape) bool { return s.ID == p.ID }); k >= 0 {
		s := r.Revise.Shapes[k]
		if own = (Pond{Outline: s.Outline, Centre: s.Centre, Radius: s.Radius, Level: s.Level}); s.HasShore() {
			return own
		}
	}
	if p.Shore.Area() < 2*pondArea.leastArea { // too small to be drawn as it is
		own.Centre, own.Radius = thinned(c, geom.Polygon{geom.Bounds(p.Shore...).Centre()}, 0)[0], pondArea.leastRadius
		return own
	}
	own.Outline = thinned(c, p.Shore, min(stride, geom.Bounds(p.Shore...).Size().Len()/leastCorners))
	return own
}

// thinned returns the first and the last of some points of the world, and others at least a stride apart, in the designer's coordinates.
func thinned(c *site.Course, points geom.Polygon, stride float64) (xy [][]float64) {
	every := 1 + len(points)/(MaxAreaCorners-2)
	last := points[0]
	for i, p := range points {
		if i == 0 || i == len(points)-1 || i%every == 0 && min(p.Dist(last), p.Dist(points[len(points)-1])) >= stride {
			x, y, _ := c.Site.Frame().Metric().ToDesigner(p.At(0))
			xy, last = append(xy, []float64{site.Round(x), site.Round(y)}), p
		}
	}
	return xy
}
