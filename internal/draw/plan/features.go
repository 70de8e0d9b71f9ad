package plan

import (
	"cmp"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// avoidFeatures keeps labels off what the site holds. A new kind of feature is weighed by its use.
func (s *sheet) avoidFeatures() {
	for f := range s.features.All(site.Tangible | site.Reserved) {
		outline, margin := s.all(f.Outline), f.Margin*s.metre
		species, planted := s.species[f.ID]
		switch {
		case planted:
			s.avoidPlant(f, species)
		case f.Kind == site.FenceKind, f.Kind == site.ApproachKind: // not drawn
		case f.Kind == site.ObstacleKind: // drawn within its hole
		case f.Kind == site.KioskKind, f.Kind == site.LandmarkKind && f.Use == site.Solid, f.Use == site.Played:
			s.costs.take(outline, 0.3, overHole)
		case f.Kind == site.ForecourtKind:
			s.costs.take(outline, 0, overLine)
		case f.Kind == site.WallKind:
			s.takeLine(outline, margin, overLine)
		case f.Use == site.Paved:
			s.costs.take(outline, 0.2, overWalkway)
		case f.Use == site.Water, f.Use == site.Reserved:
			s.costs.take(outline, margin, overTree)
		case s.isProp(f) && s.showsProp(f):
			s.costs.take(outline, margin, overLine)
		}
	}
}

// avoidBuilt is avoidFeatures for a sheet that shows only the outlines of what is built, and no props or plants.
func (s *sheet) avoidBuilt() {
	for _, h := range s.course.Holes {
		for _, loop := range h.Lanes() {
			s.costs.take(polyline.Simplify(s.flat(loop), costCell), 0, overLine)
			s.takeLine(s.flat(append(loop, loop[0])), 0.1, overHole)
		}
	}
	for _, w := range s.ways() {
		s.takeLine(s.all(w.Left), 0, overWalkway)
		s.takeLine(s.all(w.Right), 0, overWalkway)
	}
	for _, w := range s.course.Walls {
		s.takeLine(s.flat(w.Top), w.Thickness/2*s.metre, overHole)
	}
}

// avoidPlant keeps labels off the symbol of a tree or a shrub, which is sized by its crown.
func (s *sheet) avoidPlant(f *site.Feature, species theme.Species) {
	trunk := species.Trunk > 0 && f.Use == site.Solid
	if trunk || !s.course.Site.Boundary.Contains(f.Outline[0]) {
		return
	}
	at := s.all(f.Outline)
	switch species.Layer {
	case theme.Shrubs:
		s.costs.take(at, s.shrubRadius(f.Margin), overTree)
	case theme.Trees:
		s.costs.take(at, s.treeRadius(f.Margin), overTree)
		s.costs.take(at, min(s.treeRadius(f.Margin), 0.8), overLine)
	}
}

// draped returns an outline at the height of the ground.
func (s *sheet) draped(outline geom.Polygon) (points []geom.Vec3) {
	for _, p := range outline {
		points = append(points, p.At(s.course.Ground.At(p)))
	}
	return points
}

// atLevel returns some points in plan at one height.
func atLevel(outline geom.Polygon, y float64) (points []geom.Vec3) {
	for _, p := range outline {
		points = append(points, p.At(y))
	}
	return points
}

func byHeight(a, b geom.Vec3) int { return cmp.Compare(a.Y, b.Y) }
