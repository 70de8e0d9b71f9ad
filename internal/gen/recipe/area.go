package recipe

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// An Area is a part of the ground, which a recipe gives as an outline, or as a centre and a radius.
type Area struct {
	Outline [][]float64
	Centre  []float64
	Radius  float64
}

// The limits of an area.
const (
	maxAreaRadius  = 200 // m
	MaxAreaCorners = 1000
	LeastPondArea  = 2 // m²
)

// An areaUse is what an area is for: its name in a message, and the least that it may be.
type areaUse struct {
	noun, article string
	leastRadius   float64 // m
	leastArea     float64 // m²
}

var (
	pondArea = areaUse{"pond", "a", 1, LeastPondArea}
	anyArea  = areaUse{"area", "an", 0.25, 0.2}
)

// check reports what is wrong with the area of the table at a key, and returns whether it is sound.
func (a Area) check(c *checker, key string, use areaUse) bool {
	before := c.Count()
	switch {
	case a.Outline != nil && (a.Centre != nil || a.Radius != 0):
		c.Fault(key+".outline", "%s %s has an outline, or a centre and a radius, not both", use.article, use.noun)
	case a.Outline != nil:
		a.checkOutline(c, key+".outline", use)
	case a.Centre == nil:
		c.Fault(key, "needs an outline, or a centre and a radius")
	case len(a.Centre) != 2:
		c.Fault(key+".centre", "must be two numbers, not %d", len(a.Centre))
	case a.Radius < use.leastRadius || a.Radius > maxAreaRadius:
		c.Fault(key+".radius", "must be from %#g to %g, not %#g", frame.AtLeast(use.leastRadius), frame.AtMost(maxAreaRadius), frame.Length(a.Radius))
	}
	return c.Count() == before
}

func (a Area) checkOutline(c *checker, key string, use areaUse) {
	if len(a.Outline) < 3 || len(a.Outline) > MaxAreaCorners {
		c.Fault(key, "must have from 3 to %d corners, not %d", MaxAreaCorners, len(a.Outline))
		return
	}
	outline := geom.Polygon{}
	for i, corner := range a.Outline {
		if len(corner) != 2 {
			c.Fault(tomlbind.Item(key, i), "corner %d must be two numbers, not %d", i+1, len(corner))
			return
		}
		outline = append(outline, InLayout(corner))
	}
	if first, second, crosses := SelfCrossing(outline); crosses {
		c.Fault(key, "crosses itself after corners %d and %d: list the corners in order round the %s", first, second, use.noun)
		return
	}
	if area := math.Abs(outline.Area()); area < use.leastArea {
		c.Fault(key, "encloses %.2g, and %s %s needs %g or more", frame.Area(area), use.article, use.noun, frame.Area(use.leastArea))
	}
}

// Polygon returns the area's outline in the layout frame.
func (a Area) Polygon() (outline geom.Polygon) {
	if a.Outline != nil {
		return outlineInLayout(a.Outline)
	}
	sides := int(24 * math.Sqrt(a.Radius)) // within a centimetre of the circle
	for i := range sides {
		outline = append(outline, InLayout(a.Centre).Add(geom.Vec2{X: a.Radius}.Rotate(2*math.Pi*float64(i)/float64(sides))))
	}
	return outline
}
