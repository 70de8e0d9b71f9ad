package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// tint mixes a colour with white, as a wash.
func tint(c theme.Colour, strength float64) string {
	channel := func(shift int) int { return int(math.Round(255 - strength*float64(255-c>>shift&0xff))) }
	return fmt.Sprintf("#%02x%02x%02x", channel(16), channel(8), channel(0))
}

// shade mixes a colour with black.
func shade(c theme.Colour, strength float64) string {
	channel := func(shift int) int { return int(math.Round((1 - strength) * float64(c>>shift&0xff))) }
	return fmt.Sprintf("#%02x%02x%02x", channel(16), channel(8), channel(0))
}

func (s *sheet) lawn() string {
	if s.course.Theme.Ground.Cover == theme.Sand { // a light wash of sand would be as pale as the paving
		return tint(s.course.Theme.Ground.Lawn[1], 0.45)
	}
	return tint(s.course.Theme.Ground.Lawn[1], 0.24)
}

func (s *sheet) ground() { s.draw(pen{Fill: s.lawn()}, path{}.shape(s.site...)) }

// fadeSurroundings veils what has been drawn outside the site.
func (s *sheet) fadeSurroundings(strength float64) {
	s.draw(pen{Fill: white, Opacity: strength, EvenOdd: true}, path{}.rect(viewArea()).shape(s.site...))
}

func (s *sheet) keepClear() {
	const colour = "#8a6d9e"
	draw := func(area geom.Polygon) {
		outline := path{}.shape(area...)
		s.draw(pen{Fill: white, Opacity: 0.55}, outline)
		s.hatch(area, pen{Stroke: colour, Width: 0.1}, 1.8)
		s.draw(pen{Stroke: colour, Width: 0.25, Dash: []float64{1.6, 0.8}}, outline)
	}
	for _, area := range s.course.Site.KeepClear {
		draw(s.all(area))
		s.record(true, s.draped(area)...)
		s.explain(keyLand, "Area kept clear", func(r geom.Rect) { draw(r.Polygon()) })
	}
}

// hatch rules an area of the paper with diagonal lines, some millimetres apart.
func (s *sheet) hatch(area geom.Polygon, ruling pen, spacing float64) {
	s.clipped(path{}.shape(area...), func() {
		b, hatch := geom.Bounds(area...), path{}
		top, bottom := max(b.Min.Z, 0), min(b.Max.Z, paperHeight)
		for x := max(b.Min.X, 0); x < min(b.Max.X, paperWidth)+bottom-top; x += spacing {
			hatch = hatch.line(xy(x, top), xy(x-(bottom-top), bottom))
		}
		s.draw(ruling, hatch)
	})
}

func (s *sheet) walls() {
	draw := func(line []point, thickness float64) {
		s.group(drawing.Group{ButtCaps: true}, func() {
			s.draw(pen{Stroke: "#3d3a37", Width: thickness + 0.15}, path{}.line(line...))
			s.draw(pen{Stroke: "#b9b4ac", Width: thickness * 0.88}, path{}.line(line...))
		})
	}
	for _, w := range s.course.Walls {
		line := polyline.Simplify(s.flat(w.Top), 0.03)
		draw(line, s.sized(w.Thickness, 0.15, 10))
		s.record(false, w.Top...)
		s.explain(keyBuilt, "Retaining wall", func(r geom.Rect) { draw(midline(r), 0.9) })
	}
}

func (s *sheet) boundary() {
	line := pen{Stroke: accent, Width: 0.45, Dash: []float64{6, 1.2, 0.8, 1.2}}
	s.draw(line, path{}.shape(s.site...))
	s.record(true, s.draped(s.course.Site.Boundary)...)
	s.takeLine(append(slices.Clone(s.site), s.site[0]), 0.3, overLine)
	s.explain(keyLand, "Site boundary", func(r geom.Rect) {
		line.Dash = []float64{2.6, 0.7, 0.5, 0.7}
		s.draw(line, path{}.line(midline(r)...))
	})
}
