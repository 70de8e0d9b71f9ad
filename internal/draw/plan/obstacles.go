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
	line := s.sized(0.03, 0.08, 0.2)
	for _, o := range h.Objects {
		outline, label := geom.Plan(o.Outline), "Obstacle"
		symbol := pen{Fill: "#8d8378", Stroke: railColour, Width: line}
		if o.Movement == nil {
			s.record(true, o.Outline...)
		} else {
			swept := site.SweepOf(o)
			outline, label = swept.Outline, "Moving part"
			// A gate's sweep is thinner than a line, so the outline is what shows it.
			symbol = pen{Fill: sweepColour, Stroke: sweepEdge, Width: s.sized(0.14, 0.5, 3)}
			s.record(true, atLevel(outline, swept.Low)...)
		}
		s.draw(symbol, path{}.shape(s.all(outline)...))
		s.explainAt(keyPlay, 9, label, func(r geom.Rect) { s.draw(symbol, path{}.rect(geom.Bounds(r.Centre()).Grow(1.2))) })
	}
}

// offGround draws a hole's ledges over its rails, and its pipes.
func (s *sheet) offGround(h site.Hole) {
	stroke := func(symbol pen, label string, points []geom.Vec3) {
		s.record(false, points...)
		s.draw(symbol, path{}.line(s.flat(points)...))
		s.explainAt(keyPlay, 10, label, func(r geom.Rect) { s.draw(symbol, path{}.line(midline(r)...)) })
	}
	for _, l := range h.Ledges {
		stroke(pen{Stroke: ledgeColour, Width: s.sized(0.16, 0.45, 4)}, "Ledge, with no rail", []geom.Vec3{l.From, l.To})
	}
	for _, t := range slices.DeleteFunc(slices.Clone(h.Tiles), func(t hole.Tile) bool { return len(t.Pipe) < 2 }) {
		stroke(pen{Stroke: pipeColour, Width: s.sized(0.1, 0.35, 2), Dash: []float64{1, 0.7}}, "Pipe", t.Pipe)
	}
}
