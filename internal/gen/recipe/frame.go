package recipe

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// Holes are laid out in the layout frame, which is the designer's (x, -y). It differs from the
// world by a shift, which is known only once the site is.

// InLayout converts the designer's [x, y] to the layout frame.
func InLayout(xy []float64) geom.Vec2 { return frame.Frame{}.InLayout(xy[0], xy[1]) }

// outlineInLayout drops repeated corners, such as the closing one of an outline from a GIS.
func outlineInLayout(corners [][]float64) geom.Polygon {
	var outline geom.Polygon
	for _, corner := range corners {
		outline = append(outline, InLayout(corner))
	}
	if outline = slices.Compact(outline); len(outline) > 1 && outline[0] == outline[len(outline)-1] {
		outline = outline[:len(outline)-1]
	}
	if outline.Area() < 0 {
		slices.Reverse(outline)
	}
	return outline
}

// Boundary returns the site that the recipe gives, in the layout frame, or nil if it gives none.
func (r *Recipe) Boundary() geom.Polygon {
	switch {
	case r.Site.Boundary != nil:
		return outlineInLayout(r.Site.Boundary)
	case r.Site.Size != nil:
		return geom.Bounds(geom.Vec2{}, InLayout(r.Site.Size)).Polygon()
	case r.Terrain.Heightmap != "" && len(r.Terrain.Extent) == 4:
		return r.Terrain.Bounds().Polygon()
	}
	return nil
}

// KeepClear returns the areas that nothing may stand in, in the layout frame.
func (r *Recipe) KeepClear() (areas []geom.Polygon) {
	for _, corners := range r.Site.KeepClear {
		areas = append(areas, outlineInLayout(corners))
	}
	return areas
}
