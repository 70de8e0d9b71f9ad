package recipe

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/placing"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The limits of one recipe's lists.
const (
	maxPlaces   = 1000
	maxRemovals = 10_000
	maxBeds     = 100
	// leastBedDensity is the least that plants anything.
	leastBedDensity = 0.05
)

// Place mirrors course.PlaceRecipe.
type Place struct {
	Kind    string
	Model   string
	At      []float64 `unit:"length"`
	Heading float64   `unit:"none"`
	Height  float64   `unit:"length"`
}

// Clear mirrors course.ClearRecipe.
type Clear struct {
	Outline [][]float64 `unit:"length"`
	Centre  []float64   `unit:"length"`
	Radius  float64     `unit:"length"`
	Layers  []string
}

// Replant mirrors course.ReplantRecipe.
type Replant struct {
	Outline [][]float64 `unit:"length"`
	Centre  []float64   `unit:"length"`
	Radius  float64     `unit:"length"`
	Layers  []string
	Species []string
	Density *float64 `unit:"none"`
}

// PlaceKey returns the key of place i.
func PlaceKey(i int) string { return tomlbind.Item("place", i) }

// Thing returns what a place with a kind asks for, at the origin. Its looks follow from its place, so that no seed changes them.
func (p Place) Thing(t *theme.Theme) (placing.Thing, error) {
	variant := rng.At(0, int(site.StepsPerMetre*p.At[0]), int(site.StepsPerMetre*p.At[1]))
	return placing.NewVariant(t, p.Kind, p.Height, int(variant*site.MostVariants))
}

// Turn returns the heading in radians about Y.
func (p Place) Turn() float64 { return math.Pi - math.Mod(p.Heading, 360)*math.Pi/180 }

func checkPlaces(c *checker) {
	if len(c.recipe.Places) > maxPlaces {
		c.Fault(PlaceKey(maxPlaces), "is past the limit of %d things to place", maxPlaces)
		return
	}
	for i, p := range c.recipe.Places {
		p.check(c, PlaceKey(i))
	}
}

func (p Place) check(c *checker, key string) {
	switch {
	case p.Kind == "" && p.Model == "":
		c.Fault(key, `needs a kind, such as "bench", or a model, such as "ship.glb"`)
	case p.Kind != "" && p.Model != "":
		c.Fault(key+".model", "a place has a kind or a model, not both")
	case p.At == nil:
		c.Fault(key, "needs at = [x, y], the place of its foot")
	case !checkPoint(c, key+".at", p.At):
	case p.Height < 0:
		c.Fault(key+".height", "must be over 0, not %#g", frame.Length(p.Height))
	case strings.HasSuffix(strings.ToLower(p.Kind), ".glb") || strings.HasSuffix(strings.ToLower(p.Kind), ".gltf"):
		c.Fault(key+".kind", "names a file; write model = %.80q", p.Kind)
	case p.Kind != "" && c.recipe.Theme != nil: // a bad theme is reported elsewhere
		_, err := p.Thing(c.recipe.Theme)
		if _, tall := errors.AsType[placing.HeightError](err); tall {
			c.Fault(key+".height", "%w", err)
		} else if err != nil {
			c.Fault(key+".kind", "%w", err)
		}
	}
}

// checkThings checks what a revision does to plants, props and landmarks, but for their ids, which its base knows.
func (r Revise) checkThings(c *checker) {
	for _, list := range []struct {
		key         string
		count, most int
	}{{"revise.remove", len(r.Remove), maxRemovals}, {"revise.shift", len(r.Shifts), maxPlaces}, {"revise.clear", len(r.Clear), maxBeds}, {"revise.replant", len(r.Replant), maxBeds}} {
		if list.count > list.most {
			c.Fault(list.key, "has %d entries, past the limit of %d", list.count, list.most)
			return
		} else if list.count > 0 && r.From == "" {
			c.Reject("revise", "needs revise.from, the course folder to start from")
		}
	}
	for i, s := range r.Shifts {
		if slices.Contains(r.Remove, s.ID) {
			c.Fault(tomlbind.Item("revise.shift", i)+".id", "%.40q is both removed and shifted", s.ID)
		}
	}
	for i, own := range r.Clear {
		own.replant().check(c, tomlbind.Item("revise.clear", i))
	}
	for i, own := range r.Replant {
		key := tomlbind.Item("revise.replant", i)
		if own.check(c, key); own.Density != nil && (*own.Density < leastBedDensity || *own.Density > maxDensity) {
			c.Fault(key+".density", "must be from %g to %d, not %g; to leave the area bare, use [[revise.clear]]", leastBedDensity, maxDensity, *own.Density)
		}
	}
}

func (r Clear) replant() Replant {
	return Replant{Outline: r.Outline, Centre: r.Centre, Radius: r.Radius, Layers: r.Layers, Density: new(0.0)}
}

func (r Replant) check(c *checker, key string) {
	Area{r.Outline, r.Centre, r.Radius}.check(c, key, anyArea)
	for i, layer := range r.Layers {
		if spelled(layer, theme.Layers()) == "" {
			faultUnknown(c, tomlbind.Item(key+".layers", i), "layer", layer, theme.Layers())
		}
	}
	t := c.recipe.Theme
	for i := 0; i < len(r.Species) && t != nil; i++ {
		item, names := tomlbind.Item(key+".species", i), speciesNames(t)
		species, known := t.Find(spelled(r.Species[i], names))
		if !known {
			faultUnknown(c, item, "species", r.Species[i], names)
		} else if len(r.Layers) > 0 && spelled(species.Layer, r.Layers) == "" {
			c.Fault(item, "%s is among the %s, which layers leaves out", species.Name, species.Layer)
		}
	}
}

func speciesNames(t *theme.Theme) (names []string) {
	for _, s := range t.Species {
		names = append(names, s.Name)
	}
	return names
}

// bed returns the area and what is to grow in it. Species with no layers stand for their own.
func (r Replant) bed(t *theme.Theme, fromLayout geom.Motion) site.Bed {
	b := site.Bed{Outline: site.RoundOutline(Area{r.Outline, r.Centre, r.Radius}.Polygon().Moved(fromLayout)), Density: 1}
	if r.Density != nil {
		b.Density = *r.Density
	}
	for _, s := range t.Species {
		if spelled(s.Name, r.Species) != "" {
			b.Species = append(b.Species, s.Name)
		}
	}
	for _, layer := range theme.Layers() {
		chosen := slices.ContainsFunc(t.Layer(layer), func(s theme.Species) bool { return slices.Contains(b.Species, s.Name) })
		if chosen || spelled(layer, r.Layers) != "" {
			b.Layers = append(b.Layers, layer)
		}
	}
	b.Filled = b.Density > 0 && b.Layers != nil
	return b
}

// Beds returns the areas that a revision clears and then those that it replants, with the key of each.
func (r *Recipe) Beds(fromLayout geom.Motion) (beds []site.Bed, keys []string) {
	for i, own := range r.Revise.Clear {
		beds, keys = append(beds, own.replant().bed(r.Theme, fromLayout)), append(keys, tomlbind.Item("revise.clear", i))
	}
	for i, own := range r.Revise.Replant {
		beds, keys = append(beds, own.bed(r.Theme, fromLayout)), append(keys, tomlbind.Item("revise.replant", i))
	}
	return beds, keys
}
