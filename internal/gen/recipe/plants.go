package recipe

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/life"
)

const (
	maxGenerations  = 1000
	maxDensity      = site.MaxDensity
	maxStamps       = 100
	minStampSpacing = 0.1 // m
	maxStampSpacing = 50  // m
)

// Plants mirrors course.PlantsRecipe.
type Plants struct {
	Trees   Layer
	Shrubs  Layer
	Flowers Layer
	Reeds   Layer
	Stamps  []Stamp
}

// Layer mirrors course.LayerRecipe.
type Layer struct {
	Rule        string
	Generations *int
	Density     *float64 `unit:"none"`
}

// Stamp mirrors course.StampRecipe.
type Stamp struct {
	File        string
	At          []float64 `unit:"length"`
	Layer       string
	Species     string
	Spacing     float64 `unit:"length"`
	Heading     float64 `unit:"none"`
	Generations int
}

// Settings returns a layer's defaults, with the theme's settings laid over them, and then the recipe's. The theme may be nil.
func (r Plants) Settings(layer string, t *theme.Theme) (s planting.Settings, err error) {
	l := map[string]Layer{theme.Trees: r.Trees, theme.Shrubs: r.Shrubs, theme.Flowers: r.Flowers, theme.Reeds: r.Reeds}[layer]
	s = planting.Defaults(layer)
	if t != nil {
		themed := t.Plants.Of(layer)
		l.Rule, s.Generations = cmp.Or(l.Rule, themed.Rule), cmp.Or(themed.Generations, s.Generations)
	}
	s.Generations, s.Density = *cmp.Or(l.Generations, &s.Generations), *cmp.Or(l.Density, &s.Density)
	if l.Rule != "" {
		s.Rule, err = life.ParseRule(l.Rule)
	}
	return s, err
}

func (r Plants) check(c *checker) {
	for _, layer := range theme.Layers() {
		key := "plants." + layer
		s, err := r.Settings(layer, c.recipe.Theme)
		if err != nil {
			c.Fault(key+".rule", "%w", err)
		}
		checkGenerations(c, key, s.Generations)
		if s.Density < 0 || s.Density > maxDensity {
			c.Fault(key+".density", "must be from 0 to %d, not %g", maxDensity, s.Density)
		}
	}
	if len(r.Stamps) > maxStamps {
		c.Fault("plants.stamp", "there are %d, past the limit of %d", len(r.Stamps), maxStamps)
		return
	}
	for i, s := range r.Stamps {
		s.check(c, StampKey(i))
	}
}

// StampKey returns the key of stamp i.
func StampKey(i int) string { return tomlbind.Item("plants.stamp", i) }

func checkGenerations(c *checker, key string, generations int) {
	if generations < 0 || generations > maxGenerations {
		c.Fault(key+".generations", "must be from 0 to %d, not %d", maxGenerations, generations)
	}
}

func (s Stamp) check(c *checker, key string) {
	const farthest = 1e9 // m, more than any map's coordinates
	if s.File == "" {
		c.Fault(key+".file", "must name a pattern file")
	}
	if len(s.At) != 2 || max(math.Abs(s.At[0]), math.Abs(s.At[1])) > farthest {
		c.Fault(key+".at", "must be a place on the land, as [x, y]")
	}
	if s.Spacing != 0 && (s.Spacing < minStampSpacing || s.Spacing > maxStampSpacing) {
		c.Fault(key+".spacing", "must be from %#g to %g, not %#g", frame.AtLeast(minStampSpacing), frame.AtMost(maxStampSpacing), frame.Length(s.Spacing))
	}
	checkGenerations(c, key, s.Generations)
	if t := c.recipe.Theme; t != nil { // a bad theme is reported elsewhere
		if _, field, err := s.SpeciesIn(t); err != nil {
			c.Fault(key+"."+field, "%w", err)
		}
	}
}

// SpeciesIn returns what the stamp is planted with in a theme, or else the field that is at fault.
func (s Stamp) SpeciesIn(t *theme.Theme) (_ theme.Species, field string, _ error) {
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
