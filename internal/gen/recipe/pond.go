package recipe

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// Pond mirrors course.PondRecipe.
type Pond struct {
	Outline [][]float64 `unit:"length"`
	Centre  []float64   `unit:"length"`
	Radius  float64     `unit:"length"`
	Level   *float64    `unit:"length"`
}

const maxPonds = 100

func checkPonds(c *checker) {
	if len(c.recipe.Ponds) > maxPonds {
		c.Fault(tomlbind.Item("pond", maxPonds), "is past the limit of %d ponds", maxPonds)
		return
	}
	for i, pond := range c.recipe.Ponds {
		pond.area().check(c, tomlbind.Item("pond", i), pondArea)
	}
}

func (r Pond) area() Area { return Area{r.Outline, r.Centre, r.Radius} }

// Shore returns the pond's outline in the layout frame.
func (r Pond) Shore() geom.Polygon { return r.area().Polygon() }
