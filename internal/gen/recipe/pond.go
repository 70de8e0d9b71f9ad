package recipe

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// Pond mirrors course.PondRecipe.
type Pond struct {
	Outline [][]float64
	Centre  []float64
	Radius  float64
	Level   *float64
}

// The limits of the ponds.
const (
	maxPonds       = 100
	minPondRadius  = 1   // m
	maxPondRadius  = 200 // m
	minPondArea    = 2   // m²
	maxPondCorners = 1000
)

func checkPonds(c *checker) {
	if len(c.recipe.Ponds) > maxPonds {
		c.Fault(tomlbind.Item("pond", maxPonds), "is past the limit of %d ponds", maxPonds)
		return
	}
	for i, pond := range c.recipe.Ponds {
		pond.check(c, tomlbind.Item("pond", i))
	}
}

func (r Pond) check(c *checker, key string) {
	switch {
	case r.Outline != nil && (r.Centre != nil || r.Radius != 0):
		c.Fault(key+".outline", "a pond has an outline, or a centre and a radius, not both")
	case r.Outline != nil:
		r.checkOutline(c, key+".outline")
	case r.Centre == nil:
		c.Fault(key, "needs an outline, or a centre and a radius")
	case len(r.Centre) != 2:
		c.Fault(key+".centre", "must be two numbers, not %d", len(r.Centre))
	case r.Radius < minPondRadius || r.Radius > maxPondRadius:
		c.Fault(key+".radius", "must be from %d to %d m, not %g", minPondRadius, maxPondRadius, r.Radius)
	}
}

func (r Pond) checkOutline(c *checker, key string) {
	if len(r.Outline) < 3 || len(r.Outline) > maxPondCorners {
		c.Fault(key, "must have from 3 to %d corners, not %d", maxPondCorners, len(r.Outline))
		return
	}
	for i, corner := range r.Outline {
		if len(corner) != 2 {
			c.Fault(tomlbind.Item(key, i), "corner %d must be two numbers, not %d", i+1, len(corner))
			return
		}
	}
	shore := geom.Polygon{}
	for _, corner := range r.Outline {
		shore = append(shore, InLayout(corner))
	}
	if first, second, crosses := SelfCrossing(shore); crosses {
		c.Fault(key, "crosses itself after corners %d and %d: list the corners in order round the pond", first, second)
		return
	}
	if area := math.Abs(shore.Area()); area < minPondArea {
		c.Fault(key, "encloses %.2g m², and a pond needs %d m² or more", area, minPondArea)
	}
}

// Shore returns the pond's outline in the layout frame.
func (r Pond) Shore() (shore geom.Polygon) {
	if r.Outline != nil {
		return outlineInLayout(r.Outline)
	}
	sides := int(24 * math.Sqrt(r.Radius)) // within a centimetre of the circle
	for i := range sides {
		shore = append(shore, InLayout(r.Centre).Add(geom.Vec2{X: r.Radius}.Rotate(2*math.Pi*float64(i)/float64(sides))))
	}
	return shore
}
