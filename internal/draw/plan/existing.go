package plan

import (
	"math"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

const existingTreeColour, existingWallColour = "#2f5d3a", "#e4e1da"

// existing draws the trees and buildings that are retained, each sort on its own layer.
func (s *sheet) existing() {
	if len(s.course.Retained.Buildings) > 0 {
		s.onGround(existingBuildingsLayer, "existing-buildings", s.existingBuildings)
	}
	if len(s.course.Retained.Trees) > 0 {
		s.onGround(existingTreesLayer, "existing-trees", s.existingTrees)
	}
}

// existingTrees draws each as surveyors do: its true spread in a broken line, round a solid trunk.
func (s *sheet) existingTrees() {
	draw := func(at point, radius float64) {
		s.draw(pen{Stroke: existingTreeColour, Width: 0.3, Dash: []float64{1.4, 0.6}}, path{}.circle(at, radius))
		s.draw(pen{Stroke: existingTreeColour, Width: 0.12}, path{}.star(at, min(radius/2, 1.8), 0, 4, 0))
		s.draw(pen{Fill: existingTreeColour}, path{}.circle(at, min(radius/4, 0.7)))
	}
	for _, t := range s.course.Retained.Trees {
		draw(s.at(t.Position.Plan()), t.Spread/2*s.metre)
		s.record(false, t.Position)
		s.record(true, s.draped(t.Crown())...)
		s.explain(keyLand, "Existing tree, kept", func(r geom.Rect) { draw(r.Centre(), r.Size().Z/2) })
	}
}

// existingBuildings draws each hatched, in a heavy line.
func (s *sheet) existingBuildings() {
	draw := func(walls geom.Polygon) {
		s.draw(pen{Fill: existingWallColour}, path{}.shape(walls...))
		s.hatch(walls, pen{Stroke: grey, Width: 0.1}, 1.2)
		s.draw(pen{Stroke: ink, Width: 0.45}, path{}.shape(walls...))
	}
	for _, b := range s.course.Retained.Buildings {
		draw(s.all(b.Outline))
		s.record(true, atLevel(b.Outline, b.Floor)...)
		s.explain(keyBuilt, "Existing building, kept", func(r geom.Rect) { draw(r.Polygon()) })
	}
}

// labelExisting names each as messages do, by its number.
func (s *sheet) labelExisting() {
	for _, f := range s.course.Retained.Plots() {
		name := site.RetainedName(f.ID)
		st, text := style{size: 1.9, halo: white, colour: existingTreeColour}, "T"+name[strings.LastIndex(name, " ")+1:]
		if f.Kind == site.ExistingBuildingKind {
			st.colour, text = ink, "B"+text[1:]
		}
		if office, ok := s.course.Retained.Office(); ok && office.ID == f.ID {
			text += " Ticket office"
		}
		outline := s.all(f.Outline)
		var places []point
		if f.Kind == site.ExistingBuildingKind {
			places = append(places, innermost(outline))
		}
		for i := range 8 {
			places = append(places, geom.Bounds(outline...).Centre().Add(xy(3.4, 0).Rotate(math.Pi*float64(i)/4)))
		}
		s.labelNear(st, text, overLine, places...)
	}
}

// innermost returns a point that is about as far inside an outline as any, and of those near its middle.
func innermost(outline geom.Polygon) point {
	const steps, pull = 20, 0.01
	bounds := geom.Bounds(outline...)
	best, least := bounds.Centre(), math.Inf(1)
	for i := range steps * steps {
		p := bounds.Min.Add(xy(bounds.Size().X*float64(i%steps)/steps, bounds.Size().Z*float64(i/steps)/steps))
		if cost := outline.Dist(p) + pull*p.Dist(bounds.Centre()); cost < least {
			best, least = p, cost
		}
	}
	return best
}
