package course

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A PondRecipe places a pond by hand, as an outline or as a centre and a radius.
type PondRecipe struct {
	Outline [][]float64 `toml:"outline,omitempty"` // the corners of its shore, either way round
	Centre  []float64   `toml:"centre,omitempty"`  // x and y of a round pond
	Radius  float64     `toml:"radius,omitempty"`  // m, 1 to 200
}

// The limits of the ponds.
const (
	maxPonds       = 100
	minPondRadius  = 1   // m
	maxPondRadius  = 200 // m
	minPondArea    = 2   // m²
	maxPondCorners = 1000
)

func checkPonds(c *recipeCheck) {
	if len(c.recipe.Ponds) > maxPonds {
		c.fault(itemKey("pond", maxPonds), "is past the limit of %d ponds", maxPonds)
		return
	}
	for i, pond := range c.recipe.Ponds {
		pond.check(c, itemKey("pond", i))
	}
}

func (r PondRecipe) check(c *recipeCheck, key string) {
	switch {
	case r.Outline != nil && (r.Centre != nil || r.Radius != 0):
		c.fault(key+".outline", "a pond has an outline, or a centre and a radius, not both")
	case r.Outline != nil:
		r.checkOutline(c, key+".outline")
	case r.Centre == nil:
		c.fault(key, "needs an outline, or a centre and a radius")
	case len(r.Centre) != 2:
		c.fault(key+".centre", "must be two numbers, not %d", len(r.Centre))
	case r.Radius < minPondRadius || r.Radius > maxPondRadius:
		c.fault(key+".radius", "must be from %d to %d m, not %g", minPondRadius, maxPondRadius, r.Radius)
	}
}

func (r PondRecipe) checkOutline(c *recipeCheck, key string) {
	if len(r.Outline) < 3 || len(r.Outline) > maxPondCorners {
		c.fault(key, "must have from 3 to %d corners, not %d", maxPondCorners, len(r.Outline))
		return
	}
	for i, corner := range r.Outline {
		if len(corner) != 2 {
			c.fault(itemKey(key, i), "corner %d must be two numbers, not %d", i+1, len(corner))
			return
		}
	}
	shore := geom.Polygon{}
	for _, corner := range r.Outline {
		shore = append(shore, inLayout(corner))
	}
	if first, second, crosses := selfCrossing(shore); crosses {
		c.fault(key, "crosses itself after corners %d and %d: list the corners in order round the pond", first, second)
		return
	}
	if area := math.Abs(shore.Area()); area < minPondArea {
		c.fault(key, "encloses %.2g m², and a pond needs %d m² or more", area, minPondArea)
	}
}

// shore returns the pond's outline in the layout frame.
func (r PondRecipe) shore() (shore geom.Polygon) {
	if r.Outline != nil {
		return outlineInLayout(r.Outline)
	}
	sides := int(24 * math.Sqrt(r.Radius)) // within a centimetre of the circle
	for i := range sides {
		shore = append(shore, inLayout(r.Centre).Add(geom.Vec2{X: r.Radius}.Rotate(2*math.Pi*float64(i)/float64(sides))))
	}
	return shore
}
