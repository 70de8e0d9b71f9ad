package course

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/life"
)

const (
	maxGenerations  = 1000
	maxDensity      = 3
	maxStamps       = 100
	minStampSpacing = 0.1 // m
	maxStampSpacing = 50  // m
)

// A PlantsRecipe sets the automaton that grows each layer of the planting.
type PlantsRecipe struct {
	Trees   LayerRecipe   `toml:"trees,omitempty"`
	Shrubs  LayerRecipe   `toml:"shrubs,omitempty"`
	Flowers LayerRecipe   `toml:"flowers,omitempty"` // and grasses
	Reeds   LayerRecipe   `toml:"reeds,omitempty"`
	Stamps  []StampRecipe `toml:"stamp,omitempty"`
}

// A LayerRecipe sets the automaton of one layer.
type LayerRecipe struct {
	Rule        string   `toml:"rule,omitempty"`        // such as "B3/S23"
	Generations *int     `toml:"generations,omitempty"` // turns that it runs, from 0 to 1000
	Density     *float64 `toml:"density,omitempty"`     // from 0 for none, through 1 for the usual amount, to 3
}

// A StampRecipe lays a Life pattern on the land, with a plant for each live cell.
type StampRecipe struct {
	File        string    `toml:"file" path:"file"`      // a pattern file
	At          []float64 `toml:"at"`                    // where the middle of its live cells lies
	Layer       string    `toml:"layer,omitempty"`       // "trees", "shrubs", "flowers" (the default) or "reeds"
	Species     string    `toml:"species,omitempty"`     // one of the theme's, in place of a layer
	Spacing     float64   `toml:"spacing,omitempty"`     // m between cells; by default the plants knit together
	Heading     float64   `toml:"heading,omitempty"`     // of the pattern's top, in degrees clockwise from the y axis
	Generations int       `toml:"generations,omitempty"` // turns that it runs first, by the file's own rule
}

type namedLayer struct {
	name string
	LayerRecipe
}

func (r PlantsRecipe) layers() []namedLayer {
	return []namedLayer{{theme.Trees, r.Trees}, {theme.Shrubs, r.Shrubs}, {theme.Flowers, r.Flowers}, {theme.Reeds, r.Reeds}}
}

// settings returns the layer's defaults, with the recipe's own settings laid over them.
func (l namedLayer) settings() (s planting.Settings, err error) {
	s = planting.Defaults(l.name)
	s.Generations, s.Density = *cmp.Or(l.Generations, &s.Generations), *cmp.Or(l.Density, &s.Density)
	if l.Rule != "" {
		s.Rule, err = life.ParseRule(l.Rule)
	}
	return s, err
}

func (r PlantsRecipe) check(c *recipeCheck) {
	for _, l := range r.layers() {
		key := "plants." + l.name
		s, err := l.settings()
		if err != nil {
			c.fault(key+".rule", "%w", err)
		}
		checkGenerations(c, key, s.Generations)
		if s.Density < 0 || s.Density > maxDensity {
			c.fault(key+".density", "must be from 0 to %d, not %g", maxDensity, s.Density)
		}
	}
	if len(r.Stamps) > maxStamps {
		c.fault("plants.stamp", "there are %d, past the limit of %d", len(r.Stamps), maxStamps)
		return
	}
	for i, s := range r.Stamps {
		s.check(c, stampKey(i))
	}
}

func stampKey(i int) string { return itemKey("plants.stamp", i) }

func checkGenerations(c *recipeCheck, key string, generations int) {
	if generations < 0 || generations > maxGenerations {
		c.fault(key+".generations", "must be from 0 to %d, not %d", maxGenerations, generations)
	}
}

func (s StampRecipe) check(c *recipeCheck, key string) {
	const farthest = 1e9 // m, more than any map's coordinates
	if s.File == "" {
		c.fault(key+".file", "must name a pattern file")
	}
	if len(s.At) != 2 || max(math.Abs(s.At[0]), math.Abs(s.At[1])) > farthest {
		c.fault(key+".at", "must be a place on the land, as [x, y]")
	}
	if s.Spacing != 0 && (s.Spacing < minStampSpacing || s.Spacing > maxStampSpacing) {
		c.fault(key+".spacing", "must be from %g to %d m, not %g", minStampSpacing, maxStampSpacing, s.Spacing)
	}
	checkGenerations(c, key, s.Generations)
	if t := c.recipe.theme; t != nil { // a bad theme is reported elsewhere
		if _, field, err := s.species(t); err != nil {
			c.fault(key+"."+field, "%w", err)
		}
	}
}

// species returns what the stamp is planted with, or else the field that is at fault.
func (s StampRecipe) species(t *theme.Theme) (_ theme.Species, field string, _ error) {
	if s.Layer != "" && t.Layer(s.Layer) == nil {
		return theme.Species{}, "layer", fmt.Errorf("must be trees, shrubs, flowers or reeds, not %q", s.Layer)
	}
	if s.Species == "" {
		return planting.CommonestSpecies(t, cmp.Or(s.Layer, theme.Flowers)), "", nil
	}
	var names []string
	for _, species := range t.Species {
		if s.Layer == "" || s.Layer == species.Layer {
			if species.Name == s.Species {
				return species, "", nil
			}
			names = append(names, species.Name)
		}
	}
	return theme.Species{}, "species", fmt.Errorf("the %s of the %s theme have no %q: choose one of %s",
		cmp.Or(s.Layer, "plants"), t.Name, s.Species, strings.Join(names, ", "))
}
