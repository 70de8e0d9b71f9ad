package plan

import (
	"math"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// isProp reports whether a feature is a solid thing that no other part of the plan deals with.
func (s *sheet) isProp(f *site.Feature) bool {
	switch f.Kind {
	case site.ObstacleKind, site.KioskKind, site.LandmarkKind, site.FenceKind, site.WallKind, site.ExistingTreeKind, site.ExistingBuildingKind:
		return false
	}
	_, planted := s.species[f.ID]
	return f.Use == site.Solid && !planted
}

// showsProp reports whether a prop is on the site, and large enough to draw. Signs and bins would be clutter.
func (s *sheet) showsProp(f *site.Feature) bool {
	const leastRadius = 0.3 // mm
	at, radius := s.propCircle(f)
	return f.Kind != prop.Sign && f.Kind != prop.Bin && radius >= leastRadius && s.site.Contains(at) && (!s.part || s.shows(at))
}

// propCircle returns a circle on the paper that holds a feature.
func (s *sheet) propCircle(f *site.Feature) (centre point, radius float64) {
	bounds := geom.Bounds(f.Outline...)
	return s.at(bounds.Centre()), (bounds.Size().Len()/2 + f.Margin) * s.metre
}

func (s *sheet) props() {
	for f := range s.features.All(site.Solid) {
		if !s.isProp(f) || !s.showsProp(f) {
			continue
		}
		at, radius := s.propCircle(f)
		if len(f.Outline) > 2 { // a model, whose symbol stands in its footprint
			s.draw(pen{Fill: stairsColour, Stroke: ink, Width: 0.18}, path{}.shape(s.all(f.Outline)...))
			radius = min(f.Outline[0].Dist(f.Outline[1])*s.metre/2, f.Outline[1].Dist(f.Outline[2])*s.metre/2, 2)
		}
		s.prop(f.Kind, at, radius, f.Heading)
		s.record(len(f.Outline) > 2, s.draped(f.Outline)...)
		s.explain(keyProps, capitalised(strings.ReplaceAll(f.Kind, "_", " ")), func(r geom.Rect) { s.prop(f.Kind, r.Centre(), 1.5, 0) })
	}
}

// prop draws a prop's symbol. A kind with none of its own is a disc with its initial.
func (s *sheet) prop(kind string, at point, radius, turn float64) {
	placed := func(outline geom.Polygon) path {
		return path{}.shape(outline.Moved(geom.Motion{Turn: turn, Shift: at})...)
	}
	switch kind {
	case prop.Rock:
		var outline geom.Polygon
		for i, reach := range []float64{1, 0.8, 0.95, 0.72, 0.98, 0.85, 0.7} {
			outline = append(outline, xy(radius*reach, 0).Rotate(2*math.Pi*float64(i)/7))
		}
		s.draw(pen{Fill: "#c9c7c0", Stroke: "#66645e", Width: 0.12}, placed(outline))
	case prop.Bench:
		s.draw(pen{Fill: timberColour, Stroke: ink, Width: 0.12}, placed(box(-0.93*radius, -0.3*radius, 1.86*radius, 0.6*radius).Polygon()))
		s.draw(pen{Fill: ink}, placed(box(-0.93*radius, -0.3*radius, 1.86*radius, 0.13*radius).Polygon()))
	case prop.Lamp:
		radius = min(radius, 0.9)
		s.draw(pen{Fill: "#ffe9a0", Stroke: ink, Width: 0.12}, path{}.circle(at, radius).star(at, radius, math.Pi/4, 4, 0))
	default:
		const mostType = 3.0 // mm
		s.draw(pen{Fill: stairsColour, Stroke: ink, Width: 0.12}, path{}.circle(at, radius))
		st, initial := style{size: min(1.3*radius, mostType), bold: true, anchor: middle}, capitalised(kind[:min(len(kind), 1)])
		switch {
		case st.size < leastType:
		case s.open.Space == drawing.World:
			s.labelNear(st, initial, anyCost, at)
		default: // in the key
			s.text(st, at, initial)
		}
	}
}
