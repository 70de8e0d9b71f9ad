package plan

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/polyline"
)

// roomForInset keeps labels out of the emptiest corner, if the sheet is to have an inset, and returns that place.
func (s *sheet) roomForInset() geom.Rect {
	const width, height = 46, 40 // mm
	if !s.partial || s.part {
		return geom.Rect{}
	}
	corners := geom.Rect{Min: s.view.Area.Min, Max: s.view.Area.Max.Sub(xy(width, height))}.Polygon()
	cost := func(corner point) float64 {
		return s.costs.cost(box(corner.X, corner.Z, width, height).Grow(-2).Polygon(), 0)
	}
	corner := slices.MinFunc(corners, func(a, b point) int { return cmp.Compare(cost(a), cost(b)) })
	inset := box(corner.X, corner.Z, width, height)
	s.costs.take(inset.Polygon(), labelGap, overLabel)
	return inset
}

// locationInset shows the whole site, with its size and the part that is drawn.
func (s *sheet) locationInset(inset geom.Rect) {
	size := s.course.Size
	small := shrunk(geom.Bounds(s.course.Site.Boundary...), geom.Rect{Min: inset.Min.Add(xy(4, 7)), Max: inset.Max.Sub(xy(4, 7))})
	s.draw(pen{Fill: white, Stroke: ink, Width: 0.25}, path{}.rect(inset))
	s.draw(pen{Fill: s.lawn(), Stroke: accent, Width: 0.3}, path{}.shape(small(s.course.Site.Boundary)...))
	s.draw(pen{Fill: greenColour, Stroke: ink, Width: 0.25}, path{}.shape(small(s.window.Polygon())...))
	s.text(style{size: 2, bold: true, anchor: middle}, xy(inset.Centre().X, inset.Min.Z+3.5), "THE COURSE ON THE WHOLE SITE")
	s.text(style{size: 2.4, anchor: middle}, xy(inset.Centre().X, inset.Max.Z-3.5), s.frame.Unit.Length(size[0], 2)+" × "+s.frame.Unit.Length(size[1], 2))
}

// shrunk returns the mapping that fits some ground into an area of the paper.
func shrunk(ground, area geom.Rect) func(geom.Polygon) geom.Polygon {
	scale := min(area.Size().X/ground.Size().X, area.Size().Z/ground.Size().Z)
	return func(outline geom.Polygon) geom.Polygon {
		return lists.Map(outline, func(p geom.Vec2) point { return area.Centre().Add(p.Sub(ground.Centre()).Scale(scale)) })
	}
}

// keyPlan draws the course small in an area, with the y axis up, and outlines what the sheet shows of it.
func (s *sheet) keyPlan(area geom.Rect) {
	shown := geom.Polygon(lists.Map(s.view.Area.Polygon(), s.view.ToWorld))
	small := shrunk(s.window.Union(geom.Bounds(shown...)), area.Grow(-0.3))
	s.clipped(path{}.rect(area), func() {
		s.draw(pen{Fill: s.lawn(), Stroke: grey, Width: 0.15}, path{}.shape(small(s.course.Site.Boundary)...))
		var lanes path
		for _, h := range s.whole.Holes {
			lanes = lanes.line(polyline.Simplify(small(geom.Plan(h.Line)), 0.1)...)
		}
		s.draw(pen{Stroke: greenColour, Width: 0.6}, lanes)
		s.draw(pen{Stroke: accent, Width: 0.35}, path{}.shape(small(shown)...))
	})
}

// locationSection returns the key plan of a sheet that is one of several parts, and for any other, nothing.
func (s *sheet) locationSection() section {
	const height = 28 // mm
	if !s.part {
		return section{}
	}
	return section{title: "Location", height: height, draw: func(on *sheet, area geom.Rect) {
		defer s.lendTo(on)()
		s.keyPlan(area)
	}}
}
