package course

import (
	"context"
	"errors"

	"github.com/pelletier/go-toml/v2"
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
	portable, files := settled.clone(), map[string][]byte{}
	portable.Name = r.Name // a made-up one follows the seed
	portable.paths(func(s setting) {
		saved, fault := j.saveInput(s, files)
		s.value.SetString(saved)
		err = errors.Join(err, fault)
	})
	if err != nil {
		return nil, err
	}
	files[recipeName], err = toml.Marshal(portable)
	return files, err
}

func (j *job) checkInputs() error {
	_, err := j.landform()
	if err == nil && j.recipe.Revise.From == "" {
		_, err = j.runningOrder(j.warn)
	}
	for i, swap := range j.recipe.Revise.Replace {
		_, fault := j.replacement(itemKey("revise.replace", i), swap)
		err = errors.Join(err, fault)
	}
	return err
}
