package course

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A SiteRecipe describes the plot. With neither a size nor a boundary, the holes' positions set it.
type SiteRecipe struct {
	Size      []float64     `toml:"size,omitempty"`       // along x, then y
	Boundary  [][]float64   `toml:"boundary,omitempty"`   // corners, either way round
	KeepClear [][][]float64 `toml:"keep_clear,omitempty"` // outlines that nothing is built or planted in
	Gate      []float64     `toml:"gate,omitempty"`       // a point on the boundary
	North     float64       `toml:"north,omitempty"`      // degrees clockwise from the y axis
	Spacing   float64       `toml:"spacing,omitempty"`    // the least gap between holes, 1.5 to 30 m
}

// The limits of a site.
const (
	maxSiteSide     = 2000 // m
	maxSiteSpacing  = 30   // m
	maxSiteCorners  = 2000
	maxClearAreas   = 200
	maxSiteReach    = 5e7   // m from the designer's origin
	maxPinLevel     = 10000 // m above or below zero
	gateOffBoundary = 3     // m; a gate given farther off than this is taken for a mistake
)

func (r SiteRecipe) check(c *recipeCheck) {
	before := len(c.faults)
	switch {
	case r.Size != nil && r.Boundary != nil:
		c.fault("site.size", "a site has a size or a boundary, not both")
	case r.Size != nil && len(r.Size) != 2:
		c.fault("site.size", "must be two numbers, such as [48, 36], not %d", len(r.Size))
	case r.Size != nil && min(r.Size[0], r.Size[1]) < 1:
		c.fault("site.size", "each side must be 1 m or more, not %g by %g", r.Size[0], r.Size[1])
	case r.Size != nil && max(r.Size[0], r.Size[1]) > maxSiteSide:
		c.fault("site.size", "%g by %g m is past the limit of %d m a side", r.Size[0], r.Size[1], maxSiteSide)
	case r.Boundary != nil && checkArea(c, "site.boundary", r.Boundary):
		if size := geom.Bounds(outlineInLayout(r.Boundary)...).Size(); max(size.X, size.Z) > maxSiteSide {
			c.fault("site.boundary", "spans %.6g by %.6g m, past the limit of %d m a side; coordinates are in metres", size.X, size.Z, maxSiteSide)
		}
	}
	if r.Gate != nil && checkPlace(c, "site.gate", r.Gate) && len(c.faults) == before {
		r.checkGate(c)
	}
	if len(r.KeepClear) > maxClearAreas {
		c.fault("site.keep_clear", "has %d areas, past the limit of %d", len(r.KeepClear), maxClearAreas)
	}
	for i, area := range r.KeepClear[:min(len(r.KeepClear), maxClearAreas)] {
		checkArea(c, itemKey("site.keep_clear", i), area)
	}
	if r.Spacing != 0 && (r.Spacing < dimension.MinGap || r.Spacing > maxSiteSpacing) {
		c.fault("site.spacing", "must be from %g to %d m, not %g", dimension.MinGap, maxSiteSpacing, r.Spacing)
	}
	if math.Abs(r.North) > 360 {
		c.fault("site.north", "must be in degrees, from -360 to 360, not %g", r.North)
	}
}

func (r SiteRecipe) checkGate(c *recipeCheck) {
	if t := c.recipe.Terrain; t.Heightmap != "" && len(t.Extent) != 4 {
		return // the extent has its own fault
	}
	switch boundary := c.recipe.boundary(); {
	case boundary == nil && c.recipe.Revise.From == "":
		c.fault("site.gate", "needs a site to stand on: give site.size or site.boundary too")
	case boundary != nil:
		if off := math.Abs(boundary.Dist(inLayout(r.Gate))); off > gateOffBoundary {
			p := nearestOn(boundary, inLayout(r.Gate))
			c.fault("site.gate", "is %.1f m from the boundary, and must be on it; the nearest point is [%.10g, %.10g]", off, tidy(p.X), tidy(-p.Z))
		}
	}
}

func checkPlace(c *recipeCheck, key string, xy []float64) bool {
	switch {
	case len(xy) != 2:
		c.fault(key, "must be two numbers, x and y, not %d", len(xy))
	case !(math.Abs(xy[0])+math.Abs(xy[1]) < maxSiteReach):
		c.fault(key, "must be in metres, within %.0f km of the origin", maxSiteReach/1000)
	default:
		return true
	}
	return false
}

// checkArea reports whether the corners outline some ground.
func checkArea(c *recipeCheck, key string, corners [][]float64) bool {
	if len(corners) < 3 || len(corners) > maxSiteCorners {
		c.fault(key, "must have from 3 to %d corners, not %d", maxSiteCorners, len(corners))
		return false
	}
	var outline geom.Polygon
	for i, corner := range corners {
		if !checkPlace(c, itemKey(key, i), corner) {
			return false
		}
		outline = append(outline, inLayout(corner))
	}
	if first, second, crosses := selfCrossing(outline); crosses {
		c.fault(key, "crosses itself after corners %d and %d: list the corners in order round it", first, second)
		return false
	}
	const least = 0.01 // m²
	if math.Abs(outline.Area()) < least {
		c.fault(key, "encloses no ground; its corners are in metres")
		return false
	}
	return true
}

// selfCrossing returns the corners, from 1, that start two sides which cross.
func selfCrossing(outline geom.Polygon) (first, second int, crosses bool) {
	for i := range outline {
		for k := range i {
			if outline.Edge(i).Crosses(outline.Edge(k)) {
				return k + 1, i + 1, true
			}
		}
	}
	return 0, 0, false
}
