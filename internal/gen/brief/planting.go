package brief

import (
	"context"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/life"
)

// Planting returns the options of the planting, with its stamps read and placed in the world of a frame.
func (r Reader) Planting(ctx context.Context, f frame.Frame) (o planting.Options, err error) {
	o = planting.Options{Seed: r.Seed("plants"), Theme: r.Recipe.Theme, Layers: map[string]planting.Settings{}}
	for _, layer := range theme.Layers() {
		if o.Layers[layer], err = r.Recipe.Plants.Settings(layer, r.Recipe.Theme); err != nil {
			return o, r.Blame("plants."+layer+".rule", "%w", err)
		}
	}
	o.Stamps, err = r.stamps(ctx, f)
	return o, err
}

func (r Reader) stamps(ctx context.Context, f frame.Frame) (all []planting.Stamp, _ error) {
	cells := 0
	for i := range r.Recipe.Plants.Stamps {
		stamp, err := r.stamp(ctx, i, f)
		if err != nil {
			return nil, err
		}
		if cells += len(stamp.Cells); cells > planting.MaxStampCells {
			return nil, r.Blame(recipe.StampKey(i)+".file", "with it the stamps have %d live cells, past the limit of %d", cells, planting.MaxStampCells)
		}
		all = append(all, stamp)
	}
	return all, nil
}

// stamp reads one of the recipe's stamps, and places it in world space.
func (r Reader) stamp(ctx context.Context, i int, f frame.Frame) (planting.Stamp, error) {
	own, key := r.Recipe.Plants.Stamps[i], recipe.StampKey(i)
	species, field, err := own.SpeciesIn(r.Recipe.Theme)
	if err != nil {
		return planting.Stamp{}, r.Blame(key+"."+field, "%w", err)
	}
	stamp := planting.Stamp{Species: species, Spacing: own.Spacing, Place: geom.Motion{
		Turn:  -math.Mod(own.Heading, 360) * math.Pi / 180,
		Shift: f.Metric().ToWorld(own.At[0], own.At[1], 0).Plan(),
	}}
	if stamp.Spacing == 0 {
		stamp.Spacing = planting.UsualSpacing(species)
	}
	data, err := r.Inputs.Read(own.File, life.MaxFileSize)
	if err != nil {
		return stamp, err
	}
	if err := r.loadStamp(ctx, &stamp, own, data); err != nil {
		return stamp, r.Blame(key+".file", "%w", err)
	}
	return stamp, nil
}

func (r Reader) loadStamp(ctx context.Context, stamp *planting.Stamp, own recipe.Stamp, data []byte) error {
	pattern, err := life.Parse(own.File, data)
	if err != nil {
		return err
	}
	for _, warning := range pattern.Warnings {
		r.Warn(Warning{File: own.File, Message: warning})
	}
	if err := stamp.Load(ctx, pattern, own.Generations); err != nil {
		return fmt.Errorf("%s: %w", own.File, err)
	}
	if len(stamp.Cells) == 0 {
		return fmt.Errorf("%s: at turn %d it has no live cell to plant", own.File, own.Generations)
	}
	return nil
}
