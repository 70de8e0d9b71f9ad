package course

import (
	"maps"
	"reflect"
	"sync"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/bill"
)

// InUnits returns a copy of the recipe whose Units are "m", "ft" or "us-ft", with its lengths converted so that it makes
// the same course. But the lengths in a recipe file that names no unit are taken to have been in this one.
func (r Recipe) InUnits(units string) (Recipe, error) {
	c := tomlbind.NewCheck(nil, &r)
	recipe.CheckUnits(c, r.Units)
	if recipe.CheckUnits(c, units); c.Count() > 0 {
		return Recipe{}, c.Err()
	}
	to, _ := frame.ParseUnit(units)
	if to != r.unit() {
		r = r.convertedExcept(to, func(key string) bool { return r.file() != nil && !r.origin.hasUnit && r.file().Has(key) })
	}
	if r.file() != nil { // faults still name their lines
		r.origin = &recipeOrigin{r.origin.files, r.origin.name, new(*r.file()), true}
		r.file().Snapshot(&r)
	}
	return r, nil
}

// unit is the metre if the recipe names an unknown one, which check reports.
func (r *Recipe) unit() frame.Unit {
	unit, _ := frame.ParseUnit(r.Units)
	return unit
}

var unitTags = sync.OnceValue(func() map[string]string { return recipe.UnitTags(reflect.TypeFor[Recipe]()) })

// converted returns a copy of the recipe with every length and rate in another unit.
func (r Recipe) converted(to frame.Unit) Recipe {
	return r.convertedExcept(to, func(string) bool { return false })
}

func (r Recipe) convertedExcept(to frame.Unit, spared func(key string) bool) Recipe {
	from := r.unit()
	if r.held != nil {
		r.held = &heldPins{Recipe{Units: r.Units, Pins: r.held.pins}.converted(to).Pins, r.held.holes}
	}
	r = tomlbind.Clone(r)
	tomlbind.Walk(&r, func(f tomlbind.Field) {
		if v := reflect.Indirect(f.Value); v.Kind() == reflect.Float64 && unitTags()[tomlbind.WithoutIndices(f.Key)] == "length" && !spared(f.Key) {
			v.SetFloat(from.Convert(v.Float(), to))
		}
	})
	r.Rates = maps.Clone(r.Rates)
	for name, rate := range r.Rates {
		if from != to && !spared(tomlbind.Sub("rates", name)) {
			r.Rates[name] = bill.RateIn(name, rate, from, to)
		}
	}
	// A survey's own numbers are not converted, so their unit must now be said.
	if t := recipe.Terrain(r.Terrain); t.Surveyed() && t.Units == "" && (t.Extent == nil || t.HeightRange == nil) {
		if key, _ := t.Survey(); !spared(key) {
			r.Terrain.Units = frame.UnitNames()[from]
		}
	}
	r.Units = to.Key()
	return r
}
