package recipe

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Site mirrors course.SiteRecipe.
type Site struct {
	Size      []float64     `unit:"length"`
	Boundary  [][]float64   `unit:"length"`
	KeepClear [][][]float64 `unit:"length"`
	Gate      []float64     `unit:"length"`
	North     float64       `unit:"none"`
	Spacing   float64       `unit:"length"`

	BoundaryFile, BoundaryLayer string
	KeepClearFile               string
	KeepClearLayers             []string
	CRS, DrawingUnits           string
}

// The limits of a site.
const (
	maxSiteSpacing = 30 // m
	maxSiteCorners = 2000
	MaxClearAreas  = 200
	maxSiteReach   = 5e7   // m from the designer's origin
	maxPinLevel    = 10000 // m above or below zero
	MaxGateOffset  = 3     // m; a gate given farther off than this is taken for a mistake
)

func (r Site) check(c *checker) {
	before := c.Count()
	switch {
	case r.Size != nil && r.Boundary != nil:
		c.Fault("site.size", "a site has a size or a boundary, not both")
	case r.Size != nil && len(r.Size) != 2:
		c.Fault("site.size", "must be two numbers, such as [48, 36], not %d", len(r.Size))
	case r.Size != nil && min(r.Size[0], r.Size[1]) < 1:
		c.Fault("site.size", "each side must be %g or more, not %#g by %#g", frame.AtLeast(1), frame.Length(r.Size[0]), frame.Length(r.Size[1]))
	case r.Size != nil && max(r.Size[0], r.Size[1]) > dimension.MaxSiteSide:
		c.Fault("site.size", "%#g by %g is past the limit of %g a side", frame.Length(r.Size[0]), frame.Length(r.Size[1]), frame.AtMost(dimension.MaxSiteSide))
	case r.Boundary != nil && checkArea(c, "site.boundary", r.Boundary):
		if size := geom.Bounds(outlineInLayout(r.Boundary)...).Size(); max(size.X, size.Z) > dimension.MaxSiteSide {
			c.Fault("site.boundary", "spans %#.6g by %.6g, past the limit of %g a side; coordinates are in %v", frame.Length(size.X), frame.Length(size.Z), frame.AtMost(dimension.MaxSiteSide), frame.UnitName{})
		}
	}
	if r.Gate != nil && checkPoint(c, "site.gate", r.Gate) && c.Count() == before {
		r.checkGate(c)
	}
	if len(r.KeepClear) > MaxClearAreas {
		c.Fault("site.keep_clear", "has %d areas, past the limit of %d", len(r.KeepClear), MaxClearAreas)
	}
	for i, area := range r.KeepClear[:min(len(r.KeepClear), MaxClearAreas)] {
		checkArea(c, tomlbind.Item("site.keep_clear", i), area)
	}
	if r.Spacing != 0 && (r.Spacing < dimension.MinGap || r.Spacing > maxSiteSpacing) {
		c.Fault("site.spacing", "must be from %#g to %g, not %#g", frame.AtLeast(dimension.MinGap), frame.AtMost(maxSiteSpacing), frame.Length(r.Spacing))
	}
	if math.Abs(r.North) > 360 {
		c.Fault("site.north", "must be in degrees, from -360 to 360, not %g", r.North)
	}
}

func (r Site) checkGate(c *checker) {
	if t := c.recipe.Terrain; t.Surveyed() && c.recipe.Boundary() == nil {
		return // the survey has yet to say where the site is, or the extent has its own fault
	}
	switch boundary := c.recipe.Boundary(); {
	case boundary == nil && c.recipe.Revise.From == "":
		c.Fault("site.gate", "needs a site to stand on: give site.size or site.boundary too")
	case boundary != nil:
		if off := math.Abs(boundary.Dist(InLayout(r.Gate))); off > MaxGateOffset {
			x, y := frame.Frame{Unit: c.recipe.Units}.OutOfLayout(nearestOn(boundary, InLayout(r.Gate)))
			c.Fault("site.gate", "is %.1f from the boundary, and must be on it; the nearest point is [%.10g, %.10g]", frame.Length(off), rounded(x), rounded(y))
		}
	}
}

func checkPoint(c *checker, key string, xy []float64) bool {
	switch {
	case len(xy) != 2:
		c.Fault(key, "must be two numbers, x and y, not %d", len(xy))
	case !(math.Abs(xy[0])+math.Abs(xy[1]) < maxSiteReach):
		c.Fault(key, "must be in %v, within %g of the origin", frame.UnitName{}, frame.AtMost(maxSiteReach))
	default:
		return true
	}
	return false
}

// checkArea reports whether the corners outline some ground.
func checkArea(c *checker, key string, corners [][]float64) bool {
	if len(corners) < 3 || len(corners) > maxSiteCorners {
		c.Fault(key, "must have from 3 to %d corners, not %d", maxSiteCorners, len(corners))
		return false
	}
	var outline geom.Polygon
	for i, corner := range corners {
		if !checkPoint(c, tomlbind.Item(key, i), corner) {
			return false
		}
		outline = append(outline, InLayout(corner))
	}
	if first, second, crosses := SelfCrossing(outline); crosses {
		c.Fault(key, "crosses itself after corners %d and %d: list the corners in order round it", first, second)
		return false
	}
	const least = 0.01 // m²
	if math.Abs(outline.Area()) < least {
		c.Fault(key, "encloses no ground; its corners are in %v", frame.UnitName{})
		return false
	}
	return true
}

// SelfCrossing returns the corners, from 1, that start two sides which cross.
func SelfCrossing(outline geom.Polygon) (first, second int, crosses bool) {
	for i := range outline {
		for k := range i {
			if outline.Edge(i).Crosses(outline.Edge(k)) {
				return k + 1, i + 1, true
			}
		}
	}
	return 0, 0, false
}

// nearestOn returns the point of an outline that is nearest to p.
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

// rounded rounds a coordinate for a message, to four decimals. Adding 0 turns -0 into 0.
func rounded(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }
