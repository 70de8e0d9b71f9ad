package course

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// Holes are laid out in the layout frame, which is the designer's (x, -y). It differs from the
// world by a shift, which is known only once the site is.

func inLayout(xy []float64) geom.Vec2 { return geom.Vec2{X: xy[0], Z: -xy[1]} }

// outlineInLayout drops repeated corners, such as the closing one of an outline from a GIS.
func outlineInLayout(corners [][]float64) geom.Polygon {
	var outline geom.Polygon
	for _, corner := range corners {
		outline = append(outline, inLayout(corner))
	}
	if outline = slices.Compact(outline); len(outline) > 1 && outline[0] == outline[len(outline)-1] {
		outline = outline[:len(outline)-1]
	}
	if outline.Area() < 0 {
		slices.Reverse(outline)
	}
	return outline
}

// boundary returns the site that the recipe gives, in the layout frame, or nil if it gives none.
func (r *Recipe) boundary() geom.Polygon {
	switch {
	case r.Site.Boundary != nil:
		return outlineInLayout(r.Site.Boundary)
	case r.Site.Size != nil:
		return geom.Bounds(geom.Vec2{}, inLayout(r.Site.Size)).Polygon()
	case r.Terrain.Heightmap != "":
		return r.Terrain.extent().Polygon()
	}
	return nil
}

func (r *Recipe) keepClear() (areas []geom.Polygon) {
	for _, corners := range r.Site.KeepClear {
		areas = append(areas, outlineInLayout(corners))
	}
	return areas
}

// nearestOn is the point of an outline that is nearest to p.
func nearestOn(outline geom.Polygon, p geom.Vec2) geom.Vec2 {
	nearest := outline[0]
	for i := range outline {
		e := outline.Edge(i)
		if q := e.A.Lerp(e.B, e.Along(p)); q.Dist(p) < nearest.Dist(p) {
			nearest = q
		}
	}
	return nearest
}

// siteArea is the ground in m² that the recipe offers to holes, or 0 if the holes set the site's size.
func (j *job) siteArea() float64 {
	boundary := j.recipe.boundary()
	taken := slices.Concat(j.recipe.keepClear(), j.handPonds())
	if boundary == nil || taken == nil {
		return boundary.Area()
	}
	const samples = 200 // each way
	bounds, free := geom.Bounds(boundary...), 0
	size := bounds.Size()
	for row := 0.5; row < samples; row++ {
		for col := 0.5; col < samples; col++ {
			p := bounds.Min.Add(geom.Vec2{X: size.X * col / samples, Z: size.Z * row / samples})
			if boundary.Contains(p) && !slices.ContainsFunc(taken, func(area geom.Polygon) bool { return area.Contains(p) }) {
				free++
			}
		}
	}
	return max(size.X*size.Z*float64(free)/(samples*samples), 1)
}
