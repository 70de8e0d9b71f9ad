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
	File    string
	Layer   string
}

// MaxPonds is the most ponds that a recipe may have.
const MaxPonds = 100

func checkPonds(c *checker) {
	if len(c.recipe.Ponds) > MaxPonds {
		c.Fault(tomlbind.Item("pond", MaxPonds), "is past the limit of %d ponds", MaxPonds)
		return
	}
	for i, pond := range c.recipe.Ponds {
		if !pond.Drawn() { // which it still is only if its drawing has a fault
			pond.area().check(c, tomlbind.Item("pond", i), pondArea)
		}
	}
}

// Drawn reports whether the table stands for the ponds of a drawing.
func (r Pond) Drawn() bool { return r.File != "" || r.Layer != "" }

func (r Pond) area() Area { return Area{r.Outline, r.Centre, r.Radius} }

// Shore returns the pond's outline in the layout frame.
func (r Pond) Shore() geom.Polygon { return r.area().Polygon() }
