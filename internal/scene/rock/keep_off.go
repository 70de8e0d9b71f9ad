package rock

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/prop"
)

const (
	berth       = 0.12 // m in plan from what is built
	underDeck   = 0.6  // m below a green or paving that rock may rise to
	cameraBerth = 0.55 // m from the points of the flight
	avoided     = site.Taken | site.Trodden
)

// trim cuts a solid back to the land, and away from the features and the flight. It keeps the side of
// each that an anchor is on, and nothing if the anchor is in the way too.
func (q *quarry) trim(solid shape.Polyhedron, anchor geom.Vec3) shape.Polyhedron {
	land := q.Course.Ground.Bounds()
	solid = solid.Cut(geom.Vec3{X: 1}, land.Max.X).Cut(geom.Vec3{X: -1}, -land.Min.X)
	solid = solid.Cut(geom.Vec3{Z: 1}, land.Max.Z).Cut(geom.Vec3{Z: -1}, -land.Min.Z)
	if len(solid) == 0 {
		return nil
	}
	area := geom.Bounds(geom.Plan(solid.Corners())...)
	// Each cut shapes the next, so their order must depend on nothing farther off.
	for _, f := range slices.SortedFunc(q.Terrain.Features.Near(area.Grow(berth), avoided), kit.CompareFeatures) {
		if len(solid) > 0 && geom.Bounds(f.Outline...).Grow(f.Margin+berth).Overlaps(area) && inTheWay(f, solid) {
			solid = cutBack(solid, anchor.Plan(), f)
		}
	}
	for _, eye := range q.Flight.Within(area.Grow(cameraBerth)) {
		if !clearOf(solid, eye, cameraBerth) {
			towards := eye.Sub(anchor).Unit()
			solid = solid.Cut(towards, eye.Dot(towards)-cameraBerth)
		}
	}
	return solid
}

// inTheWay reports whether a solid must keep out of a feature's outline. Rock may stand in a pond, meet a
// boulder, and pass under a bridge.
func inTheWay(f *site.Feature, solid shape.Polyhedron) bool {
	switch {
	case f.Kind == site.PondKind, f.Kind == prop.Rock:
		return false
	case f.Use&(site.Played|site.Paved) != 0, f.Kind == site.HandrailKind:
		lowest := f.Top
		if len(f.Tops) > 0 {
			lowest = slices.Min(f.Tops)
		}
		if f.Kind == site.HandrailKind {
			lowest -= dimension.HandrailHeight
		}
		return solid.Support(geom.Vec3{Y: 1}) > lowest-underDeck
	}
	return true
}

// cutBack cuts a solid with an upright plane before each side of a feature that it comes too near.
func cutBack(solid shape.Polyhedron, anchor geom.Vec2, f *site.Feature) shape.Polyhedron {
	margin := f.Margin + berth
	if f.Kind == site.WallKind {
		margin = 0 // it runs into the masonry, and leaves no gap
	}
	if len(f.Outline) > 2 && f.Outline.Contains(anchor) {
		return nil
	}
	for i := range f.Outline {
		side := f.Outline.Edge(i)
		if apart(solid, side, margin) {
			continue
		}
		nearest := side.A.Lerp(side.B, side.Along(anchor))
		if nearest.Dist(anchor) <= margin+0.01 {
			return nil
		}
		towards := nearest.Sub(anchor).Unit()
		solid = solid.Cut(towards.At(0), nearest.Dot(towards)-margin)
	}
	return solid
}

// apart reports whether a solid is sure to be a margin from a segment in plan, by trying separating axes.
func apart(solid shape.Polyhedron, s geom.Segment, margin float64) bool {
	separates := func(axis geom.Vec2) bool {
		return axis.Len() > 0.5 && min(s.A.Dot(axis), s.B.Dot(axis))-solid.Support(axis.At(0)) >= margin
	}
	across := s.B.Sub(s.A).Unit().Left()
	return separates(across) || separates(across.Scale(-1)) ||
		slices.ContainsFunc(solid, func(f shape.Face) bool { return separates(f.Normal.Plan().Unit()) })
}

// clearOf reports whether a point is sure to be some distance outside a solid.
func clearOf(solid shape.Polyhedron, p geom.Vec3, distance float64) bool {
	return len(solid) == 0 || slices.ContainsFunc(solid, func(f shape.Face) bool { return p.Sub(f.Corners[0]).Dot(f.Normal) >= distance })
}
