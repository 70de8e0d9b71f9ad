package course

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/dimension"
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

// A PinRecipe fixes a hole in its place.
type PinRecipe struct {
	Hole    int       `toml:"hole"`
	Tee     []float64 `toml:"tee"`             // where its tee stands
	Heading float64   `toml:"heading"`         // from the tee to the cup, in degrees clockwise from the y axis
	Level   *float64  `toml:"level,omitempty"` // of the tee
}

// A ReviseRecipe starts from a saved course. Its site and gate are kept, and each hole keeps its
// shape, place and height unless it is moved, replaced or pinned elsewhere. If the land is changed
// and no hole is, the holes keep their places and settle on the new land.
type ReviseRecipe struct {
	From    string          `toml:"from,omitempty" path:"course"` // a course folder
	Move    []int           `toml:"move,omitempty"`               // holes to place afresh
	Replace []ReplaceRecipe `toml:"replace,omitempty"`
}

// A ReplaceRecipe puts another hole in the place of one of a saved course.
type ReplaceRecipe struct {
	Hole int    `toml:"hole"`
	File string `toml:"file" path:"file"`
	Pick int    `toml:"pick,omitempty"` // which hole of the file, from 1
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
		checkArea(c, fmt.Sprintf("site.keep_clear[%d]", i), area)
	}
	if r.Spacing != 0 && (r.Spacing < dimension.MinGap || r.Spacing > maxSiteSpacing) {
		c.fault("site.spacing", "must be from %g to %d m, not %g", dimension.MinGap, maxSiteSpacing, r.Spacing)
	}
	if math.Abs(r.North) > 360 {
		c.fault("site.north", "must be in degrees, from -360 to 360, not %g", r.North)
	}
	checkPins(c)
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
		if !checkPlace(c, fmt.Sprintf("%s[%d]", key, i), corner) {
			return false
		}
		outline = append(outline, inLayout(corner))
	}
	for i := range outline {
		for k := range i {
			if outline.Edge(i).Crosses(outline.Edge(k)) {
				c.fault(key, "crosses itself after corners %d and %d: list the corners in order round it", k+1, i+1)
				return false
			}
		}
	}
	const least = 0.01 // m²
	if math.Abs(outline.Area()) < least {
		c.fault(key, "encloses no ground; its corners are in metres")
		return false
	}
	return true
}

func checkPins(c *recipeCheck) {
	pinned := map[int]bool{}
	for i, pin := range c.recipe.Pins {
		key := fmt.Sprintf("pin[%d]", i)
		switch {
		case pin.Hole < 1:
			c.fault(key+".hole", "must be the number of a hole, from 1")
		case pinned[pin.Hole]:
			c.fault(key+".hole", "hole %d is pinned twice", pin.Hole)
		}
		pinned[pin.Hole] = true
		if pin.Tee == nil {
			c.fault(key, "needs a tee, such as tee = [12, 8]")
		} else {
			checkPlace(c, key+".tee", pin.Tee)
		}
		if math.Abs(pin.Heading) > 360 {
			c.fault(key+".heading", "must be in degrees, from -360 to 360, not %g", pin.Heading)
		}
		if pin.Level != nil && math.Abs(*pin.Level) > maxPinLevel {
			c.fault(key+".level", "must be in metres, within %d of zero", maxPinLevel)
		}
	}
}

func (r ReviseRecipe) check(c *recipeCheck) {
	if r.From == "" && len(r.Move)+len(r.Replace) > 0 {
		c.fault("revise", "needs revise.from, the course folder to start from")
	}
	for i, number := range r.Move {
		if number < 1 {
			c.fault(fmt.Sprintf("revise.move[%d]", i), "must be the number of a hole, from 1, not %d", number)
		}
	}
	replaced := map[int]bool{}
	for i, swap := range r.Replace {
		key := fmt.Sprintf("revise.replace[%d]", i)
		switch {
		case swap.Hole < 1:
			c.fault(key+".hole", "must be the number of a hole, from 1")
		case replaced[swap.Hole]:
			c.fault(key+".hole", "hole %d is replaced twice", swap.Hole)
		case swap.File == "":
			c.fault(key, "needs a file, with the hole to put in")
		case swap.Pick < 0:
			c.fault(key+".pick", "must be the number of a hole in the file, from 1, not %d", swap.Pick)
		}
		replaced[swap.Hole] = true
	}
}
