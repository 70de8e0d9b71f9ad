package plan

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	sweepColour = "#f5c16c"
	sweepEdge   = "#f0641e"
	ledgeColour = "#f2d027"
	pipeColour  = "#6a3d9a"
)

// obstacles draws a hole's objects. One that moves is drawn as all the ground that it sweeps.
func (s *sheet) obstacles(h site.Hole) {
	if s.course.PlayedThrough(h.Number) {
		h = h.WithoutStandIns()
	}
	for _, o := range h.Objects {
		outline, label := geom.Plan(o.Outline), "Obstacle"
		symbol := s.obstaclePen(o)
		if o.Movement == nil {
			s.record(true, o.Outline...)
		} else {
			swept := site.SweepOf(o)
			outline, label = swept.Outline, "Moving part"
			s.record(true, atLevel(outline, swept.Low)...)
		}
		s.draw(symbol, path{}.shape(s.all(outline)...))
		if s.pale && o.Movement != nil {
			s.draw(pen{Stroke: ink, Width: 0.2}, path{}.shape(s.flat(o.Outline)...).circle(s.at(o.Movement.Pivot.Plan()), 0.5))
		}
		s.explainAt(keyPlay, 9, label, func(r geom.Rect) { s.draw(symbol, path{}.rect(geom.Bounds(r.Centre()).Grow(1.2))) })
	}
}

// groundOf returns what an object takes in plan, or if it moves, sweeps.
func groundOf(o hole.Object) geom.Polygon {
	if o.Movement == nil && len(o.Outline) > 0 {
		return geom.Plan(o.Outline)
	}
	return site.SweepOf(o).Outline
}

func (s *sheet) obstaclePen(o hole.Object) pen {
	switch {
	case o.Movement == nil:
		return pen{Fill: s.washed("#8d8378"), Stroke: railColour, Width: s.sized(0.03, 0.08, 0.2)}
	case s.pale:
		return pen{Fill: sweepColour, Opacity: 0.5, Stroke: sweepEdge, Width: 0.3, Dash: []float64{1.2, 0.6}}
	}
	// A gate's sweep is thinner than a line, so the outline is what shows it.
	return pen{Fill: sweepColour, Stroke: sweepEdge, Width: s.sized(0.14, 0.5, 3)}
}

func (s *sheet) pipePen() pen {
	return pen{Stroke: pipeColour, Width: s.sized(0.1, 0.35, 1), Dash: []float64{1, 0.7}}
}

// offGround draws a hole's ledges over its rails, and its pipes.
func (s *sheet) offGround(h site.Hole) {
	stroke := func(symbol pen, label string, points []geom.Vec3) {
		s.record(false, points...)
		s.draw(symbol, path{}.line(s.flat(points)...))
		s.explainAt(keyPlay, 10, label, func(r geom.Rect) { s.draw(symbol, path{}.line(midline(r)...)) })
	}
	for _, l := range h.Ledges {
		stroke(pen{Stroke: ledgeColour, Width: s.sized(0.16, 0.45, 1.6)}, "Ledge, with no rail", []geom.Vec3{l.From, l.To})
	}
	for _, t := range slices.DeleteFunc(slices.Clone(h.Tiles), func(t hole.Tile) bool { return len(t.Pipe) < 2 }) {
		stroke(s.pipePen(), "Pipe", t.Pipe)
	}
}
