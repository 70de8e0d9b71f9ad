package course

import (
	"errors"
	"strings"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// check resolves the theme, and reports every value that is wrong whatever the input files hold.
func (r *Recipe) check(c *tomlbind.Check) {
	r.walk(func(f tomlbind.Field) { recipe.CheckField(c, f) })
	recipe.CheckUnits(c, r.Units)
	r.inputs = &inputs{recipe: r, files: map[string][]byte{}}
	var err error
	r.theme, err = r.resolveTheme()
	if _, placed := errors.AsType[*theme.MistakesError](err); placed {
		c.Pass("theme", err)
	} else if err != nil {
		c.Fault("theme", "%w", err)
	}
	if !r.readOutlines(c) {
		c.Skip("site.gate")
	}
	r.settings().Check(c)
	r.checkRates(c)
}

// resolved checks the recipe, and returns a copy with its defaults filled in.
func (r Recipe) resolved() (Recipe, error) {
	r = tomlbind.Clone(r)
	r.renumberPins()
	c := tomlbind.NewCheck(r.file(), &r)
	if r.check(c); c.Count() > 0 {
		return Recipe{}, c.Err()
	}
	if r.settings().Terrain.Surveyed() {
		if err := r.placeSurvey(); err != nil {
			return Recipe{}, err
		}
		if r.settings().Check(c); c.Count() > 0 { // the gate and the pins now have a site to be checked against
			return Recipe{}, c.Err()
		}
	}
	// An artist's theme goes by its path, or in a revision that keeps it, by nothing.
	if !r.theme.FromFile() {
		r.Theme = r.theme.Name
	}
	r.Name = strings.TrimSpace(r.Name)
	return r, nil
}

// fault returns an error about a key's value, which names its line if it came from a file. The key is
// spelled as in the file, with indices from 0: "terrain.relief", or "pin[2].tee". Measures are worded in the recipe's unit.
func (r *Recipe) fault(key, format string, args ...any) error {
	return r.file().Errorf(r, r.typedKey(key), "%w", r.unit().Errorf(format, args...))
}

// settings returns the recipe as the internal packages take it, which is in metres. The two may share their lists of numbers.
func (r *Recipe) settings() *recipe.Recipe {
	unit := r.unit()
	if unit != frame.Metre {
		r = new(r.converted(frame.Metre))
	}
	h, p, v := r.Holes, r.Plants, r.Revise
	settings := &recipe.Recipe{
		Name: r.Name, Seed: r.Seed, Units: unit, Theme: r.theme, StepFree: r.StepFree, Accessible: r.Accessible,
		Holes: recipe.Holes{
			Files: h.Files, Count: h.Count, Difficulty: h.Difficulty, Size: h.Size, Families: h.Families,
			Moving: h.Moving, Unbuildable: h.Unbuildable,
			Slots: lists.Map(h.Slots, func(s SlotRecipe) recipe.Slot { return recipe.Slot(s) }),
		},
		Landmarks: recipe.Landmarks(r.Landmarks),
		Site:      recipe.Site(r.Site),
		Existing:  r.Existing.settings(),
		Pins:      lists.Map(r.Pins, func(p PinRecipe) recipe.Pin { return recipe.Pin(p) }),
		Terrain:   recipe.Terrain(r.Terrain),
		Ponds:     lists.Map(r.Ponds, func(p PondRecipe) recipe.Pond { return recipe.Pond(p) }),
		Streams:   lists.Map(r.Streams, func(s StreamRecipe) recipe.Stream { return recipe.Stream(s) }),
		Plants: recipe.Plants{
			Trees: recipe.Layer(p.Trees), Shrubs: recipe.Layer(p.Shrubs), Flowers: recipe.Layer(p.Flowers), Reeds: recipe.Layer(p.Reeds),
			Stamps: lists.Map(p.Stamps, func(s StampRecipe) recipe.Stamp { return recipe.Stamp(s) }),
		},
		Camera: recipe.Camera(r.Camera),
		Seeds:  recipe.Seeds(r.Seeds),
		Rates:  r.Rates,
		Places: lists.Map(r.Places, func(p PlaceRecipe) recipe.Place { return recipe.Place(p) }),
		Revise: recipe.Revise{
			From: v.From, Letter: v.Letter, Move: v.Move, Swap: v.Swap, Easier: v.Easier, Harder: v.Harder, Drop: v.Drop, Add: v.Add, Remove: v.Remove,
			Shifts:  lists.Map(v.Shifts, func(s ShiftRecipe) recipe.Shift { return recipe.Shift(s) }),
			Shapes:  lists.Map(v.Shapes, func(s ReshapeRecipe) recipe.Reshape { return recipe.Reshape(s) }),
			Ground:  lists.Map(v.Ground, func(s GroundRecipe) recipe.Ground { return recipe.Ground(s) }),
			Clear:   lists.Map(v.Clear, func(s ClearRecipe) recipe.Clear { return recipe.Clear(s) }),
			Replant: lists.Map(v.Replant, func(s ReplantRecipe) recipe.Replant { return recipe.Replant(s) }),
			Replace: lists.Map(v.Replace, func(s ReplaceRecipe) recipe.Replace { return recipe.Replace(s) }),
		},
	}
	r.drawn.Apply(settings)
	return settings
}

// reader returns the resolved recipe as the stages read it.
func (r *Recipe) reader(warn func(brief.Warning)) brief.Reader {
	return brief.Reader{Recipe: *r.settings(), Inputs: r.inputs, Blame: r.fault, Warn: warn, Memo: new(brief.Memo)}
}
