package course

import (
	"cmp"
	"context"

	"github.com/puttscape/puttscape/internal/base/folder"
)

// Files returns the recipe as recipe.toml, with all its inputs, by slash-separated names that don't
// depend on where they were read. From these alone, [ReadRecipeFS] gives a recipe that makes the same
// course as this one, with its own seed or any other. It reports the faults of the recipe's values,
// hole files and heightmap, which no seed could mend.
func (r Recipe) Files(ctx context.Context) (map[string][]byte, error) {
	settled, err := r.checked(ctx, nil)
	if err != nil {
		return nil, err
	}
	text, files, err := settled.portable()
	if err != nil {
		return nil, err
	}
	files[folder.Recipe] = text
	return files, nil
}

// Check reports the same faults as [Recipe.Files], and makes no course. It tells warn, which may be nil, of what
// [Generate] would mend or overlook in the recipe's survey, drawings and hole files.
func (r Recipe) Check(ctx context.Context, warn func(message string)) error {
	_, err := r.checked(ctx, warn)
	return err
}

// checked returns the resolved recipe, once its inputs have been read.
func (r Recipe) checked(ctx context.Context, warn func(message string)) (Recipe, error) {
	settled, err := r.resolved()
	if err != nil {
		return Recipe{}, err
	}
	warnings := &warningLog{recipe: &settled, tell: warn}
	settled.reviewOutlines(warnings.add)
	return settled, settled.unit().Reword(cmp.Or(ctx.Err(), settled.reader(warnings.add).CheckInputs()))
}
