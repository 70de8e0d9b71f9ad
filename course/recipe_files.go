package course

import (
	"context"
	"errors"

	"github.com/puttscape/puttscape/internal/base/folder"
)

// Files returns the recipe as recipe.toml, with all its inputs, by slash-separated names that don't
// depend on where they were read. From these alone, [ReadRecipeFS] gives a recipe that makes the same
// course as this one, with its own seed or any other. It reports the faults of the recipe's values,
// hole files and heightmap, which no seed could mend.
func (r Recipe) Files(ctx context.Context) (map[string][]byte, error) {
	settled, err := r.resolved()
	if err != nil {
		return nil, err
	}
	j := &job{ctx: ctx, recipe: settled, course: &Course{}}
	if err := j.checkInputs(); err != nil {
		return nil, err
	}
	settled.Name = r.Name // a made-up one follows the seed
	text, files, err := j.portable(settled)
	if err != nil {
		return nil, err
	}
	files[folder.Recipe] = text
	return files, nil
}

func (j *job) checkInputs() error {
	_, err := j.landform()
	if err == nil && j.recipe.Revise.From == "" {
		_, err = j.runningOrder()
	}
	for i, swap := range j.recipe.Revise.Replace {
		_, fault := j.replacement(itemKey("revise.replace", i), swap)
		err = errors.Join(err, fault)
	}
	return err
}
