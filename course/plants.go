package course

import (
	"fmt"
	"image"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/life"
)

// A GrowthFrame is one turn of the automaton that grows a layer of the planting.
type GrowthFrame struct {
	Layer string
	Turn  int
	Area  geom.Rect   // that the picture covers, with its top row along the least Z
	Ages  *image.Gray // for how many turns each cell has lived, up to 255
}

// plant grows the trees, shrubs, flowers and reeds.
func (j *job) plant() (err error) {
	t := j.recipe.theme
	options := planting.Options{
		Seed: j.seed("plants", j.recipe.Seeds.Plants), Theme: t, Record: j.options.Growth != nil,
		Layers: map[string]planting.Settings{},
	}
	for _, layer := range theme.Layers() {
		if options.Layers[layer], err = j.recipe.settings().Plants.Settings(layer); err != nil {
			return j.recipe.fault("plants."+layer+".rule", "%w", err)
		}
	}
	if options.Stamps, err = j.stamps(t); err != nil {
		return err
	}
	result, err := planting.Grow(j.ctx, j.course.plantingSite(t), options)
	if err != nil {
		return err
	}
	j.course.Plants = nil
	for _, p := range result.Plants {
		j.course.Plants = append(j.course.Plants, Plant(p))
	}
	for i, planted := range result.Stamped {
		if cells := len(options.Stamps[i].Cells); planted < cells {
			j.warnOfKey(stampKey(i)+".at", "only %d of the pattern's %d cells have room for a plant; "+
				"move it onto open ground, or make it smaller", planted, cells)
		}
	}
	if j.options.Growth != nil {
		frames := make([]GrowthFrame, len(result.Frames))
		for i, f := range result.Frames {
			frames[i] = GrowthFrame(f)
		}
		j.options.Growth(frames)
	}
	return nil
}

func (j *job) stamps(t *theme.Theme) (all []planting.Stamp, _ error) {
	cells := 0
	for i := range j.recipe.Plants.Stamps {
		stamp, err := j.stamp(i, t)
		if err != nil {
			return nil, err
		}
		if cells += len(stamp.Cells); cells > planting.MaxStampCells {
			return nil, j.recipe.fault(stampKey(i)+".file", "with it the stamps have %d live cells, past the limit of %d", cells, planting.MaxStampCells)
		}
		all = append(all, stamp)
	}
	return all, nil
}

// stamp reads one of the recipe's stamps, and places it in world space.
func (j *job) stamp(i int, t *theme.Theme) (planting.Stamp, error) {
	r, key := j.recipe.Plants.Stamps[i], stampKey(i)
	species, field, err := r.species(t)
	if err != nil {
		return planting.Stamp{}, j.recipe.fault(key+"."+field, "%w", err)
	}
	stamp := planting.Stamp{Species: species, Spacing: r.Spacing, Place: geom.Motion{
		Turn:  -math.Mod(r.Heading, 360) * math.Pi / 180,
		Shift: geom.Vec2{X: r.At[0], Z: -r.At[1]}.Sub(j.course.Site.worldInLayout()),
	}}
	if stamp.Spacing == 0 {
		stamp.Spacing = planting.UsualSpacing(species)
	}
	data, err := j.read(r.File, life.MaxFileSize)
	if err != nil {
		return stamp, err
	}
	if err := j.loadStamp(&stamp, r, data); err != nil {
		return stamp, j.recipe.fault(key+".file", "%w", err)
	}
	return stamp, nil
}

func (j *job) loadStamp(stamp *planting.Stamp, r StampRecipe, data []byte) error {
	pattern, err := life.Parse(r.File, data)
	if err != nil {
		return err
	}
	for _, warning := range pattern.Warnings {
		j.warnOfFile(r.File, warning)
	}
	if err := stamp.Load(j.ctx, pattern, r.Generations); err != nil {
		return fmt.Errorf("%s: %w", r.File, err)
	}
	if len(stamp.Cells) == 0 {
		return fmt.Errorf("%s: at turn %d it has no live cell to plant", r.File, r.Generations)
	}
	return nil
}
